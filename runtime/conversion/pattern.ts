import { splitBySizes } from "../core/ir/groups.js";
import type { OpClass, OpView } from "../core/ir/op-view.js";
import type { Operation, OpKind } from "../core/ir/operation.js";
import { pattern, type PatternOptions, type RewritePattern } from "../core/ir/pattern.js";
import type { Rewriter } from "../core/ir/rewriter.js";
import type { Value } from "../core/ir/value.js";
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

/** An op's operands under their ODS names, each replaced by what it has been converted to. */
export type Adaptor<Op, Each = Value> = { readonly [Key in AdaptorKey<Op>]: ConvertedOperand<Op[Key], Each> };

function adaptorOf<Op, Each>({ info, slots }: Operation, converted: readonly Each[]): Adaptor<Op, Each> {
  const adaptor: Record<string, unknown> = {};
  const layout = info.operands;
  for (let index = 0; index < layout.groups.length; index++) {
    const { key, arity, innerSizes } = layout.groups[index];
    const group = index < layout.leadingCount ? undefined : layout.slice(index, converted, slots);
    if (!group) adaptor[key] = converted[index];
    else if (innerSizes !== undefined) adaptor[key] = splitBySizes(group, slots[innerSizes]);
    else adaptor[key] = arity === "variadic" ? group : group[0];
  }
  return adaptor as Adaptor<Op, Each>;
}

/** Returns true once the op is replaced, erased or made legal. Otherwise it changes nothing, and returns false. */
export type ConversionFunction<Op, Each> = (
  op: Op,
  adaptor: Adaptor<Op, Each>,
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

function adapted<Op extends OpView, Each>(
  root: OpClass<Op>,
  convert: ConversionFunction<Op, Each>,
  options: PatternOptions | undefined,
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
    return convert(op, adaptorOf(operation, converted), rewriter);
  };
  return patternWithoutAdaptor(root, apply, { name: convert.name, ...options });
}

/** A pattern for a conversion, in which each operand has become one value. */
export function conversionPattern<Op extends OpView>(
  root: OpClass<Op>,
  convert: ConversionFunction<Op, Value>,
  options?: PatternOptions,
): RewritePattern {
  return adapted(root, convert, options, (values) => (values.length === 1 ? values[0] : undefined));
}

/** A pattern for a conversion, in which each operand has become a list of values. */
export function oneToManyPattern<Op extends OpView>(
  root: OpClass<Op>,
  convert: ConversionFunction<Op, readonly Value[]>,
  options?: PatternOptions,
): RewritePattern {
  return adapted(root, convert, options, (values) => values);
}
