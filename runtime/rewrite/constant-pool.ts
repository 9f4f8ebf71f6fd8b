import { type Attribute, unknownLocation } from "../core/attributes/index.js";
import type { Operation } from "../core/ir/operation.js";
import type { Region } from "../core/ir/region.js";
import type { Rewriter } from "../core/ir/rewriter.js";
import { constantOf } from "./constants.js";
import { factsOf, mayBeIsolated } from "./op-facts.js";

/** Gathers constants at the start of the nearest isolated region, each once. It lasts for one walk over the IR. */
export class ConstantPool {
  readonly #rewriter: Rewriter;
  readonly #scope: Region;
  readonly #byRegion = new Map<Region, Map<Attribute, Operation[]>>();
  readonly #kept = new Set<Operation | undefined>();

  /** No constant leaves `scope`. */
  constructor(rewriter: Rewriter, scope: Region) {
    this.#rewriter = rewriter;
    this.#scope = scope;
  }

  /** Takes any op. True if it was a repeated constant, and so is gone. */
  absorb(op: Operation): boolean {
    if (!factsOf(op).isConstant || op.resultCount !== 1) return false;
    const result = op.resultAt(0);
    const value = constantOf(result);
    if (!value) return false;

    const hoistingRegion = this.#hoistingRegionOf(op);
    let byValue = this.#byRegion.get(hoistingRegion);
    if (!byValue) this.#byRegion.set(hoistingRegion, (byValue = new Map()));
    const equals = byValue.get(value);
    const earlier = equals?.find(
      (other) => other.info.dialectName === op.info.dialectName && other.resultAt(0).type === result.type,
    );
    if (earlier) {
      this.#rewriter.replaceOp(op, earlier);
      // It now stands for several places in the source, so any one location would mislead.
      earlier.location = unknownLocation;
      return true;
    }

    const { entry } = hoistingRegion;
    const isInPlace = op.block === entry && (op.previous === undefined || this.#kept.has(op.previous));
    if (!isInPlace) {
      entry.insert(op, entry.first);
      op.location = unknownLocation;
    }
    byValue.set(value, equals ? [...equals, op] : [op]);
    this.#kept.add(op);
    return false;
  }

  #hoistingRegionOf(op: Operation): Region {
    let region = op.region ?? this.#scope;
    while (region !== this.#scope && region.parentOp?.region && !mayBeIsolated(region.parentOp)) {
      region = region.parentOp.region;
    }
    return region;
  }
}
