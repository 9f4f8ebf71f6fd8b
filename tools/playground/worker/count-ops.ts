import type { Operation } from "ods-ts";

/** The op itself counts too. */
export function countOps(op: Operation): number {
  let count = 0;
  op.walk(() => void count++);
  return count;
}
