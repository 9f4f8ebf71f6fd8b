import {
  type Attribute,
  BaseMemRefType,
  type Builder,
  ComplexType,
  type Context,
  DataLayout,
  FloatType,
  FunctionType,
  IndexType,
  IntegerAttr,
  IntegerType,
  MemRefType,
  type Type,
  TypeConverter,
  type TypeRule,
  type Value,
  VectorType,
} from "ods-ts";
import { haveTypes } from "ods-ts/authoring";
import { UnrealizedConversionCastOp } from "ods-ts/dialects/builtin";
import {
  allocationSize,
  isCompatibleType,
  isOpaqueStruct,
  isPackedStruct,
  literalStruct,
  LLVMArrayType,
  LLVMFunctionType,
  LLVMPointerType,
  LLVMStructType,
  namedStruct,
  setStructBody,
  structFields,
  structName,
} from "ods-ts/dialects/llvm";
import { hasStaticLayout } from "ods-ts/dialects/memref";
import { RankedDescriptor, rankedDescriptorType, UnrankedDescriptor, unrankedDescriptorType } from "./descriptors.js";
import { type Integer, isPointer, plainPointer } from "./values.js";

export interface LLVMTypeOptions {
  /** The width of the integer that `index` becomes. If absent or 0, that of the data layout. */
  readonly indexBitwidth?: number;
  /** Usually `DataLayout.of` the op that is lowered. If absent, the default layout. */
  readonly dataLayout?: DataLayout;
  /** Asked before the converter's own rules, for element types too. */
  readonly typeRules?: readonly TypeRule[];
  /** The address space for a memory space that is not an integer. */
  readonly addressSpaceOf?: (memorySpace: Attribute) => number | undefined;
}

/** Converts the builtin types to those that the llvm dialect takes. A memref becomes its descriptor. */
export class LLVMTypeConverter extends TypeConverter {
  readonly context: Context;
  readonly dataLayout: DataLayout;
  /** What `index` becomes. */
  readonly indexType: Integer;
  readonly #addressSpaceOf: LLVMTypeOptions["addressSpaceOf"];
  /** The named structs whose fields are being converted. */
  readonly #open = new Set<Type>();

  constructor(context: Context, { indexBitwidth, dataLayout, typeRules = [], addressSpaceOf }: LLVMTypeOptions = {}) {
    super([
      ...typeRules,
      {
        convert: (type) => this.#convert(type),
        materializeSource: (builder, type, inputs) => {
          const descriptor = this.#pack(builder, type, inputs);
          if (!descriptor) return undefined;
          return UnrealizedConversionCastOp.create(builder, { inputs: [descriptor], outputs: [type] }).outputs[0];
        },
        materializeTarget: (builder, types, inputs, original) => {
          const isWhole = types.length === 1 && types[0] === this.convert(original);
          const descriptor = isWhole ? this.#pack(builder, original, inputs) : undefined;
          return descriptor && [descriptor];
        },
      },
    ]);
    this.context = context;
    this.dataLayout = dataLayout ?? new DataLayout(context);
    this.indexType = IntegerType.get(indexBitwidth || this.dataLayout.indexBitwidth);
    this.#addressSpaceOf = addressSpaceOf;
  }

  /** The type of the pointers in a memref's descriptor. Undefined if its memory space is no address space. */
  pointerType({ memorySpace }: BaseMemRefType): LLVMPointerType | undefined {
    if (!memorySpace) return plainPointer;
    const addressSpace =
      memorySpace instanceof IntegerAttr
        ? Number(BigInt.asUintN(32, memorySpace.value))
        : this.#addressSpaceOf?.(memorySpace);
    return addressSpace === undefined ? undefined : LLVMPointerType.get({ addressSpace });
  }

  /** The bytes that come before the integers of a ranked descriptor: its two pointers, and any padding after them. */
  descriptorPointerBytes(type: BaseMemRefType): number {
    const pointers = 2 * allocationSize(this.pointerType(type) ?? plainPointer, this.dataLayout);
    const alignment = this.dataLayout.abiAlignment(this.indexType);
    return Math.ceil(pointers / alignment) * alignment;
  }

  /** The one pointer that stands for a memref under the bare-pointer convention, if one can. */
  barePointerType(type: BaseMemRefType): LLVMPointerType | undefined {
    return type instanceof MemRefType && hasStaticLayout(type) && this.convert(type)
      ? this.pointerType(type)
      : undefined;
  }

