// A full heap ends the process at once, so work that makes many ops has to look ahead.

const OPS_BETWEEN_CHECKS = 256;

let currentCheck: (() => void) | undefined;
let opsUntilCheck = OPS_BETWEEN_CHECKS;

/** Runs `work`, and calls `check` now and then before an op is made. To stop the work, `check` throws. */
export function whileWatchingGrowth(check: () => void, work: () => void): void {
  const outer = currentCheck;
  currentCheck = check;
  try {
    work();
  } finally {
    currentCheck = outer;
  }
}

let dialectsMade: Set<string> | undefined;

/** Runs `work`, and gives the names of the dialects of which it made any op, even one that it erased again. */
export function dialectsMadeBy(work: () => void): ReadonlySet<string> {
  const [outer, made] = [dialectsMade, new Set<string>()];
  dialectsMade = made;
  try {
    work();
    return made;
  } finally {
    for (const name of made) outer?.add(name);
    dialectsMade = outer;
  }
}

export function countNewOp(dialectName: string): void {
  dialectsMade?.add(dialectName);
  if (--opsUntilCheck > 0) return;
  opsUntilCheck = OPS_BETWEEN_CHECKS;
  currentCheck?.();
}
