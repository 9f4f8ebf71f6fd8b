// `ods-ts/run`: compiles a module to WebAssembly and calls its functions, in Node.js or a browser.
export { compile, type CompiledProgram, compileToWasm } from "./compile.js";
export * from "./host/index.js";
export type { CompileOptions } from "./prepare.js";
export type {
  ArgumentOf,
  DataOf,
  FunctionFor,
  InputDataOf,
  IntegerArray,
  ResultOf,
  ReturnedFor,
  WidthsUpTo,
} from "./typed.js";
