import { expect } from "chai";
import { execute, LOWERING, mlirOpt, odsOpt, outputOf } from "../support/ir-fixtures.js";
import { randomModule } from "../support/random-programs.js";
import { printedBy } from "../support/running.js";

const PROGRAMS = 40;
const PASSES = [
  "--inline",
  "--sccp",
  "--sroa",
  "--mem2reg",
  "--canonicalize",
  "--loop-invariant-code-motion",
  "--cse",
  "--convert-scf-to-cf",
];

describe("random programs as WebAssembly", () => {
  const module = randomModule(Number(process.env.SEED ?? 2), PROGRAMS);
  let expected;
  before(() => (expected = execute(outputOf(mlirOpt(LOWERING, module)))));

  for (const passes of [[], ...PASSES.map((pass) => [pass]), PASSES]) {
    it(`print what they print under mlir-runner, after ${passes.join(" ") || "no pass"}`, async () => {
      expect(await printedBy(outputOf(odsOpt(passes, module)))).to.equal(expected);
    });
  }

  it("pass the checks of their accesses", async () => {
    expect(await printedBy(module, { checked: true })).to.equal(expected);
  });
});
