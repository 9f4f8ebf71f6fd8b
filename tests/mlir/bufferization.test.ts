import { expect } from "chai";
import { Interpreter } from "../support/buffer-interpreter.js";
import { execute, mlirOpt, odsOpt, outputOf } from "../support/ir-fixtures.js";
import { PRINTING, randomTensorProgram } from "../support/random-tensors.js";
import { parse, printedBy } from "../support/running.js";

const THEIR_LOWERING = [
  "--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops copy-before-write " +
    "function-boundary-type-conversion=identity-layout-map",
  "--convert-bufferization-to-memref",
  "--convert-linalg-to-loops",
  "--convert-vector-to-scf",
  "--scf-forall-to-for",
  "--expand-strided-metadata",
  "--lower-affine",
  "--convert-scf-to-cf",
  "--convert-vector-to-llvm",
  "--convert-to-llvm",
  "--reconcile-unrealized-casts",
];

/** One program that runs some random ones, each in three ways. */
function batch(count, isWanted = () => true) {
  const [programs, calls] = [[], []];
  for (let seed = 0; programs.length < count; seed++) {
    const program = randomTensorProgram(seed, `p${seed}`);
    if (!isWanted(program)) continue;
    programs.push(program);
    calls.push(...[0, 1, 2].map((n) => `func.call @p${seed}(%c${n}) : (index) -> ()`));
  }
  const numbers = [0, 1, 2].map((n) => `%c${n} = arith.constant ${n} : index`);
  return [PRINTING, ...programs, "func.func @main() {", ...numbers, ...calls, "return\n}"].join("\n");
}

describe("random tensor programs under mlir-runner", () => {
  it("print after our lowering, and in WebAssembly, what their values are", async () => {
    const program = batch(60);
    const interpreter = new Interpreter(parse(program));
    interpreter.call("main");
    const expected = `${interpreter.printed.join("\n")}\n`;
    expect(execute(outputOf(odsOpt(["--lower-to-llvm"], program)))).to.equal(expected);
    expect(await printedBy(program)).to.equal(expected);
  });

  it("print the same after MLIR's bufferization, where that takes them", () => {
    // Under `copy-before-write`, MLIR may crash or hang on a call that passes a tensor.
    const program = batch(40, (text) => !/call.*tensor<|bufferization\.|\bcf\.|scf\.while/.test(text));
    const expected = execute(outputOf(mlirOpt(THEIR_LOWERING, program)));
    expect(expected).to.have.length.above(1000);
    expect(execute(outputOf(odsOpt(["--lower-to-llvm"], program)))).to.equal(expected);
  });
});
