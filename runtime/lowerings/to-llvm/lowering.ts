// How a dialect takes part in `--lower-to-llvm`.
import { type Dialect, DialectInterface, type Operation, type RewritePattern } from "ods-ts";
import type { LowerToLLVMPassOptions } from "../../../generated/passes/lower-to-llvm.js";
import type { LLVMTypeConverter, LLVMTypeOptions } from "./type-converter.js";

/** What lowers one dialect. It may make ops of any dialect that has a lowering too. */
export interface ConvertToLLVM extends Pick<LLVMTypeOptions, "typeRules" | "addressSpaceOf"> {
  /** The dialects besides `llvm` whose ops it makes. */
  readonly dependentDialects?: readonly Dialect[];
  /** Conversion patterns for the dialect's ops. */
  patterns?(typeConverter: LLVMTypeConverter, options: LowerToLLVMPassOptions): readonly RewritePattern[];
  /** For what patterns alone cannot do. It runs before them, and leaves alone the ops that it cannot lower. */
  lower?(root: Operation, typeConverter: LLVMTypeConverter, options: LowerToLLVMPassOptions): void;
}

/** Attach it to a dialect, and `--lower-to-llvm` lowers that dialect's ops. */
export const ConvertToLLVMInterface: DialectInterface<ConvertToLLVM> = /* @__PURE__ */ new DialectInterface(
  "ConvertToLLVMInterface",
);

/** A lowering with the name of its dialect. The bundled ones have this form, since they hold in every context. */
export interface LLVMLowering extends ConvertToLLVM {
  readonly dialect: string;
}

/** `methods` may be an instance of a class, so its functions stay bound to it. */
export const loweringOf = (dialect: string, methods: ConvertToLLVM): LLVMLowering => ({
  dialect,
  dependentDialects: methods.dependentDialects,
  typeRules: methods.typeRules,
  addressSpaceOf: methods.addressSpaceOf?.bind(methods),
  patterns: methods.patterns?.bind(methods),
  lower: methods.lower?.bind(methods),
});
