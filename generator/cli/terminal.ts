// What the commands say on standard error: in colour and with progress on a terminal, and plain anywhere else.
import { styleText } from "node:util";

const PROGRESS_DELAY_MS = 500;
const COLORS = { "error:": "red", "warning:": "magenta", "note:": "cyan", "^": "green" } as const;
/** A line's first severity, unless the line is quoted source; or the caret under such a line. */
const MARK = /^(?:(.*?: )??(error:|warning:|note:)(?!.*\n[ \t]*\^$)|([ \t]*)\^$)/gm;

const { stderr } = process;

/** Prints diagnostics, or other whole lines. `styleText` heeds NO_COLOR, FORCE_COLOR, TERM and pipes. */
export function printMessages(text: string): void {
  const paint = (_: string, place: string = "", mark: keyof typeof COLORS = "^", indent: string = ""): string =>
    place + indent + styleText(COLORS[mark], mark, { stream: stderr });
  stderr.write(text.replace(MARK, paint));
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
