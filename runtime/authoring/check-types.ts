import type { Operation, Type, Value } from "../base.js";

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
