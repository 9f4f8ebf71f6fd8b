// `ods-ts/bytecode`: MLIR's binary form. A dialect gives its own encoding with what `ods-ts/authoring` exports.
export { isBytecode } from "../core/syntax/source.js";
export { readBytecode, readBytecodeOperation, type ReadOptions } from "./read.js";
export { type BytecodeInfo, inspectBytecode } from "./stored-file.js";
export { writeBytecode, writeBytecodePieces, type WriteOptions } from "./write.js";
/** @internal */
export { joinBytes } from "./byte-writer.js";
/** @internal */
export { readUnverified } from "./read.js";
