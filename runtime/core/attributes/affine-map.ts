import type { Printer } from "../syntax/printer.js";
import { InvalidIRError } from "../types/errors.js";
import { frozenCopy, Interner, keyOfAll } from "../types/intern.js";
import { affineConstant, affineDim, formatAffineExpr, type AffineExpr } from "./affine-expr.js";
import { Attribute, MEMREF_LAYOUT_INTERFACE } from "./attribute.js";

const maps = new Interner<AffineMap>();
const sets = new Interner<IntegerSet>();
const mapAttrs = new WeakMap<AffineMap, AffineMapAttr>();
const setAttrs = new WeakMap<IntegerSet, IntegerSetAttr>();

/** The dimensions and symbols that the expressions of a map or a set range over. */
export abstract class AffineSpace {
  readonly dimCount: number;
  readonly symbolCount: number;

  protected constructor(dimCount: number, symbolCount: number, expressions: readonly AffineExpr[]) {
    if (![dimCount, symbolCount].every((count) => Number.isSafeInteger(count) && count >= 0)) {
      throw new InvalidIRError(`cannot have ${dimCount} dimensions and ${symbolCount} symbols`);
    }
    const stray = expressions.find((expr) => expr.dimCount > dimCount || expr.symbolCount > symbolCount);
    if (stray) {
      throw new InvalidIRError(
        `'${formatAffineExpr(stray)}' needs more than ${dimCount} dimensions and ${symbolCount} symbols`,
      );
    }
    this.dimCount = dimCount;
    this.symbolCount = symbolCount;
  }

  /** @internal */
  protected formatVariables(): string {
    const names = (letter: string, length: number): string => Array.from({ length }, (_, i) => letter + i).join(", ");
    return `(${names("d", this.dimCount)})${this.symbolCount > 0 ? `[${names("s", this.symbolCount)}]` : ""}`;
  }
}

/** A function from dimensions and symbols to a list of indices. Maps are interned. */
export class AffineMap extends AffineSpace {
  readonly results: readonly AffineExpr[];

  private constructor(dimCount: number, symbolCount: number, results: readonly AffineExpr[]) {
    super(dimCount, symbolCount, results);
    this.results = frozenCopy(results);
  }

  static get(dimCount: number, symbolCount: number, results: readonly AffineExpr[]): AffineMap {
    const key = `${dimCount}:${symbolCount}:${keyOfAll(results)}`;
    return maps.get(key, () => new AffineMap(dimCount, symbolCount, results));
  }

  static identity(rank: number): AffineMap {
    const dims = Array.from({ length: rank }, (_, i) => affineDim(i));
    return AffineMap.get(rank, 0, dims);
  }

  get isIdentity(): boolean {
    const { results } = this;
    return results.length === this.dimCount && results.every((expr, i) => expr.kind === "dim" && expr.position === i);
  }

  /** Whether the results are the dimensions, each once, in any order. */
  get isPermutation(): boolean {
    const { results, dimCount } = this;
    const isEachOnce = results.length === dimCount && new Set(results).size === dimCount;
    return this.symbolCount === 0 && isEachOnce && results.every((expr) => expr.kind === "dim");
  }

  override toString(): string {
    return `${this.formatVariables()} -> (${this.results.map(formatAffineExpr).join(", ")})`;
  }
}

/** `expr == 0` or `expr >= 0`. */
export interface AffineConstraint {
  readonly expr: AffineExpr;
  readonly isEquality: boolean;
}

/** The points that meet every one of some constraints. Sets are interned. */
export class IntegerSet extends AffineSpace {
  readonly constraints: readonly AffineConstraint[];

  private constructor(dimCount: number, symbolCount: number, constraints: readonly AffineConstraint[]) {
    const expressions = constraints.map(({ expr }) => expr);
    super(dimCount, symbolCount, expressions);
    this.constraints = Object.freeze(constraints.map(({ expr, isEquality }) => Object.freeze({ expr, isEquality })));
  }

  /** With no constraints, the set has the one constraint `0 == 0`. */
  static get(dimCount: number, symbolCount: number, constraints: readonly AffineConstraint[]): IntegerSet {
    const all = constraints.length > 0 ? constraints : [{ expr: affineConstant(0), isEquality: true }];
    const key = `${dimCount}:${symbolCount}:${all.map(({ expr, isEquality }) => `${expr.uniqueId}${isEquality}`).join()}`;
    return sets.get(key, () => new IntegerSet(dimCount, symbolCount, all));
  }

  override toString(): string {
    const texts = this.constraints.map(
      ({ expr, isEquality }) => `${formatAffineExpr(expr)} ${isEquality ? "==" : ">="} 0`,
    );
    return `${this.formatVariables()} : (${texts.join(", ")})`;
  }
}

export class AffineMapAttr extends Attribute {
  readonly attrName = "builtin.affine_map";
  readonly value: AffineMap;

  private constructor(value: AffineMap) {
    super();
    this.value = value;
    mapAttrs.set(value, this);
  }

  static get(value: AffineMap): AffineMapAttr {
    return mapAttrs.get(value) ?? new AffineMapAttr(value);
  }

  override implementsInterface(name: string): boolean {
    return name === MEMREF_LAYOUT_INTERFACE;
  }

  print(printer: Printer): void {
    printer.write(`affine_map<${this.value}>`);
  }
}

export class IntegerSetAttr extends Attribute {
  readonly attrName = "builtin.integer_set";
  readonly value: IntegerSet;

  private constructor(value: IntegerSet) {
    super();
    this.value = value;
    setAttrs.set(value, this);
  }

  static get(value: IntegerSet): IntegerSetAttr {
    return setAttrs.get(value) ?? new IntegerSetAttr(value);
  }

  print(printer: Printer): void {
    printer.write(`affine_set<${this.value}>`);
  }
}
