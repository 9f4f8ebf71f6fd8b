import { expect } from "chai";
import { compiled, seededNumbers } from "../../support/running.js";

const cPow = (x, y) => (x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y);
const FUNCTIONS = {
  f32: {
    exp: Math.exp,
    exp2: (x) => 2 ** x,
    tanh: Math.tanh,
    log: Math.log,
    log2: Math.log2,
    log10: Math.log10,
    sin: Math.sin,
    cos: Math.cos,
    powf: cPow,
  },
  f64: { exp: Math.exp, tanh: Math.tanh, log: Math.log, sin: Math.sin, cos: Math.cos },
};
/** JavaScript's own functions may be one off. */
const MOST_ULPS = { f32: 1, f64: 3 };
const ARRAYS = { f32: [Float32Array, Int32Array], f64: [Float64Array, BigInt64Array] };

const SPECIAL = [
  0,
  1,
  2,
  0.5,
  10,
  1e-45,
  1e-39,
  5e-324,
  1e-310,
  88.72,
  88.73,
  103.9,
  709.78,
  709.79,
  745.1,
  1e6,
  3e38,
  1.7e308,
  Infinity,
  NaN,
];

function argumentsFor(seed) {
  const { below } = seededNumbers(seed);
  const scaled = () => (below(2 ** 30) / 2 ** 29 - 1) * 2 ** (below(4) === 0 ? below(80) - 50 : below(12) - 3);
  const turns = Array.from({ length: 40 }, (_, n) => (n * 29 * Math.PI) / 2);
  const special = [...SPECIAL, ...SPECIAL.map((x) => -x)];
  return [
    ...(seed === 1 ? special.flatMap((x) => special.map(() => x)) : special.flatMap(() => special)),
    ...turns,
    ...Array.from({ length: 3001 }, scaled),
  ];
}

describe("the math functions that the back end writes as arithmetic", () => {
  for (const [type, functions] of Object.entries(FUNCTIONS)) {
    for (const [name, reference] of Object.entries(functions)) {
      it(`give ${name} of ${type} within ${MOST_ULPS[type]} ulp, the same in a vector as alone`, async () => {
        const [Floats, Bits] = ARRAYS[type];
        const buffer = `memref<?x${type}>`;
        const text = `func.func @f(%a: ${buffer}, %b: ${buffer}) -> ${buffer} {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %n = memref.dim %a, %c0 : ${buffer}
          %out = memref.alloc(%n) : ${buffer}
          scf.for %i = %c0 to %n step %c1 {
            %x = memref.load %a[%i] : ${buffer}
            %y = memref.load %b[%i] : ${buffer}
            %r = math.${name} %x${name === "powf" ? ", %y" : ""} : ${type}
            memref.store %r, %out[%i] : ${buffer}
          }
          return %out : ${buffer}
        }`;
        const [xs, ys] = [1, 2].map((seed) => Floats.from(argumentsFor(seed)));
        const call = async (checked) =>
          (await compiled(text, { checked })).get("f")(...[xs, ys].map((data) => ({ shape: [data.length], data })))
            .data;
        const [actual, alone] = [await call(false), await call(true)];
        expect([...actual]).to.eql([...alone]);
        const expected = xs.map((x, n) => reference(x, ys[n]));
        const [actualBits, expectedBits] = [actual, expected].map((floats) => new Bits(Floats.from(floats).buffer));
        const isClose = (n) =>
          Number.isFinite(expected[n]) && expected[n] !== 0
            ? Math.abs(Number(actualBits[n] - expectedBits[n])) <= MOST_ULPS[type]
            : Object.is(actual[n], expected[n]);
        expect(
          [...xs.keys()]
            .filter((n) => !isClose(n))
            .map((n) => [xs[n], ys[n], actual[n], expected[n]])
            .slice(0, 5),
        ).to.eql([]);
      });
    }
  }
});
