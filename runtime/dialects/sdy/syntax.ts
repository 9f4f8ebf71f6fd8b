import { type Printer, StringAttr, SymbolRefAttr } from "ods-ts";
import { parseStripped, parseTypedArgument, printBody, printStripped } from "ods-ts/authoring";
import {
  AxisRefAttr,
  DimensionShardingAttr,
  ManualAxesAttr,
  MeshAttr,
  type SdyHooks,
  TensorShardingAttr,
  TensorShardingPerValueAttr,
} from "../../../generated/dialects/sdy.js";

function printAxes(printer: Printer, axes: readonly AxisRefAttr[], end: string = "}"): void {
  printer.write("{");
  printer.printList(axes, (axis) => printStripped(printer, AxisRefAttr, axis));
  printer.write(end);
}

export const syntaxHooks: Pick<
  SdyHooks,
  "directives" | `${"DimensionSharding" | "TensorSharding" | "ManualAxes"}Attr`
> = {
  DimensionShardingAttr: {
    parse(parser) {
      const entries = parser.parseList("{", "}", () =>
        parser.accept("?") ? undefined : parseStripped(parser, AxisRefAttr),
      );
      if (entries.slice(0, -1).includes(undefined))
        throw parser.error("a '?' must come last among the axes", parser.endOfPrevious);
      const priority = /^p\d{1,9}$/.test(parser.peekKeyword() ?? "")
        ? BigInt(parser.parseKeyword().slice(1))
        : undefined;
      return DimensionShardingAttr.get({
        axes: entries.filter((entry) => entry !== undefined),
        is_closed: !entries.includes(undefined),
        priority,
      });
    },
    print({ axes, is_closed, priority }, printer) {
      printAxes(printer, axes, is_closed ? "}" : axes.length > 0 ? ", ?}" : "?}");
      if (priority !== undefined) printer.write(`p${priority}`);
    },
  },
  TensorShardingAttr: {
    parse(parser) {
      parser.expect("<");
      const mesh_or_ref = parser.accept("mesh")
        ? parseStripped(parser, MeshAttr)
        : SymbolRefAttr.get(parser.parseSymbolName());
      parser.expect(",");
      const dim_shardings = parser.parseList("[", "]", () => parseStripped(parser, DimensionShardingAttr));
      const others: Record<"replicated" | "unreduced", AxisRefAttr[]> = { replicated: [], unreduced: [] };
      while (parser.accept(",")) {
        const name = parser.parseKeyword(["replicated", "unreduced"]);
        parser.expect("=");
        others[name] = parser.parseList("{", "}", () => parseStripped(parser, AxisRefAttr));
      }
      parser.expect(">");
      return TensorShardingAttr.get({
        mesh_or_ref,
        dim_shardings,
        replicated_axes: others.replicated,
        unreduced_axes: others.unreduced,
      });
    },
    print({ mesh_or_ref: mesh, dim_shardings, replicated_axes: replicated, unreduced_axes: unreduced }, printer) {
      printer.write(mesh instanceof MeshAttr ? "<mesh" : "<");
      if (mesh instanceof MeshAttr) printStripped(printer, MeshAttr, mesh);
      else printer.printAttribute(mesh);
      printer.write(", [");
      printer.printList(dim_shardings, (each) => printStripped(printer, DimensionShardingAttr, each));
      printer.write("]");
      for (const [name, axes] of Object.entries({ replicated, unreduced })) {
        if (axes.length === 0) continue;
        printer.write(`, ${name}=`);
        printAxes(printer, axes);
      }
      printer.write(">");
    },
  },
  ManualAxesAttr: {
    parse: (parser) =>
      ManualAxesAttr.get({ value: parser.parseList("{", "}", () => StringAttr.get(parser.parseString())) }),
    print: ({ value }, printer) => printer.write(`{${value.join(", ")}}`),
  },
  directives: {
    Shardings: {
      parse: (parser) => [
        TensorShardingPerValueAttr.get({
          shardings: parser.parseList("[", "]", () => parseStripped(parser, TensorShardingAttr)),
        }),
      ],
      print(printer, _op, { shardings }) {
        printer.write("[");
        printer.printList(shardings, (each) => printStripped(printer, TensorShardingAttr, each));
        printer.write("]");
      },
    },
    BodyWithArguments: {
      parse: (parser) => [parser.parseRegion(parser.parseList("(", ")", () => parseTypedArgument(parser)))],
      print(printer, _op, body) {
        printer.write("(");
        printer.printList(body.entry.arguments, (argument) => printer.printRegionArgument(argument));
        printer.write(")");
        printBody(printer, body);
      },
    },
  },
};
