// How memrefs derive from each other, and which of them get out of sight.
import {
  BaseMemRefType,
  ComplexType,
  memoryEffectsOf,
  type Operation,
  type Region,
  SymbolTableCache,
  type Use,
  type Value,
  VectorType,
} from "ods-ts";
import { isNumericType } from "ods-ts/authoring";
import { SelectOp } from "ods-ts/dialects/arith";
import * as bufferization from "ods-ts/dialects/bufferization";
import * as func from "ods-ts/dialects/func";
import { ExtractAlignedPointerAsIndexOp, TransposeOp, ViewOp } from "ods-ts/dialects/memref";
import { BranchOpInterface, ViewLikeOpInterface } from "ods-ts/interfaces";
import {
  appendTo,
  branchChannelsOf,
  type Buffer,
  type Channel,
  regionFlowOf,
} from "../../../transforms/bufferization/index.js";

export const isBuffer = (value: Value): value is Buffer => value.type instanceof BaseMemRefType;

/** All that can be reached from `starts`, and those too. */
export function reach(starts: Iterable<Value>, ...edges: readonly ReadonlyMap<Value, readonly Value[]>[]): Set<Value> {
  const reached = new Set(starts);
  for (const value of reached) for (const each of edges) for (const next of each.get(value) ?? []) reached.add(next);
  return reached;
}

/** The memref that the op gives another view of, at the same address. */
const viewedBy = (op: Operation): Value | undefined =>
  op.is(ViewOp) ? undefined : (op.tryAs(TransposeOp)?.in ?? op.tryAs(ViewLikeOpInterface)?.getViewSource());

const isNumber = ({ type }: Value): boolean =>
  isNumericType(type) || type instanceof VectorType || type instanceof ComplexType;

const valuesOf = (uses: readonly Use[]): Value[] => uses.map(({ value }) => value);

export class Aliases {
  /** For each memref, those of its function that it may be, or be a view of. */
  readonly sources: Map<Value, Value[]> = new Map();
  /** The other way round. */
  readonly derived: Map<Value, Value[]> = new Map();
  /** The results that their op allocates. */
  readonly allocated: Value[] = [];
  /** Each `func.return` operand that is a memref. */
  readonly returned: Use[] = [];
  /** With the callee, unless that is not known. */
  readonly calls: [call: Operation, callee: func.FuncOp | undefined][] = [];
  readonly addressTaken: Set<func.FuncOp> = new Set();
  readonly #symbols = new SymbolTableCache();
  readonly #bases = new Map<Value, Value>();
  /** For each argument of a function, what calls may pass there. */
  readonly #passed = new Map<Value, Value[]>();
  readonly #senders = new Set<Use>();
  readonly #escaped: Value[] = [];
  /** What is passed on along with other memrefs, and may have to be told from them by its address. */
  readonly #merged: Value[] = [];
  /** What may lie in an operand of its op, at another address. */
  readonly #opaque: Value[] = [];

