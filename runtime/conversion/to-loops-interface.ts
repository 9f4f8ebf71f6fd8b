import { DialectInterface } from "../core/ir/dialect-interface.js";
import type { Dialect } from "../core/ir/dialect.js";
import type { Operation } from "../core/ir/operation.js";
import type { RewritePattern } from "../core/ir/pattern.js";
import type { TypeConverter, TypeRule } from "./type-converter.js";

/** What lowers one dialect to bundled ones, or to other dialects that have such a lowering. */
export interface LowerToLoops {
  /** The dialects whose ops it makes. */
  readonly dependentDialects?: readonly Dialect[];
  /** What the dialect's types become. Functions, calls, branches, loops and memrefs follow them. */
  readonly typeRules?: readonly TypeRule[];
  /** Conversion patterns, or ordinary ones, for the dialect's ops. */
  patterns?(typeConverter: TypeConverter): readonly RewritePattern[];
  /** For what patterns alone cannot do. It runs before them. */
  lower?(root: Operation): void;
}

/** Attach it to a dialect, and its ops can be run by `ods-ts/run` and lowered by `--lower-to-llvm`. */
export const LowerToLoopsInterface: DialectInterface<LowerToLoops> = /* @__PURE__ */ new DialectInterface(
  "LowerToLoopsInterface",
);
