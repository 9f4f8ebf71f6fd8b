// A dialect's types and attributes are made without a context, so their own rules wait until an op uses them.
import { type Attribute, FloatAttr, IntegerAttr } from "../core/attributes/index.js";
import type { Context } from "../core/ir/context.js";
import { definitionInfoOf, isDialectValue } from "../core/ir/dialect-values.js";
import { invoke } from "../core/ir/hooks.js";
import { isUndeclared, keptTextOf, prefixedNameOf, undeclaredError } from "../core/ir/kept-text.js";
import type { Operation } from "../core/ir/operation.js";
import { subElements } from "../core/ir/sub-elements.js";
import { dimensionToBigInt } from "../core/types/dimensions.js";
import { FloatType, IndexType, IntegerType, InvalidIRError, RankedTensorType, Type } from "../core/types/index.js";
import type { Findings } from "./findings.js";

type Element = Type | Attribute;

/** On a type or an attribute together with all inside it. */
interface Verdict {
  readonly problem?: string;
  /** The reasons, each with the name of the value if that was kept as text. */
  readonly unchecked: ReadonlyMap<string, string | undefined>;
}

const SOUND: Verdict = { unchecked: new Map() };

class Verdicts extends WeakMap<Element, Verdict> {}

const isScalar = (element: Element): boolean =>
  element instanceof IntegerType ||
  element instanceof IndexType ||
  element instanceof FloatType ||
  element instanceof IntegerAttr ||
  element instanceof FloatAttr;

/** Checks the types and attributes that ops of one kind bring into the IR. Operands are checked where they are defined. */
export class DialectValueCheck {
  readonly #verdicts: Verdicts;
  #soundType: Type | undefined = undefined;
  readonly #soundSlots: (Attribute | undefined)[];

  constructor(context: Context, slotCount: number) {
    this.#verdicts = context.storageUntilAttach(Verdicts);
    this.#soundSlots = new Array<Attribute | undefined>(slotCount + 1).fill(undefined);
  }

  check(op: Operation, findings: Findings): void {
    const { resultCount, slots, regions, discardableAttributes } = op;
    for (let index = 0; index < resultCount; index++) this.#checkType(op.resultAt(index).type, op, findings);
    for (let slot = 0; slot < slots.length; slot++) {
      const value = slots[slot];
      if (value && value !== this.#soundSlots[slot] && this.#isSound(value, op, findings))
        this.#soundSlots[slot] = value;
    }
    if (discardableAttributes.size > 0) {
      for (const value of discardableAttributes.values()) this.#isSound(value, op, findings);
    }
    for (let index = 0; index < regions.length; index++) {
      for (let block = regions[index].first; block; block = block.nextInRegion) {
        for (const { type } of block.arguments) this.#checkType(type, op, findings);
      }
    }
  }

  #checkType(type: Type, op: Operation, findings: Findings): void {
    if (type !== this.#soundType && this.#isSound(type, op, findings)) this.#soundType = type;
  }

  #isSound(element: Element, op: Operation, findings: Findings): boolean {
    if (isScalar(element)) return true;
    const verdict = this.#verdicts.get(element) ?? judge(element, op.context, this.#verdicts);
    if (verdict === SOUND) return true;
    if (verdict.problem !== undefined) throw op.error(verdict.problem);
    for (const [reason, keptName] of verdict.unchecked) {
      if (keptName === undefined) findings.leaveUnchecked(op, reason);
      else findings.leaveKeptTextUnchecked(op, keptName, reason);
    }
    return false;
  }
}

/** Works from the inside out, so that no hook meets a bad parameter. */
function judge(root: Element, context: Context, verdicts: Verdicts): Verdict {
  const opened = new Map<Element, readonly Element[]>();
  const stack = [root];
  for (let element = stack.pop(); element; element = stack.pop()) {
    if (verdicts.has(element)) continue;
    const parts = opened.get(element);
    if (parts) {
      const inner = parts.map((part) => verdicts.get(part) ?? SOUND);
      verdicts.set(element, inner.find(({ problem }) => problem !== undefined) ?? ownVerdict(element, inner, context));
      continue;
    }
    const found = subElements(element).filter((part) => !isScalar(part));
    opened.set(element, found);
    stack.push(element);
    for (const part of found) if (!opened.has(part)) stack.push(part);
  }
  return verdicts.get(root) ?? SOUND;
}

function checkEncoding({ encoding, shape, elementType }: RankedTensorType, context: Context): void {
  if (!encoding || !isDialectValue(encoding)) return;
  const hook = definitionInfoOf(encoding, context).method("verifyEncoding");
  const emitError = (): Error => new InvalidIRError("its encoding does not suit it");
  if (hook && !invoke(hook, encoding, shape.map(dimensionToBigInt), elementType, emitError)) throw emitError();
}

function ownVerdict(element: Element, inner: readonly Verdict[], context: Context): Verdict {
  const unchecked = new Map(inner.flatMap((verdict) => [...verdict.unchecked]));
  const keptName = keptTextOf(element) && prefixedNameOf(element);
  if (isUndeclared(element)) unchecked.set(undeclaredError(element).message, keptName);
  try {
    if (isDialectValue(element))
      for (const { message } of definitionInfoOf(element, context).verify(element)) unchecked.set(message, keptName);
    if (element instanceof RankedTensorType) checkEncoding(element, context);
  } catch (error) {
    if (!(error instanceof InvalidIRError)) throw error;
    const kind = element instanceof Type ? `type '${element.typeName}'` : `attribute '${element.attrName}'`;
    return { problem: `uses an invalid ${kind}: ${error.message}`, unchecked: new Map() };
  }
  return unchecked.size === 0 ? SOUND : { unchecked };
}
