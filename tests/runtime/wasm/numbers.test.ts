// Each element-wise op, on numbers and on vectors, against exact arithmetic on big integers.
import { expect } from "chai";
import { FloatType } from "ods-ts";
import * as exact from "ods-ts/authoring";
import { compiled, seededNumbers } from "../../support/running.js";

const COUNT = 132;
const { bits: randomBits, below } = seededNumbers(1);
const { asIntN: signed, asUintN: unsigned } = BigInt;

const isFloat = (type) => /^(b|t)?f/.test(type);
const formatOf = (type) => FloatType.get(type).format;
const widthOf = (type) => (isFloat(type) ? formatOf(type).width : type === "index" ? 64 : Number(type.slice(1)));
const numberOf = (type, bits) => exact.floatToNumber(formatOf(type), bits);
const bitsOf = (type, number) => exact.floatFromNumber(formatOf(type), number);

const SPECIAL_FLOATS = [0, -0, 1, -1, 0.5, -2.5, 3, 0.49999997, 0.49999999999999994, Infinity, -Infinity, NaN];

function sample(type) {
  const width = widthOf(type);
  const kind = below(4);
  if (isFloat(type) && kind < 2)
    return bitsOf(type, kind === 0 ? SPECIAL_FLOATS[below(SPECIAL_FLOATS.length)] : (below(4000) - 2000) / 16);
  if (kind === 0) return unsigned(width, BigInt(below(7) - 3));
  // Powers of two and their neighbours are where carries and ties are.
  const [high, low] = [below(width), below(width)].map((place) => 1n << BigInt(place));
  return kind === 1 ? unsigned(width, high + low * BigInt(below(2)) + BigInt(below(3) - 1)) : randomBits(width);
}

/** A function that applies an op to all of its memrefs, `lanes` elements at a time. Floats cross as their bits. */
function functionFor(name, { op, inputs, output }, lanes) {
  const shaped = (type) => (lanes ? `vector<${lanes}x${type}>` : type);
  const stored = (type) => (isFloat(type) ? `i${widthOf(type)}` : type);
  const memref = (type) => `memref<${COUNT}x${stored(type)}>`;
  const access = (verb, what, type) =>
    lanes
      ? `vector.${verb} ${what}[%i] : ${memref(type)}, ${shaped(stored(type))}`
      : `memref.${verb} ${what}[%i] : ${memref(type)}`;
  const loads = inputs.map((type, n) =>
    isFloat(type)
      ? `%bits${n} = ${access("load", `%in${n}`, type)}\n%${n} = arith.bitcast %bits${n} : ${shaped(stored(type))} to ${shaped(type)}`
      : `%${n} = ${access("load", `%in${n}`, type)}`,
  );
  return `func.func @${name}(${inputs.map((type, n) => `%in${n}: ${memref(type)}`)}, %out: ${memref(output)}) {
    %zero = arith.constant 0 : index
    %count = arith.constant ${COUNT} : index
    %step = arith.constant ${lanes || 1} : index
    scf.for %i = %zero to %count step %step {
      ${loads.join("\n")}
      ${op.replace(/\$(\d)/g, (_, n) => shaped([output, ...inputs][n]))}
      ${isFloat(output) ? `%stored = arith.bitcast %r : ${shaped(output)} to ${shaped(stored(output))}` : ""}
      ${access("store", `${isFloat(output) ? "%stored" : "%r"}, %out`, output)}
    }
    return
  }`;
}

