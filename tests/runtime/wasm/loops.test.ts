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

  it("give lanes to a loop that follows one whose rows are computed side by side", () => {
    const product = `%sum = scf.for %k = %c0 to %c64 step %c1 iter_args(%old = %filler) -> f32 {
        %x = memref.load %a[%i, %k] : ${MATRIX}
        %y = memref.load %a[%k, %j] : ${MATRIX}
        %product = arith.mulf %x, %y : f32
        %new = arith.addf %old, %product : f32
        scf.yield %new : f32
      }
      memref.store %sum, %c[%i, %j] : ${MATRIX}`;
    const fill = loop("j", `memref.store %filler, %d[%i, %j] : ${MATRIX}`);
    const text = optimized(
      `%a: ${MATRIX}, %filler: f32, %fills: i1`,
      `%c = memref.alloc() : ${MATRIX}
       %d = memref.alloc() : ${MATRIX}
       ${loop("i", `${loop("j", product)}\nscf.if %fills {\n${fill}\n}`)}`,
    );
    expect(text)
      .to.match(/iter_args\(.*\) -> \(vector<\d+xf32>, vector</)
      .and.not.contain("memref.store");
  });

  describe("run no op that would stop the program where the program does not", () => {
    const inLoop = async (body, options) => {
      const text = `func.func @f(%n: index, %m: memref<?xi32>, %x: i32) -> i32 {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %zero = arith.constant 0 : i32
        %sum = scf.for %i = %c0 to %n step %c1 iter_args(%old = %zero) -> i32 {
          ${body}
          %new = arith.addi %old, %term : i32
          scf.yield %new : i32
        }
        return %sum : i32
      }`;
      const f = (await compiled(text, options)).get("f");
      return (data, x) => f(data.length, { shape: [data.length], data }, x);
    };

    it("in a loop that never turns", async () => {
      const sum = await inLoop("%term = math.ipowi %zero, %x : i32");
      expect(sum([], -1)).to.equal(0);
      expect(() => sum([0], -1)).to.throw("divides by zero");
    });

    it("in a branch that is not taken", async () => {
      // The squares make the loop long enough to gain from lanes.
      const squares = Array.from({ length: 12 }, (_, n) => `%s${n + 1} = arith.muli %s${n}, %s${n} : i32`);
      const sum = await inLoop(`%s0 = memref.load %m[%i] : memref<?xi32>
        ${squares.join("\n")}
        %isSafe = arith.cmpi ne, %s12, %zero : i32
        %term = scf.if %isSafe -> i32 {
          %power = math.ipowi %s0, %x : i32
          scf.yield %power : i32
        } else {
          scf.yield %zero : i32
        }`);
      expect(
        sum(
          Array.from({ length: 64 }, (_, n) => n % 2),
          -1,
        ),
      ).to.equal(32);
    });

    for (const [name, type, view] of [
      ["subview", "memref<1xi32, strided<[1]>>", "%m[0] [1] [1]"],
      ["cast", "memref<1xi32>", "%m"],
    ]) {
      it(`for a checked ${name}`, async () => {
        const body = `%view = memref.${name} ${view} : memref<?xi32> to ${type}
          %term = memref.load %view[%c0] : ${type}`;
        const sum = await inLoop(body, { checked: true });
        expect([sum([], 0), sum([7], 0)]).to.eql([0, 7]);
      });
    }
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
