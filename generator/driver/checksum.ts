// The second line of a generated file is a checksum, by which a later run knows that nobody has changed the file.
import crc32 from "crc-32";
import type { GeneratedFile } from "./generate.js";

const CHECKSUM_LINE = /^(?:\/\/|<!--) Checksum: [\da-f]{8}(?: -->)?\n/m;

/** The checksum covers the path, so that a copy under another name does not pass for a file that was generated. */
export function withChecksum(file: GeneratedFile): GeneratedFile {
  const { path, text } = file;
  // JSON has no comments. The one such file is always needed, so it is never removed.
  if (path.endsWith(".json")) return file;
  const checksum = `Checksum: ${(crc32.str(`${path}\n${text}`) >>> 0).toString(16).padStart(8, "0")}`;
  const line = path.endsWith(".md") ? `<!-- ${checksum} -->` : `// ${checksum}`;
  return { ...file, text: text.replace("\n", `\n${line}\n`) };
}

/** Files from version 0.1.0 have no checksum, so whether they were changed is unknown. */
export function editStatus({ path, text }: GeneratedFile): "unchanged" | "edited" | "unknown" {
  if (!CHECKSUM_LINE.test(text)) return "unknown";
  return withChecksum({ path, text: text.replace(CHECKSUM_LINE, "") }).text === text ? "unchanged" : "edited";
}
