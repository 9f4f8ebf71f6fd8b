// What instructions take and give, before `encode-body.ts` puts it on the stack or in locals.
import type { Opcode, WasmType } from "./opcodes.js";

export const WIDTHS: Readonly<Record<WasmType, number>> = { i32: 32, i64: 64, f32: 32, f64: 64, v128: 128 };

export class Constant {
  readonly type: WasmType;
  /** Signed, for floats too. */
  readonly bits: bigint;
  /** Like a local's. */
  readonly depth: number = 0;

  constructor(type: WasmType, bits: bigint) {
    this.type = type;
    this.bits = BigInt.asIntN(WIDTHS[type], bits);
  }
}

/** The result of one instruction, or else a variable, which only `Code.move` sets. */
export class Local {
  readonly type: WasmType;
  /** The number of loops around the place where its value may change. */
  readonly depth: number;
  /** Undefined for a variable. */
  origin: Instruction | undefined = undefined;
  // The rest is the encoder's.
  useCount: number = 0;
  isOnStack: boolean = false;
  firstTouch: number = -1;
  lastTouch: number = -1;
  index: number = -1;

  constructor(type: WasmType, depth: number) {
    this.type = type;
    this.depth = depth;
  }
}

export type Operand = Constant | Local;

/** A number stands for a constant of the type that its place calls for. */
export type Input = Operand | number | bigint;

export interface Signature {
  readonly inputs: readonly WasmType[];
  readonly outputs: readonly WasmType[];
}

/** Imports are numbered first, so no function has its index until all code is made. */
export interface Callee extends Signature {
  index: number;
}

/** What keeps an instruction in its place. Nothing moves past a `barrier`, which branches or sets a variable. */
export type Effect = "none" | "reads" | "writes" | "barrier";

export interface Instruction {
  /** Undefined for a move. */
  readonly opcode: Opcode | undefined;
  readonly inputs: readonly Operand[];
  readonly outputs: readonly Local[];
  readonly effect: Effect;
  /** Numbers that follow the opcode. */
  readonly immediates: readonly number[] | Callee;
  /** The place in the source at which a trap is reported. */
  readonly site: number;
}

const scratch = new DataView(new ArrayBuffer(8));

export function constant(type: WasmType, value: number | bigint): Constant {
  if (type === "f32") scratch.setFloat32(4, Number(value));
  else if (type === "f64") scratch.setFloat64(0, Number(value));
  else return new Constant(type, BigInt(value));
  return new Constant(type, scratch.getBigInt64(0));
}

export const operandOf = (type: WasmType, input: Input): Operand =>
  typeof input === "object" ? input : constant(type, input);

/** The value of an integer, if it is known. */
export const knownValue = (operand: Operand): bigint | undefined =>
  operand instanceof Constant ? operand.bits : undefined;

/** The instruction that gives an operand, if its name ends so. */
export function madeBy(operand: Operand, ending: string): Instruction | undefined {
  const origin = operand instanceof Local ? operand.origin : undefined;
  return origin?.opcode?.name.endsWith(ending) ? origin : undefined;
}
