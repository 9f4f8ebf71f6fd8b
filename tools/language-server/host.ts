import type { FileSystem } from "../../generator/driver/file-system.js";
import type { Installation } from "../../generator/driver/installation.js";

/** Users' modules, bundled as one CommonJS module whose export is the list of their default exports. */
export interface HookBundle {
  readonly code: string;
  /** Gives what it imports besides generated modules and ods-ts. */
  require(specifier: string): unknown;
}

/** What differs between Node.js and a browser. Paths have `/`. */
export interface Host {
  readonly installation: Installation;
  /** The saved files. */
  readonly files: FileSystem;
  toCommonJS(typescript: string): Promise<string>;
  /** Imports one of the package's entry points, such as "ods-ts/dialects/arith". */
  importEntryPoint(specifier: string): Promise<unknown>;
  /**
   * An import of one of `generated`, which are paths and need not exist, stays a `require` of that path. `onRead` hears
   * of each file that is read or sought.
   */
  bundleHooks?(
    paths: readonly string[],
    generated: ReadonlySet<string>,
    onRead: (path: string) => void,
  ): Promise<HookBundle>;
}
