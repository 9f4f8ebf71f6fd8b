// How values cross a call.
import {
  BaseMemRefType,
  type Builder,
  DictionaryAttr,
  MemRefType,
  type OpView,
  type Type,
  TypeAttr,
  type Value,
} from "ods-ts";
import { literalStruct, LLVMFunctionType } from "ods-ts/dialects/llvm";
import {
  flatten,
  isPointer,
  type LLVMTypeConverter,
  plainPointer,
  RankedDescriptor,
  UnrankedDescriptor,
  voidType,
} from "ods-ts/to-llvm";

export const VARIADIC = "func.varargs";

/** The attributes of an argument that make it a pointer to a value of the type that they hold. */
const BY_ADDRESS_ATTRIBUTES = ["llvm.byval", "llvm.byref"];
const TYPE_ATTRIBUTES: ReadonlySet<string> = /* @__PURE__ */ new Set([
  ...BY_ADDRESS_ATTRIBUTES,
  "llvm.elementtype",
  "llvm.inalloca",
]);

export interface Signature {
  /** What each argument and each result becomes. */
  readonly inputs: readonly (readonly Type[])[];
  readonly results: readonly (readonly Type[])[];
  /** The one value that holds all the results, if there are any. */
  readonly result: Type | undefined;
}

export const hasAttribute = ({ operation }: OpView, name: string): boolean => operation.discardableAttributes.has(name);

export const functionTypeOf = ({ inputs, result }: Signature, varArg: boolean): LLVMFunctionType =>
  LLVMFunctionType.get({ returnType: result ?? voidType, params: flatten(inputs), varArg });

/** The type of the value behind an argument that is passed by its address. */
export function pointeeOf(attributes: DictionaryAttr | undefined): Type | undefined {
  const held = attributes && BY_ADDRESS_ATTRIBUTES.map((name) => attributes.get(name)).find(Boolean);
  return held instanceof TypeAttr ? held.value : undefined;
}

export const unpackDescriptor = (builder: Builder, type: BaseMemRefType, descriptor: Value): Value[] =>
  new (type instanceof MemRefType ? RankedDescriptor : UnrankedDescriptor)(builder, descriptor).unpack();

export class CallingConvention {
  readonly types: LLVMTypeConverter;
  /** Whether a memref is one pointer. Otherwise it is its descriptor: whole as a result, in fields as an argument. */
  readonly usesBarePointers: boolean;

  constructor(types: LLVMTypeConverter, usesBarePointers: boolean) {
    this.types = types;
    this.usesBarePointers = usesBarePointers;
  }

  /** Gives the first type that cannot be passed, if there is one. */
  signature(
    inputTypes: readonly Type[],
    resultTypes: readonly Type[],
    inputAttributes?: readonly DictionaryAttr[],
  ): Signature | Type {
    const inputs: (readonly Type[])[] = [];
    const results: (readonly Type[])[] = [];
    for (const [at, type] of inputTypes.entries()) {
      const converted = this.#argumentTypes(type);
      if (!converted) return type;
      const isByAddress = converted.length === 1 && !isPointer(converted[0]) && pointeeOf(inputAttributes?.[at]);
      inputs.push(isByAddress ? [plainPointer] : converted);
    }
    for (const type of resultTypes) {
      const converted = this.#resultTypes(type);
      if (!converted) return type;
      results.push(converted);
    }
    const fields = flatten(results);
    return { inputs, results, result: fields.length > 1 ? literalStruct(fields) : fields.at(0) };
  }

  /** What a call passes for an operand of type `original`, which has been converted to `values`. */
  pass(builder: Builder, original: Type, values: readonly Value[]): readonly Value[] {
    if (!(original instanceof BaseMemRefType)) return values;
    if (this.usesBarePointers) return [new RankedDescriptor(builder, values[0]).aligned()];
    return unpackDescriptor(builder, original, values[0]);
  }

  /** An argument keeps its attributes, with their types converted, only if it stays one argument. */
  argumentAttributes(
    attributes: readonly DictionaryAttr[] | undefined,
    inputs: Signature["inputs"],
  ): DictionaryAttr[] | undefined {
    if (!attributes) return undefined;
    const none = DictionaryAttr.get();
    return inputs.flatMap((types, at) =>
      types.length === 1 ? [this.#withConvertedTypes(attributes.at(at) ?? none)] : types.map(() => none),
    );
  }

  #withConvertedTypes({ entries }: DictionaryAttr): DictionaryAttr {
    return DictionaryAttr.get(
      entries.map(([name, value]) => {
        const type = TYPE_ATTRIBUTES.has(name) && value instanceof TypeAttr && this.types.convert(value.value);
        return [name, type ? TypeAttr.get(type) : value];
      }),
    );
  }

  #argumentTypes(type: Type): readonly Type[] | undefined {
    return type instanceof BaseMemRefType && !this.usesBarePointers
      ? this.types.descriptorFields(type)
      : this.#resultTypes(type);
  }

  #resultTypes(type: Type): readonly Type[] | undefined {
    if (!(this.usesBarePointers && type instanceof BaseMemRefType)) return this.types.convertToMany(type);
    const pointer = this.types.barePointerType(type);
    return pointer && [pointer];
  }
}
