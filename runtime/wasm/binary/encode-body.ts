// From three-address code to stack code. Engines compile it much better if a value that is used once stays on the
// stack, and if locals are few.
import type { Code } from "./code.js";
import { opcodeNamed, TYPE_CODES, type WasmType } from "./opcodes.js";
import { Constant, type Instruction, Local, type Operand, WIDTHS } from "./operands.js";
import { Writer } from "./writer.js";

/** Bounds the recursion over a tree. */
const MAX_TREE_HEIGHT = 100;
const LOCAL_GET = 0x20;
const LOCAL_SET = 0x21;
const DROP = 0x1a;

/** Counts the uses of each local on the way. */
function withoutDeadCode(instructions: readonly Instruction[]): Instruction[] {
  const live: Instruction[] = [];
  for (let n = instructions.length - 1; n >= 0; n--) {
    const { effect, inputs, outputs } = instructions[n];
    if ((effect === "none" || effect === "reads") && outputs.every(({ useCount }) => useCount === 0)) continue;
    for (const input of inputs) if (input instanceof Local) input.useCount++;
    live.push(instructions[n]);
  }
  return live.reverse();
}

/** Marks the locals that can be computed where they are used, and gives the instructions that stay in their place. */
function formTrees(instructions: readonly Instruction[]): Instruction[] {
  // Each tree that could still move, with the number of writes before it if it reads memory.
  let movable = new Map<Operand, { readonly height: number; readonly readsAfter: number | undefined }>();
  let writes = 0;
  for (const { effect, inputs, outputs } of instructions) {
    let height = 1;
    let reads = effect === "reads";
    for (const input of inputs) {
      const tree = movable.get(input);
      if (!tree || !(input instanceof Local) || (tree.readsAfter ?? writes) !== writes) continue;
      input.isOnStack = true;
      height = Math.max(height, tree.height + 1);
      reads ||= tree.readsAfter !== undefined;
    }
    if (effect === "barrier") movable = movable.size === 0 ? movable : new Map();
    else if (effect === "writes") writes++;
    else if (outputs.length === 1 && outputs[0].useCount === 1 && height < MAX_TREE_HEIGHT)
      movable.set(outputs[0], { height, readsAfter: reads ? writes : undefined });
  }
  return instructions.filter(({ outputs }) => !outputs.at(0)?.isOnStack);
}

/** The locals in the order of their first use, each with the range of `roots` over which it must keep its value. */
function findLiveRanges(roots: readonly Instruction[]): Local[] {
  const locals: Local[] = [];
  const open: (string | undefined)[] = [];
  const loops: { readonly start: number; readonly outsiders: Local[] }[] = [];
  // The parameters have position 0.
  let position = 1;
  function touch(operand: Operand): void {
    if (operand instanceof Constant) return;
    if (operand.isOnStack) return operand.origin?.inputs.forEach(touch);
    if (operand.firstTouch < 0) {
      operand.firstTouch = position;
      locals.push(operand);
    }
    operand.lastTouch = position;
    // The next turn of a loop needs what came from outside it.
    loops.find(({ start }) => start > operand.firstTouch)?.outsiders.push(operand);
  }
  for (const { opcode, inputs, outputs } of roots) {
    inputs.forEach(touch);
    for (const output of outputs) if (output.useCount > 0) touch(output);
    const name = opcode?.name;
    if (name === "block" || name === "loop" || name === "if") open.push(name);
    if (name === "loop") loops.push({ start: position, outsiders: [] });
    if (name === "end" && open.pop() === "loop")
      for (const local of loops.pop()?.outsiders ?? []) local.lastTouch = position;
    position++;
  }
  return locals;
}

/** Numbers the locals, and gives the types of those that must be declared. */
function allocateLocals(roots: readonly Instruction[], { parameters, reusesLocals }: Code): WasmType[] {
  parameters.forEach((parameter, n) => {
    parameter.index = n;
    parameter.firstTouch = 0;
  });
  const locals = findLiveRanges(roots);
  const byEnd = locals.toSorted((a, b) => a.lastTouch - b.lastTouch);
  const free: Record<WasmType, number[]> = { i32: [], i64: [], f32: [], f64: [], v128: [] };
  const declared: WasmType[] = [];
  let ended = 0;
  for (const local of locals) {
    for (; reusesLocals && byEnd[ended].lastTouch < local.firstTouch; ended++)
      free[byEnd[ended].type].push(byEnd[ended].index);
    local.index = free[local.type].pop() ?? parameters.length + declared.push(local.type) - 1;
  }
  return declared;
}

export interface EncodedBody {
  readonly bytes: Uint8Array;
  readonly localCount: number;
  /** For each instruction at which the engine may stop, its offset and then its site. */
  readonly stops: readonly number[];
}

export function encodeBody(code: Code): EncodedBody {
  const roots = formTrees(withoutDeadCode(code.instructions));
  const declared = allocateLocals(roots, code);
  const out = new Writer();
  out.list(declared, (type) => out.byte(1).byte(TYPE_CODES[type]));
  const stops: number[] = [];

  function push(operand: Operand): void {
    if (operand instanceof Constant) {
      const { type, bits } = operand;
      out.bytes(opcodeNamed(`${type}.const`).bytes);
      if (type === "i32" || type === "i64") out.signed(bits);
      else out.littleEndian(bits, WIDTHS[type] / 8);
    } else if (operand.isOnStack && operand.origin) write(operand.origin);
    else out.byte(LOCAL_GET).unsigned(operand.index);
  }
  function write({ opcode, inputs, immediates, effect, site }: Instruction): void {
    inputs.forEach(push);
    if (!opcode) return;
    if (site >= 0 && (effect === "reads" || effect === "writes")) stops.push(out.length, site);
    out.bytes(opcode.bytes);
    if ("index" in immediates) out.unsigned(immediates.index);
    else for (const immediate of immediates) out.unsigned(immediate);
  }

  for (const root of roots) {
    write(root);
    for (const { useCount, index } of root.outputs.toReversed()) {
      if (useCount === 0) out.byte(DROP);
      else out.byte(LOCAL_SET).unsigned(index);
    }
  }
  out.bytes(opcodeNamed("unreachable").bytes).bytes(opcodeNamed("end").bytes);
  return { bytes: out.written, localCount: code.parameters.length + declared.length, stops };
}
