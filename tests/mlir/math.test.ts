// The folds compute in JavaScript and the lowered code in LLVM and the C library, so each checks the other.
import { expect } from "chai";
import { execute, odsOpt, outputOf } from "../support/ir-fixtures.js";

const WIDTHS = { f16: 16, f32: 32, f64: 64, i1: 1, i3: 3, i64: 64 };

/** Runs each `[op, types, literals, result type]` and gives the results' bits. Arguments of a call cannot be folded. */
function results(cases, { folded }) {
  const pieces = cases.map(([op, types, literals, result = types[0]], n) => {
    const names = types.map((_, at) => `%x${n}_${at}`);
    const constants = literals.map((literal, at) => `${names[at]} = arith.constant ${literal} : ${types[at]}`);
    const apply = `%r${n} = math.${op} ${op === "clampf" ? `${names[0]} to [${names.slice(1)}]` : names} : ${[...new Set(types)]}`;
    const integer = `i${WIDTHS[result]}`;
    const parameters = names.map((name, at) => `${name}: ${types[at]}`);
    return {
      callee: folded ? "" : `func.func @f${n}(${parameters}) -> ${result} { ${apply}  return %r${n} : ${result} }`,
      body: `${constants.join("\n")}
        ${folded ? apply : `%r${n} = func.call @f${n}(${names}) : (${types}) -> ${result}`}
        %b${n} = arith.bitcast %r${n} : ${result} to ${integer}
        %w${n} = ${integer === "i64" ? `arith.bitcast %b${n} : i64` : `arith.extui %b${n} : ${integer}`} to i64
        func.call @printI64(%w${n}) : (i64) -> ()
        func.call @printNewline() : () -> ()`,
    };
  });
  let program = `func.func private @printI64(i64)  func.func private @printNewline()
    ${pieces.map(({ callee }) => callee).join("\n")}
    func.func @main() { ${pieces.map(({ body }) => body).join("\n")}  return }`;
  if (folded) {
    program = outputOf(odsOpt(["--canonicalize"], program));
    expect(program).not.to.contain("math.");
  }
  return execute(outputOf(odsOpt(["--lower-to-llvm"], program)))
    .trim()
    .split("\n")
    .map(BigInt);
}

function expectAgreement(cases, ulps = 0n) {
  const [folded, run] = [true, false].map((each) => results(cases, { folded: each }));
  expect(run).to.have.length(cases.length);
  const apart = cases.filter((_, n) => folded[n] - run[n] > ulps || run[n] - folded[n] > ulps);
  expect(apart).to.deep.equal([]);
}

const ANY = ["-27.0", "-6.5", "-1.5", "-1.0e-10", "-0.0", "1.0e-30", "0.3", "0.5", "2.5", "5.99", "6.0", "9.1", "26.5"];
const POSITIVE = ["0.0", "1.0e-10", "0.3", "1.0", "1000.0"];
const WITHIN_ONE = ["-0.99", "-1.0e-10", "-0.0", "0.3", "1.0"];
const DOMAINS = [
  ["exp exp2 expm1 sin cos tan atan sinh cosh tanh asinh erf erfc", ANY],
  ["sqrt log log2 log10", POSITIVE],
  ["asin acos atanh log1p", WITHIN_ONE],
  ["acosh", ["1.0", "1.5", "1000.0"]],
];
const applied = (ops, type, literals) => ops.split(" ").flatMap((op) => literals.map((x) => [op, [type], [x]]));
const pairs = (op, type, literals) => literals.flatMap((x) => literals.map((y) => [op, [type, type], [x, y]]));
const bitsOf = (x) => BigInt(new Uint32Array(Float32Array.of(x).buffer)[0]);

describe("the math dialect", () => {
  for (const [type, ulps] of [
    ["f32", 2n],
    ["f64", 4n],
  ]) {
    it(`folds functions of ${type} to what the C library computes`, () => {
      const unary = DOMAINS.flatMap(([ops, literals]) => applied(ops, type, literals));
      expectAgreement([...unary, ...pairs("powf", type, POSITIVE), ...pairs("atan2", type, WITHIN_ONE)], ulps);
    });
  }

  it("folds exact functions to the bits that LLVM computes", () => {
    const special = ["0x0001", "0x7C00", "0x7E00"];
    const tests = applied("isfinite isinf isnan isnormal", "f16", [...ANY, ...special]).map((each) => [...each, "i1"]);
    const integers = ["-4", "-3", "-2", "-1", "0", "1", "2", "3"];
    expectAgreement([
      ...applied("absf ceil floor trunc round roundeven", "f16", ANY),
      ...pairs("copysign", "f64", WITHIN_ONE),
      ...tests,
      ...applied("absi ctlz cttz ctpop", "i3", integers),
      ...pairs("ipowi", "i3", integers).filter(([, , [base, power]]) => base !== "0" || power >= 0),
    ]);
  });

  it("lowers the ops that do not fold", () => {
    const three = ["f32", "f32", "f32"];
    const cases = [
      [["cbrt", ["f32"], ["-27.0"]], -3],
      [["rsqrt", ["f32"], ["16.0"]], 0.25],
      [["fma", three, ["4097.0", "4097.0", "-16785408.0"]], 1],
      [["clampf", three, ["7.0", "-1.0", "2.0"]], 2],
      [["clampf", three, ["-7.0", "-1.0", "2.0"]], -1],
      [["fpowi", ["f32", "i64"], ["-2.0", "-3"]], -0.125],
      [["fpowi", ["f32", "i64"], ["-1.0", "1099511627777"]], -1],
      [["fpowi", ["f32", "i3"], ["-3.0", "2"]], 9],
    ];
    const run = results(
      cases.map(([each]) => each),
      { folded: false },
    );
    expect(run).to.deep.equal(cases.map(([, value]) => bitsOf(value)));
  });

  it("goes through the rows and elements of a vector", () => {
    const program = `func.func private @printF32(f32)  func.func private @printNewline()
      func.func @f(%v: vector<2x2xf32>) -> vector<2x2xf32> {
        %sin, %cos = math.sincos %v : vector<2x2xf32>
        %zero = math.atan2 %sin, %cos : vector<2x2xf32>
        %root = math.cbrt %zero : vector<2x2xf32>
        return %root : vector<2x2xf32>
      }
      func.func @main() {
        %v = arith.constant dense<[[0.0, 0.125], [-1.0, -0.125]]> : vector<2x2xf32>
        %r = func.call @f(%v) : (vector<2x2xf32>) -> vector<2x2xf32>
        %rows = builtin.unrealized_conversion_cast %r : vector<2x2xf32> to !llvm.array<2 x vector<2xf32>>
        %row = llvm.extractvalue %rows[1] : !llvm.array<2 x vector<2xf32>>
        %one = arith.constant 1 : i32
        %last = llvm.extractelement %row[%one : i32] : vector<2xf32>
        func.call @printF32(%last) : (f32) -> ()
        return
      }`;
    expect(Number(execute(outputOf(odsOpt(["--lower-to-llvm"], program))))).to.be.closeTo(-0.5, 1e-5);
  });
});
