// Copies of a loop's body: one after another in place of the loop, or side by side in it.
import { type Block, type Builder, integerConstantOf, IRMapping, type Operation, type Value } from "ods-ts";
import { builderBefore } from "ods-ts/authoring";
import { AddIOp, buildConstant } from "ods-ts/dialects/arith";
import { buildFor, ForOp } from "ods-ts/dialects/scf";
import {
  bodyOf,
  boundsOf,
  carriedBy,
  cloneBody,
  counterOf,
  rangeOf,
  statementsOf,
  varyingIn,
  yieldedBy,
} from "./loop-facts.js";
import { peelGroups } from "./split.js";

function mapAll(mapping: IRMapping, from: readonly Value[], to: readonly Value[]): void {
  from.forEach((value, n) => mapping.values.set(value, to[n]));
}

/** The loop has constant bounds, and runs `count` times. */
export function unrollFully(loop: ForOp, count: number): void {
  const builder = builderBefore(loop.operation);
  const [from, , step] = boundsOf(loop).map((bound) => integerConstantOf(bound)?.value ?? 0n);
  let carried = loop.initArgs;
  for (let turn = 0; turn < count; turn++) {
    const counter = buildConstant(builder, counterOf(loop).type, from + BigInt(turn) * step);
    carried = cloneBody(builder, bodyOf(loop), [counter, ...carried]);
  }
  loop.operation.replaceAllUsesWith(carried);
  loop.operation.erase();
}

/** Writes several iterations of a loop as one, in which each inner loop runs once for all of them. */
class Interleaver {
  readonly #varying: ReadonlySet<Value>;
  readonly #copies: readonly IRMapping[];

  constructor(varying: ReadonlySet<Value>, copies: readonly IRMapping[]) {
    this.#varying = varying;
    this.#copies = copies;
  }

  emitBlock(builder: Builder, block: Block): void {
    for (const op of statementsOf(block)) {
      const loop = op.tryAs(ForOp);
      if (loop && !boundsOf(loop).some((bound) => this.#varying.has(bound))) this.#emitLoop(builder, loop);
      else if (op.results.length > 0 && !this.#varying.has(op.results[0])) this.#emitShared(builder, op);
      else for (const copy of this.#copies) builder.clone(op, copy);
    }
  }

  #emitShared(builder: Builder, op: Operation): void {
    const { results } = builder.clone(op, this.#copies[0]);
    for (const copy of this.#copies) mapAll(copy, op.results, results);
  }

  #emitLoop(builder: Builder, loop: ForOp): void {
    const gather = (values: readonly Value[]): Value[] =>
      this.#copies.flatMap((copy) => values.map((value) => copy.value(value)));
    const deal = (from: readonly Value[], all: readonly Value[]): void =>
      this.#copies.forEach((copy, n) => mapAll(copy, from, all.slice(n * from.length)));
    const range = rangeOf(loop, this.#copies[0]);
    const results = buildFor(builder, { ...range, carried: gather(loop.initArgs) }, (inner, counter, ...carried) => {
      for (const copy of this.#copies) copy.values.set(counterOf(loop), counter);
      deal(carriedBy(loop), carried);
      this.emitBlock(inner, bodyOf(loop));
      return gather(yieldedBy(bodyOf(loop)));
    });
    deal(loop.results, results);
  }
}

/** The loop counts up by one, carries nothing, and has independent iterations. */
export function unrollAndJam(loop: ForOp, count: number): void {
  const builder = builderBefore(loop.operation);
  const varying = varyingIn(loop);
  peelGroups(builder, loop, count, (range) =>
    buildFor(builder, range, (inner, first) => {
      const copies = Array.from({ length: count }, (_, n) => {
        const mapping = new IRMapping();
        const counter = AddIOp.create(inner, { lhs: first, rhs: buildConstant(inner, first.type, n) }).result;
        mapping.values.set(counterOf(loop), counter);
        return mapping;
      });
      new Interleaver(varying, copies).emitBlock(inner, bodyOf(loop));
    }),
  );
}
