import { note, type OpClass, type Operation, type OpView, type Region, type Type, type Value } from "ods-ts";

/** `rule` says where the expected types come from, as in "to match its results". */
export function checkTypes(
  op: Operation,
  noun: string,
  values: readonly Value[],
  expected: readonly Type[],
  rule: string,
): void {
  if (values.length !== expected.length) {
    throw op.error(`has ${values.length} ${noun}(s), but needs ${expected.length} ${rule}`);
  }
  const wrong = values.findIndex(({ type }, position) => type !== expected[position]);
  if (wrong >= 0)
    throw op.error(`${noun} #${wrong} is '${values[wrong].type}', but must be '${expected[wrong]}' ${rule}`);
}

/** The op that ends a region of one block, which must be of the given class. */
export function requireTerminator<T extends OpView>(op: Operation, region: Region, kind: OpClass<T>): T {
  const { last } = region.entry;
  const terminator = last?.tryAs(kind);
  if (terminator) return terminator;
  const notes = last ? [note(last.location, `it ends in '${last.name}'`)] : [];
  throw op.error(`needs region #${region.index} to end in '${kind.operationName}'`, notes);
}

export function checkNoArguments(op: Operation, region: Region): void {
  if (region.entry.arguments.length > 0) throw op.error(`allows no arguments in region #${region.index}`);
}
