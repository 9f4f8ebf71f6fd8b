// Running out of heap ends the process with no word on the input, so an input is refused before that.
import type v8 from "node:v8";
import { MAX_HEAP_SHARE } from "./limits.js";
import { requirePackage } from "./require.js";

/** Why reading must stop, if it must. */
export function heapProblem(): string | undefined {
  const { getHeapStatistics } = requirePackage("node:v8") as typeof v8;
  const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
  if (used <= limit * MAX_HEAP_SHARE) return undefined;
  const share = `${100 * MAX_HEAP_SHARE}% of the heap of ${Math.round(limit / 2 ** 20)} MB`;
  return `the input up to here takes more than the limit of ${share}; NODE_OPTIONS=--max-old-space-size=MB sets a larger one`;
}
