// The lowered ops run beside the C library's functions, on numbers of every size and on all the special ones.
import { expect } from "chai";
import { execute, mlirOpt, odsOpt, outputOf } from "../support/ir-fixtures.js";

const SIZES = {
  f64: [0, 5e-324, 1e-200, 1e-9, 0.3, 1, 2.5, 44, 46, 709.9, 1e200, 1.7e308, Infinity],
  f32: [0, 1e-45, 1e-25, 1e-5, 0.3, 1, 2.5, 46, 88.9, 1e25, 3.3e38, Infinity].map(Math.fround),
};
const EPSILON = { f64: 2 ** -52, f32: 2 ** -23 };
const LEAST = { f64: 5e-324, f32: 2 ** -149 };
const signed = (sizes) => [...sizes, ...sizes.map((size) => -size), NaN];
const grid = (parts) => parts.flatMap((a) => parts.map((b) => [a, b]));

const view = new DataView(new ArrayBuffer(8));
function literal(type, number) {
  view[type === "f64" ? "setFloat64" : "setFloat32"](0, number);
  return `0x${(type === "f64" ? view.getBigUint64(0) : view.getUint32(0)).toString(16)}`;
}
function fromBits(text) {
  view.setBigInt64(0, BigInt(text));
  return view.getFloat64(0);
}

/** Applies an op to each row of parts. Gives its result and, with `library`, that of the C function on `f64`. */
function run({ op, type, rows, library, lower = (ir) => outputOf(odsOpt(["--lower-to-llvm"], ir)) }) {
  const [z, count] = [`complex<${type}>`, rows[0].length / 2];
  const table = `memref<${rows.length}x${count}x${z}>`;
  const numbers = (row) =>
    [0, 2].slice(0, count).map((at) => `(${literal(type, row[at])},${literal(type, row[at + 1])})`);
  const names = ["%z0", "%z1"].slice(0, count);
  const widen = (name, part) =>
    `${name}_${part} = complex.${part} ${name} : ${z}
     ${name}_${part}64 = arith.${type === "f64" ? "bitcast" : "extf"} ${name}_${part} : ${type} to f64`;
  const parts = names.flatMap((name) => [`${name}_re64`, `${name}_im64`]);
  const [inputs, pair] = [`(${parts.map(() => "f64")})`, "!llvm.struct<(f64, f64)>"];
  const applied = /^(abs|angle)$/.test(op)
    ? `%x = complex.${op} %z0 : ${z}  %r = complex.create %x, %x : ${z}`
    : op.includes("%")
      ? op
      : `%r = complex.${op} ${names} : ${z}`;
  const program = `
    func.func private @printI64(i64)
    func.func private @printNewline()
    ${library ? `llvm.func @${library}${inputs} -> ${pair}` : ""}
    memref.global constant @rows : ${table} = dense<[${rows.map((row) => `[${numbers(row)}]`)}]>
    func.func @apply(${names.map((name) => `${name}: ${z}`)}) -> ${z} { ${applied}  return %r : ${z} }
    func.func @show(%x: f64) {
      %bits = arith.bitcast %x : f64 to i64
      call @printI64(%bits) : (i64) -> ()
      call @printNewline() : () -> ()
      return
    }
    func.func @main() {
      %rows = memref.get_global @rows : ${table}
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %end = arith.constant ${rows.length} : index
      scf.for %i = %c0 to %end step %c1 {
        ${names.map((name, n) => `${name} = memref.load %rows[%i, %c${n}] : ${table}`).join("\n")}
        %r = func.call @apply(${names}) : (${names.map(() => z)}) -> ${z}
        ${[...names, "%r"].flatMap((name) => [widen(name, "re"), widen(name, "im")]).join("\n")}
        %c = ${library ? `llvm.call @${library}(${parts}) : ${inputs} ->` : "llvm.mlir.zero :"} ${pair}
        %c_re64 = llvm.extractvalue %c[0] : ${pair}
        %c_im64 = llvm.extractvalue %c[1] : ${pair}
        ${["r_re", "r_im", "c_re", "c_im"].map((name) => `func.call @show(%${name}64) : (f64) -> ()`).join("\n")}
      }
      return
    }`;
  const printed = execute(lower(program)).trim().split("\n").map(fromBits);
  expect(printed).to.have.length(4 * rows.length);
  return rows.map((row, n) => ({
    row,
    ours: printed.slice(4 * n, 4 * n + 2),
    wanted: printed.slice(4 * n + 2, 4 * n + 4),
  }));
}

