import type { OpInfo } from "../core/ir/op-info.js";
import type { OpView } from "../core/ir/op-view.js";
import type { Operation, OpKind } from "../core/ir/operation.js";

/** Fixed, or decided for each op. */
export type Legality<Op> = boolean | ((op: Op) => boolean);

/** Says which ops may stay. A rule for a class or an interface beats one for a dialect; a later rule beats an earlier. */
export class ConversionTarget {
  readonly #byKind: [OpKind<OpView>, Legality<Operation>][] = [];
  readonly #byDialect = new Map<string, Legality<Operation>>();
  /** Null where no rule applies. */
  readonly #resolved = new Map<OpInfo, Legality<Operation> | null>();
  #otherwise: Legality<Operation> | undefined = undefined;

  op<Op extends OpView>(kind: OpKind<Op>, isLegal: Legality<Op>): this {
    this.#byKind.push([kind, typeof isLegal === "boolean" ? isLegal : (op) => isLegal(op.as(kind))]);
    return this.#changed();
  }

  dialect(name: string, isLegal: Legality<Operation>): this {
    this.#byDialect.set(name, isLegal);
    return this.#changed();
  }

  /** For the ops that no other rule covers. */
  otherwise(isLegal: Legality<Operation>): this {
    this.#otherwise = isLegal;
    return this.#changed();
  }

  /** Undefined if no rule covers the op. A partial conversion converts such an op if it can. */
  isLegal(op: Operation): boolean | undefined {
    const legality = this.#legalityOf(op);
    return typeof legality === "function" ? legality(op) : (legality ?? undefined);
  }

  /** @internal Whether nothing that happens to the op can make it illegal. */
  isAlwaysLegal(op: Operation): boolean {
    return this.#legalityOf(op) === true;
  }

  #legalityOf(op: Operation): Legality<Operation> | null {
    const legality = this.#resolved.get(op.info);
    return legality === undefined ? this.#resolve(op) : legality;
  }

  #resolve(op: Operation): Legality<Operation> | null {
    const own = this.#byKind.findLast(([kind]) => op.is(kind));
    const legality = own?.[1] ?? this.#byDialect.get(op.info.dialectName) ?? this.#otherwise ?? null;
    this.#resolved.set(op.info, legality);
    return legality;
  }

  #changed(): this {
    this.#resolved.clear();
    return this;
  }
}
