import { expect } from "chai";
import { arith } from "../../../runtime/dialects/arith/index.js";
import { builtin } from "../../../runtime/dialects/builtin/index.js";
import { dlti } from "../../../runtime/dialects/dlti/index.js";
import { func } from "../../../runtime/dialects/func/index.js";
import { Context, integerConstantOf, parseModule, PassManager } from "../../../runtime/index.js";
import { canonicalize } from "../../../runtime/transforms/canonicalize.js";

describe("folds on an index of a stated width", () => {
  const context = new Context([arith, builtin, dlti, func]);
  const ARITHMETIC =
    "addi subi muli divui divsi remui remsi ceildivui floordivsi shli shrui shrsi maxui minui maxsi minsi";

  /** The constants that each op gives on each pair of numbers, extended with zeros. */
  function foldAll(width: number, type: string, numbers: readonly bigint[]) {
    const [toWide, ops] = [type === "index" ? "index_castui" : "extui", ARITHMETIC.split(" ")];
    const cases = numbers.flatMap((a) => numbers.map((b) => [a, b]));
    const literal = (number) => (type === "index" ? number : BigInt.asIntN(width, number));
    const bodies = [
      ...ops.map((op) => `%r = arith.${op} %a, %b : ${type}\n%w = arith.${toWide} %r : ${type} to i256`),
      ...["eq", "ult", "slt"].map(
        (how) => `%r = arith.cmpi ${how}, %a, %b : ${type}\n%w = arith.extui %r : i1 to i256`,
      ),
      `%l, %r = arith.mului_extended %a, %b : ${type}\n%w = arith.${toWide} %r : ${type} to i256`,
    ];
    const functions = bodies.flatMap((body) =>
      cases.map(
        ([a, b]) => `() -> i256 {
        %a = arith.constant ${literal(a)} : ${type}
        %b = arith.constant ${literal(b)} : ${type}
        ${body}
        return %w : i256
      }\n`,
      ),
    );
    const text = functions.map((body, at) => `func.func @f${at}${body}`).join("");
    const module = parseModule(context, `module attributes {dlti.dl_spec = #dlti.dl_spec<index = ${width}>} {${text}}`);
    PassManager.parse("builtin.module(canonicalize)", [canonicalize]).run(module);
    return module.operation.regions[0].entry.operations.map(
      ({ regions }) => integerConstantOf(regions[0].entry.last.operands[0])?.value,
    );
  }

  it("agree with those on an integer of 32 bits", () => {
    const numbers = [0n, 1n, 3n, 33n, -1n, 2n ** 31n - 1n, 2n ** 31n, 2n ** 32n - 1n, 2n ** 32n + 1n];
    const expected = foldAll(32, "i32", numbers);
    expect(expected.filter((value) => value !== undefined).length).to.be.above(1300);
    expect(foldAll(32, "index", numbers)).to.eql(expected);
  });

  it("give what an integer of 128 bits gives, or nothing", () => {
    const numbers = [1n, 3n, 70n, -1n, -2n, 2n ** 62n];
    const expected = foldAll(128, "i128", numbers);
    const folded = foldAll(128, "index", numbers);
    expect(folded.filter((value) => value !== undefined).length).to.be.above(300);
    expect(folded.map((value, at) => value ?? expected[at])).to.eql(expected);
  });
});
