// The files as the editor has them, and the project that each belongs to.
import { dirname, join, normalize } from "pathe";
import type { TextDocuments } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { type Config, CONFIG_FILE, DEFAULT_OUTPUT, readConfig } from "../../generator/driver/config.js";
import { FileError } from "../../generator/driver/file-error.js";
import type { FileSystem } from "../../generator/driver/file-system.js";
import type { Installation } from "../../generator/driver/installation.js";
import { DiagnosticError, formatDiagnostics } from "../../generator/tablegen/index.js";
import type { Host } from "./host.js";
import { Project } from "./project.js";
import { Reads } from "./reads.js";

export const pathOf = (uri: string): string => normalize(URI.parse(uri).fsPath);

export interface Configuration {
  readonly path: string;
  /** Undefined if the config has an error, which is then `failure`. */
  readonly project?: Project;
  readonly failure?: string;
}

export class Workspace {
  readonly host: Host;
  /** With unsaved edits. */
  readonly files: FileSystem;
  readonly installation: Installation;
  readonly #documents: TextDocuments<TextDocument>;
  readonly #configurations = new Map<string, Configuration & { readonly reads: Reads }>();
  /** For the open files that no config reaches, with the config whose settings each has. */
  readonly #lone = new Map<string, { readonly project: Project; readonly base: Config | undefined }>();

  constructor(host: Host, documents: TextDocuments<TextDocument>) {
    this.host = host;
    this.#documents = documents;
    const withEdits = (saved: FileSystem): FileSystem => ({
      isFile: (path) => this.documentAt(path) !== undefined || saved.isFile(path),
      readFile: (path) => this.documentAt(path)?.getText() ?? saved.readFile(path),
      list: (folder) => saved.list(folder),
    });
    this.installation = host.installation.through(withEdits);
    this.files = this.installation.withPrelude(withEdits(host.files));
  }

  documentAt(path: string): TextDocument | undefined {
    const wanted = normalize(path);
    return this.#documents.all().find(({ uri }) => pathOf(uri) === wanted);
  }

  /** Editors escape a path in different ways, so an open file keeps the spelling that it came with. */
  uriOf(path: string): string {
    return this.documentAt(path)?.uri ?? URI.file(path).toString();
  }

  /** That of the nearest config. */
  configurationFor(file: string): Configuration | undefined {
    for (let folder = dirname(file); ; folder = dirname(folder)) {
      const path = join(folder, CONFIG_FILE);
      if (this.files.isFile(path)) return this.#configurationAt(path);
      if (dirname(folder) === folder) return undefined;
    }
  }

  /** A file that the config's inputs do not reach is a project of its own. */
  projectFor(file: string): Project {
    const shared = this.configurationFor(file)?.project;
    if (shared?.inputs().some(({ reads }) => reads.has(file))) return shared;
    const [known, base] = [this.#lone.get(file), shared?.config];
    if (known && known.base === base) return known.project;
    const config = { root: dirname(file), output: DEFAULT_OUTPUT, ...base, inputs: [file], registry: undefined };
    const project = new Project(this.installation, this.files, config);
    this.#lone.set(file, { project, base });
    return project;
  }

  forget(file: string): void {
    this.#lone.delete(file);
  }

  #configurationAt(path: string): Configuration {
    const known = this.#configurations.get(path);
    if (known && !known.reads.haveChanged) return known;
    const reads = new Reads(this.files);
    reads.add(path);
    const configuration = { path, reads, ...this.#readProject(path) };
    this.#configurations.set(path, configuration);
    return configuration;
  }

  #readProject(path: string): Pick<Configuration, "project" | "failure"> {
    try {
      return { project: new Project(this.installation, this.files, readConfig(this.files, path)) };
    } catch (error) {
      if (error instanceof FileError) return { failure: error.message };
      if (!(error instanceof DiagnosticError)) throw error;
      return { failure: formatDiagnostics([error.diagnostic]).split("\n")[0] };
    }
  }
}
