// Small functions that each give one arith op constants chosen from the edges of its type, and a few random ones.
import fc from "fast-check";
import { FLOAT_FORMATS, floatFromNumber, largestFiniteBits, nanBits } from "../../runtime/core/numbers/index.js";

const words = (text) => text.split(" ");
const INTEGER_OPS = words(
  "addi subi muli divsi divui ceildivsi ceildivui floordivsi remsi remui maxsi maxui minsi minui andi ori xori shli shrui shrsi",
);
const FLOAT_OPS = words("addf subf mulf divf remf maximumf minimumf maxnumf minnumf");
const INTEGER_PREDICATES = words("eq ne slt sle sgt sge ult ule ugt uge");
const FLOAT_PREDICATES = words("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true");

export const INTEGER_TYPES = words("i1 i2 i8 i32 i64 index i77 i128");
export const FLOAT_TYPES = Object.keys(FLOAT_FORMATS);

const widthOf = (type) => FLOAT_FORMATS[type]?.width ?? (type === "index" ? 64 : Number(type.slice(1)));

function literals(type) {
  const width = widthOf(type);
  const top = 1n << BigInt(width - 1);
  const format = FLOAT_FORMATS[type];
  const edges = format
    ? [0, -0, 1, -1, 0.5, -0.5, 2, 3, -2.5, 255, Infinity, -Infinity]
        .map((value) => floatFromNumber(format, value))
        .concat(1n, largestFiniteBits(format), nanBits(format), nanBits(format, true, 1n))
    : [0n, 1n, 2n, 3n, 7n, -1n, -2n, -7n, top, top - 1n, top + 1n, BigInt(width), BigInt(width - 1)];
  // An f80 without its leading bit is no number at all.
  const leading = format?.storesLeadingBit ? 1n << 63n : 0n;
  const random = fc.bigInt(0n, 2n * top - 1n).map((bits) => bits | leading);
  return fc
    .oneof({ arbitrary: fc.constantFrom(...edges), weight: 2 }, random)
    .map((bits) => (format ? `0x${bits.toString(16)}` : String(width === 1 ? bits & 1n : BigInt.asIntN(width, bits))));
}

const shaped = (isVector, type) => (isVector ? `vector<2x${type}>` : type);

/** The text that defines an operand: a constant, poison, or nothing known. */
function operands(type, isVector) {
  const literal = literals(type);
  const value = isVector
    ? fc
        .oneof(
          literal,
          fc.tuple(literal, literal).map(([a, b]) => `[${a}, ${b}]`),
        )
        .map((text) => `dense<${text}>`)
    : literal;
  const whole = shaped(isVector, type);
  return fc.oneof(
    { arbitrary: value.map((text) => `arith.constant ${text} : ${whole}`), weight: 12 },
    { arbitrary: fc.constant(`builtin.unrealized_conversion_cast to ${whole}`), weight: 2 },
    fc.constant(`ub.poison : ${whole}`),
  );
}

/** Each op on `%a` and `%b` of an element type, with its result type. */
function opsOn(type, isVector, targets) {
  const t = shaped(isVector, type);
  const bool = shaped(isVector, "i1");
  const isFloat = type in FLOAT_FORMATS;
  const ops = (isFloat ? FLOAT_OPS : INTEGER_OPS).map((name) => [`${name} %a, %b : ${t}`, t]);
  const comparisons = (isFloat ? FLOAT_PREDICATES : INTEGER_PREDICATES).map((predicate) => [
    `${isFloat ? "cmpf" : "cmpi"} ${predicate}, %a, %b : ${t}`,
    bool,
  ]);
  const others = isFloat
    ? [[`negf %a : ${t}`, t]]
    : words("mulsi_extended mului_extended").map((name) => [`${name} %a, %b : ${t}`, t, t]);
  const casts = targets.flatMap((target) =>
    castsBetween(type, target).map((name) => [
      `${name} %a : ${t} to ${shaped(isVector, target)}`,
      shaped(isVector, target),
    ]),
  );
  return fc.oneof(
    { arbitrary: fc.constantFrom(...ops, ...others), weight: 4 },
    { arbitrary: fc.constantFrom(...casts), weight: 2 },
    fc.constantFrom(...comparisons),
  );
}

function castsBetween(from, to) {
  if (from === "index" || to === "index") {
    return from === to || from in FLOAT_FORMATS || to in FLOAT_FORMATS ? [] : ["index_cast", "index_castui"];
  }
  const growth = widthOf(to) - widthOf(from);
  const bitcast = growth === 0 ? ["bitcast"] : [];
  if (from in FLOAT_FORMATS !== to in FLOAT_FORMATS) {
    return [...bitcast, ...(from in FLOAT_FORMATS ? ["fptosi", "fptoui"] : ["sitofp", "uitofp"])];
  }
  if (growth === 0) return bitcast;
  if (from in FLOAT_FORMATS) return [growth > 0 ? "extf" : "truncf"];
  return growth > 0 ? ["extsi", "extui"] : ["trunci"];
}

/** Functions over `type`, whose casts go to `targets`. */
export function foldCases(type, targets, count, seed) {
  const cases = [false, true].map((isVector) =>
    fc.tuple(operands(type, isVector), operands(type, isVector), opsOn(type, isVector, targets)),
  );
  return fc.sample(fc.oneof(...cases), { numRuns: count, seed, unbiased: true }).map(([a, b, [op, ...results]]) => {
    const names = results.map((_, n) => `%r${n}`).join(", ");
    const types = results.join(", ");
    return `func.func @f() -> (${types}) {\n%a = ${a}\n%b = ${b}\n${names} = arith.${op}\nreturn ${names} : ${types}\n}\n`;
  });
}
