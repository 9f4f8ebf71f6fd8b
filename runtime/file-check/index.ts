// The part of `ods-ts/testing` that needs no Node.js. A browser gets this file for that entry point.
export { InvalidTestError, TestFailure } from "./errors.js";
export { fileCheck } from "./matcher.js";
export type { FileCheckOptions } from "./options.js";