/** In `op`, `$0` is the type of the result `%r`, and `$1` that of the operand `%0`. Undefined is expected of poison. */
async function check(cases, laneCounts) {
  const runs = cases.flatMap((each) => laneCounts.map((lanes) => ({ ...each, lanes })));
  const program = await compiled(runs.map((run, n) => functionFor(`f${n}`, run, run.lanes)).join("\n"));
  const wrong = runs.flatMap(({ op, inputs, output, expected, lanes, draw = () => inputs.map(sample) }, n) => {
    const rows = [];
    for (let tries = 0; rows.length < COUNT; tries++) {
      const args = draw();
      const result = expected(...args);
      if (result !== undefined) rows.push({ args, result: unsigned(widthOf(output), BigInt(result)) });
      expect(tries, `defined results of ${op} on ${inputs}`).to.be.below(100 * COUNT);
    }
    const out = { shape: [COUNT], data: new Array(COUNT).fill(0) };
    program.get(`f${n}`)(...inputs.map((_, at) => ({ shape: [COUNT], data: rows.map(({ args }) => args[at]) })), out);
    const actual = out.data.map((value) => unsigned(widthOf(output), BigInt(value)));
    const isNaN = (bits) => isFloat(output) && Number.isNaN(numberOf(output, bits));
    const at = rows.findIndex(({ result }, row) => result !== actual[row] && !(isNaN(result) && isNaN(actual[row])));
    return at < 0
      ? []
      : `${op} on ${lanes} x ${inputs} to ${output}: ${rows[at].args} gave ${actual[at]}, not ${rows[at].result}`;
  });
  expect(wrong).to.eql([]);
}

function integerCases(type) {
  const width = widthOf(type);
  const s = (value) => signed(width, value);
  const divides = (compute) => (a, b) => (b === 0n ? undefined : compute(a, b));
  const binary = {
    "arith.addi": (a, b) => a + b,
    "arith.subi": (a, b) => a - b,
    "arith.muli": (a, b) => a * b,
    "arith.andi": (a, b) => a & b,
    "arith.ori": (a, b) => a | b,
    "arith.xori": (a, b) => a ^ b,
    "arith.divsi": divides((a, b) => s(a) / s(b)),
    "arith.divui": divides((a, b) => a / b),
    "arith.remsi": divides((a, b) => s(a) % s(b)),
    "arith.remui": divides((a, b) => a % b),
    "arith.ceildivsi": divides((a, b) => exact.ceilDivide(s(a), s(b))),
    "arith.ceildivui": divides(exact.ceilDivide),
    "arith.floordivsi": divides((a, b) => exact.floorDivide(s(a), s(b))),
    "arith.maxsi": (a, b) => (s(a) > s(b) ? a : b),
    "arith.minsi": (a, b) => (s(a) < s(b) ? a : b),
    "arith.maxui": (a, b) => (a > b ? a : b),
    "arith.minui": (a, b) => (a < b ? a : b),
  };
  const shifts = { shli: (a, b) => a << b, shrui: (a, b) => a >> b, shrsi: (a, b) => s(a) >> b };
  const digits = (a) => a.toString(2).padStart(width, "0");
  const unary = {
    absi: (a) => (s(a) < 0n ? -s(a) : a),
    ctpop: (a) => digits(a).replaceAll("0", "").length,
    ctlz: (a) => /^0*/.exec(digits(a))[0].length,
    cttz: (a) => /0*$/.exec(digits(a))[0].length,
  };
  const orders = { lt: (a, b) => a < b, le: (a, b) => a <= b, gt: (a, b) => a > b, ge: (a, b) => a >= b };
  const predicates = [
    ["eq", (a, b) => a === b],
    ["ne", (a, b) => a !== b],
    ...Object.entries(orders).flatMap(([name, test]) => [
      [`u${name}`, test],
      [`s${name}`, (a, b) => test(s(a), s(b))],
    ]),
  ];
  const pair = (op, expected, more) => ({ op, inputs: [type, type], output: type, expected, ...more });
  const amount = Math.min(width - 1, 5);
  return [
    ...Object.entries(binary).map(([name, expected]) => pair(`%r = ${name} %0, %1 : $0`, expected)),
    ...Object.entries(shifts).flatMap(([name, expected]) => [
      pair(`%r = arith.${name} %0, %1 : $0`, expected, { draw: () => [sample(type), BigInt(below(width))] }),
      pair(`%c = arith.constant CONSTANT<${amount}> : $0\n%r = arith.${name} %0, %c : $0`, (a) =>
        expected(a, BigInt(amount)),
      ),
    ]),
    ...Object.entries(unary).map(([name, expected]) => pair(`%r = math.${name} %0 : $0`, expected)),
    ...predicates.map(([name, test]) => pair(`%r = arith.cmpi ${name}, %0, %1 : $1`, test, { output: "i1" })),
    pair("%low, %r = arith.mului_extended %0, %1 : $0", (a, b) => (a * b) >> BigInt(width)),
    pair("%low, %r = arith.mulsi_extended %0, %1 : $0", (a, b) => (s(a) * s(b)) >> BigInt(width)),
    pair("%sum, %r = arith.addui_extended %0, %1 : $1, $0", (a, b) => (a + b) >> BigInt(width), { output: "i1" }),
    pair("%r = math.ipowi %0, %1 : $0", (a, b) => (s(b) >= 0n ? a ** b : a === 0n ? undefined : 1n / s(a) ** -s(b)), {
      draw: () => [sample(type), unsigned(width, BigInt(below(20) - 4))],
    }),
    {
      op: "%r = arith.select %0, %1, %2 : $1, $0",
      inputs: ["i1", type, type],
      output: type,
      expected: (c, a, b) => (c ? a : b),
    },
  ];
}

