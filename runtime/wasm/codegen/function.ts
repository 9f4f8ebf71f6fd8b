// The state of one function while its ops are compiled: their values, its frame, and its way out.
import type { Block, FunctionType, OpClass, Operation, OpView, Type, Value } from "ods-ts";
import type { Code, Label } from "../binary/code.js";
import { type Definition, STACK_END, STACK_POINTER } from "../binary/module.js";
import { type Callee, constant, type Input, Local, type Operand } from "../binary/operands.js";
import { STACK_OVERFLOW } from "../host/errors.js";
import { alignUp, MEMORY_BYTES } from "../host/manifest.js";
import type { Passing, ProgramEmitter } from "./program.js";
import { isInMemory, type Layouts, type Parts, Unsupported } from "./types.js";

/** Compiles an op, and gives its results. */
export type Rule = (fn: FunctionEmitter, op: Operation) => readonly Parts[] | void;
export type RuleEntry = readonly [opName: string, rule: Rule];
export type Rules = ReadonlyMap<string, Rule>;

export const rule = <Op extends OpView>(
  opClass: OpClass<Op>,
  compile: (fn: FunctionEmitter, op: Op) => readonly Parts[] | void,
): RuleEntry => [opClass.operationName, (fn, op) => compile(fn, op.as(opClass))];

/** Gives what `compile` refuses the place of an op. */
export function blaming<Result>(op: Operation, compile: () => Result): Result {
  try {
    return compile();
  } catch (error) {
    throw error instanceof Unsupported ? op.error(`cannot be compiled to WebAssembly: ${error.message}`) : error;
  }
}

export class FunctionEmitter {
  readonly program: ProgramEmitter;
  readonly layouts: Layouts;
  readonly code: Code;
  /** The op that is being compiled. */
  op: Operation;
  /** How many allocations have moved the stack pointer, and how many of those may outlive their block. */
  readonly allocas: { moving: number; escaping: number } = { moving: 0, escaping: 0 };
  /** How deep the calls that are being inlined nest, and how many ops all inlined calls have added. */
  readonly inlined: { depth: number; ops: number } = { depth: 0, ops: 0 };
  #values = new Map<Value, Parts>();
  readonly #frame: Local;
  #frameBytes: number = 0;
  #exit: { readonly label: Label; readonly results: readonly Local[]; readonly types: readonly Type[] } | undefined;

  constructor(program: ProgramEmitter, definition: Definition, op: Operation) {
    this.program = program;
    this.layouts = program.layouts;
    this.code = definition.code;
    this.op = op;
    this.#frame = new Local("i32", 0);
    program.owners.set(definition, op);
  }

  get(value: Value): Parts {
    const parts = this.#values.get(value);
    if (!parts) throw this.op.error("uses a value before it is defined");
    return parts;
  }

  getAll(values: readonly Value[]): Parts[] {
    return values.map((value) => this.get(value));
  }

  /** A value that has one part. */
  one(value: Value): Operand {
    return this.get(value)[0];
  }