  /** The types of what `unpack` gives for a memref's descriptor. */
  descriptorFields(type: BaseMemRefType): readonly Type[] | undefined {
    const descriptor = this.convert(type);
    if (!(descriptor instanceof LLVMStructType)) return undefined;
    return structFields(descriptor).flatMap((field) =>
      field instanceof LLVMArrayType ? Array<Type>(Number(field.numElements)).fill(field.elementType) : field,
    );
  }

  #convert(type: Type): Type | undefined {
    if (isCompatibleType(type)) return type;
    if (type instanceof IndexType) return this.indexType;
    if (type instanceof IntegerType) return IntegerType.get(type.width);
    // LLVM has no small floats, so they are carried as their bits.
    if (type instanceof FloatType) return type.width <= 8 ? IntegerType.get(type.width) : undefined;
    if (type instanceof BaseMemRefType) return this.#descriptorType(type);
    if (type instanceof VectorType) return this.#vectorType(type);
    if (type instanceof FunctionType) return plainPointer;
    if (type instanceof LLVMStructType) return this.#structType(type);
    if (type instanceof ComplexType) {
      const part = this.convert(type.elementType);
      return part && literalStruct([part, part]);
    }
    if (type instanceof LLVMArrayType) {
      const elementType = this.convert(type.elementType);
      return elementType && LLVMArrayType.get({ elementType, numElements: type.numElements });
    }
    if (!(type instanceof LLVMFunctionType)) return undefined;
    const [returnType, params] = [this.convert(type.returnType), this.convertAll(type.params)];
    return returnType && params && LLVMFunctionType.get({ returnType, params, varArg: type.varArg });
  }

  #descriptorType(type: BaseMemRefType): Type | undefined {
    if (!this.convert(type.elementType)) return undefined;
    if (!(type instanceof MemRefType)) return unrankedDescriptorType(this.indexType);
    const pointer = type.stridesAndOffset() && this.pointerType(type);
    return pointer && rankedDescriptorType(pointer, this.indexType, type.rank);
  }

  /** Arrays of the innermost rows. An array cannot be scalable. */
  #vectorType({ shape, scalableDims, elementType }: VectorType): Type | undefined {
    const element = this.convert(elementType);
    if (!element || scalableDims.slice(0, -1).includes(true)) return undefined;
    const row = VectorType.get([shape.at(-1) ?? 1], element, { scalableDims: [scalableDims.at(-1) ?? false] });
    return shape
      .slice(0, -1)
      .reduceRight<Type>((inner, numElements) => LLVMArrayType.get({ elementType: inner, numElements }), row);
  }

  #structType(type: LLVMStructType): Type | undefined {
    const name = structName(type);
    const options = { packed: isPackedStruct(type) };
    if (name === undefined) {
      const fields = this.convertAll(structFields(type));
      return fields && literalStruct(fields, options);
    }
    const renamed = namedStruct(this.context, `_Converted.${name}`);
    if (this.#open.has(type)) return renamed;
    this.#open.add(type);
    const fields = this.convertAll(structFields(type));
    this.#open.delete(type);
    if (!fields) return undefined;
    if (isOpaqueStruct(renamed)) setStructBody(renamed, fields, options);
    const body = structFields(renamed);
    const isSame = body.length === fields.length && body.every((field, at) => field === fields[at]);
    return isSame && isPackedStruct(renamed) === options.packed ? renamed : undefined;
  }

  /** The descriptor of a memref that a function took as its fields, or as a bare pointer. */
  #pack(builder: Builder, memref: Type, inputs: readonly Value[]): Value | undefined {
    const type = memref instanceof BaseMemRefType && this.convert(memref);
    if (!type) return undefined;
    const isRanked = memref instanceof MemRefType;
    if (isRanked && inputs.length === 1 && isPointer(inputs[0].type) && hasStaticLayout(memref)) {
      return RankedDescriptor.ofStaticLayout(builder, type, memref, inputs[0]).value;
    }
    const fields = inputs.length > 1 && this.descriptorFields(memref);
    if (!fields || !haveTypes(inputs, fields)) return undefined;
    return (isRanked ? RankedDescriptor : UnrankedDescriptor).pack(builder, type, inputs).value;
  }
}
