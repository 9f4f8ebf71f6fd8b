// A declarative format may be ambiguous for some ops, or leave out part of them. Those are printed in the generic form.
import { type Attribute, DenseElementsAttr, FloatAttr, IntegerAttr } from "../core/attributes/index.js";
import type { OpFormat } from "../core/ir/op-spec.js";
import { invoke } from "../core/ir/hooks.js";
import type { Operation } from "../core/ir/operation.js";
import type { Region } from "../core/ir/region.js";
import { styleOf } from "./op-style.js";
import type { FormChooser, PrintJob, Surroundings } from "./operation-printer.js";
import { tryRoundTrip } from "./trial-round-trip.js";

/** How the text after an op may start. A parser takes or leaves all texts of one kind alike. */
const FOLLOWERS = {
  location: "loc(unknown)",
  results: "%next =",
  genericOp: '"next.op"()',
  qualifiedOp: "next.op",
  label: "^next:",
  endOfRegion: "}",
  endOfText: "",
};

/** A node in a tree whose paths spell out what a format can see of an op. */
class Verdicts {
  readonly byFollower = new Map<string, boolean>();
  readonly #children = new Map<unknown, Verdicts>();

  child(key: unknown): Verdicts {
    let child = this.#children.get(key);
    if (!child) this.#children.set(key, (child = new Verdicts()));
    return child;
  }
}

/** Constants of one sign and type are read alike, so one trial serves them all. */
function withConstant(node: Verdicts, attribute: Attribute | undefined): Verdicts {
  if (attribute instanceof DenseElementsAttr) return node.child("elements").child(attribute.type);
  if (!(attribute instanceof IntegerAttr || attribute instanceof FloatAttr)) return node.child(attribute);
  return node.child(attribute.value < 0 ? "negative number" : "number").child(attribute.type);
}

/** Tells apart the regions that may be printed as `{}`. */
function outlineOf({ first: entry }: Region): string {
  if (!entry) return "no block";
  if (entry.next || entry.first !== entry.last) return "several ops";
  const only = entry.first;
  const size = only ? only.operandCount + only.resultCount + only.discardableAttributes.size : 0;
  return `${entry.arguments.length} ${only?.name} ${size} ${only?.slots.some(Boolean)}`;
}

/** Tries an op's format on it, once for all ops that look the same to the format. */
export class TrialFormChooser implements FormChooser {
  readonly #verdicts = new Verdicts();
  /** The answers that depended on the form of the next op. */
  readonly #settled = new Map<Operation, boolean>();

  canUseCustomForm(op: Operation, surroundings: Surroundings, job: PrintJob): boolean {
    let answer = this.#answer(op, surroundings, job);
    if (typeof answer === "boolean") return answer;
    // A run of such ops may be as long as the block, so it is settled from its end without recursion.
    const waiting: { readonly op: Operation; readonly nextMustBe: "custom" | "generic" }[] = [];
    for (let current: Operation | undefined = op; current && typeof answer === "string";) {
      waiting.push({ op: current, nextMustBe: answer });
      current = current.next;
      if (current) answer = this.#answer(current, surroundings, job);
    }
    let isCustom = answer === true;
    for (const each of waiting.reverse()) {
      isCustom = isCustom === (each.nextMustBe === "custom");
      this.#settled.set(each.op, isCustom);
    }
    return isCustom;
  }

  /** Whether the op can have its custom form, or else the form that the next op must have for that. */
  #answer(op: Operation, surroundings: Surroundings, job: PrintJob): boolean | "custom" | "generic" {
    const { format, spec } = op.info;
    // Syntax that is written by hand may look at anything, so a trial without the regions would prove nothing.
    if (!format) return false;
    if (format !== spec.format) {
      const needsGenericForm = op.info.method("needsGenericForm");
      return !needsGenericForm || !invoke(needsGenericForm, op.view);
    }
    const settled = this.#settled.size > 0 ? this.#settled.get(op) : undefined;
    if (settled !== undefined) return settled;
    const verdicts = this.#verdictsOf(op);
    const { next, block } = op;
    if (job.debugInfo) return verdictOn(op, format, FOLLOWERS.location, verdicts, job);
    if (!next || next === surroundings.hiddenTerminator) {
      const follower = !block ? FOLLOWERS.endOfText : block.next ? FOLLOWERS.label : FOLLOWERS.endOfRegion;
      return verdictOn(op, format, follower, verdicts, job);
    }
    if (next.resultCount > 0) return verdictOn(op, format, FOLLOWERS.results, verdicts, job);
    const beforeGeneric = verdictOn(op, format, FOLLOWERS.genericOp, verdicts, job);
    if (!next.info.format) return beforeGeneric;
    const isShort = next.info.dialectName === surroundings.defaultDialect;
    const name = isShort ? styleOf(next.info).shortName : FOLLOWERS.qualifiedOp;
    const beforeCustom = verdictOn(op, format, name, verdicts, job);
    return beforeCustom === beforeGeneric ? beforeCustom : beforeCustom ? "custom" : "generic";
  }

  #verdictsOf(op: Operation): Verdicts {
    const { info, slots } = op;
    let node = this.#verdicts.child(info).child(op.operandCount);
    for (let use = op.firstOperand; use; use = use.nextOperand) node = node.child(use.current.type);
    for (let index = 0; index < op.resultCount; index++) node = node.child(op.resultAt(index).type);
    for (let slot = 0; slot < slots.length; slot++) {
      const { codec, default: makeDefault } = info.properties[slot];
      node = codec || makeDefault ? node.child(slots[slot]) : withConstant(node, slots[slot]);
    }
    if (op.outgoingEdges.length > 0) node = node.child(op.outgoingEdges.length);
    for (const region of op.regions) node = node.child(outlineOf(region));
    if (op.discardableAttributes.size === 0) return node;
    node = node.child(null);
    for (const name of op.discardableAttributes.keys()) node = node.child(name);
    return node;
  }
}

function verdictOn(
  op: Operation,
  format: OpFormat,
  follower: string,
  { byFollower }: Verdicts,
  job: PrintJob,
): boolean {
  const known = byFollower.get(follower);
  if (known !== undefined) return known;
  const { survives, dependsOnNames } = tryRoundTrip(op, format, follower, job);
  if (!dependsOnNames) byFollower.set(follower, survives);
  return survives;
}
