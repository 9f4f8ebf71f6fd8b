import type { SetFlags } from "./launch.js";

/** Below this length of input, the run ends before the engine has optimized or collected much. */
const LONG_INPUT = 2 ** 18;
/** The V8 that the flags were measured with. Another might not know them, and would say so on standard error. */
const MEASURED_VERSION = "11.";

const FLAGS = [
  // Hundreds of small functions are warm and none is hot, so by default optimizing takes over half as long as the work.
  "--max-inlined-bytecode-size=120",
  "--max-inlined-bytecode-size-cumulative=300",
  "--no-polymorphic-inlining",
  "--no-turbo-loop-peeling",
  "--no-turbo-inline-array-builtins",
  // That being cheaper, it pays to start sooner.
  "--interrupt-budget=25000",
  // Nearly all that reading allocates stays alive, so early collections free little.
  "--semi-space-growth-factor=16",
  "--heap-growing-percent=500",
  // It looks at every object that survives, and never applies to instances of classes.
  "--no-allocation-site-pretenuring",
];

/** Sets V8 up for one long run over IR. Only a command may do so: a library does not own the process. */
export function tuneEngine(inputLength: number, setFlags: SetFlags): void {
  if (inputLength >= LONG_INPUT && process.versions.v8.startsWith(MEASURED_VERSION)) setFlags(FLAGS.join(" "));
}
