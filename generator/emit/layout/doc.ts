// Text with the places where its lines may break, and how it is fitted to the width. Each piece keeps its text on one
// line from when it is made, so that fitting looks inside only the few pieces that are too long.

export const LINE_WIDTH = 120;
export const INDENT_WIDTH = 2;

export type Doc = string | readonly Doc[] | Piece;

interface Piece {
  readonly kind: "line" | "indent" | "group" | "choice" | "ifBroken" | "hanging" | "filled";
  /** Undefined if it holds a line that always breaks. */
  readonly oneLine: string | undefined;
  readonly parts: readonly Doc[];
}

const isList = (doc: Doc): doc is readonly Doc[] => Array.isArray(doc);

export function onOneLine(doc: Doc): string | undefined {
  if (typeof doc === "string") return doc;
  if (!isList(doc)) return doc.oneLine;
  let text = "";
  for (const part of doc) {
    const next = onOneLine(part);
    if (next === undefined) return undefined;
    text += next;
  }
  return text;
}

export const mustBreak = (doc: Doc): boolean => onOneLine(doc) === undefined;

export const canBreak = (doc: Doc): boolean =>
  typeof doc !== "string" && (isList(doc) ? doc.some(canBreak) : doc.kind === "line" || doc.parts.some(canBreak));

const piece = (kind: Piece["kind"], oneLine: string | undefined, parts: readonly Doc[] = []): Piece => ({
  kind,
  oneLine,
  parts,
});

/** A space, or a new line if its group is broken. */
export const line = piece("line", " ");
/** Nothing, or a new line if its group is broken. */
export const softline = piece("line", "");
export const hardline = piece("line", undefined);

export const indent = (doc: Doc): Doc => piece("indent", onOneLine(doc), [doc]);

/** Stays on one line if it fits. Otherwise it is broken: all its own lines break, and the groups in it try again. */
export const group = (doc: Doc, isBroken = false): Doc => piece("group", isBroken ? undefined : onOneLine(doc), [doc]);

/** The first form whose first line fits with none of its own lines broken, or else the last form, broken. */
export const choice = (...forms: Doc[]): Doc => piece("choice", onOneLine(forms[0]), forms);

export const ifBroken = (broken: Doc, otherwise = ""): Doc => piece("ifBroken", otherwise, [broken]);

/** Follows a space, unless not even its start fits there: then it takes an indented line. */
export const hanging = (doc: Doc): Doc => piece("hanging", onOneLine([" ", doc]), [doc]);

/** As many items on each line as fit. In a broken group the last has a comma too. */
export const filled = (items: readonly Doc[]): Doc => piece("filled", onOneLine(join(", ", items)), items);

export function join(separator: Doc, docs: readonly Doc[]): Doc[] {
  const joined: Doc[] = [];
  for (const doc of docs) {
    if (joined.length > 0) joined.push(separator);
    joined.push(doc);
  }
  return joined;
}

const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303f\u30fc\uff01-\uff60]/gu;

function widthOf(text: string): number {
  if (text.length > 2 * LINE_WIDTH || !/[^ -~]/.test(text)) return text.length;
  return [...text.replace(/[\u0300-\u036f]/g, "").replace(WIDE, "--")].length;
}

/** Something that is still to be written. */
interface Task {
  readonly doc: Doc;
  readonly depth: number;
  readonly isBroken: boolean;
}

/** Adds the width of `doc` up to its first possible break to `measure`, and tells whether it has such a break. */
function reachesBreak(doc: Doc, isBroken: boolean, measure: { width: number }): boolean {
  if (measure.width > LINE_WIDTH) return true;
  if (isList(doc)) return doc.some((part) => reachesBreak(part, isBroken, measure));
  if (typeof doc === "string" || (!isBroken && doc.oneLine !== undefined)) {
    measure.width += widthOf(onOneLine(doc) ?? "");
    return false;
  }
  if (doc.kind === "line" || doc.kind === "hanging") return true;
  if (doc.kind === "choice") return reachesBreak(doc.parts[isBroken ? doc.parts.length - 1 : 0], isBroken, measure);
  return reachesBreak(doc.parts[0], isBroken || doc.kind === "group", measure);
}

export function fitToWidth(whole: Doc): string {
  const tasks: Task[] = [{ doc: whole, depth: 0, isBroken: true }];
  let done = "";
  let current = "";
  const newLine = (depth: number): void => {
    done += `${current.trimEnd()}\n`;
    current = " ".repeat(depth * INDENT_WIDTH);
  };
  /** Whether the line holds `doc`, and what follows it up to the next place to break. */
  const fits = (doc: Doc, isBroken = false): boolean => {
    const measure = { width: widthOf(current) };
    let isEnded = reachesBreak(doc, isBroken, measure);
    for (let next = tasks.length - 1; next >= 0 && !isEnded; next--)
      isEnded = reachesBreak(tasks[next].doc, tasks[next].isBroken, measure);
    return measure.width <= LINE_WIDTH;
  };

  for (let task = tasks.pop(); task; task = tasks.pop()) {
    const { doc, depth, isBroken } = task;
    if (typeof doc === "string") current += doc;
    else if (isList(doc))
      for (let next = doc.length - 1; next >= 0; next--) tasks.push({ doc: doc[next], depth, isBroken });
    else if (doc.oneLine !== undefined && (!isBroken || (doc.kind === "group" && fits(doc)))) current += doc.oneLine;
    else if (doc.kind === "line") newLine(depth);
    else if (doc.kind === "indent") tasks.push({ doc: doc.parts, depth: depth + 1, isBroken });
    else if (doc.kind === "choice") {
      const form = doc.parts.slice(0, -1).find((each) => fits(each));
      tasks.push({ doc: form ?? doc.parts[doc.parts.length - 1], depth, isBroken: form === undefined });
    } else if (doc.kind === "hanging") {
      const follows = fits([" ", doc.parts], true);
      tasks.push({ doc: follows ? [" ", doc.parts] : indent([line, doc.parts]), depth, isBroken: true });
    } else if (doc.kind === "filled") {
      doc.parts.forEach((part, index) => {
        const item = `${onOneLine(part)},`;
        if (index > 0 && current.length + 1 + item.length > LINE_WIDTH) newLine(depth);
        else if (index > 0) current += " ";
        current += item;
      });
    } else tasks.push({ doc: doc.parts, depth, isBroken: true });
  }
  return done + current;
}
