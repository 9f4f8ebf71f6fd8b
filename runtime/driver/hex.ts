// Hex digits as bytes, two at a time, for weights that are too long for a string.
import { viewOf } from "../core/attributes/bytes.js";
import type { GrowingBytes } from "./growing-bytes.js";

/** Flags for the letters among some digits. Both together also stand for what is no digit. */
const UPPER_CASE = 0x100;
export const LOWER_CASE = 0x200;
const BOTH_CASES = UPPER_CASE | LOWER_CASE;
const DIGITS = "0123456789ABCDEFabcdef";

/** For two characters, as a little-endian number: their byte with its flags. */
let pairValues: Uint16Array | undefined;
/** For each case and byte, its two characters as a little-endian number. */
const pairsByCase = new Map<boolean, Uint16Array>();

function makePairValues(): Uint16Array {
  const values = new Uint16Array(2 ** 16).fill(BOTH_CASES);
  for (const high of DIGITS) {
    for (const low of DIGITS) {
      const flags = (/[A-F]/.test(high + low) ? UPPER_CASE : 0) | (/[a-f]/.test(high + low) ? LOWER_CASE : 0);
      values[high.charCodeAt(0) | (low.charCodeAt(0) << 8)] = parseInt(high + low, 16) | flags;
    }
  }
  return values;
}

/**
 * Appends the bytes of the digits that `text` starts with, for as long as their letters have one case. Takes and gives
 * the flag of that case, or 0. Two characters were read for each byte.
 */
export function decodeHex(text: Uint8Array, into: GrowingBytes, letterCase: number): number {
  const values = (pairValues ??= makePairValues());
  const count = text.length >>> 1;
  into.reserve(count);
  const [digits, bytes] = [viewOf(text), into.buffer.subarray(into.end)];
  const words = viewOf(bytes);
  let at = 0;
  for (; at + 2 <= count; at += 2) {
    const four = digits.getInt32(at * 2, true);
    const first = values[four & 0xffff];
    const second = values[four >>> 16];
    const flags = letterCase | ((first | second) & BOTH_CASES);
    if (flags === BOTH_CASES) break;
    letterCase = flags;
    words.setUint16(at, (first & 0xff) | (second << 8), true);
  }
  const last = at < count ? values[digits.getUint16(at * 2, true)] : BOTH_CASES;
  if (((letterCase | last) & BOTH_CASES) !== BOTH_CASES) {
    letterCase |= last & BOTH_CASES;
    bytes[at++] = last;
  }
  into.end += at;
  return letterCase;
}

export function encodeHex(bytes: Uint8Array, isLowerCase: boolean = false): Uint8Array {
  const digits = isLowerCase ? DIGITS.toLowerCase() : DIGITS;
  const pairs =
    pairsByCase.get(isLowerCase) ??
    new Uint16Array(256).map((_, byte) => digits.charCodeAt(byte >> 4) | (digits.charCodeAt(byte & 15) << 8));
  pairsByCase.set(isLowerCase, pairs);
  const text = new Uint8Array(bytes.length * 2);
  const view = viewOf(text);
  const { length } = bytes;
  for (let at = 1; at < length; at += 2)
    view.setInt32(at * 2 - 2, pairs[bytes[at - 1]] | (pairs[bytes[at]] << 16), true);
  if (length % 2 === 1) view.setUint16(length * 2 - 2, pairs[bytes[length - 1]], true);
  return text;
}
