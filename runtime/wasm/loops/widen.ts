// Writes several iterations of a loop as one, each in a lane of vectors.
import {
  type Block,
  type Builder,
  floatConstantOf,
  integerConstantOf,
  DenseElementsAttr,
  i1,
  index,
  IRMapping,
  isMemoryEffectFree,
  type Operation,
  type Type,
  type Value,
  VectorType,
} from "ods-ts";
import { builderBefore, buildOpLike } from "ods-ts/authoring";
import { AddIOp, buildConstant, ConstantOp, SelectOp } from "ods-ts/dialects/arith";
import * as memref from "ods-ts/dialects/memref";
import { buildFor, type CounterType, ForOp, IfOp } from "ods-ts/dialects/scf";
import * as vector from "ods-ts/dialects/vector";
import { type Access, accessOf, movementOf } from "./accesses.js";
import { bodyOf, carriedBy, counterOf, rangeOf, statementsOf, varyingIn, yieldedBy } from "./loop-facts.js";
import type { Reduction } from "./reductions.js";
import { peelGroups } from "./split.js";

type Vector = Value<VectorType>;

const extractLane = (builder: Builder, source: Vector, lane: number): Value =>
  vector.buildExtract(builder, source, [lane]);

class Widener {
  readonly #builder: Builder;
  readonly #loop: ForOp;
  readonly #lanes: readonly number[];
  readonly #varying: ReadonlySet<Value>;
  /** The copies of the values that are the same in all lanes, and the counter of the first lane. */
  readonly #shared = new IRMapping();
  readonly #vectors = new Map<Value, Vector>();

  constructor(builder: Builder, loop: ForOp, lanes: number) {
    this.#builder = builder;
    this.#loop = loop;
    this.#lanes = Array.from({ length: lanes }, (_, lane) => lane);
    this.#varying = varyingIn(loop);
  }

