// A dialect written by hand, so that the text form is tested apart from the generator.
import { StringAttr } from "../../../runtime/core/attributes/index.js";
import { Context } from "../../../runtime/context.js";
import { DialectType } from "../../../runtime/core/ir/dialect-values.js";
import { DialectDefinition } from "../../../runtime/core/ir/dialect.js";
import type { OpSpec } from "../../../runtime/core/ir/op-spec.js";
import { OpView } from "../../../runtime/core/ir/op-view.js";
import { DiagnosticError } from "../../../runtime/core/syntax/index.js";
import { parseModule, printOperation, type PrintOptions } from "../../../runtime/text/index.js";
import { i32, InvalidIRError } from "../../../runtime/core/types/index.js";

const op = (name: string, spec: OpSpec) =>
  class extends OpView {
    static readonly operationName = name;
    static define = () => spec;
  };

/** `toy.func(%a: i32) {...}` */
const FuncOp = op("toy.func", {
  regions: [{ key: "body" }],
  traits: ["IsIsolatedFromAbove"],
  implicitTerminator: "toy.end",
  methods: { getDefaultDialect: () => "toy" },
  format: {
    parse(parser, state) {
      const entry = parser.parseList("(", ")", () => {
        const name = parser.parseOperand();
        parser.expect(":");
        return { name, type: parser.parseType(), location: parser.parseOptionalLocation() };
      });
      state.regions = [parser.parseRegion(entry)];
      state.ensureTerminator(state.regions[0]);
    },
    print(printer, op) {
      printer.write("(");
      printer.printList(op.regions[0].entry.arguments, (argument) => printer.printRegionArgument(argument));
      printer.write(") ");
      printer.printRegion(op.regions[0], { entryArguments: false, terminators: false });
    },
  },
});

const EndOp = op("toy.end", { traits: ["IsTerminator"], format: { parse() {}, print() {} } });

/** `toy.names "a", ?, "b"` has an i32 result for each entry, and suggests the strings as their names. */
const NamesOp = op("toy.names", {
  results: [{ key: "all", arity: "variadic" }],
  methods: {
    getAsmResultNames({ operation }: OpView, setName: (value: unknown, name: string) => void) {
      operation.results.forEach((result, index) => {
        const name = operation.attribute(`n${index}`);
        if (name instanceof StringAttr) setName(result, name.value);
      });
    },
  },
  format: {
    parse(parser, state) {
      const names = parser.parseSeparated(() => (parser.accept("?") ? undefined : parser.parseAttribute()));
      names.forEach((name, index) => state.setAttribute(`n${index}`, name));
      state.resultTypes = names.map(() => i32);
    },
    print(printer, op) {
      printer.write(" ");
      printer.printList(op.results, (_, index) => printer.write(op.attribute(`n${index}`)?.toString() ?? "?"));
    },
  },
});

const LabelledOp = op("toy.labelled", {
  regions: [{ key: "body" }],
  methods: {
    getAsmBlockNames({ operation }: OpView, setName: (block: unknown, name: string) => void) {
      for (const block of operation.regions[0].blocks) setName(block, "my block");
    },
    getAsmBlockArgumentNames({ operation }: OpView, _region: unknown, setName: (value: unknown, name: string) => void) {
      setName(operation.regions[0].entry.arguments[1], "second");
    },
  },
});

const PropsOp = op("toy.props", {
  properties: [
    { name: "z", optional: true },
    { name: "a", optional: true },
  ],
  format: {
    parse(parser, state) {
      parser.parsePropDict(state);
      parser.parseAttrDict(state);
    },
    print(printer, op) {
      printer.printPropDict(op);
      printer.printAttrDict(op, ["a", "z"]);
    },
  },
});

const SegmentsOp = op("toy.segments", {
  operands: [
    { key: "left", arity: "variadic" },
    { key: "right", arity: "variadic" },
  ],
  traits: ["AttrSizedOperandSegments"],
});

/** Starts a second printer while it is being printed, as a hook that logs might. */
const ReentrantOp = op("toy.reentrant", {
  operands: [{ key: "input" }],
  format: {
    parse: (parser, state) => (state.operands = [parser.resolveOperand(parser.parseOperand(), i32)]),
    print(printer, op) {
      printOperation(op, { localScope: true, generic: true });
      printer.write(" ");
      printer.printOperand(op.operand(0));
    },
  },
});

const HooklessOp = op("toy.hookless", { hooks: ["parse", "print"] });

/** Its syntax fails with the error that the keyword names. */
const FailingOp = op("toy.failing", {
  format: {
    parse(parser) {
      throw parser.accept("rule") ? new InvalidIRError("a rule is broken") : new TypeError("a bug");
    },
    print() {
      throw new InvalidIRError("a rule is broken");
    },
  },
});

/** `!toy.box<T>`, abbreviated as `!box`. */
class BoxType extends DialectType {
  static readonly dialect = "toy";
  static readonly mnemonic = "box";
  static readonly known = new Map();
  readonly typeName = "toy.box";
  content;

  static define = () => ({
    alias: "box",
    format: {
      parse(parser) {
        parser.expect("<");
        const content = parser.parseType();
        parser.expect(">");
        if (!BoxType.known.has(content)) BoxType.known.set(content, Object.assign(new BoxType(), { content }));
        return BoxType.known.get(content);
      },
      print(printer, { content }) {
        printer.write("<");
        printer.printType(content);
        printer.write(">");
      },
    },
  });
}

const toy = new DialectDefinition({
  name: "toy",
  ops: { FuncOp, EndOp, NamesOp, LabelledOp, PropsOp, SegmentsOp, ReentrantOp, HooklessOp, FailingOp },
  types: { BoxType },
}).withHooks({});

export default toy;

export const toyContext = (allowUnregistered = true) => new Context([toy], { allowUnregistered });

export const read = (text: string | Uint8Array) => parseModule(toyContext(), text, { fileName: "in.mlir" }).operation;

export const reprint = (text: string | Uint8Array, options?: PrintOptions) => printOperation(read(text), options);

/** Each diagnostic and note as `line:column: message`. */
export function errorsOf(text: string, context = toyContext()): string[] {
  try {
    parseModule(context, text);
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    return error.diagnostics
      .flatMap((diagnostic) => [diagnostic, ...diagnostic.notes])
      .map(({ location, message }) => {
        const place = location.findFileLocation();
        return `${place?.line}:${place?.column}: ${message}`;
      });
  }
  return [];
}

export const lines = (...all: string[]) => all.map((line) => `${line}\n`).join("");
