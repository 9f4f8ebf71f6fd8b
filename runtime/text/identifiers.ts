import { stringToBytes } from "../core/syntax/strings.js";

/** Makes a suggested name one token: a space becomes `_`, and any other character in `forbidden` its bytes in hex. */
function sanitize(name: string, forbidden: RegExp): string {
  const first = name.search(forbidden);
  const needsPrefix = (name[0] >= "0" && name[0] <= "9") || (first === 0 && name[0] !== " ");
  const body = first < 0 ? name : name.replace(forbidden, spell);
  return needsPrefix ? `_${body}` : body;
}

function spell(character: string): string {
  if (character === " ") return "_";
  return Array.from(stringToBytes(character), (byte) => byte.toString(16).toUpperCase()).join("");
}

const NOT_IN_NAME = /[^\w$.-]/gu;
/** With a dot, an alias would be read as a dialect's type or attribute. */
const NOT_IN_ALIAS = /[^\w$-]/gu;

/** What can follow `%` or `^`, and is no number. */
export const sanitizeName = (name: string): string => sanitize(name, NOT_IN_NAME);

/** What can follow `#` or `!`. */
export const sanitizeAlias = (name: string): string => sanitize(name, NOT_IN_ALIAS);
