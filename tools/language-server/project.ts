// The .td files that are generated together, analysed again as far as they have changed.
import { resolve } from "pathe";
import { type Analysis, analyze, includeFolders, type ReadUnit, readUnit } from "../../generator/driver/analyze.js";
import type { Config } from "../../generator/driver/config.js";
import { FileError } from "../../generator/driver/file-error.js";
import type { FileSystem } from "../../generator/driver/file-system.js";
import type { GenerateOptions } from "../../generator/driver/generate.js";
import type { Installation } from "../../generator/driver/installation.js";
import { Reads } from "./reads.js";

export interface Input extends ReadUnit {
  readonly path: string;
  readonly reads: Reads;
  /** Why the file cannot be read. */
  readonly failure?: string;
}

export class Project {
  readonly config: Config;
  readonly options: GenerateOptions;
  readonly #installation: Installation;
  readonly #files: FileSystem;
  #inputs: readonly Input[] = [];
  #analysis: Analysis | undefined;

  constructor(installation: Installation, files: FileSystem, config: Config) {
    this.config = config;
    this.options = { ...config, docs: false };
    this.#installation = installation;
    this.#files = files;
  }

  /** Each is the same object for as long as its files stay as they are. */
  inputs(): readonly Input[] {
    const inputs = this.config.inputs.map((path, n) => {
      const known = this.#inputs.at(n);
      return known && !known.reads.haveChanged ? known : this.#read(path);
    });
    if (inputs.some((input, n) => input !== this.#inputs[n])) [this.#inputs, this.#analysis] = [inputs, undefined];
    return this.#inputs;
  }

  analysis(): Analysis {
    const inputs = this.inputs();
    return (this.#analysis ??= analyze(this.#installation, inputs, this.options));
  }

  findInclude(written: string, includer: string): string | undefined {
    return includeFolders(this.#installation, includer, this.options)
      .map((folder) => resolve(folder, written))
      .find((path) => this.#files.isFile(path));
  }

  /** The names in each folder that an include may mean by `written`. */
  listIncludable(written: string, includer: string): string[] {
    return includeFolders(this.#installation, includer, this.options).flatMap((folder) =>
      this.#files.list(resolve(folder, written)).flatMap((name) => {
        if (name.endsWith(".td")) return name;
        const isHidden = name.startsWith(".") || name === "node_modules";
        return isHidden || this.#files.isFile(resolve(folder, written, name)) ? [] : `${name}/`;
      }),
    );
  }

  /** Reads an input as if some files had other texts. */
  readWith(path: string, texts: ReadonlyMap<string, string>): ReadUnit {
    const replace = (files: FileSystem): FileSystem => ({
      isFile: (file) => files.isFile(file),
      readFile: (file) => texts.get(file) ?? files.readFile(file),
      list: (folder) => files.list(folder),
    });
    return readUnit(this.#installation.through(replace), replace(this.#files), path, this.options);
  }

  #read(path: string): Input {
    const reads = new Reads(this.#files);
    try {
      return {
        ...readUnit(this.#installation, this.#files, path, { ...this.options, onRead: reads.add }),
        path,
        reads,
      };
    } catch (error) {
      if (error instanceof FileError) return { diagnostics: [], path, reads, failure: error.message };
      throw error;
    }
  }
}
