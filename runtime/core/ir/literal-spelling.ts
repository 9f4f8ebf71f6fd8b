// A dialect's C++ parser gets numbers and strings from MLIR's lexer, so it cannot tell their spellings apart. Kept text
// must not either, or two equal types would differ and valid IR would be rejected.
import { quoteString, unescapeString } from "../syntax/strings.js";

const STRING_OR_NUMBER =
  /"((?:\\.|[^"\\])*)"|(?<![\w$.#!@%^])(?:(0x[\da-fA-F]{1,32}|\d{1,40})|(\d+)\.(\d*)(?:[eE]([-+]?\d{1,9}))?)(?![\w$.])/g;
const UNKNOWN_ESCAPE = /\\(?!["\\nt]|[\da-fA-F]{2})/;

/** The digits with no zeros at either end, and the power of ten. Nothing is rounded, since the format is not known. */
function exactDecimal(whole: string, fraction: string, exponent: number): string {
  const digits = whole + fraction;
  let end = digits.length;
  while (end > 0 && digits[end - 1] === "0") end--;
  if (end === 0) return "0.e0";
  return `${digits.slice(0, end).replace(/^0+/, "")}.e${exponent + whole.length - end}`;
}

function plainString(body: string): string {
  const isReadable = !UNKNOWN_ESCAPE.test(body.replaceAll("\\\\", ""));
  return isReadable ? quoteString(unescapeString(body)) : `"${body}"`;
}

/** The text with each number and string in one spelling of its value. An integer stays apart from a float. */
export const withPlainLiterals = (text: string): string =>
  text.replace(STRING_OR_NUMBER, (_, body?: string, integer?: string, whole = "", fraction = "", exponent = "0") => {
    if (body !== undefined) return plainString(body);
    return integer === undefined ? exactDecimal(whole, fraction, Number(exponent)) : String(BigInt(integer));
  });
