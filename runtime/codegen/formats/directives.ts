// `custom<...>`: the way to a dialect's own directives, and those that every dialect may use.
import { DenseArrayAttr } from "../../core/attributes/index.js";
import type { Context } from "../../core/ir/context.js";
import { MissingHookError } from "../../core/ir/hooks.js";
import type { OpParser, OpPrinter, UnresolvedOperand } from "../../core/ir/op-syntax.js";
import type { Value } from "../../core/ir/value.js";
import type { Parser, Printer } from "../../core/syntax/index.js";
import { DYNAMIC, i1, i64, type Type } from "../../core/types/index.js";
import { parseSizedInteger } from "./values.js";

/** The hook of a directive, with the type that the generator declared for it. */
export function directive<Directive>(context: Context, dialect: string, name: string): Directive {
  const hook = context.dialect(dialect)?.hook("directives", name);
  if (hook === undefined) throw new MissingHookError(dialect, `directives.${name}`);
  return hook as Directive;
}

/** Passes on what the `parse` of a directive gave for the text at `position`, if that is `count` values or undefined. */
export function directiveValues<Values extends readonly unknown[] | undefined>(
  parser: Parser,
  position: number,
  values: Values,
  name: string,
  count: number,
  mayBeAbsent: boolean = false,
): Values {
  if (Array.isArray(values) ? values.length === count : values === undefined && mayBeAbsent) return values;
  const wanted = `${count} ${count === 1 ? "value" : "values"}`;
  const given = Array.isArray(values) ? values.length : "no list";
  throw parser.error(`expected ${wanted} from the directive '${name}', but it gave ${given}`, position);
}

const CLOSERS = { "[": "]", "(": ")", "<": ">", "{": "}" } as const;
const DYNAMIC_INDEX = BigInt(DYNAMIC);

export interface IndexListSyntax {
  /** "[" unless given. */
  readonly open?: keyof typeof CLOSERS;
  /** Whether each operand is followed by its type. */
  readonly typed?: boolean;
}

/** A list such as `[%a, 4, [8]]`. */
export interface DynamicIndexList {
  readonly operands: readonly UnresolvedOperand[];
  /** Empty unless the list is `typed`. */
  readonly types: readonly Type[];
  /** Has `DYNAMIC` in the place of each operand. */
  readonly integers: DenseArrayAttr<typeof i64>;
  /** Which entries are in brackets of their own. Undefined unless they may be. */
  readonly scalable: DenseArrayAttr<typeof i1> | undefined;
}

export function parseDynamicIndexList(
  parser: OpParser,
  { open = "[", typed, scalable }: IndexListSyntax & { readonly scalable?: boolean } = {},
): DynamicIndexList {
  const operands: UnresolvedOperand[] = [];
  const types: Type[] = [];
  const flags: boolean[] = [];
  const integers = parser.parseList(open, CLOSERS[open], () => {
    const isScalable = scalable === true && parser.accept("[");
    const operand = parser.parseOptionalOperand();
    const integer = operand ? DYNAMIC_INDEX : parseSizedInteger(parser, 64, true);
    if (operand) operands.push(operand);
    if (operand && typed) {
      parser.expect(":");
      types.push(parser.parseType());
    }
    if (isScalable) parser.expect("]");
    flags.push(isScalable);
    return integer;
  });
  return {
    operands,
    types,
    integers: DenseArrayAttr.get(i64, integers),
    scalable: scalable ? DenseArrayAttr.get(i1, flags) : undefined,
  };
}

export function printDynamicIndexList(
  printer: OpPrinter,
  values: readonly Value[],
  integers: DenseArrayAttr | undefined,
  { open = "[", typed, scalable }: IndexListSyntax & { readonly scalable?: DenseArrayAttr | undefined } = {},
): void {
  let next = 0;
  printer.write(open);
  printer.printList(integers?.bigints ?? [], (integer, index) => {
    const isScalable = scalable?.booleans[index];
    const value = integer === DYNAMIC_INDEX ? values.at(next++) : undefined;
    if (isScalable) printer.write("[");
    if (value) printer.printOperand(value);
    else printer.write(integer.toString());
    if (value && typed) {
      printer.write(" : ");
      printer.printType(value.type);
    }
    if (isScalable) printer.write("]");
  });
  printer.write(CLOSERS[open]);
}

/** Reads `4x?x8`, or `[]` for no dimensions. */
export function parseDimensions(parser: Parser): DenseArrayAttr<typeof i64> {
  const isEmpty = parser.accept("[");
  const shape = isEmpty ? [] : parser.parseDimensionList({ trailingX: false });
  if (isEmpty) parser.expect("]");
  else if (shape.length === 0) throw parser.expected("dimensions, or '[]' for none");
  return DenseArrayAttr.get(i64, shape.map(BigInt));
}

export function printDimensions(printer: Printer, shape: DenseArrayAttr | undefined): void {
  if (shape && shape.length > 0) printer.printDimensionList(shape.numbers);
  else printer.write("[]");
}