function floatCases(type) {
  const format = formatOf(type);
  const value = (bits) => numberOf(type, bits);
  const exactly = (operation) => (a, b) => operation(format, a, b);
  const onNumbers =
    (compute) =>
    (...args) =>
      bitsOf(type, compute(...args.map(value)));
  const orNumber = (choose) => onNumbers((a, b) => (Number.isNaN(a) ? b : Number.isNaN(b) ? a : choose(a, b)));
  const half = (a) => Math.abs(a % 1) === 0.5;
  const away = (a) => Math.sign(a) * Math.round(Math.abs(a));
  const binary = {
    "arith.addf": exactly(exact.addFloats),
    "arith.subf": exactly(exact.subtractFloats),
    "arith.mulf": exactly(exact.multiplyFloats),
    "arith.divf": exactly(exact.divideFloats),
    "arith.remf": exactly(exact.floatRemainder),
    "arith.maximumf": onNumbers(Math.max),
    "arith.minimumf": onNumbers(Math.min),
    "arith.maxnumf": orNumber(Math.max),
    "arith.minnumf": orNumber(Math.min),
    "math.copysign": (a, b) =>
      Number.isNaN(value(b))
        ? undefined
        : bitsOf(type, Math.abs(value(a)) * (1 / value(b) < 0 || value(b) < 0 ? -1 : 1)),
  };
  const unary = {
    "arith.negf": (a) => -a,
    "math.absf": Math.abs,
    "math.ceil": Math.ceil,
    "math.floor": Math.floor,
    "math.trunc": Math.trunc,
    "math.sqrt": Math.sqrt,
    "math.round": away,
    "math.roundeven": (a) => (half(a) ? 2 * away(a / 2) : away(a)),
  };
  const tests = {
    isnan: Number.isNaN,
    isfinite: Number.isFinite,
    isinf: (a) => Math.abs(a) === Infinity,
    isnormal: (a) => Number.isFinite(a) && Math.abs(a) >= 2 ** (Number(format.hasZero) - format.bias),
  };
  const orders = {
    eq: ["equal"],
    gt: ["greater"],
    ge: ["greater", "equal"],
    lt: ["less"],
    le: ["less", "equal"],
    ne: ["less", "greater"],
  };
  const predicates = [
    ...Object.entries(orders).flatMap(([name, holds]) => [
      [`o${name}`, holds],
      [`u${name}`, [...holds, "unordered"]],
    ]),
    ...Object.entries({
      false: [],
      uno: ["unordered"],
      ord: [...orders.ne, "equal"],
      true: [...orders.ne, "equal", "unordered"],
    }),
  ];
  function fma(...args) {
    const [a, b, c] = args.map((bits) => exact.decodeFloat(format, bits));
    const plain = onNumbers((x, y, z) => x * y + z)(...args);
    if ([a, b].some(({ significand }) => !significand)) return plain;
    if (c.kind !== "finite") return args[2];
    const scaled = ({ negative, significand, exponent }) =>
      (negative ? -significand : significand) << BigInt(exponent + 1100);
    const sum = scaled(a) * scaled(b) + (scaled(c) << 1100n);
    return exact.roundToFloat(format, sum < 0n, sum < 0n ? -sum : sum, 1n << 2200n);
  }
  function nearlyCancelling() {
    const [a, b] = [0, 1].map(() => (below(2) ? sample(type) : bitsOf(type, 1 + Number(randomBits(52)) / 2 ** 52)));
    return [a, b, below(2) ? sample(type) : bitsOf(type, -value(a) * value(b) * 2 ** below(3))];
  }
  const pair = (op, expected, more) => ({ op, inputs: [type, type], output: type, expected, ...more });
  return [
    ...Object.entries(binary).map(([name, expected]) => pair(`%r = ${name} %0, %1 : $0`, expected)),
    ...Object.entries(unary).map(([name, compute]) => pair(`%r = ${name} %0 : $0`, onNumbers(compute))),
    ...Object.entries(tests).map(([name, test]) =>
      pair(`%r = math.${name} %0 : $1`, (a) => test(value(a)), { output: "i1" }),
    ),
    ...predicates.map(([name, holds]) =>
      pair(`%r = arith.cmpf ${name}, %0, %1 : $1`, (a, b) => holds.includes(exact.compareFloats(format, a, b)), {
        output: "i1",
      }),
    ),
    pair("%r = math.fma %0, %1, %2 : $0", fma, { inputs: [type, type, type], draw: nearlyCancelling }),
  ];
}

