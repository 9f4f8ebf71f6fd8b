import type { ModuleOp } from "../../generated/dialects/builtin.js";
import { FileLineColLoc } from "../core/attributes/index.js";
import type { Context } from "../core/ir/context.js";
import type { Operation } from "../core/ir/operation.js";
import { asModule, onlyOp, type ParseOptions, type SourceOptions } from "../text/parse.js";
import { verifyOrThrow } from "../verifier/index.js";
import { BytecodeError } from "./byte-reader.js";
import { EntryReader, located } from "./entry-reader.js";
import { IRReader } from "./ir-reader.js";
import { diagnosticOf, StoredFile } from "./stored-file.js";

export interface ReadOptions extends Pick<ParseOptions, "fileName" | "verify"> {
  /** Makes the weights views of the bytes, which must then never change. By default the bytes are copied. */
  readonly share?: boolean;
}

/**
 * Reads bytecode of versions 0 to 6. Unless it holds one module, its ops are put in a new one. Throws DiagnosticError.
 */
export function readBytecode(context: Context, bytes: Uint8Array, options: ReadOptions = {}): ModuleOp {
  return readAndVerify(context, bytes, options, true).view as ModuleOp;
}

/** The same for a file that has one op of any kind at the top. It puts no module around it. */
export function readBytecodeOperation(context: Context, bytes: Uint8Array, options: ReadOptions = {}): Operation {
  return readAndVerify(context, bytes, options, false);
}

function readAndVerify(context: Context, bytes: Uint8Array, options: ReadOptions, implicitModule: boolean): Operation {
  const root = readUnverified(context, options.fileName ?? "<input>", bytes, { implicitModule, share: options.share });
  if (options.verify !== false) verifyOrThrow(root);
  return root;
}

/** @internal */
export function readUnverified(
  context: Context,
  fileName: string,
  bytes: Uint8Array,
  { objection, implicitModule = true, share }: SourceOptions & { readonly share?: boolean | undefined } = {},
): Operation {
  try {
    const reader = new EntryReader(context, new StoredFile(share ? bytes : new Uint8Array(bytes)));
    const encodings = reader.openDialects();
    const body = new IRReader(reader, objection).read();
    for (const [dialect, encoding] of encodings)
      for (const op of body.operations) encoding.upgrade?.(op, reader.dialectVersion(dialect));
    const location = new FileLineColLoc(fileName, 0, 0);
    return implicitModule ? asModule(context, body, location) : onlyOp(body, location);
  } catch (thrown) {
    const error = located(thrown, 0);
    throw error instanceof BytecodeError ? diagnosticOf(fileName, error) : error;
  }
}
