// What the commands say on standard error: in colour and with progress on a terminal, and plain anywhere else.
import { styleText } from "node:util";
import { colorDiagnostics } from "../../shared/colors.js";

const PROGRESS_DELAY_MS = 500;

const { stderr } = process;

/** Prints diagnostics, or other whole lines. `styleText` heeds NO_COLOR, FORCE_COLOR, TERM and pipes. */
export function printMessages(text: string): void {
  stderr.write(colorDiagnostics(text, (color, mark) => styleText(color, mark, { stream: stderr })));
}

/** Runs `work`. Once that has taken long, its current step shows on one line, which is erased at the end. */
export function withProgress<Result>(work: (onStep: (step: string) => void) => Result): Result {
  if (!stderr.isTTY || process.env.TERM === "dumb") return work(() => undefined);
  const start = performance.now();
  let isShown = false;
  const show = (text: string): void => {
    stderr.cursorTo(0);
    stderr.write(stderr.columns > 0 ? text.slice(0, stderr.columns - 1) : text);
    stderr.clearLine(1);
  };
  try {
    return work((step) => {
      isShown ||= performance.now() - start >= PROGRESS_DELAY_MS;
      if (isShown) show(step.replace(/\p{Cc}/gu, "?"));
    });
  } finally {
    if (isShown) show("");
  }
}