  bind(values: readonly Value[], parts: readonly Parts[]): void {
    values.forEach((value, n) => this.#values.set(value, parts[n]));
  }

  /** Compiles the body of another call, which may be to this very function. */
  asCallee<Result>(emit: () => Result): Result {
    const [values, op] = [this.#values, this.op];
    this.#values = new Map();
    this.inlined.depth++;
    const result = this.releasing(emit, true);
    this.inlined.depth--;
    this.#values = values;
    this.#enter(op);
    return result;
  }

  /** Compiles all of a block but its terminator, which it gives. */
  emitBlock(block: Block): Operation {
    const outer = this.op;
    let op = block.first;
    for (; op?.next; op = op.next) this.emitOp(op);
    this.#enter(outer);
    if (!op) throw outer.error("has a block with no terminator");
    return op;
  }

  emitOp(op: Operation, compile: Rule | undefined = this.program.facts.rules.get(op.name)): void {
    this.#enter(op);
    blaming(op, () => {
      if (!compile) throw new Unsupported("nothing lowers it");
      for (const type of op.resultTypes) this.layouts.fieldsOf(type);
      const results = compile(this, op);
      if (results) this.bind(op.results, results);
    });
  }

  #enter(op: Operation): void {
    this.op = op;
    // Arithmetic reports its own errors, and is most of the ops.
    this.code.site = op.dialectName === "arith" ? -1 : this.program.siteOf(op);
  }

  /** Compiles the one block of a region, and gives the operands of its terminator. */
  emitBody(block: Block, args: readonly Parts[]): Parts[] {
    this.bind(block.arguments, args);
    return this.releasing(() => this.getAll(this.emitBlock(block).operands));
  }

  /** Afterwards, releases the stack that `emit` takes: always, or else unless something may still refer to it. */
  releasing<Result>(emit: () => Result, always: boolean = false): Result {
    const { moving, escaping } = this.allocas;
    const top = this.stackPointer();
    const result = emit();
    if (always) this.allocas.escaping = escaping;
    if (this.allocas.moving > moving && this.allocas.escaping === escaping) this.setStackPointer(top);
    return result;
  }

  stackPointer(which: number = STACK_POINTER): Operand {
    return this.code.emit("global.get", [], ["i32"], "reads", [which])[0];
  }

  setStackPointer(address: Operand): void {
    this.code.emit("global.set", [address], [], "writes", [STACK_POINTER]);
  }

  /** Takes from the stack a number of bytes, which is an `i32` that keeps the stack aligned. */
  push(bytes: Operand): Operand {
    const { code } = this;
    const top = this.stackPointer();
    this.failIf(code.op("gt_u", bytes, code.op("sub", this.stackPointer(STACK_END), top)), STACK_OVERFLOW);
    this.setStackPointer(code.op("add", top, bytes));
    return top;
  }

  /** The address of a place in the frame, which is the same each time that the op runs. */
  reserve(bytes: number): Operand {
    const offset = this.#frameBytes;
    this.#frameBytes += alignUp(Math.max(bytes, 1));
    if (this.program.frameBytes + this.#frameBytes > MEMORY_BYTES / 4)
      throw new Unsupported("its values need over 1 GB of stack");
    return this.code.op("add", this.#frame, offset);
  }

  /** Stops the program with an error at the op. `message` is as the manifest has it. */
  fail(message: string, first: Input = 0, second: Input = 0): void {
    const { program, code } = this;
    const fail = program.module.import("fail", { inputs: ["i32", "i32", "i64", "i64"], outputs: [] });
    code.call(fail, program.siteOf(this.op), program.messages.positionOf(message, message), first, second);
    code.emit("unreachable", [], [], "barrier");
  }

  failIf(condition: Operand, message: string, ...numbers: readonly Input[]): void {
    this.code.if(condition, () => this.fail(message, ...numbers));
  }

  /** Places for values that come from more than one place. */
  variablesFor(values: readonly Value[]): Parts[] {
    return values.map(({ type }) =>
      isInMemory(type)
        ? [this.reserve(this.layouts.sizeOf(type))]
        : this.layouts.fieldsOf(type).map((field) => field.known ?? this.code.variable(field.type)),
    );
  }

  /** Sets, all at once, the variables that were made for `values`. */
  assign(values: readonly Value[], variables: readonly Parts[], sources: readonly Parts[]): void {
    const { code, layouts } = this;
    const changed = [...values.keys()].filter((n) => variables[n] !== sources[n]);
    const copied = changed.filter((n) => isInMemory(values[n].type));
    // One vector's source may be another's variable.
    const staged = copied.map((n) => (copied.length > 1 ? this.ownCopy(values[n].type, sources[n]) : sources[n]));
    copied.forEach((n, at) => code.copyBytes(variables[n][0], staged[at][0], layouts.sizeOf(values[n].type)));
    const [outputs, inputs]: [Local[], Operand[]] = [[], []];
    for (const n of changed.filter((each) => !isInMemory(values[each].type)))
      variables[n].forEach((variable, part) => {
        if (!(variable instanceof Local) || variable === sources[n][part]) return;
        outputs.push(variable);
        inputs.push(sources[n][part]);
      });
    code.move(outputs, inputs);
  }

  /** A vector that is held in memory is copied to the frame. */
  ownCopy(type: Type, parts: Parts): Parts {
    if (!isInMemory(type)) return parts;
    const copy = this.reserve(this.layouts.sizeOf(type));
    this.code.copyBytes(copy, parts[0], this.layouts.sizeOf(type));
    return [copy];
  }

  /** The parts that the types do not tell. */
  #flatten(types: readonly Type[], values: readonly Parts[]): Operand[] {
    return types.flatMap((type, n) =>
      this.layouts.fieldsOf(type).flatMap(({ known }, part) => (known ? [] : values[n][part])),
    );
  }

  #send({ address }: Passing, flat: readonly Operand[]): readonly Operand[] {
    if (address === undefined) return flat;
    flat.forEach((part, n) => this.code.store(`${part.type}.store`, constant("i32", address), 16 * n, part));
    return [];
  }

  #receive({ address, types: flatTypes }: Passing, types: readonly Type[], passed: readonly Operand[]): Parts[] {
    const flat =
      address === undefined
        ? passed
        : flatTypes.map((type, n) => this.code.load(`${type}.load`, constant("i32", address), 16 * n));
    let next = 0;
    return types.map((type) => this.layouts.fieldsOf(type).map(({ known }) => known ?? flat[next++]));
  }

  /** `target` is a function, or its place in the table. */
  call(target: Callee | Operand, type: FunctionType, args: readonly Parts[]): Parts[] {
    const { code, program } = this;
    const convention = program.conventionOf(type);
    const inputs = this.#send(convention.arguments, this.#flatten(type.inputs, args));
    const outputs =
      "outputs" in target
        ? code.call(target, ...inputs)
        : code.emit("call_indirect", [...inputs, target], convention.outputs, "writes", [
            program.module.typeIndex(convention),
            0,
          ]);
    // A large vector is still in the callee's frame, which nothing has reused yet.
    return this.#receive(convention.results, type.results, outputs).map((parts, n) =>
      this.ownCopy(type.results[n], parts),
    );
  }

  return(values: readonly Parts[]): void {
    if (!this.#exit) throw this.op.error("is in no function");
    this.code.move(this.#exit.results, this.#flatten(this.#exit.types, values));
    this.code.branch(this.#exit.label);
  }

  /** Makes the whole function. `body` must end by `return`. */
  emitFunction(type: FunctionType, body: (args: Parts[]) => void): void {
    const { code, program, op } = this;
    const convention = program.conventionOf(type);
    const results = convention.results.types.map((each) => code.variable(each));
    code.block((label) => {
      this.#exit = { label, results, types: type.results };
      blaming(op, () => body(this.#receive(convention.arguments, type.inputs, code.parameters)));
      code.emit("unreachable", [], [], "barrier");
    });
    this.op = op;
    if (this.#frameBytes > 0 || this.allocas.moving > 0) {
      code.prepend(() => code.move([this.#frame], [this.push(constant("i32", this.#frameBytes))]));
      this.setStackPointer(this.#frame);
    }
    program.frameBytes += this.#frameBytes;
    code.return(this.#send(convention.results, results));
  }
}
