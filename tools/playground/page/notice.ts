// A message about the whole page, which stays until it is dismissed.
import { element, fill, span, symbolButton } from "./dom.js";

export const noticeArea: HTMLElement = element("div", { className: "notice", role: "alert" });

export const dismissNotice = (): void => fill(noticeArea);

export const notify = (message: string): void =>
  fill(noticeArea, span("", message), symbolButton("×", "Dismiss", dismissNotice));