/** Each part must be within `ulps` of its own size, or with `normwise` of the larger part's. */
function expectClose(type, results, { ulps = 4, normwise = false } = {}) {
  const wrong = results.filter(({ row, ours, wanted }) => {
    const rounded = type === "f32" ? wanted.map(Math.fround) : wanted;
    const norm = normwise ? Math.max(0, ...rounded.filter(Number.isFinite).map(Math.abs)) : 0;
    // C leaves open the signs of some zeros and infinities where the input is not finite.
    const isSignOpen = normwise || !row.every(Number.isFinite);
    return rounded.some((part, n) => {
      if (Object.is(part, ours[n])) return false;
      if (Math.abs(part) === Math.abs(ours[n]) && (part === 0 || !Number.isFinite(part))) return !isSignOpen;
      const allowed = ulps * Math.max(EPSILON[type] * Math.max(Math.abs(part), norm), LEAST[type]);
      return !Number.isFinite(part) || !(Math.abs(part - ours[n]) <= allowed);
    });
  });
  expect(
    wrong.slice(0, 6).map(({ row, ours, wanted }) => `${row}: ${ours} for ${wanted}`),
    `${wrong.length} wrong`,
  ).to.eql([]);
}

const against = (results, compute) =>
  results.map((result) => ({ ...result, wanted: compute(result.row, result.wanted) }));
const pairsOf = (numbers) => numbers.flatMap((z) => numbers.map((w) => [...z, ...w]));
const ORDINARY = grid([-2.5, -0.75, 0.125, 1, 3]);

