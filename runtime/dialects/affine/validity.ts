// Which values may be the dimensions and the symbols of a map.
import {
  BlockArgument,
  DYNAMIC,
  index,
  integerConstantOf,
  isPure,
  MemRefType,
  type OpClass,
  type Operation,
  type Region,
  type Value,
} from "ods-ts";
import { changeCount, countDynamic, counted } from "ods-ts/authoring";
import { AllocOp, CastOp, SubViewOp, ViewOp } from "ods-ts/dialects/memref";
import { ShapedDimOpInterface } from "ods-ts/interfaces";
import * as ops from "../../../generated/dialects/affine.js";
import { type AppliedMap, inputCountOf } from "./applied.js";

/** Ops are told by name, since a dialect that a user has loaded may define them in place of this one. */
const isAnyOf = (op: Operation | undefined, ...kinds: readonly OpClass[]): boolean =>
  kinds.some(({ operationName }) => op?.name === operationName);

const combinesIndices = (op: Operation): boolean =>
  isAnyOf(op, ops.AffineApplyOp, ops.AffineDelinearizeIndexOp, ops.AffineLinearizeIndexOp);

/** The ops that may divide by zero count too: they give the same each time that they give anything. */
const dependsOnlyOnOperands = (op: Operation): boolean =>
  combinesIndices(op) || isAnyOf(op, ops.AffineMinOp, ops.AffineMaxOp) || isPure(op);

/** Whether the value is the counter of an `affine.for` or an `affine.parallel`. */
function isAffineCounter(value: Value): boolean {
  if (!(value instanceof BlockArgument)) return false;
  const loop = value.block.parentOp;
  return isAnyOf(loop, ops.AffineParallelOp) || (isAnyOf(loop, ops.AffineForOp) && value.index === 0);
}

/** The values that give the size of a dimension of a new buffer or view. Undefined for any other shaped value. */
function sizeOperands(shaped: Value, dim: number): readonly Value[] | undefined {
  const { definingOp, type } = shaped;
  if (!definingOp || !(type instanceof MemRefType) || !(dim >= 0 && dim < type.shape.length)) return undefined;
  const subView = definingOp.tryAs(SubViewOp);
  const sizes = subView?.sizes ?? definingOp.tryAs(AllocOp)?.dynamicSizes ?? definingOp.tryAs(ViewOp)?.sizes;
  if (!sizes) return undefined;
  const position = countDynamic(type.shape.slice(0, dim));
  return type.shape[dim] === DYNAMIC ? sizes.slice(position, position + 1) : [];
}

interface Proven {
  readonly changeCount: number;
  readonly symbols: Set<Value>;
  readonly dims: Set<Value>;
}

const provenByScope = new WeakMap<Region, Proven>();

/** What was found valid since the IR last changed. Without it, a long chain would be followed again from each link. */
function provenIn(scope: Region): Proven {
  const earlier = provenByScope.get(scope);
  if (earlier?.changeCount === changeCount()) return earlier;
  const proven: Proven = { changeCount: changeCount(), symbols: new Set(), dims: new Set() };
  provenByScope.set(scope, proven);
  return proven;
}

/** The rules that hold inside one affine scope. */
export class AffineScope {
  readonly region: Region | undefined;
  readonly #substitutes: ReadonlyMap<Value, Value> | undefined;

  /** The scope of the ops in a region. With `substitutes`, it judges values as if each of those were replaced. */
  constructor(region: Region | undefined, substitutes?: ReadonlyMap<Value, Value>) {
    while (region && !region.parentOp?.hasTrait("AffineScope")) region = region.parentOp?.region;
    this.region = region;
    this.#substitutes = substitutes;
  }

  /** Whether the value is the same throughout the scope. */
  isSymbol(value: Value): boolean {
    return this.#holdsThroughout(value, "symbols", (each) => this.#symbolSources(each));
  }

  /** Whether the value varies only with the counters of affine loops. */
  isDim(value: Value): boolean {
    return this.#holdsThroughout(value, "dims", (each) => {
      const op = each.definingOp;
      if (isAffineCounter(each) || this.#isOutermost(each)) return [];
      if (op && combinesIndices(op)) return op.operands;
      return this.isSymbol(each) ? [] : undefined;
    });
  }

  /** `sourcesOf` gives the values on which the answer for one depends, or undefined if it is no. */
  #holdsThroughout(
    value: Value,
    role: "symbols" | "dims",
    sourcesOf: (value: Value) => readonly Value[] | undefined,
  ): boolean {
    const proven = this.region && !this.#substitutes ? provenIn(this.region)[role] : undefined;
    const pending = new Set([this.#resolve(value)]);
    for (const each of pending) {
      if (proven?.has(each)) continue;
      const sources = each.type === index ? sourcesOf(each) : undefined;
      if (!sources) return false;
      for (const source of sources) pending.add(this.#resolve(source));
    }
    if (proven) for (const each of pending) proven.add(each);
    return true;
  }

  #symbolSources(value: Value): readonly Value[] | undefined {
    if (this.#isOutermost(value)) return [];
    const op = value.definingOp;
    if (!op) return undefined;
    if (op.hasTrait("ConstantLike")) return [];
    if (!op.is(ShapedDimOpInterface)) return dependsOnlyOnOperands(op) ? op.operands : undefined;
    let shaped = this.#resolve(op.operand(0));
    if (this.#isOutermost(shaped)) return [];
    for (let cast; (cast = shaped.definingOp?.tryAs(CastOp));) shaped = cast.source;
    return sizeOperands(shaped, Number(integerConstantOf(this.#resolve(op.operand(1)))?.value));
  }

  /** Whether the value is defined directly in the scope's region, or around it. */
  #isOutermost({ region }: Value): boolean {
    return region !== undefined && region.contains(this.region);
  }

  #resolve(value: Value): Value {
    return this.#substitutes?.get(value) ?? value;
  }
}

export function checkOperandCount(op: Operation, { map, operands }: AppliedMap<Value>): void {
  if (operands.length === inputCountOf(map)) return;
  throw op.error(`has ${counted(operands.length, "operand")} for '${map}', which takes ${inputCountOf(map)}`);
}

/**
 * How strictly an op holds its operands to their roles:
 * - "exact": each dimension is a valid dimension, and each symbol a valid symbol;
 * - "either": each operand is one or the other;
 * - "no dimension as symbol": any index will do, but for a valid dimension that is no symbol and stands as one.
 */
export type Strictness = "exact" | "either" | "no dimension as symbol";

/** The position of the first operand that breaks the rule, or -1. */
export function findMisusedOperand(scope: AffineScope, { map, operands }: AppliedMap<Value>, rule: Strictness): number {
  return operands.findIndex((value, position) => {
    const isSymbol = position >= map.dimCount;
    if (rule === "no dimension as symbol") return isSymbol && !scope.isSymbol(value) && scope.isDim(value);
    return isSymbol && rule === "exact" ? !scope.isSymbol(value) : !scope.isDim(value);
  });
}

export function checkOperands(op: Operation, applied: AppliedMap<Value>, rule: Strictness = "exact"): void {
  checkOperandCount(op, applied);
  if (applied.operands.length === 0) return;
  const position = findMisusedOperand(new AffineScope(op.region), applied, rule);
  if (position < 0) return;
  const { dimCount } = applied.map;
  throw op.error(
    position < dimCount || rule === "either"
      ? `needs an index that varies only with the counters of affine loops as input #${position} of '${applied.map}'`
      : `needs an index that is the same throughout the affine scope as the symbol s${position - dimCount} of '${applied.map}'`,
  );
}
