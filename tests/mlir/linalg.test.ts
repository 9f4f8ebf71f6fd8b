import { expect } from "chai";
import { execute, mlirOpt, odsOpt, outputOf } from "../support/ir-fixtures.js";
import { randomProgram } from "../support/linalg-programs.js";
import { printedBy as printedHere } from "../support/running.js";

const BUFFERIZE = ["--convert-elementwise-to-linalg", "--one-shot-bufferize", "--convert-bufferization-to-memref"];
const TO_LLVM = [
  "--expand-strided-metadata",
  "--lower-affine",
  "--convert-scf-to-cf",
  "--convert-vector-to-llvm",
  "--convert-to-llvm",
  "--reconcile-unrealized-casts",
];

const ours = (flags: string[], ir: unknown): string => outputOf(odsOpt(flags, String(ir)));
const theirs = (flags: string[], ir: unknown): string => outputOf(mlirOpt(flags, String(ir)));
const printedBy = (ir: unknown, lowering = [...BUFFERIZE, "--convert-linalg-to-loops"]): number[] =>
  execute(theirs([...lowering, ...TO_LLVM], ir))
    .trim()
    .split("\n")
    .map(Number);

describe("linalg's passes on random programs under mlir-runner", () => {
  const program = randomProgram(30);
  let expected: number[];
  before(() => (expected = printedBy(program)));

  for (const flags of [
    "--canonicalize --cse",
    "--linalg-generalize-named-ops",
    "--convert-elementwise-to-linalg --linalg-fuse-elementwise-ops",
    "--canonicalize --convert-elementwise-to-linalg --linalg-fuse-elementwise-ops --canonicalize",
  ]) {
    it(`${flags} keeps the results`, () => expect(printedBy(ours(flags.split(" "), program))).to.eql(expected));
  }

  it("--convert-linalg-to-loops keeps the results", () => {
    const loops = ours(["--convert-linalg-to-loops"], theirs(BUFFERIZE, program));
    expect(loops).not.to.contain("linalg.");
    expect(printedBy(loops, [])).to.eql(expected);
  });

  it("ods-ts/run prints the same", async () => {
    expect((await printedHere(String(program))).trim().split("\n").map(Number)).to.eql(expected);
  });
});
