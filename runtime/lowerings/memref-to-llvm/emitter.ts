import {
  type BaseMemRefType,
  type Block,
  type ConversionRewriter,
  InvalidIRError,
  type OpView,
  SymbolTableCache,
  type Type,
  type Value,
} from "ods-ts";
import { dimensionToBigInt } from "ods-ts/authoring";
import {
  AddOp,
  AddrSpaceCastOp,
  AllocaOp,
  BrOp,
  buildCall,
  buildGEP,
  type GEPIndex,
  type LLVMPointerType,
  LoadOp,
  MulOp,
  PtrToIntOp,
  StoreOp,
  SubOp,
  ZeroOp,
} from "ods-ts/dialects/llvm";
import {
  declareFunction,
  indexConstant,
  type Integer,
  type LLVMTypeConverter,
  plainPointer,
  RankedDescriptor,
  UnrankedDescriptor,
} from "ods-ts/to-llvm";

export type Int = Value<Integer>;
export type Address = Value<LLVMPointerType>;

/** What replaces an op's results or, with nothing built, the reason to leave the op alone. */
export type Lowered = Value | readonly Value[] | string;

/** Builds the small pieces of llvm code that the patterns share. One serves a whole conversion. */
export class Emitter {
  readonly rewriter: ConversionRewriter;
  readonly types: LLVMTypeConverter;
  readonly #symbols = new SymbolTableCache();

  constructor(rewriter: ConversionRewriter, types: LLVMTypeConverter) {
    this.rewriter = rewriter;
    this.types = types;
  }

  /** For a type that is known to convert: that of an operand or a result, or of its elements. */
  typeFor(type: Type): Type {
    const converted = this.types.convert(type);
    if (!converted) throw new InvalidIRError(`the type '${type}' has no counterpart in LLVM`);
    return converted;
  }

  /** For a memref whose memory space is known to be an address space. */
  pointerFor(type: BaseMemRefType): LLVMPointerType {
    const pointer = this.types.pointerType(type);
    if (!pointer) throw new InvalidIRError(`the memory space of '${type}' is not an address space`);
    return pointer;
  }

  /** What stands for an operand of `user`, a terminator that has no pattern of its own. Its type is known to convert. */
  converted(value: Value, user: OpView): Value {
    const values = this.rewriter.converted(value, user);
    if (values?.length !== 1) throw new InvalidIRError(`the type '${value.type}' has no counterpart in LLVM`);
    return values[0];
  }

  ranked(descriptor: Value): RankedDescriptor {
    return new RankedDescriptor(this.rewriter, descriptor);
  }

  unranked(descriptor: Value): UnrankedDescriptor {
    return new UnrankedDescriptor(this.rewriter, descriptor);
  }

  /** A descriptor for `type` with nothing in it yet. */
  emptyRanked(type: BaseMemRefType): RankedDescriptor {
    return RankedDescriptor.poison(this.rewriter, this.typeFor(type));
  }

  constant(value: number | bigint): Int {
    const exact = typeof value === "bigint" ? value : dimensionToBigInt(value);
    return indexConstant(this.rewriter, this.types.indexType, exact);
  }

  add(lhs: Int, rhs: Int): Int {
    return AddOp.create(this.rewriter, { lhs, rhs }).res;
  }

  subtract(lhs: Int, rhs: Int): Int {
    return SubOp.create(this.rewriter, { lhs, rhs }).res;
  }

  multiply(lhs: Int, rhs: Int): Int {
    return MulOp.create(this.rewriter, { lhs, rhs }).res;
  }

  addressIn(base: Address, pointee: Type, ...indices: GEPIndex[]): Address {
    return buildGEP(this.rewriter, base, pointee, indices);
  }

  toInteger(arg: Address): Int {
    return PtrToIntOp.create(this.rewriter, { arg, res: this.types.indexType }).res;
  }

  inAddressSpace(arg: Address, res: LLVMPointerType): Address {
    return arg.type === res ? arg : AddrSpaceCastOp.create(this.rewriter, { arg, res }).res;
  }

  /** The bytes that `count` values take: the address just past them, if they began at 0. The target decides it. */
  byteSize(type: Type, count: GEPIndex = 1): Int {
    return this.toInteger(this.addressIn(ZeroOp.create(this.rewriter, { res: plainPointer }).res, type, count));
  }

  load<T extends Type>(res: T, addr: Address): Value<T> {
    return LoadOp.create(this.rewriter, { addr, res }).res;
  }

  store(value: Value, addr: Address): void {
    StoreOp.create(this.rewriter, { value, addr });
  }

  stackSlots(type: Type, count: Int): Address {
    return AllocaOp.create(this.rewriter, { arraySize: count, elem_type: type, res: plainPointer }).res;
  }

  /** The address of a copy of `value` on the stack. */
  spill(value: Value, one: Int): Address {
    const slot = this.stackSlots(value.type, one);
    this.store(value, slot);
    return slot;
  }

  /** Ends the code before `op` with a branch to `dest`, and gives the block in which `op` and the rest now are. */
  branchBefore(op: OpView, dest: Block, destOperands: readonly Value[] = []): Block {
    const { rewriter } = this;
    const { head, tail } = rewriter.splitAt(op);
    rewriter.within(head, () => BrOp.create(rewriter, { dest, destOperands }));
    return tail;
  }

  /** Calls an external function, which is declared with the types of `args` if it is not yet. */
  call(name: string, args: readonly Value[], resultType?: Type): readonly Value[] {
    const params = args.map(({ type }) => type);
    const callee = declareFunction(this.rewriter, this.#symbols, name, params, resultType);
    return buildCall(this.rewriter, callee, ...args).operation.results;
  }
}
