import { expect } from "chai";
import { PassManager } from "ods-ts";
import { Interpreter } from "../support/buffer-interpreter.js";
import { bundledPasses } from "../support/bundled.js";
import { PRINTING, randomMemRefProgram, randomTensorProgram } from "../support/random-tensors.js";
import { parse } from "../support/running.js";

/** Raise it for a longer search. */
const ROUNDS = Number(process.env.BUFFERIZATION_ROUNDS ?? 30);

function run(module) {
  const interpreter = new Interpreter(module);
  for (const steering of [0, 1, 2]) interpreter.call("main", [steering]);
  return interpreter;
}

describe("random programs print the same, and free each buffer once", () => {
  const cases = [
    ["tensors", randomTensorProgram, "bufferize-and-free"],
    ["tensors", randomTensorProgram, "one-shot-bufferize{bufferize-function-boundaries},buffer-deallocation-pipeline"],
    ["memrefs", randomMemRefProgram, "buffer-deallocation-pipeline"],
  ];
  cases.forEach(([kind, programFor, passes], position) => {
    it(`on ${kind}, after ${passes}`, () => {
      let allocated = 0;
      for (let round = 0; round < ROUNDS; round++) {
        const seed = round * cases.length + position;
        const module = parse(PRINTING + programFor(seed));
        const expected = run(module).printed;
        PassManager.parse(`builtin.module(${passes})`, bundledPasses).run(module);
        const { printed, counts } = run(module);
        expect(printed.join(), `seed ${seed}`).to.equal(expected.join());
        expect(counts.live, `seed ${seed}`).to.equal(0);
        allocated += counts.allocated;
      }
      expect(allocated).to.be.above(ROUNDS);
    }).timeout(0);
  });
});
