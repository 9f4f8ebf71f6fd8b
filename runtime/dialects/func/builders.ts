import {
  type Builder,
  FunctionType,
  type Type,
  type Value,
  type ValuesFor,
  type ValuesOf,
  withArguments,
} from "ods-ts";
import { CallOp, FuncOp, ReturnOp } from "../../../generated/dialects/func.js";

export interface FuncSignature<Inputs extends readonly Type[], Results extends readonly Type[]> {
  readonly name: string;
  readonly inputs?: Inputs;
  readonly results?: Results;
  /** Public for a definition and private for a declaration, unless given. */
  readonly visibility?: "public" | "private" | "nested";
}

/** A function whose signature the compiler knows, so that `buildCall` can check its calls. */
export type TypedFunc<Inputs extends readonly Type[], Results extends readonly Type[]> = FuncOp & {
  readonly function_type: { readonly inputs: Inputs; readonly results: Results };
};

/**
 * Defines a function or, with no `body`, declares one. The values that `body` gives are returned from the block in
 * which it leaves the builder, unless it has ended that block itself.
 */
export function buildFunc<const Inputs extends readonly Type[] = [], const Results extends readonly Type[] = []>(
  builder: Builder,
  { name, inputs, results, visibility }: FuncSignature<Inputs, Results>,
  body?: NoInfer<(builder: Builder, ...args: ValuesOf<Inputs>) => Readonly<ValuesFor<Results>> | void>,
): TypedFunc<Inputs, Results> {
  const type = FunctionType.get(inputs ?? [], results ?? []);
  const op = FuncOp.create(builder, {
    sym_name: name,
    function_type: type,
    sym_visibility: visibility === "public" ? undefined : (visibility ?? (body ? undefined : "private")),
    body:
      body &&
      withArguments(type.inputs as Inputs, (inner, ...args) => {
        const returned: readonly Value[] = body(inner, ...args) ?? [];
        if (!inner.block?.terminator) ReturnOp.create(inner, { operands: returned });
      }),
  });
  return op as TypedFunc<Inputs, Results>;
}

/** Calls a function that `buildFunc` made, and gives the call's results. */
export function buildCall<Inputs extends readonly Type[], Results extends readonly Type[]>(
  builder: Builder,
  callee: TypedFunc<Inputs, Results>,
  ...args: ValuesFor<NoInfer<Inputs>>
): ValuesOf<Results> {
  const results: readonly Value[] = CallOp.create(builder, {
    callee: callee.sym_name,
    operands: args,
    results: callee.function_type.results,
  }).results;
  return results as ValuesOf<Results>;
}
