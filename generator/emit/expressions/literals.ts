import { type Expression, isWide } from "../../model/cpp/index.js";
import type { EnumModel } from "../../model/core/declarations.js";
import { stringLiteral } from "../text.js";

export function emitLiteral({ value, type }: Expression & { kind: "literal" }): string {
  if (typeof value === "string") return stringLiteral(value);
  if (typeof value !== "bigint") return Object.is(value, -0) ? "-0" : String(value);
  if (type.kind === "enum") return enumLiteral(type.definition, value);
  return isWide(type) ? `${value}n` : String(value);
}

/** Flags are listed as the runtime reads them back: single bits, then groups for the bits that have no case. */
function enumLiteral({ cases, bits }: EnumModel, value: bigint): string {
  if (!bits) return stringLiteral(cases.find((item) => item.value === value)?.spelling ?? "");
  const within = cases.filter((item) => (item.value & value) === item.value);
  const isSingle = (item: { value: bigint }): boolean => (item.value & (item.value - 1n)) === 0n;
  let left = value;
  const flags = [...within.filter(isSingle), ...within.filter((item) => !isSingle(item))].filter((item) => {
    const isNeeded = (left & item.value) !== 0n;
    left &= ~item.value;
    return isNeeded;
  });
  return `[${flags.map(({ spelling }) => stringLiteral(spelling)).join(", ")}]`;
}
