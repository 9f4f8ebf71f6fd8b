import module from "node:module";
import { setFlagsFromString } from "node:v8";

/** The V8 that the flags were measured with. Another might not know them, and would say so on standard error. */
const MEASURED_VERSION = "11.";

// Thousands of functions run for a second in all, so inlining them takes longer than it saves. Most objects stay alive.
const FLAGS = "--no-turbo-inlining --semi-space-growth-factor=16 --heap-growing-percent=500";

/** From Node.js 22 on, this keeps the compiled code of what is imported next, which is most of a short run. */
export function keepCompiledCode(): void {
  (module as { enableCompileCache?(): unknown }).enableCompileCache?.();
}

/** Sets V8 up for a process that generates once. */
export function tuneEngine(): void {
  if (process.versions.v8.startsWith(MEASURED_VERSION)) setFlagsFromString(FLAGS);
}
