import { expect } from "chai";
import { bundledDialects, bundledPasses } from "../support/bundled.js";
import { Context, DiagnosticError, parseModule, PassManager, printOperation } from "../../runtime/index.js";
import { chunksOf } from "../support/ir-fixtures.js";
import { fixture } from "../support/user-project.js";
import { checkMutants, seedFiles } from "./mutation.js";

const newContext = () => new Context(bundledDialects, { allowUnregistered: true });

/** Undefined if the action ends in a diagnostic. */
function attempt(action) {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    return undefined;
  }
}

function check(text) {
  const read = (source, options) => parseModule(newContext(), source, options);
  const unverified = attempt(() => read(text, { verify: false }));
  if (!unverified) return "unreadable";
  const printed = printOperation(unverified);
  if (!attempt(() => read(text))) return "invalid";
  read(printed);
  read(printOperation(unverified, { generic: true, debugInfo: true }));
  // Each mutant meets a third of the passes, so that the test stays quick as more are bundled.
  for (const pass of bundledPasses.filter((_, at) => (at + text.length) % 3 === 0)) {
    const module = read(text);
    const run = () => new PassManager().add(pass()).run(module, { log: () => undefined });
    // As in MLIR, a lowering may refuse its input, or leave IR that the verifier refuses. No other pass may.
    if (/-to-|buffer/.test(pass().definition.name) ? attempt(run) : run()) printOperation(module);
  }
  return "valid";
}

/** Small seeds make for many runs, so a chunk is cut before each function at its top level. */
function piecesOf(text) {
  const [head, ...functions] = text.replace(/^[ \t]*\/\/.*\n/gm, "").split(/^(?=(?:func|llvm)\.func .*\{$)/m);
  return functions.length > 0 ? functions.map((each) => head + each) : [head];
}

describe("mutated .mlir", () => {
  it("gives IR that prints, reads back and survives the passes, or a diagnostic", () => {
    const seeds = seedFiles([fixture("ir")], ".mlir").flatMap(({ text }) => chunksOf(text).flatMap(piecesOf));
    const outcomes = checkMutants(
      "mlir",
      seeds.map((text) => ({ text })),
      2000,
      check,
    );
    expect(outcomes).to.have.keys("unreadable", "invalid", "valid");
  }).timeout(0);
});
