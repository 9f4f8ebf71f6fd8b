// The models of the bundled ops are kept in a table for each run, so that one that a user attaches goes before them.
import type { BufferAccess, OpClass, Operation, OpView } from "ods-ts";
import type { Model } from "../../../transforms/bufferization/index.js";

/** The methods of `BufferizableOpInterface`, as `attachInterface` takes them. */
export type Methods<Op> = {
  readonly [Name in keyof Model]: Model[Name] extends ((...args: infer Args) => infer Result) | undefined
    ? (op: Op, ...args: Args) => Result
    : never;
};

export type Entry = readonly [name: string, modelOf: (op: Operation) => Model | undefined];

const bindMethods = <Op>(op: Op, methods: Methods<Op>): Model => ({
  getBufferAccess: (use) => methods.getBufferAccess?.(op, use),
  getBufferOrigin: (result) => methods.getBufferOrigin?.(op, result),
  mayShareBuffer: (read, written) => methods.mayShareBuffer?.(op, read, written) ?? false,
  onlyWrapsOps: () => methods.onlyWrapsOps?.(op) ?? false,
  bufferize: (rewriter) => methods.bufferize?.(op, rewriter),
});

export const model = <Op extends OpView>(opClass: OpClass<Op>, methods: NoInfer<Methods<Op>>): Entry => [
  opClass.operationName,
  (op) => (op.is(opClass) ? bindMethods(op.as(opClass), methods) : undefined),
];

export const SHAPE_ONLY: BufferAccess = {};

/** The op's one result is the operand with some elements changed. */
export const updated = ({ operation }: OpView): BufferAccess => ({
  reads: true,
  writes: true,
  result: operation.results[0],
});

export const viewed = ({ operation }: OpView): BufferAccess => ({ result: operation.results[0], isView: true });
