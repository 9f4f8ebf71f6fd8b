// What the commands say on standard error: in colour and with progress on a terminal, and plain anywhere else.
import { styleText } from "node:util";
import { colorDiagnostics } from "../../shared/colors.js";
import { Timer } from "../pass-manager/index.js";

/** An input of this length takes about half a second. */
const SLOW_INPUT = 2 ** 21;
const PROGRESS_INTERVAL_MS = 100;

let showsStep = false;

function showStep(step: string): void {
  process.stderr.cursorTo(0);
  process.stderr.write(step.slice(0, (process.stderr.columns || Infinity) - 1));
  process.stderr.clearLine(1);
  showsStep = step !== "";
}

/** Writes to standard error, in place of the step that is shown. */
export function printLog(text: string | Uint8Array): void {
  if (showsStep) showStep("");
  process.stderr.write(text);
}

/** Prints diagnostics, or other whole lines. `styleText` heeds NO_COLOR, FORCE_COLOR, TERM and pipes. */
export function printMessages(text: string): void {
  printLog(colorDiagnostics(text, (color, mark) => styleText(color, mark, { stream: process.stderr })));
}

class ProgressTimer extends Timer {
  #shownAt: number = -Infinity;
  readonly #seen: Set<string> = new Set();

  override measure<Result>(name: string, work: (part: Timer) => Result): Result {
    // The steps of a split file come round again for each chunk.
    if (!this.#seen.has(name) || performance.now() - this.#shownAt > PROGRESS_INTERVAL_MS) {
      this.#seen.add(name);
      this.#shownAt = performance.now();
      showStep(`Running: ${name}`);
    }
    return super.measure(name, work);
  }
}

/** For a long input on a terminal, the timer also shows each step as it begins. */
export const timerFor = (inputLength: number): Timer =>
  inputLength >= SLOW_INPUT && process.stderr.isTTY && process.env.TERM !== "dumb" ? new ProgressTimer() : new Timer();
