// What "ods-ts/generator" is in a browser. It has the exports of index.ts, and no disk.
import { memoryFileSystem } from "./driver/file-system.js";
import { type GenerateOptions, generateWith, type Generation } from "./driver/generate.js";
import { bundledInstallation } from "./driver/bundled-installation.js";

export { memoryFileSystem };

export function generate(options: GenerateOptions): Generation {
  if (!options.fileSystem) throw new TypeError("there is no disk here, so generate() needs the option 'fileSystem'");
  return generateWith(bundledInstallation(), options.fileSystem, options);
}
