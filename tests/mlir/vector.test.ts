import { expect } from "chai";
import { execute, LOWERING, mlirOpt, odsOpt, outputOf } from "../support/ir-fixtures.js";
import { vectorFixtures } from "../support/vector-fixtures.js";
import { moduleOf, vectorPrograms, wrongPrograms } from "../support/vector-programs.js";

const SEPARATE_PASSES = [
  "--lower-vector-mask",
  "--convert-vector-to-scf",
  "--convert-scf-to-cf",
  "--convert-vector-to-llvm",
  "--expand-strided-metadata",
  ...LOWERING,
];

describe("lowered vector programs", () => {
  for (const [title, flags, seed] of [
    ["--lower-to-llvm", ["--lower-to-llvm"], 4],
    ["the separate passes", SEPARATE_PASSES, 5],
    ["unrolled transfers", ["--convert-vector-to-scf=full-unroll", "--lower-to-llvm"], 6],
  ]) {
    it(`give the right elements after ${title}`, () => {
      const programs = vectorPrograms(seed, 3);
      expect(wrongPrograms(programs, execute(outputOf(odsOpt(flags, moduleOf(programs)))))).to.eql([]);
    });
  }

  vectorFixtures().forEach(({ text, expected }, n) => {
    it(`print what fixture ${n + 1} says`, () => {
      expect(execute(outputOf(odsOpt(["--lower-to-llvm"], text)))).to.equal(expected);
      if (!text.includes("// DIFFERS:")) expect(execute(outputOf(mlirOpt(SEPARATE_PASSES, text)))).to.equal(expected);
    });
  });
});
