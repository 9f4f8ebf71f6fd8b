// The ops that bufferization builds besides those of the models: allocations, copies, casts and globals.
import {
  type Attribute,
  BaseMemRefType,
  type Builder,
  DenseElementsAttr,
  FloatAttr,
  IntegerAttr,
  isSignlessInteger,
  MemRefType,
  type Operation,
  SymbolTableCache,
  type TensorType,
  type TypedAttr,
  type Value,
} from "ods-ts";
import { equal, formatDimension, type IndexValue, mayAllEqual, nearestSymbolTable } from "ods-ts/authoring";
import { ConstantOp } from "ods-ts/dialects/arith";
import { ToBufferOp, ToTensorOp } from "ods-ts/dialects/bufferization";
import { AllocOp, CopyOp, GetGlobalOp, GlobalOp } from "ods-ts/dialects/memref";
import { anyLayoutType, type Buffer, type BufferOps, bufferType } from "../../transforms/bufferization/index.js";
import { allocateLike, castTo, fits } from "./allocation.js";
import { asBuffer, fill, isRanked, type Ranked, skipCasts } from "./sizes.js";

/** A constant of one repeated element is not copied but filled in from this size on, so that it takes no room itself. */
const MIN_FILLED_ELEMENTS = 256;

export interface MemRefOptions {
  /** 0 for none. */
  readonly alignment: number;
  /** Whether a tensor from an op that is not converted gets the identity layout. */
  readonly assumesIdentity: boolean;
}

export class MemRefs implements BufferOps {
  /** The buffers that are left for somebody to free. */
  readonly allocations: Set<Value> = new Set();
  readonly #options: MemRefOptions;
  readonly #symbols = new SymbolTableCache();
  readonly #globals = new Map<Operation, Map<Attribute, GlobalOp>>();
  readonly #constants = new Map<Value, GlobalOp>();
  /** The ops that may turn out not to be needed, each after those that it uses. */
  readonly #provisional: Operation[] = [];

  constructor(options: MemRefOptions) {
    this.#options = options;
  }

