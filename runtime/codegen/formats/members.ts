// The operands, types, regions and successors of an op's format.
import { Block } from "../../core/ir/block.js";
import { MissingHookError } from "../../core/ir/hooks.js";
import type { OpParser, OpPrinter, UnresolvedOperand } from "../../core/ir/op-syntax.js";
import type { OperationState } from "../../core/ir/operation-state.js";
import type { Operation } from "../../core/ir/operation.js";
import type { Region } from "../../core/ir/region.js";
import type { Value } from "../../core/ir/value.js";
import type { Parser, Printer } from "../../core/syntax/index.js";
import { FunctionType, ShapedType, Type } from "../../core/types/index.js";
import { MAX_IMPLIED_RESULTS } from "./limits.js";

export const noneOrOne = <Item>(item: Item | undefined): Item[] => (item === undefined ? [] : [item]);

/** Reads items between commas; none, if `first` is absent. */
function listFrom<Item>(parser: Parser, first: Item | undefined, parseNext: () => Item): Item[] {
  if (first === undefined) return [];
  const items: Item[] = [first];
  while (parser.accept(",")) items.push(parseNext());
  return items;
}

export const parseOptionalTypeList = (parser: Parser): Type[] =>
  listFrom(parser, parser.parseOptionalType(), () => parser.parseType());

export const parseSuccessorList = (parser: OpParser): Block[] =>
  listFrom(parser, parser.parseOptionalSuccessor(), () => parser.parseSuccessor());

/** Reads `(a, b), (), (c)`, or nothing. */
export function parseNestedLists<Item>(parser: Parser, parseItem: () => Item): Item[][] {
  return parser.at("(") ? parser.parseSeparated(() => parser.parseList("(", ")", parseItem)) : [];
}

export function printNestedLists<Item>(
  printer: Printer,
  lists: readonly (readonly Item[])[],
  printItem: (item: Item) => void,
): void {
  printer.printList(lists, (list) => {
    printer.write("(");
    printer.printList(list, printItem);
    printer.write(")");
  });
}

export function parseFunctionType(parser: Parser): FunctionType {
  const { position } = parser;
  const type = parser.parseType();
  if (type instanceof FunctionType) return type;
  throw parser.error(`expected a function type, but got ${type}`, position);
}

const wrongCount = (parser: Parser, wanted: string, types: readonly Type[]): Error =>
  parser.error(`expected ${wanted}, but got ${types.length}`, parser.lexer.previousEnd);

export function onlyType(parser: Parser, types: readonly Type[]): Type {
  if (types.length !== 1) throw wrongCount(parser, "one type", types);
  return types[0];
}

export function atMostOneType(parser: Parser, types: readonly Type[]): Type | undefined {
  if (types.length > 1) throw wrongCount(parser, "at most one type", types);
  return types.at(0);
}

/** The element type, once for each element. */
export function typesOfElements(parser: Parser, type: Type): Type[] {
  const position = parser.lexer.previousEnd;
  if (!(type instanceof ShapedType) || !type.hasStaticShape) {
    throw parser.error(`expected a type with a static shape, but got ${type}`, position);
  }
  const count = Number(type.elementCount);
  if (count > MAX_IMPLIED_RESULTS)
    throw parser.error(`a type may imply at most ${MAX_IMPLIED_RESULTS} results`, position);
  return new Array<Type>(count).fill(type.elementType);
}

/** Resolves groups of operands whose types were read as one list. */
export function resolveGroups(
  parser: OpParser,
  groups: readonly (readonly UnresolvedOperand[])[],
  types: readonly Type[],
): Value[][] {
  const values = parser.resolveOperands(groups.flat(), types);
  let end = 0;
  return groups.map(({ length }) => values.slice(end, (end += length)));
}

/** Passes on the types of a group if they meet its constraint, which the C++ that derives other types counts on. */
export function checkedTypes<Types extends Type | readonly Type[]>(
  parser: OpParser,
  state: OperationState,
  kind: "operands" | "results",
  group: number,
  types: Types,
): Types {
  const { info } = state;
  const { key, constraint } = info[kind].groups[group];
  if (!constraint) return types;
  const list: readonly Type[] = types instanceof Type ? [types] : (types as readonly Type[]);
  try {
    const wrong = list.find((type) => !constraint.test(type, info.context));
    if (!wrong) return types;
    throw parser.error(`'${key}' must be ${constraint.summary}, but got ${wrong}`, parser.lexer.previousEnd);
  } catch (error) {
    if (error instanceof MissingHookError) return types;
    throw error;
  }
}

/** Adds the block and the terminator that the op's syntax may leave out. */
function withImplicitParts(state: OperationState, region: Region): Region {
  const { spec, traits } = state.info;
  if (spec.implicitTerminator !== undefined) state.ensureTerminator(region);
  else if (region.isEmpty && traits.has("SingleBlock")) region.insert(new Block());
  return region;
}

export const parseRegion = (parser: OpParser, state: OperationState): Region =>
  withImplicitParts(state, parser.parseRegion());

/** As in MLIR, `{}` counts as absent. */
export function parseOptionalRegion(parser: OpParser, state: OperationState): Region | undefined {
  const region = parser.parseOptionalRegion();
  return region && !region.isEmpty ? withImplicitParts(state, region) : undefined;
}

export const parseRegionList = (parser: OpParser, state: OperationState): Region[] =>
  parser.at("{") ? parser.parseSeparated(() => parseRegion(parser, state)) : [];

const carriesNothing = (op: Operation): boolean =>
  op.operandCount === 0 && op.resultCount === 0 && op.discardableAttributes.size === 0 && !op.slots.some(Boolean);

/** Leaves out an implicit terminator that the parser would make again. */
export function printRegion(printer: OpPrinter, op: Operation, region: Region): void {
  const terminator = op.info.spec.implicitTerminator === undefined ? undefined : region.first?.last;
  printer.printRegion(region, { terminators: terminator === undefined || !carriesNothing(terminator) });
}
