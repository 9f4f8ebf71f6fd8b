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

export function countNewOp(): void {
  if (--opsUntilCheck > 0) return;
  opsUntilCheck = OPS_BETWEEN_CHECKS;
  currentCheck?.();
}
