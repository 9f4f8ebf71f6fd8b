// The meaning of arith's integer ops, with poison and undefined behaviour, written apart from the folders.
import { constantOf, IntegerAttr, IntegerType, type Value } from "../../runtime/index.js";

/** Unsigned bits, or what there is in their place. */
export type Outcome = bigint | "poison" | "undefined";

/** What computes a value from the arguments of its function. It outlives changes to the IR. */
export interface Term {
  readonly text: string;
  /** The positions of the arguments that it reads. */
  readonly reads: readonly number[];
  readonly evaluate: (args: readonly Outcome[]) => Outcome;
}

interface Reading {
  /** The operands, read as unsigned and as signed. */
  readonly a: bigint;
  readonly b: bigint;
  readonly sa: bigint;
  readonly sb: bigint;
  readonly width: bigint;
  readonly has: (flag: string) => boolean;
  /** The result of an op with overflow flags, from its exact value under each reading. */
  readonly checked: (unsigned: bigint, signed: bigint) => Outcome;
}

export const widthOf = ({ type }: Value): number => (type instanceof IntegerType ? type.width : 64);

const floor = (a: bigint, b: bigint): bigint => (a - (((a % b) + b) % b)) / b;
const exactly = ({ has }: Reading, lost: bigint, value: bigint): Outcome => (has("exact") && lost ? "poison" : value);

const MEANINGS: Record<string, (r: Reading) => Outcome | boolean | bigint[]> = {
  addi: (r) => r.checked(r.a + r.b, r.sa + r.sb),
  subi: (r) => r.checked(r.a - r.b, r.sa - r.sb),
  muli: (r) => r.checked(r.a * r.b, r.sa * r.sb),
  shli: (r) => (r.b >= r.width ? "poison" : r.checked(r.a << r.b, r.sa << r.b)),
  shrui: (r) => (r.b >= r.width ? "poison" : exactly(r, r.a % (1n << r.b), r.a >> r.b)),
  shrsi: (r) => (r.b >= r.width ? "poison" : exactly(r, r.a % (1n << r.b), r.sa >> r.b)),
  divui: (r) => exactly(r, r.a % r.b, r.a / r.b),
  divsi: (r) => exactly(r, r.sa % r.sb, r.sa / r.sb),
  ceildivui: ({ a, b }) => -floor(-a, b),
  ceildivsi: ({ sa, sb }) => -floor(-sa, sb),
  floordivsi: ({ sa, sb }) => floor(sa, sb),
  remui: ({ a, b }) => a % b,
  remsi: ({ sa, sb }) => sa % sb,
  maxui: ({ a, b }) => (a > b ? a : b),
  minui: ({ a, b }) => (a < b ? a : b),
  maxsi: ({ sa, sb }) => (sa > sb ? sa : sb),
  minsi: ({ sa, sb }) => (sa < sb ? sa : sb),
  andi: ({ a, b }) => a & b,
  ori: ({ a, b }) => a | b,
  xori: ({ a, b }) => a ^ b,
  addui_extended: ({ a, b, width }) => [a + b, (a + b) >> width],
  mului_extended: ({ a, b, width }) => [a * b, (a * b) >> width],
  mulsi_extended: ({ sa, sb, width }) => [sa * sb, (sa * sb) >> width],
  extui: ({ a }) => a,
  extsi: ({ sa }) => sa,
  trunci: (r) => r.checked(r.a, r.sa),
  index_cast: ({ sa }) => sa,
  index_castui: ({ a }) => a,
  bitcast: ({ a }) => a,
  eq: ({ a, b }) => a === b,
  ne: ({ a, b }) => a !== b,
  ult: ({ a, b }) => a < b,
  ule: ({ a, b }) => a <= b,
  ugt: ({ a, b }) => a > b,
  uge: ({ a, b }) => a >= b,
  slt: ({ sa, sb }) => sa < sb,
  sle: ({ sa, sb }) => sa <= sb,
  sgt: ({ sa, sb }) => sa > sb,
  sge: ({ sa, sb }) => sa >= sb,
};

const PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];

/** Whether a division traps. Poison counts as any value. */
function traps(name: string, width: number, a: Outcome, b: Outcome): boolean {
  if (b === "poison" || b === 0n) return true;
  const mayBeLeast = a === "poison" || a === 1n << BigInt(width - 1);
  return name.endsWith("divsi") && mayBeLeast && b === BigInt.asUintN(width, -1n);
}

export function termOf(value: Value): Term {
  const op = value.definingOp;
  if (!op) return { text: `%${value.index}`, reads: [value.index], evaluate: (args) => args[value.index] };
  const constant = constantOf(value);
  if (constant) {
    const outcome = constant instanceof IntegerAttr ? constant.unsignedValue : "poison";
    return { text: String(constant), reads: [], evaluate: () => outcome };
  }

  const predicate = op.attributes.get("predicate");
  const name = predicate ? PREDICATES[Number(predicate.value)] : op.name.replace("arith.", "");
  const flags = [...(op.view.overflowFlags ?? []), ...(op.view.isExact ? ["exact"] : [])];
  const operands = op.operands.map(termOf);
  const [width, resultWidth, position] = [widthOf(op.operand(0)), widthOf(value), value.index];
  const isDivision = /div|rem/.test(name);
  const has = (flag: string): boolean => flags.includes(flag);
  const checked = (unsigned: bigint, signed: bigint): Outcome =>
    (has("nuw") && BigInt.asUintN(resultWidth, unsigned) !== unsigned) ||
    (has("nsw") && BigInt.asIntN(resultWidth, signed) !== signed)
      ? "poison"
      : unsigned;

  function evaluate(args: readonly Outcome[]): Outcome {
    const inputs = operands.map((operand) => operand.evaluate(args));
    const [a, b = 0n, c] = inputs;
    if (inputs.includes("undefined") || (isDivision && traps(name, width, a, b))) return "undefined";
    if (name === "select" && a !== "poison") return a === 1n ? b : c;
    if (typeof a !== "bigint" || typeof b !== "bigint") return "poison";
    const [sa, sb] = [BigInt.asIntN(width, a), BigInt.asIntN(width, b)];
    const result = MEANINGS[name]({ a, b, sa, sb, width: BigInt(width), has, checked });
    if (typeof result === "string") return result;
    return BigInt.asUintN(resultWidth, Array.isArray(result) ? result[position] : BigInt(result));
  }
  const text = `${[name, ...flags].join(" ")}(${operands.map((operand) => operand.text).join(", ")})#${position} : i${resultWidth}`;
  return { text, reads: [...new Set(operands.flatMap(({ reads }) => reads))], evaluate };
}

/** Whether `after` may stand for `before`: anything may for undefined behaviour, and any value for poison. */
export const refines = (after: Outcome, before: Outcome): boolean =>
  after === before || before === "undefined" || (before === "poison" && after !== "undefined");
