// Files that are dropped on the page, or chosen in its dialog.
import { messageOf } from "../../../shared/errors.js";
import { EXAMPLES } from "../examples/index.js";
import { MAX_TEXT_LENGTH } from "../limits.js";
import type { Jobs } from "./jobs.js";
import { dismissNotice, notify } from "./notice.js";
import { replaceWork } from "./session.js";
import { saveOriginal } from "./storage.js";
import type { Store } from "./store.js";
import { EMPTY_WORK, type Work, withLineFeeds } from "./work.js";

const isDialect = ({ name }: File): boolean => /\.td$/i.test(name);

async function readDialect(file: File): Promise<string> {
  if (file.size > MAX_TEXT_LENGTH) throw new Error(`it has more than ${MAX_TEXT_LENGTH} bytes`);
  return withLineFeeds(await file.text());
}

async function workWith(files: readonly File[], store: Store, jobs: Jobs): Promise<Work> {
  const [dialects, others] = [files.filter(isDialect), files.filter((file) => !isDialect(file))];
  if (dialects.length > 1 || others.length > 1) throw new Error("give one file of IR, one .td, or one of each");
  // Opening a file is no consent to run what a link brought.
  const base = store.isHeld ? EMPTY_WORK : store.work;
  const dialect = dialects.length > 0 ? await readDialect(dialects[0]) : base.dialect;
  if (others.length === 0) return { ...base, dialect, view: "TypeScript" };
  // A copy stays readable after the file on the disk has changed.
  const file = new File([await others[0].arrayBuffer()], others[0].name);
  const { value, problems } = await jobs.ask("openFile", { file, dialect });
  if (!value) throw new Error(problems[0].message.replace(/\.$/, ""));
  if (value.isElided) {
    store.original = { file, text: value.text };
    if (!(await saveOriginal(store.original))) notify("The browser does not keep the file's large constants.");
  }
  const isLeftOver = !value.usesDialect && EXAMPLES.some(({ work }) => work.dialect === dialect);
  return { ...EMPTY_WORK, dialect: isLeftOver ? "" : dialect, ir: value.text, view: "Graph" };
}

export async function openFiles(files: readonly File[], store: Store, jobs: Jobs): Promise<void> {
  if (files.length === 0) return;
  dismissNotice();
  try {
    replaceWork(store, await workWith(files, store, jobs));
  } catch (error) {
    notify(`Cannot open ${files.map(({ name }) => name).join(", ")}: ${messageOf(error)}.`);
  }
}

/** The listeners capture, since an editor would insert a dropped file's text. */
export function acceptDrops(open: (files: readonly File[]) => void): void {
  const listen = (type: "dragover" | "dragleave" | "drop"): void =>
    addEventListener(
      type,
      (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        document.body.classList.toggle("dropping", type === "dragover");
        if (type === "drop") open([...event.dataTransfer.files]);
      },
      { capture: true },
    );
  (["dragover", "dragleave", "drop"] as const).forEach(listen);
}