  typeFor(scalar: Type): VectorType {
    return VectorType.get([this.#lanes.length], scalar);
  }

  vectorOf(value: Value): Vector {
    const known = this.#vectors.get(value);
    if (known) return known;
    const [type, constant] = [this.typeFor(value.type), integerConstantOf(value) ?? floatConstantOf(value)];
    return constant
      ? ConstantOp.create(this.#builder, { value: DenseElementsAttr.get(type, [constant]) }).result.as(VectorType)
      : vector.BroadcastOp.create(this.#builder, { source: this.#shared.value(value), vector: type }).vector;
  }

  /** Gives what the body yields. */
  emitBody(first: Value<CounterType>, carried: readonly Value[]): Vector[] {
    const counter = counterOf(this.#loop);
    this.#shared.values.set(counter, first);
    const offsets = buildConstant(this.#builder, VectorType.get([this.#lanes.length], first.type), this.#lanes);
    const lhs = this.vectorOf(counter).as(offsets.type);
    this.#define([counter], AddIOp.create(this.#builder, { lhs, rhs: offsets }).operation.results);
    this.#define(carriedBy(this.#loop), carried);
    return this.#emitBlock(bodyOf(this.#loop));
  }

  #define(values: readonly Value[], vectors: readonly Value[]): void {
    values.forEach((value, n) => this.#vectors.set(value, vectors[n].as(VectorType)));
  }

  #emitBlock(block: Block): Vector[] {
    for (const op of statementsOf(block)) {
      this.#builder.location = op.location;
      const access = accessOf(op);
      if (op.is(ForOp)) this.#emitLoop(op.as(ForOp));
      else if (op.is(IfOp)) this.#emitBothBranches(op.as(IfOp));
      else if (!op.operands.some((operand) => this.#varying.has(operand))) this.#builder.clone(op, this.#shared);
      else if (access) this.#emitAccess(access);
      else this.#emitElementwise(op);
    }
    return yieldedBy(block).map((value) => this.vectorOf(value));
  }

  #emitLoop(loop: ForOp): void {
    const range = {
      ...rangeOf(loop, this.#shared),
      carried: loop.initArgs.map((value): Value => this.vectorOf(value)),
    };
    const results = buildFor(this.#builder, range, (_builder, counter, ...carried) => {
      this.#shared.values.set(counterOf(loop), counter);
      this.#define(carriedBy(loop), carried);
      return this.#emitBlock(bodyOf(loop));
    });
    this.#define(loop.results, results);
  }

  #emitBothBranches({ condition, thenRegion, elseRegion, results }: IfOp): void {
    if (results.length === 0) return;
    const [ifTrue, ifFalse] = [thenRegion, elseRegion].map(({ entry }) => this.#emitBlock(entry));
    const chosen = results.map((_, n) => this.#select(condition, ifTrue[n], ifFalse[n]));
    this.#define(results, chosen);
  }

  #select(test: Value, true_value: Vector, false_value: Vector): Value {
    const condition = this.#varying.has(test)
      ? this.vectorOf(test).as(VectorType.get([this.#lanes.length], i1))
      : this.#shared.value(test).as(i1);
    return SelectOp.create(this.#builder, { condition, true_value, false_value }).result;
  }

  #emitElementwise(op: Operation): void {
    const [first, ...rest] = op.operands;
    const vectorsOf = (values: readonly Value[]): Vector[] => values.map((value) => this.vectorOf(value));
    if (op.is(SelectOp)) {
      const [ifTrue, ifFalse] = vectorsOf(rest);
      return this.#define(op.results, [this.#select(first, ifTrue, ifFalse)]);
    }
    const types = op.resultTypes.map((type) => this.typeFor(type));
    this.#define(op.results, buildOpLike(this.#builder, op, types, vectorsOf(op.operands)).results);
  }

  #emitAccess(access: Access): void {
    const builder = this.#builder;
    const { op, memref: base, stored } = access;
    const type = this.typeFor(base.type.elementType);
    const indicesAt = (lane: number): memref.IndexValue[] => {
      const computed = new Map<Value, Value>();
      return access.indices.map((each) => this.#laneOf(each, lane, computed).as(index));
    };
    // A vector of i1 is packed into bits, where a memref has a byte for each element.
    const isWhole = movementOf(access, this.#loop, this.#varying) === "contiguous" && type.elementType !== i1;
    if (stored) {
      const valueToStore = this.vectorOf(stored);
      if (isWhole) return void vector.StoreOp.create(builder, { valueToStore, base, indices: indicesAt(0) });
      for (const lane of this.#lanes) {
        const value = extractLane(builder, valueToStore, lane);
        memref.StoreOp.create(builder, { value, memref: base, indices: indicesAt(lane) });
      }
    } else if (isWhole) {
      this.#define(op.results, [vector.LoadOp.create(builder, { base, indices: indicesAt(0), result: type }).result]);
    } else {
      const load = (lane: number): Value =>
        memref.LoadOp.create(builder, { memref: base, indices: indicesAt(lane) }).result;
      this.#define(op.results, [
        vector.FromElementsOp.create(builder, { elements: this.#lanes.map(load), dest: type }).dest,
      ]);
    }
  }

  /** An index is computed again for its lane, and not taken out of a vector, so that it stays a linear form. */
  #laneOf(value: Value, lane: number, computed: Map<Value, Value>): Value {
    if (!this.#varying.has(value)) return this.#shared.value(value);
    const result = computed.get(value) ?? this.#computeLane(value, lane, computed);
    computed.set(value, result);
    return result;
  }

  #computeLane(value: Value, lane: number, computed: Map<Value, Value>): Value {
    const builder = this.#builder;
    const counter = counterOf(this.#loop);
    if (value === counter) {
      const lhs = this.#shared.value(counter).as(counter.type);
      return lane === 0 ? lhs : AddIOp.create(builder, { lhs, rhs: buildConstant(builder, lhs.type, lane) }).result;
    }
    const op = value.definingOp;
    if (
      value.type !== index ||
      op?.results.length !== 1 ||
      op.regions.length > 0 ||
      !isMemoryEffectFree(op) ||
      computed.size > MAX_RECOMPUTED
    ) {
      return extractLane(builder, this.vectorOf(value), lane);
    }
    computed.set(value, value);
    const operands = op.operands.map((operand) => this.#laneOf(operand, lane, computed));
    return buildOpLike(builder, op, [index], operands).results[0];
  }
}

/** Bounds the copies, and the depth of the recursion that makes them. */
const MAX_RECOMPUTED = 32;

/** The loop counts up by one and has independent iterations. False if it leaves no iterations for a scalar loop. */
export function widenLoop(loop: ForOp, lanes: number, reductions: readonly Reduction[]): boolean {
  const builder = builderBefore(loop.operation);
  const widener = new Widener(builder, loop, lanes);
  return peelGroups(builder, loop, lanes, (range) => {
    const carried = reductions.map(({ neutral }, n): Value => {
      const initial = loop.initArgs[n];
      return neutral === undefined
        ? widener.vectorOf(initial)
        : buildConstant(builder, widener.typeFor(initial.type), neutral);
    });
    const parts = buildFor(builder, { ...range, carried }, (_builder, first, ...own) => widener.emitBody(first, own));
    return reductions.map(({ op }, n) => {
      let total = loop.initArgs[n];
      for (let lane = 0; lane < lanes; lane++) {
        const part = extractLane(builder, parts[n].as(VectorType), lane);
        [total] = buildOpLike(builder, op, [total.type], [total, part]).results;
      }
      return total;
    });
  });
}
