// Strings in MLIR are bytes. Here they are JavaScript strings, in which a byte that is not part of valid UTF-8 is the
// lone surrogate U+DC00 + byte.
import { InvalidIRError } from "../types/errors.js";
import { MAX_OUTPUT_LENGTH } from "./limits.js";

const RAW_BYTE_BASE = 0xdc00;
const RAW_BYTE = /([\udc80-\udcff])/u;
const LONE_SURROGATE = /\p{Surrogate}/u;
const NEEDS_ESCAPE = /[^ !#-[\]-~]/;
const BARE_IDENTIFIER = /^[A-Za-z_][\w$.]*$/;
const HEX_BYTES = Array.from({ length: 256 }, (_, byte) => byte.toString(16).toUpperCase().padStart(2, "0"));
/** A valid sequence of two to four bytes, or else one byte above ASCII, in text that has a character for each byte. */
const HIGH_SEQUENCE =
  /[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf])[\x80-\xbf]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]{2}|[\x80-\xff]/g;
const ARGUMENTS_PER_CALL = 8192;
const BYTES_PER_PIECE = 2 ** 16;
const MOST_CONTINUATIONS = 3;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** One character for each byte. */
export function bytesToLatin1(bytes: Uint8Array): string {
  let text = "";
  for (let start = 0; start < bytes.length; start += ARGUMENTS_PER_CALL) {
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + ARGUMENTS_PER_CALL));
  }
  return text;
}

export function stringToBytes(text: string): Uint8Array {
  if (!RAW_BYTE.test(text)) return encoder.encode(text);
  const bytes = new Uint8Array(text.length * 3);
  let length = 0;
  text.split(RAW_BYTE).forEach((piece, index) => {
    if (index % 2 === 1) bytes[length++] = piece.charCodeAt(0) - RAW_BYTE_BASE;
    else if (piece !== "") length += encoder.encodeInto(piece, bytes.subarray(length)).written;
  });
  return bytes.slice(0, length);
}

export function bytesToString(bytes: Uint8Array): string {
  const text = decoder.decode(bytes);
  if (!text.includes("\ufffd")) return text;
  let whole = "";
  // `replace` keeps a list of its matches, so it gets a piece at a time. No piece ends inside a sequence.
  for (let start = 0, end: number; start < bytes.length; start = end) {
    end = start + BYTES_PER_PIECE;
    for (let moved = 0; moved < MOST_CONTINUATIONS && isContinuation(bytes[end]); moved++) end++;
    whole += withRawBytes(bytes.subarray(start, end));
  }
  return whole;
}

const isContinuation = (byte: number): boolean => (byte & 0xc0) === 0x80;

function withRawBytes(bytes: Uint8Array): string {
  return bytesToLatin1(bytes).replace(HIGH_SEQUENCE, (sequence: string, start: number) =>
    sequence.length === 1
      ? String.fromCharCode(RAW_BYTE_BASE + bytes[start])
      : decoder.decode(bytes.subarray(start, start + sequence.length)),
  );
}

/** The one spelling of a string's bytes: raw bytes that happen to form UTF-8 become the character. */
export function canonicalString(text: string): string {
  return LONE_SURROGATE.test(text) ? bytesToString(stringToBytes(text)) : text;
}

/** Orders strings by their bytes, as MLIR orders the names in a dictionary. */
export function compareStrings(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    const left = a.charCodeAt(i);
    const right = b.charCodeAt(i);
    if (left === right) continue;
    if (left < 0xd800 && right < 0xd800) return left - right;
    return bytesToLatin1(stringToBytes(a)) < bytesToLatin1(stringToBytes(b)) ? -1 : 1;
  }
  return a.length - b.length;
}

export function isBareIdentifier(text: string): boolean {
  return BARE_IDENTIFIER.test(text);
}

/** Comes before text of this length is made, since the engine's own error would not say what went wrong. */
export function checkOutputLength(length: number): void {
  if (length <= MAX_OUTPUT_LENGTH) return;
  throw new InvalidIRError(`the printed text would be longer than the limit of ${MAX_OUTPUT_LENGTH} characters`);
}

/** How each byte is written between quotes. */
const QUOTED_BYTES = HEX_BYTES.map((digits, byte) => {
  const character = String.fromCharCode(byte);
  return character === "\\" ? "\\\\" : NEEDS_ESCAPE.test(character) ? `\\${digits}` : character;
});

/** A string literal in ASCII, quotes included. */
export function quoteString(text: string): string {
  checkOutputLength(text.length);
  if (!NEEDS_ESCAPE.test(text)) return `"${text}"`;
  const bytes = stringToBytes(text);
  let length = 0;
  for (let i = 0; i < bytes.length; i++) length += QUOTED_BYTES[bytes[i]].length;
  checkOutputLength(length);
  const codes = new Uint8Array(length);
  for (let i = 0, end = 0; i < bytes.length; i++) {
    const written = QUOTED_BYTES[bytes[i]];
    for (let n = 0; n < written.length; n++) codes[end++] = written.charCodeAt(n);
  }
  return `"${decoder.decode(codes)}"`;
}

const NAMED_ESCAPES: ReadonlyMap<string, string> = new Map([
  ["n", "\n"],
  ["t", "\t"],
]);

/** The value of what stands between a literal's quotes, whose escapes the lexer has checked. */
export function unescapeString(body: string): string {
  if (!body.includes("\\")) return body;
  const text = body.replace(/\\([\da-fA-F]{2}|.)/g, (_, escape: string) => {
    if (escape.length === 1) return NAMED_ESCAPES.get(escape) ?? escape;
    const byte = parseInt(escape, 16);
    return String.fromCharCode(byte < 0x80 ? byte : RAW_BYTE_BASE + byte);
  });
  return canonicalString(text);
}

/** The value of a hex digit's character code, or -1. */
export function hexDigit(code: number): number {
  if (code >= 0x30 && code <= 0x39) return code - 0x30;
  const lower = code | 0x20;
  return lower >= 0x61 && lower <= 0x66 ? lower - 0x57 : -1;
}

/** `0x` and two digits for each byte. */
export function bytesToHex(bytes: Uint8Array): string {
  checkOutputLength(bytes.length * 2);
  const codes = new Uint8Array(bytes.length * 2);
  for (let i = 0; i < bytes.length; i++) {
    const digits = HEX_BYTES[bytes[i]];
    codes[2 * i] = digits.charCodeAt(0);
    codes[2 * i + 1] = digits.charCodeAt(1);
  }
  return `0x${decoder.decode(codes)}`;
}

/** Reads `0x` and two digits for each byte; gives nothing for any other text. */
export function hexToBytes(text: string): Uint8Array | undefined {
  if (!text.startsWith("0x") || text.length % 2 !== 0) return undefined;
  const bytes = new Uint8Array(text.length / 2 - 1);
  for (let i = 0; i < bytes.length; i++) {
    const byte = (hexDigit(text.charCodeAt(2 * i + 2)) << 4) | hexDigit(text.charCodeAt(2 * i + 3));
    if (byte < 0) return undefined;
    bytes[i] = byte;
  }
  return bytes;
}