describe("the lowering of the complex dialect", () => {
  for (const type of ["f64", "f32"]) {
    const rows = grid(signed(SIZES[type]));

    for (const op of ["sqrt", "exp", "log", "sin", "cos", "tan", "tanh"]) {
      it(`computes ${op} of ${type} as C does`, () => expectClose(type, run({ op, type, rows, library: `c${op}` })));
    }

    it(`measures ${type} without overflow`, () => {
      const twice =
        (compute) =>
        ([a, b]) => [compute(a, b), compute(a, b)];
      expectClose(type, against(run({ op: "abs", type, rows }), twice(Math.hypot)));
      expectClose(
        type,
        against(
          run({ op: "angle", type, rows }),
          twice((a, b) => Math.atan2(b, a)),
        ),
      );
    });

    it(`divides ${type} as C does, whatever the sizes`, () => {
      const [huge, tiny] = type === "f64" ? [1e290, 1e-305] : [2 ** 126, 2 ** -126];
      const numbers = grid([0, -0, 1, -3, huge, tiny, Infinity, NaN]);
      const results = run({ op: "div", type, rows: pairsOf(numbers), library: "__divdc3" });
      // To C, any number with an infinite part is the one infinity. Its library gives NaNs for some overflows.
      const isInfinite = (parts) => parts.some((part) => Math.abs(part) === Infinity);
      const overflows = ([a, b, c, d]) => Math.hypot(a, b) / Math.hypot(c, d) === Infinity;
      const rest = results.filter(
        ({ row, ours, wanted }) => !(isInfinite(ours) && (isInfinite(wanted) || overflows(row))),
      );
      expectClose(type, rest, { normwise: true });
    });
  }

  it("divides at the very ends of f64", () => {
    const [most, least] = [2 ** 1023, 2 ** -1074];
    const rows = [
      [most, most, 1, 1],
      [1, 1, most, most],
      [least, least, 2 * least, least],
      [most, 2 ** -1023, 2 ** 677, 2 ** -677],
    ];
    const wanted = [
      [most, 0],
      [2 ** -1023, 0],
      [0.6, 0.2],
      [2 ** 346, -(2 ** -1008)],
    ];
    expectClose(
      "f64",
      run({ op: "div", type: "f64", rows }).map((result, n) => ({ ...result, wanted: wanted[n] })),
    );
  });

  it("keeps a product infinite as C does, with and without branches", () => {
    const rows = pairsOf(grid([0, -1.5, 1e200, Infinity, -Infinity, NaN]));
    const branchless = (ir) => outputOf(odsOpt(["--convert-complex-to-standard", "--lower-to-llvm"], ir));
    for (const lower of [undefined, branchless]) {
      expectClose("f64", run({ op: "mul", type: "f64", rows, library: "__muldc3", lower }), { ulps: 0 });
    }
  });

  it("keeps the digits of expm1 and log1p near zero", () => {
    const rows = grid([-3e-11, 1e-30, 2e-12]);
    const series =
      (sign) =>
      ([a, b]) => [a + (sign * (a * a - b * b)) / 2, b + sign * a * b];
    expectClose("f64", against(run({ op: "expm1", type: "f64", rows }), series(1)));
    expectClose("f64", against(run({ op: "log1p", type: "f64", rows }), series(-1)));
  });

  it("computes powers as C does, and whole ones exactly", () => {
    const [type, rows] = ["f64", pairsOf([...ORDINARY, [2, 0], [-3, 0]])];
    expectClose(type, run({ op: "pow", type, rows, library: "cpow" }), { ulps: 32, normwise: true });
    const results = (op, inputs) => run({ op, type, rows: inputs }).map(({ ours }) => ours);
    expect(
      results("pow", [
        [2, 0, 3, 0],
        [0, 0, 2, 1],
        [0, 0, 0, 0],
        [NaN, 1, 0, 0],
      ]),
    ).to.eql([
      [8, 0],
      [0, 0],
      [1, 0],
      [1, 0],
    ]);
    const powi = (n) => `%n = arith.constant ${n} : i8  %r = complex.powi %z0, %n : complex<f64>, i8`;
    expect(results(powi(5), [[1, 2]])).to.eql([[41, -38]]);
    expect(results(powi(-3), [[1, 1]])).to.eql([[-0.25, -0.25]]);
  });

  it("puts the real part in the low bits of a bitcast", () => {
    const op = `%bits = complex.bitcast %z0 : complex<f32> to i64
      %half = arith.constant 32 : i64
      %moved = arith.shli %bits, %half : i64
      %wide = arith.bitcast %moved : i64 to f64
      %r = complex.bitcast %wide : f64 to complex<f32>`;
    expect(run({ op, type: "f32", rows: [[1.5, -7]] })[0].ours).to.eql([0, 1.5]);
  });

  const byMlir = (ir) =>
    outputOf(
      mlirOpt(
        ["--convert-complex-to-standard", "--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts"],
        ir,
      ),
    );
  const variablePower = `%x = complex.re %z1 : complex<f64>  %n = arith.fptosi %x : f64 to i16
    %r = complex.powi %z0, %n : complex<f64>, i16`;
  for (const op of ["add", "sub", "atan2", variablePower, "neg", "conj", "sign", "rsqrt", "expm1", "log1p"]) {
    it(`agrees with MLIR on ordinary numbers for ${op === variablePower ? "powi" : op}`, () => {
      const others = grid([-1.25, 2]);
      const rows = /^(add|sub|atan2|%)/.test(op) ? ORDINARY.flatMap((z) => others.map((w) => [...z, ...w])) : ORDINARY;
      const [ours, theirs] = [undefined, byMlir].map((lower) => run({ op, type: "f64", rows, lower }));
      expectClose(
        "f64",
        ours.map((result, n) => ({ ...result, wanted: theirs[n].ours })),
        { ulps: 32, normwise: true },
      );
    });
  }
});
