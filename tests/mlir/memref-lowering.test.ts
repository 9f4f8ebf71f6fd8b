import { expect } from "chai";
import { execute, LOWERING, odsOpt, outputOf } from "../support/ir-fixtures.js";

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

  for (const [type, body, cast, answer] of [
    ["f32", "%new = arith.addf %now, %now : f32", "fptosi", 6],
    ["f64", "%new = arith.constant 9.0 : f64", "fptosi", 9],
    ["i32", "%new = arith.addi %start, %zero : i32", "extsi", 3],
    ["i4", "%new = arith.addi %now, %start : i4", "extsi", 6],
    [
      "i16",
      `%same = arith.cmpi eq, %now, %start : i16
        %new = scf.if %same -> i16 { %square = arith.muli %now, %now : i16  scf.yield %square : i16 }
          else { scf.yield %now : i16 }`,
      "extsi",
      9,
    ],
  ]) {
    it(`update an ${type} by generic_atomic_rmw, and give the old value`, () => {
      const point = type.startsWith("f") ? ".0" : "";
      const program = `%cell = memref.alloca() : memref<${type}>
        %zero = arith.constant 0${point} : ${type}
        %start = arith.constant 3${point} : ${type}
        memref.store %start, %cell[] : memref<${type}>
        %old = memref.generic_atomic_rmw %cell[] : memref<${type}> {
        ^bb0(%now: ${type}):
          ${body}
          memref.atomic_yield %new : ${type}
        }
        %last = memref.load %cell[] : memref<${type}>
        %before = arith.${cast} %old : ${type} to i64
        %after = arith.${cast} %last : ${type} to i64
        %hundred = arith.constant 100 : i64
        %high = arith.muli %before, %hundred : i64
        %answer = arith.addi %high, %after : i64`;
      for (const flags of [["--lower-to-llvm"], ["--canonicalize", "--lower-to-llvm"]]) {
        expect(answerOf(program, "", flags)).to.equal(300 + answer);
      }
    });
  }

  it("are multiplied atomically", () => {
    const body = `%cell = memref.get_global @cell : memref<f32>
      %count = memref.get_global @count : memref<i64>
      %factor = arith.constant 3.0 : f32
      %old = memref.atomic_rmw mulf %factor, %cell[] : (f32, memref<f32>) -> f32
      %new = memref.load %cell[] : memref<f32>
      %whole = arith.fptosi %new : f32 to i64
      %five = memref.atomic_rmw muli %whole, %count[] : (i64, memref<i64>) -> i64
      %total = memref.load %count[] : memref<i64>
      %answer = arith.addi %total, %five : i64`;
    const globals = `memref.global @cell : memref<f32> = dense<2.0>  memref.global @count : memref<i64> = dense<5>`;
    expect(answerOf(body, globals)).to.equal(35);
  });

  it("are updated atomically where an element is less than a byte", () => {
    // The element is 5 and the operand is -4, which is 12 when unsigned.
    const results = { addi: 1, andi: 4, assign: 12, maxs: 5, maxu: 12, mins: 12, minu: 5, muli: 12, ori: 13, xori: 9 };
    const steps = Object.keys(results).map(
      (kind, n) => `memref.store %five, %cell[] : memref<i4>
        %old${n} = memref.atomic_rmw ${kind} %operand, %cell[] : (i4, memref<i4>) -> i4
        %new${n} = memref.load %cell[] : memref<i4>
        %digit${n} = arith.extui %new${n} : i4 to i64
        %shifted${n} = arith.muli %digits${n}, %base : i64
        %digits${n + 1} = arith.addi %shifted${n}, %digit${n} : i64`,
    );
    const body = `%cell = memref.alloca() : memref<i4>
      %five = arith.constant 5 : i4
      %operand = arith.constant -4 : i4
      %base = arith.constant 16 : i64
      %digits0 = arith.constant 0 : i64
      ${steps.join("\n")}
      %answer = arith.addi %digits${steps.length}, %digits0 : i64`;
    expect(answerOf(body)).to.equal(Object.values(results).reduce((digits, digit) => digits * 16 + digit));
  });

  it("leave an alloca_scope that holds a loop, with an index", () => {
    const body = `${indices(0, 1, 5)}
      %sum = memref.alloca_scope -> (index) {
        %total = scf.for %i = %c0 to %c5 step %c1 iter_args(%s = %c0) -> index {
          %next = arith.addi %s, %i : index
          scf.yield %next : index
        }
        memref.alloca_scope.return %total : index
      }
      %answer = arith.index_cast %sum : index to i64`;
    expect(answerOf(body)).to.equal(10);
  });

  for (const result of ["memref<*xi64>", "memref<?x?xi64>"]) {
    it(`reshape to ${result} by narrow sizes in a strided view`, () => {
      const shape = "memref<2xi16, strided<[2], offset: 1>>";
      const body = `${indices(1)}
        %data = memref.get_global @data : memref<6xi64>
        %sizes = memref.get_global @sizes : memref<4xi16>
        %shape = memref.subview %sizes[1] [2] [2] : memref<4xi16> to ${shape}
        %any = memref.reshape %data(%shape) : (memref<6xi64>, ${shape}) -> ${result}
        %grid = memref.cast %any : ${result} to memref<?x?xi64>
        %answer = memref.load %grid[%c1, %c1] : memref<?x?xi64>`;
      expect(answerOf(body, `${DATA}\nmemref.global @sizes : memref<4xi16> = dense<[1, 2, 1, 3]>`)).to.equal(14);
    });
  }

  it("are resized by realloc, which keeps what fits and aligns the result", () => {
    // Each case adds the last element that is kept, the new size, and the misalignment.
    const cases = [2, 6, 9].flatMap((size) =>
      ["6", "?"].flatMap((from) =>
        [size, "?"].flatMap((to) => [1, 4096].map((alignment) => ({ size, from, to, alignment }))),
      ),
    );
    const functions = cases.map(({ size, from, to, alignment }, n) => {
      const [source, result] = [from, to].map((length) => `memref<${length}xi64>`);
      return `func.func @case${n}(%sum: i64, %six: index, %size: index) -> i64 {
        ${indices(0, Math.min(size, 6) - 1)}
        %data = memref.get_global @data : memref<6xi64>
        %old = memref.alloc(${from === "?" ? "%six" : ""}) : ${source}
        memref.copy %data, %old : memref<6xi64> to ${source}
        %new = memref.realloc %old${to === "?" ? "(%size)" : ""} ${alignment > 1 ? `{alignment = ${alignment}}` : ""} : ${source} to ${result}
        %last = memref.load %new[%c${Math.min(size, 6) - 1}] : ${result}
        %length = memref.dim %new, %c0 : ${result}
        %address = memref.extract_aligned_pointer_as_index %new : ${result} -> index
        %alignment = arith.constant ${alignment} : index
        %excess = arith.remui %address, %alignment : index
        %both = arith.addi %length, %excess : index
        %wide = arith.index_cast %both : index to i64
        %own = arith.addi %last, %wide : i64
        %total = arith.addi %sum, %own : i64
        memref.dealloc %new : ${result}
        return %total : i64
      }`;
    });
    const calls = cases.map(
      ({ size }, n) => `%sum${n + 1} = func.call @case${n}(%sum${n}, %c6, %c${size}) : (i64, index, index) -> i64`,
    );
    const body = `${indices(2, 6, 9)}\n%sum0 = arith.constant 0 : i64\n${calls.join("\n")}
      %answer = arith.addi %sum0, %sum${cases.length} : i64`;
    const expected = cases.reduce((sum, { size }) => sum + 9 + Math.min(size, 6) + size, 0);
    for (const flags of [["--lower-to-llvm"], ["--expand-realloc", ...LOWERING]]) {
      expect(answerOf(body, [DATA, ...functions].join("\n"), flags)).to.equal(expected);
    }
  });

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
