// What ods-ts bundles, as the generator needs to know it. `npm run gen` writes this beside the generated modules.
import type { TdRecord } from "../../tablegen/index.js";
import type { Declaration } from "./declarations.js";

export interface Manifest {
  readonly declarations: readonly BundledDeclaration[];
  /** Each dialect with the name of its C++ class, and the paths in the package of the files that declare it. */
  readonly dialects?: readonly {
    readonly name: string;
    readonly cppName: string;
    readonly inputs: readonly string[];
  }[];
  /** The `patternKey` of each declarative pattern. */
  readonly patterns?: readonly string[];
}

export interface BundledDeclaration {
  readonly kind: Declaration["kind"];
  readonly cppName: string;
  readonly exportName: string;
  readonly dialect?: string;
  /** An op's full name. */
  readonly name?: string;
  /** An interface's bases and methods. Ours hold even where a .td declares the interface otherwise. */
  readonly bases?: readonly string[];
  readonly methods?: readonly MethodSignature[];
}

/** A method with its types still in C++. */
export interface MethodSignature {
  readonly name: string;
  readonly isStatic: boolean;
  readonly parameters: readonly { readonly name: string; readonly type: string }[];
  readonly result: string;
  readonly body?: string;
  readonly record?: TdRecord;
}

export const NOTHING_BUNDLED: Manifest = { declarations: [] };
