// Integer instructions whose result is known. Static shapes and strides vanish through these rules.
import type { Opcode } from "./opcodes.js";
import { Constant, knownValue, madeBy, type Operand, WIDTHS } from "./operands.js";

type Evaluate = (a: bigint, b: bigint, width: number) => bigint | boolean;

const unsigned = BigInt.asUintN;
const amount = (b: bigint, width: number): bigint => b & BigInt(width - 1);

const EVALUATORS: ReadonlyMap<string, Evaluate> = new Map(
  Object.entries<Evaluate>({
    add: (a, b) => a + b,
    sub: (a, b) => a - b,
    mul: (a, b) => a * b,
    and: (a, b) => a & b,
    or: (a, b) => a | b,
    xor: (a, b) => a ^ b,
    shl: (a, b, width) => a << amount(b, width),
    shr_s: (a, b, width) => a >> amount(b, width),
    shr_u: (a, b, width) => unsigned(width, a) >> amount(b, width),
    eqz: (a) => a === 0n,
    eq: (a, b) => a === b,
    ne: (a, b) => a !== b,
    lt_s: (a, b) => a < b,
    ge_s: (a, b) => a >= b,
    lt_u: (a, b, width) => unsigned(width, a) < unsigned(width, b),
    ge_u: (a, b, width) => unsigned(width, a) >= unsigned(width, b),
    wrap_i64: (a) => a,
    extend_i32_s: (a) => a,
    extend_i32_u: (a) => unsigned(32, a),
    extend8_s: (a) => BigInt.asIntN(8, a),
    extend16_s: (a) => BigInt.asIntN(16, a),
  }),
);

/** The right operand with which an instruction gives its left one. */
const IDENTITIES: ReadonlyMap<string, bigint> = new Map(
  Object.entries({ add: 0n, sub: 0n, mul: 1n, and: -1n, or: 0n, xor: 0n, shl: 0n, shr_s: 0n, shr_u: 0n, div_s: 1n }),
);
const COMMUTATIVE: ReadonlySet<string> = new Set(["add", "mul", "and", "or", "xor"]);

export function fold({ name, result }: Opcode, inputs: readonly Operand[]): Operand | undefined {
  const [{ type }] = inputs;
  if (type !== "i32" && type !== "i64") return undefined;
  const action = name.slice(4);
  const left = knownValue(inputs[0]);
  const right = inputs.length > 1 ? knownValue(inputs[1]) : 0n;
  if (left !== undefined && right !== undefined) {
    const value = EVALUATORS.get(action)?.(left, right, WIDTHS[type]);
    return value === undefined ? undefined : new Constant(result, BigInt(value));
  }
  if (action === "wrap_i64") return (madeBy(inputs[0], "extend_i32_s") ?? madeBy(inputs[0], "extend_i32_u"))?.inputs[0];
  const known = right ?? (COMMUTATIVE.has(action) ? left : undefined);
  if (known === undefined) return undefined;
  if (known === 0n && (action === "mul" || action === "and")) return new Constant(result, 0n);
  return known === IDENTITIES.get(action) ? inputs[right === undefined ? 1 : 0] : undefined;
}
