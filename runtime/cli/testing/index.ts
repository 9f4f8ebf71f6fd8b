// `ods-ts/testing`: runs files with `// RUN:` and `// CHECK:` lines, under any test runner.
export * from "../../file-check/index.js";
export { findTestFiles, runTestFile, type TestFileOptions } from "./run.js";
