import {
  type Attribute,
  type Block,
  Builder,
  constantOf,
  constantPropagation,
  type ConstantState,
  type DataFlow,
  isTriviallyDead,
  type KnownConstant,
  materializeConstant,
  type Operation,
  type PassFactory,
  type Region,
  solveDataFlow,
  type Type,
  type Value,
} from "ods-ts";
import { mayBeIsolated, nearestSymbolTable, trySetOperand } from "ods-ts/authoring";
import { SCCP } from "../../generated/passes/sccp.js";

/** Builds constants at the start of a region, each once. */
class RegionConstants {
  readonly #region: Region;
  readonly #holder: Operation;
  readonly #built = new Map<Attribute, Value[]>();

  constructor(region: Region, holder: Operation) {
    this.#region = region;
    this.#holder = holder;
  }

  /** Undefined if the constant cannot be built here. */
  get({ value: attribute, dialect, symbolTable }: KnownConstant, type: Type): Value | undefined {
    if (symbolTable && symbolTable !== nearestSymbolTable(this.#holder)) return undefined;
    const built = this.#built.get(attribute) ?? [];
    const builtBy = (maker: string | undefined): Value | undefined =>
      built.find((other) => other.type === type && other.definingOp?.dialectName === maker);
    const earlier = builtBy(dialect);
    if (earlier) return earlier;
    const builder = new Builder(this.#holder.context);
    builder.setInsertionPointToStart(this.#region.entry);
    const value = materializeConstant(builder, dialect, attribute, type);
    if (!value) return undefined;
    // A dialect may use another's op, as arith does for poison, and that one may be there already.
    const twin = builtBy(value.definingOp?.dialectName);
    if (twin || value.type !== type) {
      value.definingOp?.erase();
      return twin;
    }
    this.#built.set(attribute, [...built, value]);
    return value;
  }
}

function replaceConstants(scope: Operation, flow: DataFlow<ConstantState>): void {
  const pending: [Block, RegionConstants][] = [];
  const schedule = (op: Operation, outer?: RegionConstants): void => {
    for (const region of op.regions) {
      const constants = outer && !mayBeIsolated(op) ? outer : new RegionConstants(region, op);
      for (let block = region.last; block; block = block.previous) pending.push([block, constants]);
    }
  };
  const replace = (value: Value, constants: RegionConstants): boolean => {
    const state = flow.stateOf(value) ?? "varying";
    const constant = state === "varying" ? undefined : constants.get(state, value.type);
    if (!constant) return false;
    if (constantOf(value)) value.replaceAllUsesWith(constant);
    else for (const use of value.uses) trySetOperand(use, constant);
    return true;
  };

  schedule(scope);
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [block, constants] = next;
    for (const op of block.operations) {
      const replaced = op.results.filter((result) => replace(result, constants));
      if (replaced.length > 0 && replaced.length === op.results.length && isTriviallyDead(op)) op.erase();
      else schedule(op, constants);
    }
    for (const argument of block.arguments) replace(argument, constants);
  }
}

/** Replaces the values that are the same constant on every path that can run. */
export const sccp: PassFactory = /* @__PURE__ */ SCCP.implement((scope) =>
  replaceConstants(scope, solveDataFlow(scope, constantPropagation)),
);
