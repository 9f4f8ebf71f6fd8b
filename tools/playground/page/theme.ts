import { symbolButton } from "./dom.js";
import { loadText, saveText } from "./storage.js";

/** The page follows the system's scheme, until this button chooses the other. */
export function themeButton(): HTMLButtonElement {
  const { style } = document.documentElement;
  style.colorScheme = loadText("theme") ?? "";
  return symbolButton("◐", "Switch between light and dark", () => {
    const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
    style.colorScheme = style.colorScheme === other ? "" : other;
    saveText("theme", style.colorScheme);
  });
}
