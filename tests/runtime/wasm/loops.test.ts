import { expect } from "chai";
import { verify } from "ods-ts";
import { optimizeLoops } from "../../../runtime/wasm/loops/index.js";
import { randomLoopProgram } from "../../support/random-loops.js";
import { compiled, parse } from "../../support/running.js";

const [FIRST_SEED, SEEDS] = (process.env.ODS_LOOP_SEEDS ?? "1,60").split(",").map(Number);

/** The text of a function after the passes. */
function optimized(parameters, body) {
  const constants = [0, 1, 64].map((n) => `%c${n} = arith.constant ${n} : index`).join("\n");
  const module = parse(`func.func @f(${parameters}) {\n${constants}\n${body}\nreturn }`).operation;
  optimizeLoops(module, false);
  expect(verify(module).diagnostics).to.eql([]);
  return String(module);
}

const loop = (counter, body) => `scf.for %${counter} = %c0 to %c64 step %c1 {\n${body}\n}`;
const MATRIX = "memref<64x64xf32>";

const sumOf = (type, add) =>
  optimized(
    `%a: memref<64x${type}>, %out: memref<${type}>`,
    loop(
      "i",
      `%x = memref.load %a[%i] : memref<64x${type}>
       %old = memref.load %out[] : memref<${type}>
       %new = ${add} : ${type}
       memref.store %new, %out[] : memref<${type}>`,
    ),
  );

describe("the back end's loop passes", () => {
  it("keep a tile of a matrix product's sums in vectors, and the plain loops for operands that overlap", () => {
    const body = `%x = memref.load %a[%i, %k] : ${MATRIX}
      %y = memref.load %b[%k, %j] : ${MATRIX}
      %old = memref.load %c[%i, %j] : ${MATRIX}
      %product = arith.mulf %x, %y : f32
      %new = arith.addf %old, %product : f32
      memref.store %new, %c[%i, %j] : ${MATRIX}`;
    const [fast, plain] = optimized(
      `%a: ${MATRIX}, %b: ${MATRIX}, %c: ${MATRIX}`,
      loop("k", loop("j", loop("i", body))),
    ).split("} else {");
    expect(fast)
      .to.match(/iter_args\(.*\) -> \(vector<\d+xf32>, vector</)
      .and.not.contain("memref.store");
    expect(plain).to.contain("memref.store").and.not.contain("vector");
  });

  it("give lanes to a sum of floats only if fastmath allows it", () => {
    expect(sumOf("f32", "arith.addf %old, %x")).to.contain("iter_args").and.not.contain("vector");
    expect(sumOf("f32", "arith.addf %old, %x fastmath<reassoc>")).to.contain("vector.load");
    expect(sumOf("f32", "arith.addf %old, %x fastmath<fast>")).to.contain("vector.load");
    expect(sumOf("i32", "arith.addi %old, %x")).to.contain("vector.load");
  });

  it("give no lanes to a loop that reads what an earlier iteration stored", () => {
    const body = `%next = arith.addi %i, %c1 : index
      %x = memref.load %a[%i] : memref<65xf32>
      memref.store %x, %a[%next] : memref<65xf32>`;
    expect(optimized("%a: memref<65xf32>", loop("i", body))).not.to.contain("vector");
  });

  it("change no result of random nests", async () => {
    for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      const text = randomLoopProgram(seed);
      // A checked program keeps its loops as they are written.
      const [plain, fast] = await Promise.all(
        [true, false].map(async (checked) => (await compiled(text, { checked })).get("main")()),
      );
      expect(fast, `seed ${seed}:\n${text}`).to.eql(plain);
    }
  }).timeout(SEEDS * 2000);
});
