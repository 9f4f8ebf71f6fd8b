// JAX's `exported.serialize()` writes a FlatBuffer, whose root table has the portable artifact as one of its fields.
import { isBytecode } from "../core/syntax/source.js";

/** The place of `mlir_module_serialized` among the fields. A gradient's artifact is in a table of its own. */
const ARTIFACT_FIELD = 13;
/** A table's list of fields starts with two sizes, and each entry has as many bytes as one of those. */
const ENTRY_OF_ARTIFACT = 2 * (2 + ARTIFACT_FIELD);
const WORD = 4;

/** A FlatBuffer has no magic number. Its first word says where the root table is, which is aligned and near. */
export const mayBeJaxExport = (bytes: Uint8Array): boolean =>
  bytes[0] > 0 && bytes[0] % WORD === 0 && bytes[1] === 0 && bytes[2] === 0 && bytes[3] === 0;

/** A view of the artifact. Of a file that is cut off it gives what is left, and the reader then says so. */
export function artifactInJaxExport(bytes: Uint8Array): Uint8Array | undefined {
  if (!mayBeJaxExport(bytes)) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  try {
    const table = view.getUint32(0, true);
    const fields = table - view.getInt32(table, true);
    if (view.getUint16(fields, true) <= ENTRY_OF_ARTIFACT) return undefined;
    const field = table + view.getUint16(fields + ENTRY_OF_ARTIFACT, true);
    const vector = field + view.getUint32(field, true);
    const artifact = bytes.subarray(vector + WORD, vector + WORD + view.getUint32(vector, true));
    return isBytecode(artifact) ? artifact : undefined;
  } catch (error) {
    // An offset leads out of the file.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
