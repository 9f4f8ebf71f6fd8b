import { DiagnosticError, SourceFile, type SourceLocation } from "../tablegen/index.js";

/** A SourceFile drops the byte order mark itself. */
const decodeUtf8 = (bytes: Uint8Array, fatal: boolean): string =>
  new TextDecoder("utf-8", { fatal, ignoreBOM: true }).decode(bytes);

/** Such a file starts with a byte order mark, or else has zeros between its first characters, which is valid UTF-8. */
function isUtf16Or32([a, b, c, d]: Uint8Array): boolean {
  const hasMark = (a === 0xff && b === 0xfe) || (a === 0xfe && b === 0xff);
  return hasMark || [a, b, c, d].filter((byte) => byte === 0).length >= 2;
}

/** Throws a DiagnosticError, at the first byte that is wrong, unless the bytes are UTF-8. No other encoding is guessed. */
export function decodeSource(path: string, bytes: Uint8Array, includedFrom?: SourceLocation): SourceFile {
  const refusal = (text: string, offset: number, cause: string): DiagnosticError =>
    new DiagnosticError(
      { file: new SourceFile(path, text, includedFrom), offset },
      `this file is not UTF-8 text: ${cause}; save it as UTF-8`,
    );
  if (isUtf16Or32(bytes)) throw refusal("", 0, "it looks like UTF-16 or UTF-32");
  try {
    return new SourceFile(path, decodeUtf8(bytes, true), includedFrom);
  } catch {
    // Decoding with replacement characters and encoding again first changes the bytes where they are first wrong.
    const text = decodeUtf8(bytes, false);
    const encoded = new TextEncoder().encode(text);
    let index = encoded.findIndex((byte, at) => byte !== bytes[at]);
    // The replacement character takes three bytes, of which the first two may have matched.
    while (encoded[index] !== 0xef) index--;
    const offset = new SourceFile(path, decodeUtf8(bytes.subarray(0, index), false)).text.length;
    const byte = `0x${bytes[index].toString(16).toUpperCase()}`;
    throw refusal(text, offset, `the byte ${byte} suggests an older encoding, such as Windows-1252`);
  }
}
