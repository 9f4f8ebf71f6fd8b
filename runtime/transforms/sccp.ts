import {
  type Attribute,
  type Block,
  Builder,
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
import { mayBeIsolated, nearestSymbolTable } from "ods-ts/authoring";
import { SCCP } from "../../generated/passes/sccp.js";

/** Builds constants at the start of a region, each once. */
class RegionConstants {
  readonly #region: Region;
  readonly #holder: Operation;
  readonly #built = new Map<Attribute, { readonly dialect: string; readonly value: Value }[]>();

  constructor(region: Region, holder: Operation) {
    this.#region = region;
    this.#holder = holder;
  }

  /** Undefined if the constant cannot be built here. */
  get({ value: attribute, dialect, symbolTable }: KnownConstant, type: Type): Value | undefined {
    if (symbolTable && symbolTable !== nearestSymbolTable(this.#holder)) return undefined;
    const built = this.#built.get(attribute) ?? [];
    const earlier = built.find((other) => other.dialect === dialect && other.value.type === type);
    if (earlier) return earlier.value;
    const builder = new Builder(this.#holder.context);
    builder.setInsertionPointToStart(this.#region.entry);
    const value = materializeConstant(builder, dialect, attribute, type);
    if (!value) return undefined;
    if (value.type !== type) {
      value.definingOp?.erase();
      return undefined;
    }
    this.#built.set(attribute, [...built, { dialect, value }]);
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
    if (constant) value.replaceAllUsesWith(constant);
    return constant !== undefined;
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