function conversionCases(from, to) {
  const [wide, narrow] = [widthOf(to) > widthOf(from), widthOf(to) < widthOf(from)];
  const cast = (name, expected) => ({ op: `%r = arith.${name} %0 : $1 to $0`, inputs: [from], output: to, expected });
  const asSigned = (a) => signed(widthOf(from), a);
  if (isFloat(from) && isFloat(to))
    return wide || narrow ? cast(wide ? "extf" : "truncf", (a) => bitsOf(to, numberOf(from, a))) : [];
  if (isFloat(to)) {
    const rounded = (a) => exact.roundToFloat(formatOf(to), a < 0n, a < 0n ? -a : a, 1n);
    return [cast("sitofp", (a) => rounded(asSigned(a))), cast("uitofp", rounded)];
  }
  if (isFloat(from)) {
    const truncated = (fits) => (a) => {
      const whole = Number.isFinite(numberOf(from, a)) ? BigInt(Math.trunc(numberOf(from, a))) : undefined;
      return whole !== undefined && fits(widthOf(to), whole) ? whole : undefined;
    };
    return [cast("fptosi", truncated(exact.fitsSigned)), cast("fptoui", truncated(exact.fitsUnsigned))];
  }
  return wide ? [cast("extsi", asSigned), cast("extui", (a) => a)] : narrow ? cast("trunci", (a) => a) : [];
}

const conversionsAmong = (types) => types.flatMap((from) => types.flatMap((to) => conversionCases(from, to)));
const withConstants = (cases, lanes) =>
  cases.map((each) => ({ ...each, op: each.op.replace(/CONSTANT<(\d+)>/, lanes ? "dense<$1>" : "$1") }));

const SMALL_FLOATS = "f4E2M1FN f6E2M3FN f8E3M4 f8E4M3FN f8E4M3FNUZ f8E5M2 f8E5M2FNUZ f8E8M0FNU tf32".split(" ");

