// The syntax of `map`, `reduce`, `transpose` and `broadcast`, whose result types are those of their inits.
import {
  type Attribute,
  type Block,
  DenseArrayAttr,
  i64,
  type Operation,
  OperationState,
  type OpParser,
  type OpPrinter,
  type Value,
} from "ods-ts";
import { addParsedAttributes, equal, parseSizedInteger, parseTypedArgument, printBody } from "ods-ts/authoring";
import { FastMathFlagsAttr } from "ods-ts/dialects/arith";
import { LinalgOp } from "ods-ts/interfaces";
import { buildBody } from "./bodies.js";
import { structureOf, tensorTypesOf } from "./structure.js";
import { builderFor, parseInsAndOuts, printInsAndOuts } from "./syntax.js";

/** Picks the operands of a body's only op from the block's arguments. */
type PayloadOperands = (elements: readonly Value[]) => Value[];

export interface InitSyntax {
  readonly parse: (parser: OpParser, state: OperationState) => void;
  readonly print: (op: { readonly operation: Operation }, printer: OpPrinter) => void;
}

/** Reads `{ name {attributes} }`, which stands for a body of one op. */
function parsePayload(parser: OpParser, { location }: OperationState): OperationState | undefined {
  if (!parser.accept("{")) return undefined;
  const payload = new OperationState(parser.context, parser.parseKeyword(), location);
  addParsedAttributes(payload, parser.parseOptionalAttributeDictionary() ?? new Map<string, Attribute>());
  parser.expect("}");
  return payload;
}

function onlyOpOf(body: Block, operandsOf: PayloadOperands): Operation | undefined {
  const { first, last } = body;
  if (!first || !last || first.next !== last || first.regions.length > 0 || first.operands.length === 0)
    return undefined;
  const isWhole = equal(first.operands, operandsOf(body.arguments)) && equal(first.results, last.operands);
  return isWhole && first.results.length === 1 ? first : undefined;
}

function printPayload(printer: OpPrinter, payload: Operation): void {
  const isUsual = (value: Attribute): boolean => value instanceof FastMathFlagsAttr && value.value.length === 0;
  const elided = [...payload.attributes].flatMap(([name, value]) => (isUsual(value) ? [name] : []));
  printer.write(` { ${payload.name}`);
  printer.printAttrDict(payload, elided);
  printer.write(" }");
}

function printRegionBelow(printer: OpPrinter, op: Operation): void {
  const [region] = op.regions;
  printer.indented(() => {
    printer.printNewline();
    printer.write("(");
    printer.printList(region.entry.arguments, (argument) => printer.printRegionArgument(argument));
    printer.write(")");
    printBody(printer, region);
  });
}

/** `list` names the op's list of dimensions. Without `payloadOperands`, the body copies the input and is not written. */
export function initSyntax(list: string | undefined, payloadOperands?: PayloadOperands): InitSyntax {
  return {
    parse(parser, state) {
      const payload = payloadOperands && parsePayload(parser, state);
      const { position } = parser;
      const { outputs } = parseInsAndOuts(parser, state);
      if (outputs.length === 0) throw parser.error("expected 'outs'", position);
      state.resultTypes = tensorTypesOf(outputs);
      if (list !== undefined) {
        parser.expect(list);
        parser.expect("=");
        const dims = parser.parseList("[", "]", () => parseSizedInteger(parser, 64, true));
        state.setAttribute(list, DenseArrayAttr.get(i64, dims));
      }
      parser.parseAttrDict(state);
      if (payloadOperands && !payload) {
        state.regions = [
          parser.parseRegion(parser.at("(") ? parser.parseList("(", ")", () => parseTypedArgument(parser)) : []),
        ];
        return;
      }
      const builder = builderFor(parser, state);
      const body = buildBody(builder, state.operands, (elements) => {
        if (!payload) return [elements[0]];
        payload.operands = payloadOperands(elements);
        payload.resultTypes = [elements[elements.length - 1].type];
        return builder.insert(payload.create()).results;
      });
      state.regions = [body];
    },

    print({ operation }, printer) {
      const { inputs, inits, body } = structureOf(operation.as(LinalgOp));
      const payload = payloadOperands && onlyOpOf(body, payloadOperands);
      if (payload) printPayload(printer, payload);
      printInsAndOuts(printer, { inputs, outputs: inits });
      const dims = list !== undefined && operation.attribute(list);
      if (dims instanceof DenseArrayAttr) printer.write(` ${list} = [${dims.bigints.join(", ")}] `);
      printer.printAttrDict(operation, list === undefined ? [] : [list]);
      if (payloadOperands && !payload) printRegionBelow(printer, operation);
    },
  };
}
