// Checks that the verifiers of several ops make.
import { DataLayout, type OpView, type Type } from "ods-ts";
import { counted, equal, formatTypeList } from "ods-ts/authoring";

export function requireCount(op: OpView, items: readonly unknown[], wanted: number, what: string, why: string): void {
  if (items.length === wanted) return;
  throw op.operation.error(`needs ${counted(wanted, what)}, ${why}, but has ${items.length}`);
}

export function requireType(op: OpView, what: string, actual: Type, wanted: Type): void {
  if (actual !== wanted) throw op.operation.error(`needs ${what} of type '${wanted}', but has '${actual}'`);
}

export function requireResults(op: OpView, wanted: readonly Type[]): void {
  const actual = op.operation.resultTypes;
  if (equal(actual, wanted)) return;
  throw op.operation.error(`needs the results ${formatTypeList(wanted)}, but has ${formatTypeList(actual)}`);
}

/** The size of a type where the op stands. */
export function bitsOf({ operation }: OpView, type: Type): number {
  const layout = DataLayout.of(operation);
  if (!layout.supports(type)) throw operation.error(`cannot tell the size of '${type}'`);
  return layout.sizeInBits(type);
}
