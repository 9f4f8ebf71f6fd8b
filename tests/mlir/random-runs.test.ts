// Random programs of all the dialects that can run must print what they print when MLIR lowers them.
import { expect } from "chai";
import { buildPipeline, processInput, runInput } from "ods-ts/driver";
import { execute, mlirOpt, outputOf } from "../support/ir-fixtures.js";
import { randomModule } from "../support/random-programs.js";
import { StructuredWriter } from "../support/random-structured.js";

const PROGRAMS = 12;

const MLIR_PIPELINE = [
  "--convert-elementwise-to-linalg",
  // Its analysis misses a write to a tensor that came as a block argument, so every write gets a copy.
  "--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops copy-before-write",
  "--convert-bufferization-to-memref",
  "--convert-linalg-to-loops",
  "--convert-vector-to-scf",
  "--expand-strided-metadata",
  "--lower-affine",
  "--arith-expand",
  "--convert-scf-to-cf",
  "--convert-vector-to-llvm",
  "--convert-to-llvm",
  "--reconcile-unrealized-casts",
];

const GENERAL = ["inline", "sccp", "sroa", "mem2reg", "canonicalize", "loop-invariant-code-motion", "cse"];
const PARTIAL_LOWERINGS = [
  "lower-affine",
  "convert-index-to-arith",
  "convert-elementwise-to-linalg",
  "linalg-generalize-named-ops",
  "linalg-fuse-elementwise-ops",
  "lower-to-loops",
];

const linesOf = (printed) => printed.trimEnd().split("\n");

async function after(passes, text) {
  const pipeline = await buildPipeline(passes.map((name) => ({ name })));
  const { output, diagnostics } = await processInput({ name: "random.mlir", text }, { pipeline });
  expect(diagnostics.map(({ message }) => message)).to.eql([]);
  return output;
}

async function asWebAssembly(text) {
  let printed = "";
  const { diagnostics } = await runInput({ name: "random.mlir", text }, { print: (more) => void (printed += more) });
  expect(diagnostics.map(({ message }) => message)).to.eql([]);
  return linesOf(printed);
}

describe("random structured programs", () => {
  const module = randomModule(Number(process.env.SEED ?? 1), PROGRAMS, StructuredWriter);
  let expected;
  before(() => (expected = linesOf(execute(outputOf(mlirOpt(MLIR_PIPELINE, module))))));

  it("each compute something else", () => {
    expect(new Set(expected).size).to.equal(PROGRAMS);
  });

  const alone = [...GENERAL, ...PARTIAL_LOWERINGS].map((pass) => [pass]);
  for (const passes of [[], ...alone, GENERAL, ["lower-to-loops", ...GENERAL]]) {
    it(`compute the same as WebAssembly, after [${passes.join(" ")}]`, async () => {
      expect(await asWebAssembly(await after(passes, module))).to.eql(expected);
    });
  }

  for (const passes of [["lower-to-llvm"], [...GENERAL, "lower-to-llvm"]]) {
    it(`compute the same under mlir-runner, after [${passes.join(" ")}]`, async () => {
      expect(linesOf(execute(await after(passes, module)))).to.eql(expected);
    });
  }

  it("compute the same when MLIR lowers what the general passes leave", async () => {
    expect(linesOf(execute(outputOf(mlirOpt(MLIR_PIPELINE, await after(GENERAL, module)))))).to.eql(expected);
  });
});
