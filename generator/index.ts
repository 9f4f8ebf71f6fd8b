// What "ods-ts/generator" is under Node.js. browser.ts has the same exports.
import { disk } from "./cli/files.js";
import { installation } from "./cli/installation.js";
import { type GenerateOptions, generateWith, type Generation } from "./driver/generate.js";

export { type FileSystem, memoryFileSystem } from "./driver/file-system.js";
export type * from "./model/core/cpp-facts.js";
export type { GeneratedFile, GenerateOptions, Generation, OpReport, Problem } from "./driver/generate.js";

/** Reads .td files and gives the TypeScript for them. It writes nothing, and throws if an input cannot be read. */
export function generate(options: GenerateOptions): Generation {
  return generateWith(installation, options.fileSystem ?? disk, options);
}
