// The syntax by which ops name the arguments of their bodies.
import type { OperationState, OpParser, OpPrinter, RegionArgument, Type, UnresolvedOperand, Value } from "../base.js";

/** A block argument whose type comes later in the text. */
export type ArgumentName = Omit<RegionArgument, "type">;

const parseArgumentName = (parser: OpParser): ArgumentName => ({
  name: parser.parseOperand(),
  location: parser.parseOptionalLocation(),
});

/** Reads `%name: type`, and a location if one follows. */
export function parseTypedArgument(parser: OpParser): RegionArgument {
  const name = parser.parseOperand();
  parser.expect(":");
  return { name, type: parser.parseType(), location: parser.parseOptionalLocation() };
}

export const parseArgumentNames = (parser: OpParser): ArgumentName[] =>
  parser.parseList("(", ")", () => parseArgumentName(parser));

export interface ArgumentBinding {
  readonly argument: ArgumentName;
  readonly initial: UnresolvedOperand;
}

/** Reads `(%argument = %initial, ...)`. */
export const parseBindings = (parser: OpParser): ArgumentBinding[] =>
  parser.parseList("(", ")", () => {
    const argument = parseArgumentName(parser);
    parser.expect("=");
    return { argument, initial: parser.parseOperand() };
  });

export function resolveBindings(
  parser: OpParser,
  bindings: readonly ArgumentBinding[],
  types: readonly Type[],
): { arguments: RegionArgument[]; initial: Value[] } {
  if (bindings.length !== types.length) {
    throw parser.error(`the loop carries ${bindings.length} value(s), but lists ${types.length} type(s) for them`);
  }
  return {
    arguments: bindings.map(({ argument }, position) => ({ ...argument, type: types[position] })),
    initial: bindings.map(({ initial }, position) => parser.resolveOperand(initial, types[position])),
  };
}

/** Reads `iter_args(%argument = %initial, ...) -> (types)`, if that is next. The types become the op's result types. */
export function parseIterArgs(parser: OpParser, state: OperationState): ReturnType<typeof resolveBindings> {
  if (!parser.accept("iter_args")) return { arguments: [], initial: [] };
  const bindings = parseBindings(parser);
  parser.expect("->");
  state.resultTypes = parser.parseFunctionResultTypes();
  return resolveBindings(parser, bindings, state.resultTypes);
}

/** Writes nothing, not even `prefix`, if there are none. */
export function printBindings(
  printer: OpPrinter,
  prefix: string,
  args: readonly Value[],
  initial: readonly Value[],
): void {
  if (initial.length === 0) return;
  printer.write(`${prefix}(`);
  printer.printList(initial, (value, position) => {
    printer.printOperand(args[position]);
    printer.write(" = ");
    printer.printOperand(value);
  });
  printer.write(")");
}