  constructor(root: Operation) {
    root.walk((op) => this.#visit(op), "pre");
    this.#findPassed();
  }

  /** The memref that this one is surely a view of, or else itself. */
  baseOf(value: Value): Value {
    const views: Value[] = [];
    let base = value;
    for (let next = this.#bases.get(base); next && next !== value; next = this.#bases.get(base)) {
      views.push(base);
      base = next;
    }
    for (const view of views) this.#bases.set(view, base);
    return base;
  }

  /** For each operand of a call that may come back through one of `returned`, the call's results. */
  findPassedThrough(returned: readonly Use[]): Map<Value, Value[]> {
    const comesBack = reach(valuesOf(returned), this.sources, this.#passed);
    const through = new Map<Value, Value[]>();
    for (const [call, callee] of this.calls) {
      for (const { value, index } of call.operandUses) {
        const argument = callee ? callee.body.first?.arguments[index] : value;
        if (!argument || !comesBack.has(argument)) continue;
        for (const result of call.results) if (isBuffer(result)) appendTo(through, value, result);
      }
    }
    return through;
  }

  /**
   * Links the results of calls that are not `owned` to the operands that they may be. Gives the memrefs that the program
   * may free itself, or may use later in a way that cannot be followed.
   */
  settle(owned: ReadonlySet<Value>, isOwnedResult: (returned: Use) => boolean): Set<Value> {
    const lent = this.returned.filter((use) => !isOwnedResult(use));
    for (const [operand, results] of this.findPassedThrough(lent)) {
      for (const result of results) if (!owned.has(result)) this.#link(operand, result);
    }
    const merged = reach([...this.#merged, ...valuesOf(this.returned)], this.sources);
    const lost = [...this.#escaped, ...this.#opaque.filter((each) => merged.has(each))];
    return new Set([...reach(lost, this.sources, this.#passed), ...reach(valuesOf(lent), this.sources)]);
  }

  #findPassed(): void {
    const indirect: Value[] = [];
    for (const [call, callee] of this.calls) {
      for (const { value, index } of call.operandUses.filter((use) => isBuffer(use.value))) {
        const argument = callee?.body.first?.arguments[index];
        if (argument) appendTo(this.#passed, argument, value);
        else if (!callee) indirect.push(value);
      }
    }
    for (const argument of [...this.addressTaken].flatMap(({ body }) => body.first?.arguments ?? [])) {
      for (const value of indirect) if (value.type === argument.type) appendTo(this.#passed, argument, value);
    }
  }

  #link(source: Value, value: Value): void {
    appendTo(this.sources, value, source);
    appendTo(this.derived, source, value);
  }

  #merge(sources: readonly Value[], values: readonly Value[]): void {
    for (const source of sources) {
      this.#merged.push(source);
      for (const value of values) this.#link(source, value);
    }
  }

  #open(channels: readonly Channel[]): void {
    for (const { senders, receivers } of channels.filter((each) => isBuffer(each.receivers[0]))) {
      for (const sender of senders) this.#senders.add(sender);
      this.#merge(valuesOf(senders), receivers);
    }
  }

  #loseAllIn(region: Region): void {
    for (const op of region.blocks.flatMap(({ operations }) => operations)) {
      op.walk(({ operands, results }) => [...operands, ...results].forEach((each) => this.#escaped.push(each)));
    }
  }

  #visitRegions(op: Operation): void {
    this.#open(regionFlowOf(op)?.channels ?? []);
    for (const region of op.regions) {
      const isDescribed = ({ owner, index }: { owner: Operation; index: number }): boolean =>
        owner.is(BranchOpInterface) && !owner.as(BranchOpInterface).getSuccessorOperands(index).producedCount;
      // Nothing can be put after a terminator, nor on an edge that is not described.
      const hasRoom =
        !op.hasTrait("IsTerminator") && region.blocks.every((each) => each.incomingEdges.every(isDescribed));
      if (hasRoom) this.#open(branchChannelsOf(region));
      else this.#loseAllIn(region);
    }
  }

  #visit(op: Operation): void {
    if (op.regions.length > 0) this.#visitRegions(op);
    const lookUp = (name: string): func.FuncOp | undefined => this.#symbols.lookup(op, name)?.tryAs(func.FuncOp);
    const taken = op.is(func.ConstantOp) ? lookUp(op.as(func.ConstantOp).value) : undefined;
    if (taken) this.addressTaken.add(taken);
    if (op.is(func.CallOp)) return void this.calls.push([op, lookUp(op.as(func.CallOp).callee)]);
    if (op.is(func.CallIndirectOp)) return void this.calls.push([op, undefined]);

    const uses = op.operandUses.filter((use) => isBuffer(use.value) && !this.#senders.has(use));
    const results = op.results.filter((result) => isBuffer(result) && !this.sources.has(result));
    if (uses.length + results.length === 0) return;
    if (op.is(func.ReturnOp)) return uses.forEach((use) => this.returned.push(use));
    const operands = valuesOf(uses);
    if (op.is(SelectOp)) return this.#merge(operands, results);

    const effects = (op.regions.length === 0 && memoryEffectsOf(op)) || [];
    const has = (kind: string, value: Value): boolean =>
      effects.some((each) => each.kind === kind && each.value === value);
    for (const value of operands) if (has("free", value) || mayLose(op, value)) this.#escaped.push(value);
    const viewed = viewedBy(op);
    const entryArguments = op.regions.flatMap(({ first }) => first?.arguments ?? []);
    for (const value of [...results, ...entryArguments.filter((each) => isBuffer(each) && !this.sources.has(each))]) {
      if (has("allocate", value)) {
        this.allocated.push(value);
      } else if (viewed) {
        this.#bases.set(value, viewed);
        this.#link(viewed, value);
      } else {
        this.#opaque.push(value);
        for (const operand of operands) this.#link(operand, value);
      }
    }
  }
}

/** Whether the op may store the memref, or hand it on as something that is no memref. */
function mayLose(op: Operation, buffer: Value): boolean {
  if (!op.isRegistered || op.hasTrait("IsTerminator")) return true;
  if (op.is(ExtractAlignedPointerAsIndexOp) || op.is(bufferization.DeallocOp)) return true;
  const isStored = op.operands.some((other) => isBuffer(other) && other.type.elementType === buffer.type);
  return isStored || op.results.some((result) => !isBuffer(result) && !isNumber(result));
}
