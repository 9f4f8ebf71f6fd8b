// Moves the computation of a tensor's elements into the structured op that reads them.
import {
  affineDim,
  type AffineExpr,
  AffineMap,
  type Block,
  constantOf,
  DenseElementsAttr,
  FloatAttr,
  IntegerAttr,
  IRMapping,
  isMemoryEffectFree,
  isSignlessInteger,
  index,
  type Operation,
  RankedTensorType,
  type Rewriter,
  type TypedAttr,
  type Use,
  type Value,
} from "ods-ts";
import { substituteAffine } from "ods-ts/authoring";
import { ConstantOp } from "ods-ts/dialects/arith";
import {
  buildIndex,
  IndexOp,
  overwritesInit,
  payloadReads,
  projectedLoops,
  type Structure,
  structureOf,
} from "ods-ts/dialects/linalg";
import { DimOp, SplatOp } from "ods-ts/dialects/tensor";
import { DestinationStyleOpInterface, LinalgOp, RegionBranchOpInterface } from "ods-ts/interfaces";
import { type ElementSource, replaceInput } from "./replace-input.js";

/** Past these, a loop has more values than registers, and fusing a long chain would take quadratic time. */
const MAX_BODY_OPS = 128;
const MAX_OPERANDS = 24;

const isTensor = (value: Value): boolean => value.type instanceof RankedTensorType;

function splatSource(rewriter: Rewriter, tensor: Value): ElementSource | undefined {
  const splat = tensor.definingOp?.tryAs(SplatOp);
  if (splat) return { inputs: [], element: () => splat.input };
  const constant = constantOf(tensor);
  const value = constant instanceof DenseElementsAttr && tensor.definingOp?.is(ConstantOp) && constant.splatValue;
  if (!(
    value instanceof FloatAttr ||
    (value instanceof IntegerAttr && (value.type === index || isSignlessInteger(value.type)))
  ))
    return undefined;
  const scalar: TypedAttr = value;
  return { inputs: [], element: () => ConstantOp.create(rewriter, { value: scalar }).result };
}

/** How the consumer, which reads the producer's result through `map`, computes an element of it by itself. */
function producerSource(rewriter: Rewriter, producer: Structure, map: AffineMap): ElementSource {
  const { operands, maps, body, yielded } = producer;
  const written = maps[maps.length - 1].results;
  const counterOf = (loop: AffineExpr): AffineExpr => map.results[written.indexOf(loop)];
  const read = [...operands.keys()].filter((position) => payloadReads(producer, position));
  return {
    inputs: read.map((position) => ({
      value: operands[position],
      map: AffineMap.get(
        map.dimCount,
        0,
        maps[position].results.map((expr) => substituteAffine(expr, counterOf)),
      ),
    })),
    element(elements) {
      const mapping = new IRMapping();
      read.forEach((position, n) => mapping.values.set(body.arguments[position], elements[n]));
      for (const op of body.operations.slice(0, -1)) {
        const counter = op.tryAs(IndexOp);
        const loop = counter && counterOf(affineDim(Number(counter.dim)));
        if (loop?.kind === "dim") mapping.values.set(op.results[0], buildIndex(rewriter, loop.position));
        else rewriter.clone(op, mapping);
      }
      return mapping.value(yielded[0]);
    },
  };
}

/** The op that gives `tensor`, if each element is the work of one turn of its loops. */
function elementwiseProducerOf(tensor: Value): Structure | undefined {
  const op = tensor.definingOp?.tryAs(LinalgOp);
  if (op?.operation.results.length !== 1) return undefined;
  const producer = structureOf(op);
  return producer.maps[producer.inputs.length].isPermutation && isMemoryEffectFree(op.operation) ? producer : undefined;
}

/** A fill or a broadcast: reading its input in its place costs nothing, however often, and keeps the order of access. */
function onlyRepeats(producer: Structure): boolean {
  const { body, maps } = producer;
  const keepsOrder = (map: AffineMap): boolean =>
    projectedLoops(map)?.every((loop, dim, loops) => dim === 0 || loops[dim - 1] < loop) ?? false;
  return body.first === body.last && maps.every(keepsOrder);
}

