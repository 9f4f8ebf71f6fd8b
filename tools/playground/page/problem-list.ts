import { MAX_SHOWN_PROBLEMS } from "../limits.js";
import type { Place, Problem } from "../protocol.js";
import { button, type Child, div, element, fill, span } from "./dom.js";

const MAX_MESSAGE_LENGTH = 1000;

/** Errors and warnings, each with a button that leads to its place. */
export class ProblemList {
  readonly element = element("div", { className: "problems", role: "log", ariaLabel: "Problems" });
  readonly #reveal: (place: Place) => void;

  constructor(reveal: (place: Place) => void) {
    this.#reveal = reveal;
  }

  /** `action` follows the last message. */
  show(problems: readonly Problem[], action?: Child): void {
    const rows = problems
      .slice(0, MAX_SHOWN_PROBLEMS)
      .map(({ severity, message, place }) =>
        div(
          `problem ${severity}`,
          span("severity", severity),
          span("message", message.length > MAX_MESSAGE_LENGTH ? `${message.slice(0, MAX_MESSAGE_LENGTH)}…` : message),
          place && this.#link(place),
        ),
      );
    if (action) rows.at(-1)?.append(action);
    const hidden = problems.length - rows.length;
    fill(this.element, ...rows, hidden > 0 && div("problem note", `… and ${hidden} more`));
  }

  #link(place: Place): HTMLElement {
    const text = `${place.file}:${place.line}:${place.column}`;
    return place.source ? button(text, () => this.#reveal(place), { className: "place" }) : span("place", text);
  }
}
