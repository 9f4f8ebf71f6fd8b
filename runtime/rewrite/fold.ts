import { Attribute, isTypedAttr } from "../core/attributes/index.js";
import { Block } from "../core/ir/block.js";
import { Builder } from "../core/ir/builder.js";
import { hookIn, invoke } from "../core/ir/hooks.js";
import type { FoldResult } from "../core/ir/interface-values.js";
import type { OpView } from "../core/ir/op-view.js";
import { spliceOperands } from "../core/ir/operand-list.js";
import type { Operation } from "../core/ir/operation.js";
import { areRelated, usersAccept } from "../core/ir/refinement.js";
import { type OpLike, operationOf, type Rewriter } from "../core/ir/rewriter.js";
import { Value } from "../core/ir/value.js";
import type { Type } from "../core/types/index.js";
import { constantOf } from "./constants.js";
import { BASE_MAX_CHANGES } from "./limits.js";
import { factsOf, type OpFacts } from "./op-facts.js";

/** What stands for each result; or that the op itself was simplified; or undefined if nothing could be done. */
type Folded = readonly FoldResult[] | "in place" | undefined;

/** Asks the op's hook, then its traits. A hook says "in place" by giving the op's own results, or an empty list. */
export function fold(op: Operation, facts: OpFacts): Folded {
  const byHook = facts.fold && invoke<FoldResult | readonly FoldResult[] | undefined>(facts.fold, op.view, constantOf);
  if (!byHook) return foldByTraits(op, facts);
  const results = byHook instanceof Value || byHook instanceof Attribute ? [byHook] : byHook;
  if (results.every((result, index) => index < op.resultCount && result === op.resultAt(index)))
    return foldByTraits(op, facts) ?? "in place";
  return results;
}

function foldByTraits(op: Operation, facts: OpFacts): Folded {
  if (!facts.foldsByTraits || !op.firstOperand) return undefined;
  if (facts.isCommutative && moveConstantsLast(op)) return "in place";
  const first = op.firstOperand.current;
  const inner = first.definingOp?.info === op.info ? first.definingOp : undefined;
  if (facts.isIdempotent && (op.operandCount === 1 ? inner : first === op.operand(1))) return [first];
  if (facts.isInvolution && inner) return [inner.operand(0)];
  return facts.isCast && takesTypesOfResults(op, op) ? op.operands : undefined;
}

/** Whether the operands of `consumer` have the types of the results of `producer`. */
export function takesTypesOfResults(consumer: Operation, producer: Operation): boolean {
  if (consumer.operandCount !== producer.resultCount) return false;
  for (let use = consumer.firstOperand; use; use = use.nextOperand) {
    if (use.current.type !== producer.resultAt(use.position).type) return false;
  }
  return true;
}

function moveConstantsLast(op: Operation): boolean {
  let use = op.firstOperand;
  while (use?.nextOperand && !constantOf(use.current)) use = use.nextOperand;
  if (!use?.nextOperand) return false;
  const rest = op.operands.slice(use.position);
  const variables = rest.filter((value) => !constantOf(value));
  if (variables.length === 0) return false;
  spliceOperands(op, use.position, rest.length, [...variables, ...rest.filter(constantOf)]);
  return true;
}

/** Builds a constant the way that a dialect does. Undefined if the dialect has no op for it. */
export function materializeConstant(
  builder: Builder,
  dialect: string,
  value: Attribute,
  type: Type,
): Value | undefined {
  const parts = builder.context.dialect(dialect)?.parts ?? [];
  const hook = parts.map(({ hooks }) => hookIn(hooks, "materializeConstant")).find(Boolean);
  return hook && invoke<Value | undefined>(hook, builder, value, type);
}

/** The values for a fold's results. Constants go before `op` through `builder`: all of them, or none. */
function materialize(builder: Builder, op: Operation, folded: readonly FoldResult[]): Value[] | undefined {
  if (folded.length !== op.resultCount) {
    throw op.error(`has ${op.resultCount} results, but was folded to ${folded.length}`);
  }
  const staged = new Block();
  const values: Value[] = [];
  let changesType = false;
  for (const [index, result] of folded.entries()) {
    const { type } = op.resultAt(index);
    const value = result instanceof Value ? result : stageConstant(staged, op, result, type);
    const foldedType = value?.type ?? (result instanceof Attribute && isTypedAttr(result) ? result.type : type);
    if (foldedType !== type && !areRelated(foldedType, type, op.context)) {
      throw op.error(`has a result of type '${type}', but was folded to a value of type '${foldedType}'`);
    }
    if (!value) return undefined;
    values.push(value);
    changesType ||= foldedType !== type;
  }
  // An op that was just created has no users yet, which might refuse another type.
  if (changesType && !(op.hasUses && usersAccept(op.context, op.results, values))) return undefined;
  if (staged.first) {
    builder.scoped(() => {
      builder.setInsertionPoint(op);
      while (staged.first) builder.insert(staged.first);
    });
  }
  return values;
}

function stageConstant(staged: Block, op: Operation, constant: Attribute, type: Type): Value | undefined {
  const builder = new Builder(op.context);
  builder.setInsertionPointToEnd(staged);
  builder.location = op.location;
  return materializeConstant(builder, op.info.dialectName, constant, type);
}

/** Folds the op once without replacing it. The constants among the values are inserted before it. */
export function foldedValues(builder: Builder, op: Operation): readonly Value[] | "in place" | undefined {
  const facts = factsOf(op);
  const folded = facts.isConstant ? undefined : fold(op, facts);
  return folded === undefined || folded === "in place" ? folded : materialize(builder, op, folded);
}

/** Folds the op once, replacing it or changing it in place. False if it does not fold, as a constant never does. */
export function tryFold(rewriter: Rewriter, subject: OpLike): boolean {
  const op = operationOf(subject);
  const values = foldedValues(rewriter, op);
  if (values === "in place") rewriter.modifyOpInPlace(op, () => undefined);
  else if (values) rewriter.replaceOp(op, values);
  return values !== undefined;
}

/**
 * Creates an op with a generated class, and gives its results. If it folds, they are what it folds to, and neither
 * the block nor a listener ever sees the op.
 */
export function createOrFold<Args>(
  builder: Builder,
  opClass: { create(builder: Builder, args: Args): OpView },
  args: NoInfer<Args>,
): readonly Value[] {
  const { block, insertionPoint } = builder;
  if (!block) return opClass.create(builder, args).operation.results;
  const unobserved = new Builder(builder.context);
  unobserved.location = builder.location;
  if (insertionPoint) unobserved.setInsertionPoint(insertionPoint);
  else unobserved.setInsertionPointToEnd(block);
  const op = opClass.create(unobserved, args).operation;

  const facts = factsOf(op);
  let folded = facts.isConstant ? undefined : fold(op, facts);
  for (let rounds = 1; folded === "in place"; rounds++) {
    if (rounds === BASE_MAX_CHANGES) throw op.error("keeps being folded in place");
    folded = fold(op, facts);
  }
  const values = folded && materialize(builder, op, folded);
  if (values) op.erase();
  else announce(builder, op);
  return values ?? op.results;
}

/** Inserts each op where it already is, for the builder's listeners. */
function announce(builder: Builder, root: Operation): void {
  builder.scoped(() =>
    root.walk((op) => {
      builder.setInsertionPoint(op);
      builder.insert(op);
    }, "pre"),
  );
}
