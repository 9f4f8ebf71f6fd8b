import { Context, parseModule } from "ods-ts";
import { compile } from "ods-ts/run";
import { bundledDialects } from "./bundled.js";

export const parse = (text) => parseModule(new Context(bundledDialects), text, { fileName: "test.mlir" });

export const compiled = (text, options = {}) => compile(parse(text), options);

/** What `@main` prints. */
export async function printedBy(text, options = {}) {
  let printed = "";
  (await compiled(text, { print: (piece) => (printed += piece), ...options })).get("main")();
  return printed;
}

/** The message with which a promise is rejected. */
export const rejection = (promise) =>
  promise.then(
    () => "no error",
    (error) => error.message,
  );

/** Gives numbers below a limit, the same on every run. */
export function seededNumbers(seed) {
  let state = BigInt(seed);
  const word = () => (state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n)) >> 32n;
  const bits = (width) => BigInt.asUintN(width, (word() << 96n) | (word() << 64n) | (word() << 32n) | word());
  return { bits, below: (limit) => Number(word()) % limit };
}
