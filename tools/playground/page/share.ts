import { button, div, element, showDialog } from "./dom.js";
import { linkTo } from "./link.js";
import type { Store } from "./store.js";

/** Chromium opens no longer address. */
const MAX_LINK_LENGTH = 2 ** 21;

/** Shows a link to the work, and copies it where the browser allows. */
export async function share(store: Store): Promise<void> {
  const link = await linkTo(store.work);
  const field = element("input", { value: link, readOnly: true, ariaLabel: "Link", onfocus: () => field.select() });
  const copy = button("Copy", () => void copyLink(), { className: "primary" });
  async function copyLink(): Promise<void> {
    try {
      await navigator.clipboard.writeText(link);
      copy.textContent = "Copied";
    } catch {
      field.focus();
    }
  }
  const remarks = [
    "The link itself holds both files and the passes. Nothing is uploaded, and nothing runs until its reader asks.",
    store.originalFile && "It lacks the large constants that are elided.",
  ];
  const content =
    link.length > MAX_LINK_LENGTH
      ? [element("p", {}, "This work is too large for a link.")]
      : [div("row", field, copy), element("p", {}, remarks.filter(Boolean).join(" "))];
  showDialog("Share this work", div("padded", ...content)).classList.add("small");
  copy.focus();
}
