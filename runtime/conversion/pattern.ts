import { splitBySizes } from "../core/ir/groups.js";
import type { OpClass, OpView } from "../core/ir/op-view.js";
import type { Operation, OpKind } from "../core/ir/operation.js";
import { pattern, type PatternOptions, type RewritePattern } from "../core/ir/pattern.js";
import type { OpLike, Rewriter } from "../core/ir/rewriter.js";
import type { Value } from "../core/ir/value.js";
import { type KnownValue, mismatchIn, type OperandType } from "./operand-types.js";
import { ConversionRewriter } from "./rewriter.js";

export type IsSameType<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;

/** The members of a generated class that hold values and, unlike its results, have a setter. */
export type AdaptorKey<Op> = {
  [Key in keyof Op]: NonNullable<Op[Key]> extends Value | readonly (Value | readonly Value[])[]
    ? IsSameType<Pick<Op, Key>, Readonly<Pick<Op, Key>>> extends true
      ? never
      : Key
    : never;
}[keyof Op];

export type ConvertedOperand<Operand, Each> = Operand extends Value
  ? Each
  : Operand extends readonly (infer Item)[]
    ? readonly ConvertedOperand<Item, Each>[]
    : Operand;

/** For some of an op's operands, what they must have been converted to. */
export type OperandTypes<Op> = { readonly [Key in AdaptorKey<Op>]?: OperandType };

/**
 * An op's operands under their ODS names, each replaced by what it has been converted to. A type converter may turn a
 * type into any other, so the types are known only where `Types` states them.
 */
export type Adaptor<Op, Each = Value, Types = unknown> = {
  readonly [Key in AdaptorKey<Op>]: ConvertedOperand<
    Op[Key],
    Types extends Record<Key, infer Stated>
      ? Each extends Value
        ? KnownValue<Stated, Op[Key]>
        : readonly KnownValue<Stated, Op[Key]>[]
      : Each
  >;
};

export interface ConversionOptions<Op, Types> extends PatternOptions {
  /** The pattern applies only where the converted operands have these types, and its adaptor has them too. */
  readonly operands?: Types & Record<Exclude<keyof Types, AdaptorKey<Op>>, never>;
}

function adaptorOf<Each>({ info, slots }: Operation, converted: readonly Each[]): Record<string, unknown> {
  const adaptor: Record<string, unknown> = {};
  const layout = info.operands;
  for (let index = 0; index < layout.groups.length; index++) {
    const { key, arity, innerSizes } = layout.groups[index];
    const group = index < layout.leadingCount ? undefined : layout.slice(index, converted, slots);
    if (!group) adaptor[key] = converted[index];
    else if (innerSizes !== undefined) adaptor[key] = splitBySizes(group, slots[innerSizes]);
    else adaptor[key] = arity === "variadic" ? group : group[0];
  }
  return adaptor;
}

/** Returns true once the op is replaced, erased or made legal. Otherwise it changes nothing, and returns false. */
export type ConversionFunction<Op, Each, Types = unknown> = (
  op: Op,
  adaptor: Adaptor<Op, Each, Types>,
  rewriter: ConversionRewriter,
) => boolean;

/** A pattern for a conversion that changes no types, or that leaves that to the ops it makes. It has no adaptor. */
export function patternWithoutAdaptor<Op extends OpView>(
  root: OpKind<Op>,
  convert: (op: Op, rewriter: ConversionRewriter) => boolean,
  options?: PatternOptions,
): RewritePattern {
  const apply = (op: Op, rewriter: Rewriter): boolean => {
    if (rewriter instanceof ConversionRewriter) return convert(op, rewriter);
    throw op.operation.error("met a conversion pattern outside a conversion");
  };
  return pattern(root, apply, { name: convert.name, ...options });
}

/** Such a pattern that always applies, and puts what `build` gives in the op's place. */
export const replacementPattern = <Op extends OpView>(
  root: OpKind<Op>,
  build: (op: Op, rewriter: ConversionRewriter) => OpLike | Value | readonly Value[],
): RewritePattern =>
  patternWithoutAdaptor(root, (op, rewriter) => {
    rewriter.replaceOp(op, build(op, rewriter));
    return true;
  });

function adapted<Op extends OpView, Each extends Value | readonly Value[], Types extends OperandTypes<Op>>(
  root: OpClass<Op>,
  convert: ConversionFunction<Op, Each, Types>,
  { operands: types, ...options }: ConversionOptions<Op, Types>,
  adapt: (values: readonly Value[]) => Each | undefined,
): RewritePattern {
  const apply = (op: Op, rewriter: ConversionRewriter): boolean => {
    const { operation } = op;
    const converted = new Array<Each>(operation.operandCount);
    for (let use = operation.firstOperand; use; use = use.nextOperand) {
      const { current: value, position: index } = use;
      const values = rewriter.converted(value, operation);
      if (!values) return rewriter.refuse(`the type '${value.type}' of operand #${index} cannot be converted`);
      const each = adapt(values);
      if (each === undefined)
        return rewriter.refuse(`operand #${index} became ${values.length} values, and the pattern takes one`);
      converted[index] = each;
    }
    const mismatch = types && mismatchIn(operation, converted, types);
    if (mismatch) return rewriter.refuse(mismatch);
    return convert(op, adaptorOf(operation, converted) as Adaptor<Op, Each, Types>, rewriter);
  };
  return patternWithoutAdaptor(root, apply, { name: convert.name, ...options });
}

/** A pattern for a conversion, in which each operand has become one value. */
export function conversionPattern<Op extends OpView, const Types extends OperandTypes<Op> = OperandTypes<Op>>(
  root: OpClass<Op>,
  convert: ConversionFunction<Op, Value, NoInfer<Types>>,
  options: ConversionOptions<Op, Types> = {},
): RewritePattern {
  return adapted<Op, Value, Types>(root, convert, options, (values) => (values.length === 1 ? values[0] : undefined));
}

/** A pattern for a conversion, in which each operand has become a list of values. */
export function oneToManyPattern<Op extends OpView, const Types extends OperandTypes<Op> = OperandTypes<Op>>(
  root: OpClass<Op>,
  convert: ConversionFunction<Op, readonly Value[], NoInfer<Types>>,
  options: ConversionOptions<Op, Types> = {},
): RewritePattern {
  return adapted<Op, readonly Value[], Types>(root, convert, options, (values) => values);
}
