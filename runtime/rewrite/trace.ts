// A pass calls the drivers itself, so a trace reaches them from here, and no pass has to hand it on.
import type { Operation } from "../core/ir/operation.js";
import { type Cause, describeCause } from "./pattern-errors.js";

let currentLog: ((line: string) => void) | undefined;

/** Runs `work`, and gives `log` a line for each pattern or fold that changes an op meanwhile, greedily or in a conversion. */
export function withPatternTrace<Result>(log: (line: string) => void, work: () => Result): Result {
  const outer = currentLog;
  currentLog = log;
  try {
    return work();
  } finally {
    currentLog = outer;
  }
}

export function traceChange(op: Operation, cause: Cause): void {
  if (!currentLog) return;
  const place = op.location.findFileLocation();
  const prefix = place ? `${place.file}:${place.line}:${place.column}: ` : "";
  currentLog(`// ${prefix}${describeCause(cause)} rewrote '${op.name}'`.replace(/\p{Cc}/gu, "\uFFFD"));
}
