// Direct and indirect calls.
import { type BufferRewriter, Builder, type Operation, TensorType, type Value } from "ods-ts";
import { rebuildOp } from "ods-ts/authoring";
import { CallIndirectOp, CallOp } from "ods-ts/dialects/func";
import { appendTo, type Buffer, type BufferSignature, isTensor } from "../../../transforms/bufferization/index.js";
import { fits } from "../allocation.js";
import type { Callee, Callees } from "../callees.js";
import type { MemRefs } from "../memrefs.js";
import { type BoundaryLayout, dropResultAttributes, standardArgument, standardResult } from "../signatures.js";
import { asBuffer } from "../sizes.js";
import { type Entry, model } from "./model.js";

/** A call on buffers, whose layouts are made to fit once its callee has a signature. */
interface OpenCall {
  readonly op: Operation;
  /** By position. */
  readonly buffers: readonly (Buffer | undefined)[];
}

export class Calls {
  readonly #callees: Callees;
  readonly #memrefs: MemRefs;
  readonly #layout: BoundaryLayout;
  readonly #open = new Map<Callee, OpenCall[]>();

  constructor(callees: Callees, memrefs: MemRefs, layout: BoundaryLayout) {
    this.#callees = callees;
    this.#memrefs = memrefs;
    this.#layout = layout;
  }

  models(): Entry[] {
    return [
      model(CallOp, {
        getBufferAccess: ({ operation }, { index }) => {
          const { args, results } = this.#calleeOf(operation).convention;
          return { ...args[index], result: operation.results[results.indexOf(index)] };
        },
        bufferize: ({ operation }, b) => this.#convertDirect(operation, b),
      }),
      model(CallIndirectOp, { bufferize: (op, b) => this.#convertIndirect(op, b) }),
    ];
  }

  /** What the calls that are converted so far pass at one position. */
  passedTo(callee: Callee, position: number): Buffer[] {
    return (this.#open.get(callee) ?? []).flatMap(({ buffers }) => buffers[position] ?? []);
  }

  /** A buffer that lacks the layout of its argument goes through a copy. */
  close(callee: Callee, signature: BufferSignature): void {
    const builder = new Builder(callee.func.operation.context);
    for (const { op, buffers } of this.#open.get(callee) ?? []) {
      builder.location = op.location;
      for (const use of op.operandUses) {
        const [buffer, type] = [buffers[use.index] && asBuffer(use.value), signature.args[use.index]];
        if (!buffer || !type) continue;
        builder.setInsertionPoint(op);
        const passed = this.#memrefs.conform(builder, buffer, type);
        use.set(passed);
        builder.setInsertionPointAfter(op);
        const isWritten = callee.convention.args[use.index].writes;
        if (isWritten && !fits(buffer.type, type)) this.#memrefs.copy(builder, passed, buffer);
      }
    }
  }

  #calleeOf(call: Operation): Callee {
    const callee = this.#callees.of(call);
    if (callee) return callee;
    throw call.error("cannot be bufferized: its callee is outside the op that the pass runs on");
  }

  #convertDirect(call: Operation, b: BufferRewriter): void {
    const callee = this.#calleeOf(call);
    const { func, convention } = callee;
    const isBuffer = (position: number): boolean => callee.inputs[position] instanceof TensorType;
    const buffers = call.operandUses.map((use) => (isBuffer(use.index) ? b.bufferOf(use) : undefined));
    const kept = call.results.filter(({ index }) => convention.results[index] === undefined);
    const op = this.#rebuild(
      call,
      b,
      call.operands.map((operand, n) => buffers[n] ?? operand),
      kept,
    );
    op.as(CallOp).callee = func.sym_name;
    dropResultAttributes(op, convention);
    appendTo(this.#open, callee, { op, buffers });
  }

  #convertIndirect({ operation, callee }: CallIndirectOp, b: BufferRewriter): void {
    const operands = operation.operandUses.map((use) => {
      const type = use.index > 0 ? callee.type.inputs[use.index - 1] : undefined;
      if (!(type instanceof TensorType)) return use.value;
      return this.#memrefs.conform(b, b.bufferOf(use), standardArgument(type, this.#layout));
    });
    this.#rebuild(operation, b, operands, operation.results);
  }

  #rebuild(call: Operation, b: BufferRewriter, operands: readonly Value[], kept: readonly Value[]): Operation {
    const types = kept.map((result) => (isTensor(result) ? standardResult(result.type, this.#layout) : result.type));
    const op = rebuildOp(b, call, types, operands);
    kept.forEach((result, position) => {
      if (isTensor(result)) this.#memrefs.allocations.add(op.results[position]);
      b.bind(result, op.results[position]);
    });
    return op;
  }
}