/** Whether the consumer is all that needs the tensor, and reads each element once. */
function isSoleReader(consumer: Structure, position: number): boolean {
  const { operation, operands, inputs, maps } = consumer;
  return (
    maps[position].isPermutation &&
    operands[position].everyUse(
      (use) =>
        use.owner === operation &&
        (use.index < inputs.length ? maps[use.index] === maps[position] : overwritesInit(consumer, use.index)),
    )
  );
}

function isWorthMoving(producer: Structure, consumer: Structure): boolean {
  const moved = producer.body.operations;
  if (moved.length + consumer.body.operations.length > MAX_BODY_OPS) return false;
  if (producer.operands.length + consumer.operands.length > MAX_OPERANDS) return false;
  // A sum must be taken in order, so a function such as `exp` is faster in a loop of its own, on vectors.
  return !consumer.iterators.includes("reduction") || moved.every((op) => op.dialectName !== "math");
}

/**
 * A read that is moved past an update of its tensor makes bufferization copy that tensor. And a tensor may stand for a
 * memref, which an op with effects may change or free.
 */
const stopsReads = (op: Operation): boolean =>
  !isMemoryEffectFree(op) ||
  (op.results.some(isTensor) &&
    !op.is(LinalgOp) &&
    (op.is(DestinationStyleOpInterface) || op.is(RegionBranchOpInterface)));

class BlockFusion {
  readonly #rewriter: Rewriter;
  /** The structured ops since the last op that stops reads. */
  readonly #movable = new Set<Operation>();
  changed = false;

  constructor(rewriter: Rewriter, block: Block) {
    this.#rewriter = rewriter;
    for (const op of block.operations) {
      if (stopsReads(op)) this.#movable.clear();
      if (!op.is(LinalgOp) || op.results.length === 0) continue;
      this.#takeSizesFromInits(op);
      this.#movable.add(this.#fuseInto(op));
    }
  }

  /** A result has the sizes of its init, so asking for them is no reason to keep it. */
  #takeSizesFromInits(op: Operation): void {
    const inits = op.as(LinalgOp).getDpsInitsMutable().values;
    for (const result of op.results) {
      for (const use of result.uses) if (use.owner.is(DimOp)) this.#redirect(use, inits[result.index]);
    }
  }

  #fuseInto(op: Operation): Operation {
    let consumer = structureOf(op.as(LinalgOp));
    // New inputs go to the end. Their own producers have been tried already, but for another reader.
    for (let position = 0; position < consumer.inputs.length;) {
      const fused = this.#fuseInput(consumer, position);
      if (fused) consumer = structureOf(fused.as(LinalgOp));
      else position++;
    }
    return consumer.operation;
  }

  #fuseInput(consumer: Structure, position: number): Operation | undefined {
    const tensor = consumer.inputs[position];
    const producer = elementwiseProducerOf(tensor);
    const init = producer?.inits[0];
    const source = producer ? this.#sourceFor(producer, consumer, position) : splatSource(this.#rewriter, tensor);
    const fused = source && replaceInput(this.#rewriter, consumer, position, source);
    if (!fused) return undefined;
    this.changed = true;
    const structure = structureOf(fused.as(LinalgOp));
    for (const use of fused.operandUses.slice(structure.inputs.length)) {
      if (init && use.value === tensor && overwritesInit(structure, use.index)) this.#redirect(use, init);
    }
    if (tensor.definingOp && !tensor.hasUses) this.#rewriter.eraseOp(tensor.definingOp);
    return fused;
  }

  #redirect(use: Use, value: Value): void {
    use.set(value);
    this.changed = true;
  }

  #sourceFor(producer: Structure, consumer: Structure, position: number): ElementSource | undefined {
    const isMovable = this.#movable.has(producer.operation);
    const canFuse = onlyRepeats(producer)
      ? isMovable || !producer.operands.some((operand, n) => isTensor(operand) && payloadReads(producer, n))
      : isMovable && isSoleReader(consumer, position) && isWorthMoving(producer, consumer);
    return canFuse ? producerSource(this.#rewriter, producer, consumer.maps[position]) : undefined;
  }
}

/** Gives whether anything changed. */
export function fuseElementwiseOps(rewriter: Rewriter, root: Operation): boolean {
  const blocks: Block[] = [];
  // Inner blocks come first, since the op around one may be erased.
  root.walk(({ regions }) => regions.forEach((region) => region.blocks.forEach((block) => blocks.push(block))), "post");
  return blocks.map((block) => new BlockFusion(rewriter, block).changed).includes(true);
}
