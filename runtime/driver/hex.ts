// Hex digits as bytes, two at a time, for weights that are too long for a string.
import { viewOf } from "../core/attributes/bytes.js";
import type { GrowingBytes } from "./growing-bytes.js";

/** Flags for the letters among some digits. Both together also stand for what is no digit. */
const UPPER_CASE = 0x100;
export const LOWER_CASE = 0x200;
const BOTH_CASES = UPPER_CASE | LOWER_CASE;
const DIGITS = "0123456789ABCDEFabcdef";
/** The bytes that one call deals with. The engine optimizes a small function that is called often the soonest. */
const BLOCK = 256;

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
  for (; at + BLOCK <= count; at += BLOCK) {
    const flags = letterCase | decodeBlock(digits, words, at, values);
    if (flags === BOTH_CASES) break;
    letterCase = flags;
  }
  for (; at < count; at++) {
    const value = values[digits.getUint16(at * 2, true)];
    if (((letterCase | value) & BOTH_CASES) === BOTH_CASES) break;
    letterCase |= value & BOTH_CASES;
    bytes[at] = value;
  }
  into.end += at;
  return letterCase;
}

/** Gives the flags of all its digits. It writes whatever they are, since a test for each would take as long again. */
function decodeBlock(digits: DataView, words: DataView, start: number, values: Uint16Array): number {
  let flags = 0;
  for (let at = start, end = start + BLOCK; at < end; at = (at + 4) | 0) {
    const low = digits.getInt32(at << 1, true);
    const high = digits.getInt32((at << 1) | 4, true);
    const first = values[low & 0xffff];
    const second = values[low >>> 16];
    const third = values[high & 0xffff];
    const fourth = values[high >>> 16];
    flags |= first | second | third | fourth;
    words.setInt32(at, (first & 0xff) | ((second & 0xff) << 8) | ((third & 0xff) << 16) | (fourth << 24), true);
  }
  return flags & BOTH_CASES;
}

function encodeBlock(words: DataView, digits: DataView, start: number, pairs: Uint16Array): void {
  for (let at = start, end = start + BLOCK; at < end; at = (at + 4) | 0) {
    const word = words.getInt32(at, true);
    digits.setInt32(at << 1, pairs[word & 0xff] | (pairs[(word >> 8) & 0xff] << 16), true);
    digits.setInt32((at << 1) | 4, pairs[(word >> 16) & 0xff] | (pairs[word >>> 24] << 16), true);
  }
}

/** Writes at the start of `room`, if that is given. */
export function encodeHex(bytes: Uint8Array, isLowerCase: boolean, room?: Uint8Array): Uint8Array {
  const digits = isLowerCase ? DIGITS.toLowerCase() : DIGITS;
  const pairs =
    pairsByCase.get(isLowerCase) ??
    new Uint16Array(256).map((_, byte) => digits.charCodeAt(byte >> 4) | (digits.charCodeAt(byte & 15) << 8));
  pairsByCase.set(isLowerCase, pairs);
  const text = room?.subarray(0, bytes.length * 2) ?? new Uint8Array(bytes.length * 2);
  const [words, view] = [viewOf(bytes), viewOf(text)];
  let at = 0;
  for (; at + BLOCK <= bytes.length; at += BLOCK) encodeBlock(words, view, at, pairs);
  for (; at < bytes.length; at++) view.setUint16(at * 2, pairs[bytes[at]], true);
  return text;
}
