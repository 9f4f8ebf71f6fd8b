// Affine expressions over values, for the builders.
import {
  affineAdd,
  affineCeilDiv,
  affineConstant,
  affineDim,
  type AffineExpr,
  affineFloorDiv,
  AffineMap,
  affineMod,
  affineMul,
  affineSub,
  type IndexType,
  type Value,
} from "ods-ts";
import { type AppliedMap, joinMaps, withResults } from "./applied.js";

/** What stands for an index in an affine builder. */
export type AffineIndex = AffineTerm | Value<IndexType> | number | bigint;

/** `expr >= 0`, or `expr == 0`. */
export interface AffineCondition {
  readonly term: AffineTerm;
  readonly isEquality: boolean;
}

/** An affine expression over values. It makes no op; a builder decides which values are dimensions and which symbols. */
export class AffineTerm {
  /** A map of one result, in which every value is a dimension. */
  readonly applied: AppliedMap;

  constructor(applied: AppliedMap) {
    this.applied = applied;
  }

  plus(other: AffineIndex): AffineTerm {
    return this.#combine(affineAdd, other);
  }

  minus(other: AffineIndex): AffineTerm {
    return this.#combine(affineSub, other);
  }

  /** One of the two must be a number, or made of symbols. */
  times(other: AffineIndex): AffineTerm {
    return this.#combine(affineMul, other);
  }

  /** The divisor must be a positive number, or made of symbols; likewise for `ceilDiv` and `mod`. */
  floorDiv(divisor: AffineIndex): AffineTerm {
    return this.#combine(affineFloorDiv, divisor);
  }

  ceilDiv(divisor: AffineIndex): AffineTerm {
    return this.#combine(affineCeilDiv, divisor);
  }

  mod(divisor: AffineIndex): AffineTerm {
    return this.#combine(affineMod, divisor);
  }

  equals(other: AffineIndex): AffineCondition {
    return { term: this.minus(other), isEquality: true };
  }

  atLeast(other: AffineIndex): AffineCondition {
    return { term: this.minus(other), isEquality: false };
  }

  atMost(other: AffineIndex): AffineCondition {
    return term(other).atLeast(this);
  }

  above(other: AffineIndex): AffineCondition {
    return this.minus(1).atLeast(other);
  }

  below(other: AffineIndex): AffineCondition {
    return term(other).above(this);
  }

  #combine(operator: (lhs: AffineExpr, rhs: AffineExpr) => AffineExpr, other: AffineIndex): AffineTerm {
    const both = joinMaps([this.applied, term(other).applied]);
    const [lhs, rhs] = both.map.results;
    return new AffineTerm(withResults(both, [operator(lhs, rhs)]));
  }
}

/** Starts an expression, as in `term(row).times(width).plus(column)`. */
export function term(start: AffineIndex): AffineTerm {
  if (start instanceof AffineTerm) return start;
  if (typeof start === "object") return new AffineTerm({ map: AffineMap.get(1, 0, [affineDim(0)]), operands: [start] });
  return new AffineTerm({ map: AffineMap.get(0, 0, [affineConstant(start)]), operands: [] });
}
