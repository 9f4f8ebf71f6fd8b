// `ods-ts/loader`: runs a module that was compiled earlier. It needs nothing of the compiler.
export { RunError, type SourcePlace } from "./errors.js";
export { load, type LoadOptions, type Program, type RunFunction, type Signature } from "./load.js";
export type {
  Complex,
  Elements,
  HostFunction,
  RunInput,
  RunValue,
  ShapedArray,
  ShapedInput,
  TypedArray,
} from "./values.js";
