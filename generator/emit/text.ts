// The only ways in which text from a .td file reaches the output.

export const stringLiteral = (text: string): string => JSON.stringify(text).replace(/[\u2028\u2029]/g, unicodeEscape);

const unicodeEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16)}`;

const isIdentifier = (name: string): boolean => /^[A-Za-z_$][\w$]*$/.test(name);

/** A key of an object literal, an interface or a class. */
export function propertyKey(name: string): string {
  if (name === "__proto__") return '["__proto__"]';
  return isIdentifier(name) ? name : stringLiteral(name);
}

export const access = (object: string, name: string): string =>
  isIdentifier(name) ? `${object}.${name}` : `${object}[${stringLiteral(name)}]`;

/** The doc comments of a ts-morph structure: one, in which nothing ends the comment or starts a tag, or none. */
export function docs(...paragraphs: readonly string[]): string[] {
  const text = paragraphs
    .filter(Boolean)
    .join("\n\n")
    .replace(/\r|[\u2028\u2029]/g, "\n")
    .replaceAll("*/", "*\\/")
    .replace(/^([ \t]*)@/gm, "$1\\@")
    .replace(/@(?=internal|deprecated|ts-|__|jsx)/g, "@\u2060");
  return text === "" ? [] : [text.includes("\n") ? `\n${text}` : text];
}

/** Adds the tag that makes an editor strike a name out, if there is a reason. */
export function withDeprecation(comments: readonly string[], reason: string | undefined): string[] {
  if (reason === undefined) return [...comments];
  const tag = ["@deprecated", ...docs(reason.replace(/\s+/g, " ").trim())].join(" ");
  return [comments.length > 0 ? `\n${comments.join("\n").trim()}\n\n${tag}` : tag];
}

export const indent = (lines: readonly string[]): string[] =>
  lines.flatMap((line) => line.split("\n")).map((line) => (line === "" ? line : `  ${line}`));

/** The Markdown reference shows signatures as they are broken here. In a module, the layout has the last word. */
const LINE_WIDTH = 100;

/** A name, a string, a number, or a pair of them. */
const SIMPLE_ITEM = /^\[?[\w$."]+(?:, \w+)?\]?$/;

/** As many items on each line as fit. */
function filled(items: readonly string[]): string[] {
  const lines: string[] = [];
  for (const item of items) {
    const last = lines.length - 1;
    if (last >= 0 && lines[last].length + item.length < LINE_WIDTH) lines[last] += ` ${item}`;
    else lines.push(item);
  }
  return lines;
}

/** Items between brackets: on one line if they fit, else one on each, or several if all are simple. */
export function bracketed(open: string, items: readonly string[], close: string, separator = ","): string {
  if (items.length === 0) return open + close;
  const pad = open.endsWith("{") ? " " : "";
  const line = `${open}${pad}${items.join(`${separator} `)}${pad}${close}`;
  if (line.length <= LINE_WIDTH && !line.includes("\n")) return line;
  const separated = items.map((item) => item + separator);
  const isSimple = items.every((item) => SIMPLE_ITEM.test(item));
  return [open, ...indent(isSimple ? filled(separated) : separated), close].join("\n");
}

export const arrayLiteral = (items: readonly string[]): string => bracketed("[", items, "]");

export const typeLiteral = (members: readonly string[]): string => bracketed("{", members, "}", ";");

export const intersection = (types: ReadonlySet<string>): string =>
  Array.from(types, (type) => (types.size > 1 ? `(${type})` : type)).join(" & ");

/** Entries whose value is undefined are left out. */
export function objectLiteral(entries: Readonly<Record<string, string | undefined>>): string {
  const present = Object.entries(entries).flatMap(([key, value]) => (value === undefined ? [] : `${key}: ${value}`));
  return bracketed("{", present, "}");
}

// These give undefined for what is empty or false, so that `objectLiteral` leaves the entry out.

export const listOrNothing = (items: readonly string[]): string | undefined =>
  items.length > 0 ? arrayLiteral(items) : undefined;

export const stringsOrNothing = (texts: readonly string[] = []): string | undefined =>
  listOrNothing(texts.map(stringLiteral));

export const trueOrNothing = (holds: boolean): string | undefined => (holds ? "true" : undefined);

export const orUndefined = (type: string): string => (type.endsWith("| undefined") ? type : `${type} | undefined`);

/** Says `undefined` outright, so that a caller may pass on an absent value under `exactOptionalPropertyTypes`. */
export const optionalMember = (key: string, type: string): string => `${key}?: ${orUndefined(type)}`;