  readonly allocate = (builder: Builder, type: MemRefType, dynamicSizes: readonly IndexValue[]): Ranked => {
    const { memref } = AllocOp.create(builder, { memref: type, dynamicSizes, alignment: this.#alignment });
    this.allocations.add(memref);
    return this.#note(memref);
  };

  duplicate(builder: Builder, buffer: Buffer, withElements: boolean): Buffer {
    const target = allocateLike(builder, this.allocate, buffer, bufferType(buffer.type, buffer.type.memorySpace));
    if (withElements) this.copy(builder, buffer, target);
    return target;
  }

  copy(builder: Builder, from: Buffer, to: Buffer): void {
    const [source, target] = [skipCasts(from), skipCasts(to)];
    if (source === target) return;
    const element = this.#repeatedElementOf(source);
    if (element && isRanked(target)) {
      const { result } = ConstantOp.create(builder, { value: element });
      fill(builder, target, () => result);
    } else if (source.type.hasRank && target.type.hasRank && mayAllEqual(source.type.shape, target.type.shape)) {
      CopyOp.create(builder, { source, target });
    } else {
      CopyOp.create(builder, { source: from, target: to });
    }
  }

  cast(builder: Builder, buffer: Buffer, type: TensorType): Buffer {
    if (buffer.type.hasRank === type.hasRank && equal(buffer.type.shape, type.shape)) return buffer;
    const original = skipCasts(buffer);
    const source = !type.hasRank || mayAllEqual(original.type.shape, type.shape) ? original : buffer;
    const { memorySpace } = source.type;
    const dest = isRanked(source)
      ? bufferType(type, memorySpace, source.type.layout)
      : anyLayoutType(type, memorySpace);
    return this.#castTo(builder, source, dest);
  }

  conform(builder: Builder, buffer: Buffer, type: BaseMemRefType): Buffer {
    if (buffer.type === type) return buffer;
    if (fits(buffer.type, type)) return this.#castTo(builder, buffer, type);
    const target = allocateLike(builder, this.allocate, buffer, type);
    this.copy(builder, buffer, target);
    return target;
  }

  toTensor(builder: Builder, buffer: Buffer, result: TensorType): Value {
    return ToTensorOp.create(builder, { buffer, result }).result;
  }

  toBuffer(builder: Builder, tensor: Value<TensorType>): Buffer {
    const type = this.#options.assumesIdentity ? bufferType(tensor.type) : anyLayoutType(tensor.type);
    const { buffer } = ToBufferOp.create(builder, { tensor, buffer: type, read_only: true });
    return this.#note(asBuffer(buffer));
  }

  /** The buffer of a constant global, which all equal constants under one symbol table share. */
  constant(builder: Builder, user: Operation, value: Attribute, type: MemRefType): Ranked {
    const table = nearestSymbolTable(user);
    if (!table) throw user.error("cannot be bufferized: there is no symbol table around it to hold a global");
    const globals = this.#globals.get(table) ?? new Map<Attribute, GlobalOp>();
    const global = globals.get(value) ?? this.#addGlobal(builder, table, value, type);
    this.#globals.set(table, globals.set(value, global));
    const { result } = GetGlobalOp.create(builder, { name: global.sym_name, result: type });
    this.#constants.set(result, global);
    return this.#note(result);
  }

  /** Erases what nothing has come to use, and moves each allocation down to its first use. */
  tidy(): void {
    for (const op of this.#provisional.toReversed()) if (!op.hasUses) op.erase();
    const used = new Set(Array.from(this.#constants, ([buffer, global]) => (buffer.hasUses ? global : undefined)));
    for (const global of new Set(this.#constants.values())) if (!used.has(global)) global.operation.erase();
    const allocations = this.#provisional.filter((op) => op.is(AllocOp));
    const users = allocations.map(({ results }) => firstUserOf(results[0]));
    users.forEach((user, n) => user && allocations[n].moveBefore(user));
  }

  get #alignment(): number | undefined {
    return this.#options.alignment || undefined;
  }

  #note<T extends Value>(value: T): T {
    if (value.definingOp) this.#provisional.push(value.definingOp);
    return value;
  }

  #castTo(builder: Builder, source: Buffer, type: BaseMemRefType): Buffer {
    return source.type === type ? source : this.#note(castTo(builder, source, type));
  }

  #repeatedElementOf(buffer: Buffer): TypedAttr | undefined {
    const value = this.#constants.get(buffer)?.initial_value;
    const element = value instanceof DenseElementsAttr && value.elementCount >= MIN_FILLED_ELEMENTS && value.splatValue;
    const isNumber =
      element instanceof FloatAttr || (element instanceof IntegerAttr && isSignlessInteger(element.type));
    return isNumber ? element : undefined;
  }

  #addGlobal(builder: Builder, table: Operation, initial_value: Attribute, type: MemRefType): GlobalOp {
    const parts = [...type.shape.map(formatDimension), String(type.elementType).replace(/\W+/g, "_")];
    const sym_name = `__constant_${parts.join("x")}`;
    const global = builder.scoped(() => {
      builder.clearInsertionPoint();
      const alignment = this.#alignment;
      return GlobalOp.create(builder, {
        sym_name,
        sym_visibility: "private",
        constant: true,
        type,
        initial_value,
        alignment,
      });
    });
    this.#symbols.table(table).insert(global.operation, table.regions[0].entry.first);
    return global;
  }
}

/** In the block of the definition. Undefined if a use is in another block of its region. */
function firstUserOf(value: Value): Operation | undefined {
  let first: Operation | undefined;
  for (const { owner } of value.uses) {
    let user: Operation | undefined = owner;
    while (user && user.block !== value.block) user = user.parentOp;
    if (!user) return undefined;
    if (!first || user.isBefore(first)) first = user;
  }
  return first;
}
