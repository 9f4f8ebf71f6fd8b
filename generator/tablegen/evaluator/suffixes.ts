import { DiagnosticError } from "../diagnostics.js";
import { ELEMENT, LISTCONCAT, SLICE, span, SPAN } from "../operators/lists.js";
import { fieldOperator } from "../operators/records.js";
import { didYouMean } from "../../../shared/suggest.js";
import type { Expression, RangePiece, Suffix } from "../syntax/ast.js";
import { describe } from "../values/convert.js";
import { apply } from "../values/resolve.js";
import { FollowOnError } from "../values/store.js";
import { INT, listType } from "../values/types.js";
import { bitOf, bitsValue, checkLength, checkWidth, type Context, listValue, type Value } from "../values/values.js";

/** What suffixes and ranges need from the evaluator of expressions. */
export interface Operands extends Context {
  value(expression: Expression): Value;
}

function bound(value: Value, { at }: Expression): bigint {
  if (value.kind !== "int" || value.type !== INT) {
    throw new DiagnosticError(at, `a range needs a known integer, not ${describe(value)}`);
  }
  if (value.value < 0n) throw new DiagnosticError(at, `a range cannot hold the negative number ${value.value}`);
  return value.value;
}

/** The integers of a range whose first value is already worked out. */
export function rangeFrom(first: Value, { from, to }: RangePiece, operands: Operands): bigint[] {
  const start = bound(first, from);
  const integers = to ? span(start, bound(operands.value(to), to), from.at) : [start];
  operands.store.countSteps(integers.length * 2);
  return integers;
}

export function ranges(pieces: readonly RangePiece[], operands: Operands): bigint[] {
  let length = 0;
  return pieces.flatMap((piece) => {
    const integers = rangeFrom(operands.value(piece.from), piece, operands);
    checkLength((length += integers.length), piece.from.at);
    return integers;
  });
}

/** Least significant first, which is the reverse of how they are written. */
export function bitPositions(pieces: readonly RangePiece[], operands: Operands): number[] {
  const positions = ranges(pieces, operands).map(Number).reverse();
  checkWidth(positions.length, pieces[0].from.at);
  return positions;
}

function selectBits(base: Value, { pieces, at }: Suffix & { kind: "bit-range" }, operands: Operands): Value {
  const width =
    base.type?.kind === "bits" ? base.type.width : base.kind === "int" && base.type === INT ? 64 : undefined;
  if (width === undefined) throw new DiagnosticError(at, `cannot take bits of ${describe(base)}`);
  const bits = bitPositions(pieces, operands).map((position) => {
    if (position >= width) throw new DiagnosticError(at, `${describe(base)} has no bit ${position}`);
    return bitOf(base, position);
  });
  return bitsValue(bits);
}

function slice(base: Value, { pieces, trailingComma, at }: Suffix & { kind: "slice" }, operands: Operands): Value {
  if (base.type?.kind !== "list") throw new DiagnosticError(at, `cannot index ${describe(base)}, which is not a list`);
  const indexList = listType(INT);
  const index = (expression: Expression, takesList: boolean): Value => {
    const value = operands.value(expression);
    if (value.type === INT || (takesList && value.type?.name === indexList.name)) return value;
    throw new DiagnosticError(expression.at, `an index needs the type 'int', not ${describe(value)}`);
  };
  const parts = pieces.map(({ from, to }) =>
    to ? apply(SPAN, [index(from, false), index(to, false)], indexList, from.at, operands) : index(from, true),
  );
  if (parts.length === 1 && parts[0].type === INT && !trailingComma) {
    return apply(ELEMENT, [base, parts[0]], base.type.element, at, operands);
  }
  const runs: (Value | Value[])[] = [];
  for (const part of parts) {
    const last = runs.at(-1);
    if (part.type !== INT) runs.push(part);
    else if (Array.isArray(last)) last.push(part);
    else runs.push([part]);
  }
  const indices = runs
    .map((run) => (Array.isArray(run) ? listValue(run, INT, at) : run))
    .reduce((left, right) => apply(LISTCONCAT, [left, right], indexList, at, operands));
  return apply(SLICE, [base, indices], base.type, at, operands);
}

function selectField(base: Value, { text, at }: Suffix & { kind: "field" }, context: Context): Value {
  if (base.type?.kind !== "record")
    throw new DiagnosticError(at, `${describe(base)} is not a record, and has no fields`);
  const owners = base.kind === "def" ? [base.record] : base.type.classes;
  for (const owner of owners) {
    const field = owner.field(text);
    if (field) return apply(fieldOperator(text), [base], field.type, at, context);
  }
  if (owners.some(({ broken }) => broken)) throw new FollowOnError();
  const suggestion = didYouMean(
    text,
    owners.flatMap(({ fields }) => fields.map(({ name }) => name)),
  );
  throw new DiagnosticError(at, `${describe(base)} has no field '${text}'${suggestion}`);
}

export function applySuffix(base: Value, suffix: Suffix, operands: Operands): Value {
  if (suffix.kind === "field") return selectField(base, suffix, operands);
  return suffix.kind === "slice" ? slice(base, suffix, operands) : selectBits(base, suffix, operands);
}
