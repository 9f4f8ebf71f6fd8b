import { COMMA, inset } from "./common.js";
import { type Doc, fitToWidth, group, hardline, indent, join, line } from "./doc.js";

const entriesOf = (value: unknown): [string, unknown][] =>
  typeof value === "object" && value !== null ? Object.entries(value).filter(([, each]) => each !== undefined) : [];

function json(value: unknown): Doc {
  if (Array.isArray(value)) {
    const isTable = value.length > 1 && value.every((row) => entriesOf(row).length > 1);
    return value.length === 0 ? "[]" : group(["[", inset(join(COMMA, value.map(json))), "]"], isTable);
  }
  const members = entriesOf(value).map(([key, each]) => [JSON.stringify(key), ": ", json(each)]);
  return members.length === 0 ? JSON.stringify(value) : group(["{", indent([line, join(COMMA, members)]), line, "}"]);
}

/** As `JSON.stringify`, but with as much on each line as fits. */
export const layOutJson = (value: unknown): string => fitToWidth([json(value), hardline]);
