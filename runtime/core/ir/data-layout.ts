import {
  ComplexType,
  IndexType,
  IntegerType,
  InvalidIRError,
  isNumericType,
  storageWidth,
  type Type,
  VectorType,
} from "../types/index.js";
import type { Context } from "./context.js";
import { tryInterface } from "./dialect-values.js";
import type { TypeInterface, TypeView } from "./interface.js";

interface LayoutOfType extends TypeView {
  getTypeSizeInBits(layout: DataLayout): number;
  getABIAlignment(layout: DataLayout): number;
  getPreferredAlignment(layout: DataLayout): number;
}

/** DataLayoutTypeInterface. An interface is known by its name, and this layer cannot import the generated one. */
const LAYOUT_INTERFACE: TypeInterface<LayoutOfType> = {
  kind: "type",
  name: "mlir::DataLayoutTypeInterface",
  methods: ["getTypeSizeInBits", "getABIAlignment", "getPreferredAlignment"],
};

/** The alignment in bytes that integers of 64 bits and more must have. */
const WIDE_INTEGER_ALIGNMENT = 4;

function powerOfTwoFrom(size: number): number {
  let power = 1;
  while (power < size) power *= 2;
  return power;
}

/**
 * The sizes and alignments that MLIR assumes where a module states none. A dialect's type answers through
 * DataLayoutTypeInterface. For a scalable vector, the answers are those at a scale of one.
 */
export class DataLayout {
  readonly #context: Context;

  constructor(context: Context) {
    this.#context = context;
  }

  /** Whether the other methods have an answer for the type. They throw if they have none. */
  supports(type: Type): boolean {
    if (type instanceof VectorType) return this.supports(type.elementType);
    return type.implementsInterface(LAYOUT_INTERFACE.name) || type instanceof ComplexType || isNumericType(type);
  }

  sizeInBits(type: Type): number {
    if (isNumericType(type)) return storageWidth(type);
    if (type instanceof ComplexType) {
      const part = this.sizeInBits(type.elementType);
      const step = 8 * this.preferredAlignment(type.elementType);
      return Math.ceil(part / step) * step + part;
    }
    if (type instanceof VectorType) {
      // Each element takes whole bytes, and each innermost row is padded to a power of two.
      const row = type.shape.at(-1) ?? 1;
      return (type.elementCount / row) * powerOfTwoFrom(row) * 8 * this.size(type.elementType);
    }
    return this.#ask(type).getTypeSizeInBits(this);
  }

  /** In bytes. */
  size(type: Type): number {
    return Math.ceil(this.sizeInBits(type) / 8);
  }

  /** The alignment in bytes that a value of the type must have. */
  abiAlignment(type: Type): number {
    if (type instanceof ComplexType) return this.abiAlignment(type.elementType);
    const isInteger = type instanceof IntegerType || type instanceof IndexType;
    if (isInteger && storageWidth(type) >= 64) return WIDE_INTEGER_ALIGNMENT;
    if (isNumericType(type) || type instanceof VectorType) return powerOfTwoFrom(this.size(type));
    return this.#ask(type).getABIAlignment(this);
  }

  /** The alignment in bytes at which a value of the type is fastest to reach. */
  preferredAlignment(type: Type): number {
    if (type instanceof ComplexType) return this.preferredAlignment(type.elementType);
    if (isNumericType(type) || type instanceof VectorType) return powerOfTwoFrom(this.size(type));
    return this.#ask(type).getPreferredAlignment(this);
  }

  #ask(type: Type): LayoutOfType {
    const layout = tryInterface(type, LAYOUT_INTERFACE, this.#context);
    if (!layout) throw new InvalidIRError(`the type '${type}' has no size or alignment`);
    return layout;
  }
}
