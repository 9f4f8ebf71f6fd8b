import { expect } from "chai";
import { execute, odsOpt, outputOf } from "../support/ir-fixtures.js";

/** The i64 that `body` leaves in `%answer`. */
function answerOf(body, globals = "", flags = ["--lower-to-llvm"]) {
  const program = `${globals}\nfunc.func @main() -> i64 {\n${body}\nreturn %answer : i64\n}`;
  return Number(execute(outputOf(odsOpt(flags, program)), "i64"));
}

const DATA = `memref.global "private" @data : memref<6xi64> = dense<[10, 11, 12, 13, 14, 15]>`;
const indices = (...values) => values.map((value) => `%c${value} = arith.constant ${value} : index`).join("\n");

// MLIR's own lowering of these fails, crashes or is wrong, so their results are the only reference.
describe("lowered memrefs under mlir-runner", () => {
  for (const [element, length] of [
    ["i32", "?"],
    ["i128", "?"],
    ["index", "2"],
  ]) {
    it(`reshape to an unranked memref by a memref<${length}x${element}>`, () => {
      const shape = `memref<${length}x${element}>`;
      const body = `${indices(1, 2)}
        %data = memref.get_global @data : memref<6xi64>
        %sizes = memref.get_global @sizes : memref<2x${element}>
        %shape = memref.cast %sizes : memref<2x${element}> to ${shape}
        %any = memref.reshape %data(%shape) : (memref<6xi64>, ${shape}) -> memref<*xi64>
        %grid = memref.cast %any : memref<*xi64> to memref<?x?xi64>
        %answer = memref.load %grid[%c1, %c2] : memref<?x?xi64>`;
      const sizes = `memref.global "private" @sizes : memref<2x${element}> = dense<[2, 3]>`;
      expect(answerOf(body, `${DATA}\n${sizes}`)).to.equal(15);
    });
  }

  it("step backwards", () => {
    const reversed = "memref<6xi64, strided<[-1], offset: 5>>";
    const body = `${indices(4)}
      %data = memref.get_global @data : memref<6xi64>
      %view = memref.reinterpret_cast %data to offset: [5], sizes: [6], strides: [-1] : memref<6xi64> to ${reversed}
      %answer = memref.load %view[%c4] : ${reversed}`;
    expect(answerOf(body, DATA)).to.equal(11);
  });

  it("give their static metadata", () => {
    const body = `%data = memref.get_global @data : memref<6xi64>
      %parts:4 = memref.extract_strided_metadata %data : memref<6xi64> -> memref<i64>, index, index, index
      %answer = arith.index_cast %parts#2 : index to i64`;
    expect(answerOf(body, DATA)).to.equal(6);
  });

  for (const [what, made] of [
    ["a global", "%m = memref.get_global @cell : memref<i64>"],
    ["an aligned buffer", "%m = memref.alloc() {alignment = 4096} : memref<i64>"],
    [
      "a view",
      `${indices(8)}
        %bytes = memref.alloc() : memref<16xi8>
        %m = memref.view %bytes[%c8][] : memref<16xi8> to memref<i64>`,
    ],
  ]) {
    it(`return ${what} as a bare pointer`, () => {
      const make = `memref.global "private" @cell : memref<i64> = dense<0>
        func.func @make() -> memref<i64> {
          ${made}
          %value = arith.constant 42 : i64
          memref.store %value, %m[] : memref<i64>
          return %m : memref<i64>
        }`;
      const body = `%m = func.call @make() : () -> memref<i64>
        %answer = memref.load %m[] : memref<i64>
        ${made.includes("alignment") ? "memref.dealloc %m : memref<i64>" : ""}`;
      expect(answerOf(body, make, ["--lower-to-llvm=use-bare-ptr-memref-call-conv"])).to.equal(42);
    });
  }

  it("are freed from another address space", () => {
    const body = `%seven = arith.constant 7 : i64
      %cell = memref.alloc() {alignment = 256} : memref<i64, 1>
      memref.store %seven, %cell[] : memref<i64, 1>
      %answer = memref.load %cell[] : memref<i64, 1>
      %any = memref.cast %cell : memref<i64, 1> to memref<*xi64, 1>
      memref.dealloc %any : memref<*xi64, 1>`;
    expect(answerOf(body)).to.equal(7);
  });
});