describe("compiled arithmetic", () => {
  for (const type of ["i1", "i5", "i8", "i32", "i33", "i64", "i65", "i128"])
    it(`is exact on ${type}`, () => check(withConstants(integerCases(type), 0), [0]));

  for (const type of ["f16", "bf16", "f32", "f64", "f8E4M3FN", "f8E5M2FNUZ"])
    it(`rounds each op on ${type} once`, () => check(floatCases(type), [0]));

  it("divides 128 bits by numbers of every length", () => {
    const draw = () =>
      [0, 1].map(
        () => (below(2) ? sample("i128") : ~sample("i128") & (2n ** 128n - 1n)) >> BigInt(below(2) * below(128)),
      );
    const cases = integerCases("i128").filter(({ op }) => op.includes("arith.divui"));
    return check(Array(20).fill({ ...cases[0], draw }), [0]);
  });

  it("converts between integers and floats", () =>
    check(conversionsAmong(["i1", "i7", "i32", "i64", "i100", "i128", "f16", "bf16", "f32", "f64"]), [0]));

  it("converts to and from every small float", () =>
    check(
      SMALL_FLOATS.flatMap((type) => [
        conversionCases(type, "f64"),
        conversionCases("f64", type),
        conversionCases("f32", type),
      ]),
      [0],
    ));

  it("turns a NaN of either sign into the zero of a float that has no NaN", async () => {
    const { get } = await compiled(`func.func @f(%bits: i32) -> f32 {
      %x = arith.bitcast %bits : i32 to f32
      %small = arith.truncf %x : f32 to f4E2M1FN
      %r = arith.extf %small : f4E2M1FN to f32
      return %r : f32
    }`);
    expect([0x7fc00000, 0xffc00000].map((bits) => get("f")(bits))).to.eql([0, 0]);
  });

  it("does the same on the lanes of registers", async () => {
    await check(withConstants(["i1", "i8", "i16", "i32", "i64"].flatMap(integerCases), true), [6]);
    await check(["f32", "f64"].flatMap(floatCases), [6]);
    await check(conversionsAmong(["i1", "i8", "i16", "i32", "i64", "f32", "f64"]), [3, 22]);
  });

  it("does the same on vectors that no instruction takes", async () => {
    await check(
      [...conversionsAmong(["i1", "i5", "i128", "f16", "f32"]), ...floatCases("f32").slice(0, 2)],
      [2, COUNT],
    );
  });

  const MODES = {
    toward_zero: (x, below, above) => (x < 0 ? above : below),
    downward: (_, below) => below,
    upward: (_, __, above) => above,
    to_nearest_away: (x, below, above) => (x - below < above - x || (x - below === above - x && x < 0) ? below : above),
  };
  it("rounds in each mode", () => {
    const cases = ["f16", "f32"].flatMap((to) =>
      Object.entries(MODES).map(([mode, choose]) => ({
        op: `%r = arith.truncf %0 ${mode} : $1 to $0`,
        inputs: ["f64"],
        output: to,
        draw: () => [bitsOf("f64", (below(2 ** 27) - 2 ** 26) / 2 ** (11 + below(2) * below(30)))],
        expected(bits) {
          const x = numberOf("f64", bits);
          const nearest = bitsOf(to, x);
          if (numberOf(to, nearest) === x) return nearest;
          const other = nearest + (Math.abs(numberOf(to, nearest)) > Math.abs(x) ? -1n : 1n);
          return bitsOf(to, choose(x, ...[nearest, other].map((each) => numberOf(to, each)).sort((a, b) => a - b)));
        },
      })),
    );
    return check(cases, [0]);
  });
});

describe("compiled math functions", () => {
  const call = async (name, ...rows) => {
    const names = rows[0].map((_, n) => `%x${n}`);
    const program = await compiled(`func.func @f(${names.map((each) => `${each}: f64`)}) -> f64 {
      %r = math.${name} ${names} : f64
      return %r : f64
    }`);
    return rows.map((args) => program.get("f")(...args));
  };

  it("have C's special cases", async () => {
    const powers = await call("powf", [1, NaN], [-1, Infinity], [NaN, 0], [-0, -3], [-8, 1 / 3], [2, 10]);
    expect(powers).to.eql([1, 1, 1, -Infinity, NaN, 1024]);
    expect(await call("erf", [-0], [Infinity], [-Infinity], [NaN])).to.eql([-0, 1, -1, NaN]);
    expect(await call("erfc", [0], [Infinity], [-Infinity], [NaN])).to.eql([1, 0, 2, NaN]);
  });

  it("give erf and erfc to nearly all digits", async () => {
    // The values are those of the C library.
    const table = [
      [1e-20, 1.1283791670955125e-20, 1.0],
      [0.3, 0.3286267594591274, 0.6713732405408726],
      [0.5, 0.5204998778130465, 0.4795001221869535],
      [-0.9, -0.7969082124228322, 1.7969082124228322],
      [1.49, 0.9648978648432042, 0.03510213515679579],
      [1.5, 0.9661051464753108, 0.033894853524689274],
      [-2.7, -0.9998656672600594, 1.9998656672600594],
      [5.5, 0.9999999999999927, 7.357847917974398e-15],
      [26.1, 1.0, 3.0812174933145936e-298],
    ];
    for (const [column, name] of ["erf", "erfc"].entries()) {
      const actual = await call(name, ...table.map(([x]) => [x]));
      table.forEach((row, n) => expect(actual[n] / row[column + 1], `${name}(${row[0]})`).to.be.closeTo(1, 2e-15));
    }
  });
});
