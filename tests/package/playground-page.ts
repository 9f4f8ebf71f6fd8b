// The playground in Chromium, as its user handles it.
import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";

const OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export function launchChromium(): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const executablePath = folders.map((folder) => join(folder, "chromium")).find(isExecutable);
  if (!executablePath) throw new Error("these tests need 'chromium' on the PATH");
  return chromium.launch({ executablePath, args: OFFLINE });
}

export class Playground {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  /** Waits until the open view shows the work as it is. */
  async settle(): Promise<void> {
    await this.page.locator(".panel[aria-busy=false]").waitFor();
  }

  editor(name: "Dialect.td" | "input.mlir") {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  texts(selector: string): Promise<string[]> {
    return this.page.locator(selector).allTextContents();
  }

  async write(name: "Dialect.td" | "input.mlir", text: string): Promise<void> {
    if (!(await this.editor(name).isVisible())) await this.button("Dialect").click();
    await this.editor(name).press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
    await this.settle();
  }

  /** Puts the cursor after the first character of some text in an editor. */
  async pointAt(name: "Dialect.td" | "input.mlir", text: string): Promise<void> {
    await this.editor(name)
      .getByText(text)
      .first()
      .click({ position: { x: 8, y: 6 } });
    // A pointer that rests there would open help of its own.
    await this.page.mouse.move(0, 0);
  }

  async choose(example: string): Promise<void> {
    await this.page.getByLabel("Example").selectOption({ label: example });
    await this.settle();
  }

  async show(tab: string): Promise<void> {
    await this.page.getByRole("tab", { name: tab }).click();
    await this.settle();
  }

  /** The lines that the chosen pass removes and adds. */
  async diff(): Promise<{ removed: string[]; added: string[] }> {
    const lines = async (selector: string) => (await this.texts(selector)).map((line) => line.trim());
    return { removed: await lines(".cm-deletedLine"), added: await lines(".cm-changedLine") };
  }

  /** Gives the text that is printed, and then each value. */
  async run(): Promise<string[]> {
    await this.page.keyboard.press("ControlOrMeta+Enter");
    await this.settle();
    return (await this.texts(".output pre")).filter(Boolean);
  }

  /** Drops a file on the IR's editor, which has a handler of its own for that. */
  async drop(name: string, content: string | Uint8Array): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      ({ name, bytes }) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(bytes)], name));
        return transfer;
      },
      { name, bytes: [...Buffer.from(content)] },
    );
    await this.editor("input.mlir").dispatchEvent("drop", { dataTransfer });
  }
}
