import { expect } from "chai";
import { execute, LOWERING, odsOpt, outputOf } from "../support/ir-fixtures.js";

const PRINTING = "func.func private @printI64(i64)\nfunc.func private @printNewline()";
const print = (value) => `func.call @printI64(${value}) : (i64) -> ()\nfunc.call @printNewline() : () -> ()`;

const printedBy = (flags, program) =>
  execute(outputOf(odsOpt(flags, `${PRINTING}\n${program}`)))
    .trimEnd()
    .split("\n")
    .map(Number);

/** Prints how often a loop from `%lb` to `%ub` runs. */
const counting = (type, sign) => `%zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %trips = scf.for ${sign} %i = %lb to %ub step %step iter_args(%n = %zero) -> i64 ${type === "index" ? "" : `: ${type}`} {
    %next = arith.addi %n, %one : i64
    scf.yield %next : i64
  }
  ${print("%trips")}`;

const constants = (type, [lb, ub, step]) =>
  Object.entries({ lb, ub, step })
    .map(([name, value]) => `%${name} = arith.constant ${value} : ${type}`)
    .join("\n");

const inScope = (body) => `scf.execute_region {\n${body}\nscf.yield\n}`;
const main = (parts) => `func.func @main() {\n${parts.map(inScope).join("\n")}\nreturn\n}`;
const tripsOf = ([lb, ub, step]) => (ub > lb ? Number((ub - lb + step - 1n) / step) : 0);
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, n) => BigInt(from + n));

describe("lowered scf under mlir-runner", () => {
  for (const [sign, least, most] of [
    ["", -4, 3],
    ["unsigned", 0, 7],
  ]) {
    const bounds = range(least, most);
    const loops = bounds.flatMap((lb) => bounds.flatMap((ub) => range(1, most).map((step) => [lb, ub, step])));

    it(`runs every ${sign || "signed"} loop over i3 with constant bounds as often as it should`, () => {
      const program = main(loops.map((loop) => `${constants("i3", loop)}\n${counting("i3", sign)}`));
      expect(printedBy(LOWERING, program)).to.eql(loops.map(tripsOf));
    });

    it(`runs every ${sign || "signed"} loop over a tile of i3 as often as it should`, () => {
      const tile = ([lb, ub, step]) => `%lb = arith.constant ${lb} : i3
        %span = arith.constant ${BigInt.asUintN(3, ub - lb)} : i3
        %ub = arith.addi %lb, %span : i3
        %step = arith.constant ${step} : i3
        ${counting("i3", sign)}`;
      expect(printedBy(LOWERING, main(loops.map(tile)))).to.eql(loops.map(tripsOf));
    });

    it(`runs every ${sign || "signed"} loop over i3 with unknown bounds as often as it should`, () => {
      const call = "func.call @count(%lb, %ub, %step) : (i3, i3, i3) -> ()";
      const program = `func.func @count(%lb: i3, %ub: i3, %step: i3) {\n${counting("i3", sign)}\nreturn\n}
        ${main(loops.map((loop) => `${constants("i3", loop)}\n${call}`))}`;
      expect(printedBy(["--lower-to-llvm"], program)).to.eql(loops.map(tripsOf));
    });
  }

  it("ends wide loops whose constants reach the top of their type", () => {
    const loops = [
      ["index", "", [2n ** 63n - 10n, 2n ** 63n - 1n, 4n]],
      ["i64", "", [1n, 2n ** 63n - 1n, 2n ** 62n]],
      ["i64", "unsigned", [2n ** 64n - 10n, 2n ** 64n - 1n, 4n]],
      ["i128", "", [2n ** 127n - 10n, 2n ** 127n - 1n, 4n]],
    ];
    const program = main(loops.map(([type, sign, loop]) => `${constants(type, loop)}\n${counting(type, sign)}`));
    expect(printedBy(["--lower-to-llvm"], program)).to.eql([3, 2, 3, 3]);
  });

  for (const [type, flags] of [
    ["i64", LOWERING],
    ["index", ["--lower-to-llvm"]],
  ]) {
    it(`ends a loop whose unknown bounds reach the top of ${type}`, () => {
      const program = `func.func @count(%lb: ${type}, %ub: ${type}, %step: ${type}) {\n${counting(type, "")}\nreturn\n}
        ${main([`${constants(type, [2n ** 63n - 10n, 2n ** 63n - 1n, 4n])}\nfunc.call @count(%lb, %ub, %step) : (${type}, ${type}, ${type}) -> ()`])}`;
      expect(printedBy(flags, program)).to.eql([3]);
    });
  }

  it("ends a loop over an index of 32 bits at the top of that type", () => {
    const program = main([`${constants("index", [2 ** 31 - 10, 2 ** 31 - 1, 4])}\n${counting("index", "")}`]);
    expect(printedBy(["--lower-to-llvm=index-bitwidth=32"], program)).to.eql([3]);
  });

  it("takes the first of the equal cases of a cf.switch", () => {
    const body = `%key = arith.constant 3 : i64
      %first = arith.constant 10 : i64
      %second = arith.constant 20 : i64
      cf.switch %key : i64, [default: ^exit(%key : i64), 3: ^exit(%first : i64), 3: ^exit(%second : i64)]
      ^exit(%r: i64): ${print("%r")}`;
    expect(printedBy(LOWERING, main([body]))).to.eql([10]);
  });

  it("compares all the bits of an index_switch", () => {
    const arm = (label, value) => `${label} {\n%v = arith.constant ${value} : i64\nscf.yield %v : i64\n}`;
    const switchOn = (key) => `%key = arith.constant ${key} : index
      %r = scf.index_switch %key -> i64 ${arm("case 1", 10)} ${arm("case -1", 20)} ${arm("default", 30)}
      ${print("%r")}`;
    const keys = [1n, -1n, 2n ** 32n + 1n, 2n ** 32n - 1n];
    expect(printedBy(LOWERING, main(keys.map(switchOn)))).to.eql([10, 20, 30, 30]);
  });
});
