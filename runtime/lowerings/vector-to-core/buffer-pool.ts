// Where buffers come from, and when one may serve again.
import {
  type Block,
  type Builder,
  constantOf,
  DenseElementsAttr,
  InvalidIRError,
  MemRefType,
  type Operation,
  RankedTensorType,
  type Region,
  SymbolTableCache,
  type Type,
  type Value,
} from "ods-ts";
import { nearestSymbolTable } from "ods-ts/authoring";
import * as memref from "ods-ts/dialects/memref";
import { storedTypeOf, VectorBuffer } from "./buffers.js";
import { MAX_FRAME_ELEMENTS, MAX_REUSE_CANDIDATES, MAX_STACK_ELEMENTS } from "./limits.js";

/** The ops whose regions run one turn after another, so that all turns can share a buffer. */
const SEQUENTIAL = /^(scf\.(for|if|while|index_switch|execute_region)|affine\.(for|if)|memref\.alloca_scope)$/;

/** The region for which the buffers of the ops in a block live. */
function scopeOf(block: Block): Region {
  let { region } = block;
  while (region?.parentOp?.region && SEQUENTIAL.test(region.parentOp.name)) region = region.parentOp.region;
  if (!region) throw new InvalidIRError("it is not in a region");
  return region;
}

/** Allocates at the start of the scope: stack memory that a loop takes is not given back until its function ends. */
function allocate(b: Builder, scope: Region, type: MemRefType, place: "stack" | "heap"): Value<MemRefType> {
  return b.scoped(() => {
    b.setInsertionPointToStart(scope.entry);
    if (place === "stack") return memref.AllocaOp.create(b, { memref: type }).memref;
    const buffer = memref.AllocOp.create(b, { memref: type }).memref;
    for (const block of scope.blocks.filter(({ successors }) => successors.length === 0)) {
      if (block.terminator) b.setInsertionPoint(block.terminator);
      else b.setInsertionPointToEnd(block);
      memref.DeallocOp.create(b, { memref: buffer });
    }
    return buffer;
  });
}

interface Loan {
  readonly buffer: VectorBuffer;
  readonly borrower: Operation;
  /** The result that was loaded from the buffer. Later ops read the buffer in its place. */
  result?: Value;
}

/** The buffers of one lowering, which meets the ops of each block in their order. */
export class BufferPool {
  readonly #b: Builder;
  readonly #symbols = new SymbolTableCache();
  readonly #loans = new Map<Block, Loan[]>();
  readonly #homes = new Map<Value, { readonly buffer: VectorBuffer; readonly scope: Region }>();
  readonly #globals = new Map<Value, memref.GlobalOp>();
  readonly #elementsOnStack = new Map<Region, number>();

  constructor(b: Builder) {
    this.#b = b;
  }

  /**
   * A buffer for the op that is being lowered. One that an earlier op of the same block is done with serves again:
   * whenever that op runs again, so does this one before its result can be used.
   */
  take(op: Operation, count: number, element: Type): { buffer: VectorBuffer; keep(result: Value): void } {
    const block = this.#blockOf(op);
    const loans = this.#loans.get(block) ?? [];
    this.#loans.set(block, loans);
    const free = loans
      .slice(-MAX_REUSE_CANDIDATES)
      .find(({ buffer, borrower, result }) => borrower !== op && !result?.hasUses && buffer.holds(count, element));
    if (free) loans.splice(loans.lastIndexOf(free), 1);
    const scope = scopeOf(block);
    const memory = (): Value<MemRefType> =>
      allocate(this.#b, scope, MemRefType.get([count], storedTypeOf(element)), this.#placeFor(scope, count));
    const loan: Loan = { buffer: free?.buffer ?? new VectorBuffer(this.#b, memory(), element), borrower: op };
    loans.push(loan);
    const keep = (result: Value): void => {
      loan.result = result;
      this.#homes.set(result, { buffer: loan.buffer, scope });
    };
    return { buffer: loan.buffer, keep };
  }

  /** The buffer that an operand of `op` was loaded from, if there is one. */
  homeOf(op: Operation, value: Value): VectorBuffer | undefined {
    const home = this.#homes.get(value);
    return home && home.scope === scopeOf(this.#blockOf(op)) ? home.buffer : undefined;
  }

  /** A global with the elements of a constant, if the value is one. */
  globalFor(op: Operation, value: Value): VectorBuffer | undefined {
    const b = this.#b;
    const [constant, module] = [constantOf(value), nearestSymbolTable(op)];
    if (!(constant instanceof DenseElementsAttr) || constant.type !== value.type || !module) return undefined;
    const { elementCount, elementType } = constant.type;
    if (storedTypeOf(elementType) !== elementType) return undefined;
    const type = MemRefType.get([elementCount], elementType);
    const define = (): memref.GlobalOp => {
      b.setInsertionPointToStart(module.regions[0].entry);
      // The table is built before the symbol is, so that a clash with an earlier name is noticed.
      const table = this.#symbols.table(module);
      const initial_value = constant.reshape(RankedTensorType.get([elementCount], elementType));
      const names = { sym_name: "vector_constant", sym_visibility: "private" };
      const global = memref.GlobalOp.create(b, { ...names, constant: true, type, initial_value });
      table.insert(global.operation);
      return global;
    };
    const global = this.#globals.get(value) ?? b.scoped(define);
    this.#globals.set(value, global);
    return new VectorBuffer(
      b,
      memref.GetGlobalOp.create(b, { name: global.sym_name, result: type }).result,
      elementType,
    );
  }

  #placeFor(scope: Region, count: number): "stack" | "heap" {
    const owner = scope.parentOp;
    const isFunction = owner?.hasTrait("IsIsolatedFromAbove") && owner.hasTrait("AutomaticAllocationScope");
    const total = (this.#elementsOnStack.get(scope) ?? 0) + count;
    if (!isFunction || count > MAX_STACK_ELEMENTS || total > MAX_FRAME_ELEMENTS) return "heap";
    this.#elementsOnStack.set(scope, total);
    return "stack";
  }

  #blockOf({ block }: Operation): Block {
    if (!block) throw new InvalidIRError("it is not in a block");
    return block;
  }
}
