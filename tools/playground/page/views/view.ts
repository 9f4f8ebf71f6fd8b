import type { Answer } from "../../protocol.js";
import { div, element } from "../dom.js";

/** What one tab shows. */
export interface View {
  readonly element: HTMLElement;
  /** Whether it shows the IR at a step. */
  readonly followsSteps: boolean;
  /** Asks the worker, and shows its answer. Gives that, for its problems. */
  refresh(): Promise<Answer<unknown>>;
}

/** Stands where there is nothing to show. */
export const emptyState = (title: string, advice: string): HTMLElement =>
  div("empty", element("strong", {}, title), element("p", {}, advice));
