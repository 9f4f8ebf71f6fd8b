// Builds the body of a function as three-address code. An operand may be used any number of times, or never.
import { fold } from "./fold.js";
import { opcodeNamed, type WasmType } from "./opcodes.js";
import {
  type Callee,
  constant,
  type Effect,
  type Input,
  type Instruction,
  knownValue,
  Local,
  type Operand,
  operandOf,
} from "./operands.js";

/** A block or loop that is open. */
export interface Label {
  readonly level: number;
}

const NO_RESULT = [0x40];
const NONE: readonly never[] = [];

export class Code {
  readonly parameters: readonly Local[];
  instructions: Instruction[] = [];
  /** Goes to each instruction that is added. */
  site: number = -1;
  reusesLocals: boolean = true;
  #level: number = 0;
  #loopDepth: number = 0;

  constructor(inputs: readonly WasmType[]) {
    this.parameters = inputs.map((type) => new Local(type, 0));
  }

  /** Adds any instruction. */
  emit(
    name: string,
    inputs: readonly Operand[],
    results: readonly WasmType[],
    effect: Effect,
    immediates: Instruction["immediates"] = NONE,
  ): Local[] {
    const depth = effect === "none" ? inputs.reduce((most, input) => Math.max(most, input.depth), 0) : this.#loopDepth;
    const outputs = results.map((type) => new Local(type, depth));
    const instruction = { opcode: opcodeNamed(name), inputs, outputs, effect, immediates, site: this.site };
    for (const output of outputs) output.origin = instruction;
    this.instructions.push(instruction);
    return outputs;
  }

  /** An instruction with no effect. A name such as "add" is completed by the type of the first operand. */
  op(name: string, first: Operand, ...others: readonly Input[]): Operand {
    const opcode = opcodeNamed(name.includes(".") ? name : `${first.type}.${name}`);
    const inputs = [first, ...others.map((input) => operandOf(first.type, input))];
    return fold(opcode, inputs) ?? this.emit(opcode.name, inputs, [opcode.result], "none")[0];
  }

  /** A SIMD instruction that names lanes. */
  laneOp(name: string, lanes: readonly number[], ...inputs: readonly Operand[]): Operand {
    return this.emit(name, inputs, [opcodeNamed(name).result], "none", lanes)[0];
  }

  select(condition: Operand, ifTrue: Operand, otherwise: Input): Operand {
    const ifFalse = operandOf(ifTrue.type, otherwise);
    const known = knownValue(condition) ?? (ifTrue === ifFalse ? 1n : undefined);
    if (known !== undefined) return known === 0n ? ifFalse : ifTrue;
    return this.emit("select", [ifTrue, ifFalse, condition], [ifTrue.type], "none")[0];
  }

  /** The same bits as another type of the same width. */
  reinterpret(type: WasmType, value: Operand): Operand {
    return type === value.type ? value : this.op(`${type}.reinterpret_${value.type}`, value);
  }

  load(name: string, address: Operand, offset: number): Operand {
    return this.emit(name, [address], [opcodeNamed(name).result], "reads", [0, offset])[0];
  }

  store(name: string, address: Operand, offset: number, value: Operand): void {
    this.emit(name, [address, value], NONE, "writes", [0, offset]);
  }

  /** The two ranges may overlap. */
  copyBytes(target: Operand, source: Operand, count: Input): void {
    this.emit("memory.copy", [target, source, operandOf("i32", count)], NONE, "writes", [0, 0]);
  }

  call(callee: Callee, ...args: readonly Input[]): Local[] {
    const inputs = args.map((input, n) => operandOf(callee.inputs[n], input));
    return this.emit("call", inputs, callee.outputs, "writes", callee);
  }

  /** Calls a function that has no effect, so that the call goes if its results are not used. */
  callPure(callee: Callee, ...args: readonly Input[]): Local[] {
    const inputs = args.map((input, n) => operandOf(callee.inputs[n], input));
    return this.emit("call", inputs, callee.outputs, "none", callee);
  }

  variable(type: WasmType): Local {
    return new Local(type, this.#loopDepth + 1);
  }

  variableFrom(initial: Operand): Local {
    const variable = this.variable(initial.type);
    this.move([variable], [initial]);
    return variable;
  }

  /** Sets all the variables at once. */
  move(outputs: readonly Local[], inputs: readonly Operand[]): void {
    if (outputs.length === 0) return;
    this.instructions.push({ opcode: undefined, inputs, outputs, effect: "barrier", immediates: NONE, site: -1 });
  }

  /** A branch to a block's label leaves the block, and one to a loop's label repeats the loop. */
  open(kind: "block" | "loop" | "if", ...condition: readonly Operand[]): Label {
    this.emit(kind, condition, NONE, "barrier", NO_RESULT);
    return { level: ++this.#level };
  }

  close(): void {
    this.#level--;
    this.emit("end", NONE, NONE, "barrier");
  }

  block(body: (exit: Label) => void): void {
    body(this.open("block"));
    this.close();
  }

  /** Only variables that were set before the loop keep their values from turn to turn, unless it `keepsAll`. */
  loop(body: (again: Label) => void, keepsAll: boolean = false): void {
    this.reusesLocals &&= !keepsAll;
    this.#loopDepth++;
    body(this.open("loop"));
    this.close();
    this.#loopDepth--;
  }

  if(condition: Operand, then: () => void, otherwise?: () => void): void {
    const known = knownValue(condition);
    if (known !== undefined) return known === 0n ? otherwise?.() : then();
    this.open("if", condition);
    then();
    if (otherwise) this.emit("else", NONE, NONE, "barrier");
    otherwise?.();
    this.close();
  }

  /** Runs `body` for each number from 0 up to `count`, which is read as signed. */
  repeat(count: Operand, body: (counter: Operand) => void): void {
    const zero = constant(count.type, 0);
    if (knownValue(count) === 1n) return body(zero);
    const counter = this.variableFrom(zero);
    this.if(this.op("lt_s", zero, count), () =>
      this.loop((again) => {
        body(counter);
        this.move([counter], [this.op("add", counter, 1)]);
        this.branch(again, this.op("lt_s", counter, count));
      }),
    );
  }

  branch(label: Label, condition?: Operand): void {
    this.emit(condition ? "br_if" : "br", condition ? [condition] : NONE, NONE, "barrier", [this.#level - label.level]);
  }

  /** The last label is for every position past the others. */
  branchTable(position: Operand, labels: readonly Label[]): void {
    const depths = labels.map(({ level }) => this.#level - level);
    this.emit("br_table", [position], NONE, "barrier", [labels.length - 1, ...depths]);
  }

  return(values: readonly Operand[]): void {
    this.emit("return", values, NONE, "barrier");
  }

  /** Puts what `build` adds before all that there is. */
  prepend(build: () => void): void {
    const rest = this.instructions;
    this.instructions = [];
    build();
    this.instructions = this.instructions.concat(rest);
  }
}
