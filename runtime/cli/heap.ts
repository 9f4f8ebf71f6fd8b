// Running out of heap ends the process with no word on the input, so an input is refused before that.
import type v8 from "node:v8";
import type vm from "node:vm";
import { COLLECTED_HEAP_SHARE, MAX_HEAP_SHARE, MAX_PASS_HEAP_SHARE } from "./limits.js";
import { requirePackage } from "./require.js";

const MB = 2 ** 20;
const ADVICE = "NODE_OPTIONS=--max-old-space-size=MB sets a larger one";

/** Why reading must stop, if it must. */
export function heapProblem(): string | undefined {
  const { getHeapStatistics } = requirePackage("node:v8") as typeof v8;
  const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
  if (used <= limit * MAX_HEAP_SHARE) return undefined;
  const share = `${100 * MAX_HEAP_SHARE}% of the heap of ${Math.round(limit / MB)} MB`;
  return `the input up to here takes more than the limit of ${share}; ${ADVICE}`;
}

/** The bytes that lasting objects may take. V8's own figure adds the room for new ones, which is much of a small heap. */
function oldSpaceLimit(heapLimit: number): number {
  const flags = [process.env.NODE_OPTIONS, ...process.execArgv].join(" ");
  const stated = [...flags.matchAll(/--max[-_]old[-_]space[-_]size=(\d+)/g)].at(-1)?.[1];
  return Math.min(heapLimit, Number(stated) * MB || Infinity);
}

/** Why a pass must stop, if it must. A pass leaves much garbage, which does not count. */
export function passHeapProblem(): string | undefined {
  const { getHeapStatistics, setFlagsFromString } = requirePackage("node:v8") as typeof v8;
  const { used_heap_size: used, heap_size_limit: heapLimit } = getHeapStatistics();
  const limit = oldSpaceLimit(heapLimit);
  if (used <= limit * COLLECTED_HEAP_SHARE) return undefined;
  setFlagsFromString("--expose-gc");
  (requirePackage("node:vm") as typeof vm).runInNewContext("gc()");
  if (getHeapStatistics().used_heap_size <= limit * MAX_PASS_HEAP_SHARE) return undefined;
  return `more than ${100 * MAX_PASS_HEAP_SHARE}% of the heap of ${Math.round(limit / MB)} MB is in use; ${ADVICE}`;
}
