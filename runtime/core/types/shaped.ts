import type { Attribute } from "../attributes/attribute.js";
import type { Printer } from "../syntax/printer.js";
import { ComplexType, OpaqueType } from "./composites.js";
import { checkShape, DYNAMIC, formatDimension, isInt64, type RankAndSizes, type ShapeInput } from "./dimensions.js";
import { InvalidIRError } from "./errors.js";
import type { InstanceTest } from "./instance-test.js";
import { frozenCopy, Interner } from "./intern.js";
import { isNumericType, VECTOR_ELEMENT_INTERFACE } from "./scalars.js";
import { Type } from "./type.js";

const vectorTypes = new Interner<VectorType>();
const rankedTensorTypes = new Interner<RankedTensorType>();
const unrankedTensorTypes = new Interner<UnrankedTensorType>();

/**
 * A vector, tensor or memref. `S` is what the compiler knows of the shape: `[number, 3]` has two dimensions, of which the
 * first is dynamic or not known, and `number[]` is any shape.
 */
export abstract class ShapedType<E extends Type = Type, S extends number[] = number[]> extends Type {
  declare static [Symbol.hasInstance]: InstanceTest<ShapedType>;
  readonly elementType: E;
  readonly hasRank: boolean;
  /** The sizes, some of which may be `DYNAMIC`. Empty if there is no rank. */
  // The plain list comes first, so that methods such as `includes` take any number.
  readonly shape: readonly number[] & readonly [...S];
  /** Exists only for the compiler, which compares a method's parameters in both directions. `MayBe` relies on that. */
  declare readonly $shape?: { is(...sizes: RankAndSizes<S>): void };

  protected constructor(shape: readonly number[] | undefined, elementType: E) {
    super();
    this.elementType = elementType;
    this.hasRank = shape !== undefined;
    // Adding zero turns -0 into 0.
    this.shape = Object.freeze(shape?.map((size) => size + 0) ?? []) as readonly [...S];
  }

  /** The number of dimensions; 0 if there is no rank. */
  get rank(): number {
    return this.shape.length;
  }

  get hasStaticShape(): boolean {
    return this.hasRank && !this.shape.includes(DYNAMIC);
  }

  get dynamicDimCount(): number {
    let count = 0;
    for (let index = 0; index < this.shape.length; index++) if (this.shape[index] === DYNAMIC) count++;
    return count;
  }

  /** The product of the sizes, or `DYNAMIC` if the shape is not static. */
  get elementCount(): number {
    if (!this.hasStaticShape) return DYNAMIC;
    return this.shape.includes(0) ? 0 : this.shape.reduce((count, size) => count * size, 1);
  }

  abstract withElementType<N extends Type>(elementType: N): ShapedType<N, S>;

  abstract withShape<const N extends readonly number[] = number[]>(shape: ShapeInput<N>): ShapedType<E, [...N]>;

  override implementsInterface(name: string): boolean {
    return name === "mlir::ShapedType";
  }

  /** @internal Writes `keyword<4x?xf32`, and leaves the bracket open. */
  protected printOpening(printer: Printer, keyword: string): void {
    let text = this.hasRank ? `${keyword}<` : `${keyword}<*x`;
    for (const size of this.shape) text += `${formatDimension(size)}x`;
    printer.write(text);
    printer.printType(this.elementType);
  }
}

/** The element type of a shaped type, or any other type itself. */
export function elementTypeOrSelf(type: Type): Type {
  return type instanceof ShapedType ? type.elementType : type;
}

export interface VectorOptions {
  /** For each dimension, whether its size is a multiple that the hardware chooses. */
  readonly scalableDims?: readonly boolean[];
}

export class VectorType<E extends Type = Type, S extends number[] = number[]> extends ShapedType<E, S> {
  declare static [Symbol.hasInstance]: InstanceTest<VectorType>;
  readonly typeName = "builtin.vector";
  readonly scalableDims: readonly boolean[];

  private constructor(shape: readonly number[], elementType: E, scalableDims: readonly boolean[]) {
    super(shape, elementType);
    if (!elementType.implementsInterface(VECTOR_ELEMENT_INTERFACE)) {
      throw new InvalidIRError(`invalid vector element type '${elementType}'`);
    }
    if (!shape.every((size) => isInt64(size) && size > 0)) {
      const sizes = shape.map((size) => (size === DYNAMIC ? "?" : size));
      throw new InvalidIRError(`vector sizes must be static and positive, but got ${sizes.join("x")}`);
    }
    if (scalableDims.length !== shape.length) {
      throw new InvalidIRError(`a vector of rank ${shape.length} cannot have ${scalableDims.length} scalable flags`);
    }
    this.scalableDims = frozenCopy(scalableDims);
  }

  static get<E extends Type, const S extends readonly number[] = number[]>(
    shape: ShapeInput<S>,
    elementType: E,
    options?: VectorOptions,
  ): VectorType<E, [...S]> {
    const scalableDims = options?.scalableDims ?? shape.map(() => false);
    const key = `${shape.join()}:${elementType.uniqueId}:${scalableDims.join()}`;
    return vectorTypes.get(key, () => new VectorType(shape, elementType, scalableDims)) as VectorType<E, [...S]>;
  }

  get isScalable(): boolean {
    return this.scalableDims.includes(true);
  }

  withElementType<N extends Type>(elementType: N): VectorType<N, S> {
    return VectorType.get(this.shape, elementType, this);
  }

  /** Keeps the scalable dimensions, so a scalable vector must keep its rank. */
  withShape<const N extends readonly number[] = number[]>(shape: ShapeInput<N>): VectorType<E, [...N]> {
    return VectorType.get<E, N>(shape, this.elementType, this.isScalable ? this : undefined);
  }

  print(printer: Printer): void {
    const sizes = this.shape.map(formatDimension).map((size, i) => (this.scalableDims[i] ? `[${size}]x` : `${size}x`));
    printer.write(`vector<${sizes.join("")}`);
    printer.printType(this.elementType);
    printer.write(">");
  }
}

/** A ranked or unranked tensor. */
export abstract class TensorType<E extends Type = Type, S extends number[] = number[]> extends ShapedType<E, S> {
  declare static [Symbol.hasInstance]: InstanceTest<TensorType>;
  abstract override readonly typeName: "builtin.tensor" | "builtin.unranked_tensor";

  protected constructor(shape: readonly number[] | undefined, elementType: E) {
    super(shape, elementType);
    if (!TensorType.isValidElementType(elementType)) {
      throw new InvalidIRError(`invalid tensor element type '${elementType}'`);
    }
  }

  static isValidElementType(type: Type): boolean {
    if (!type.typeName.startsWith("builtin.") || isNumericType(type)) return true;
    return type instanceof ComplexType || type instanceof VectorType || type instanceof OpaqueType;
  }

  abstract override withElementType<N extends Type>(elementType: N): TensorType<N, S>;

  abstract override withShape<const N extends readonly number[] = number[]>(
    shape: ShapeInput<N>,
  ): RankedTensorType<E, [...N]>;
}

export interface TensorOptions {
  readonly encoding?: Attribute | undefined;
}

export class RankedTensorType<E extends Type = Type, S extends number[] = number[]> extends TensorType<E, S> {
  declare static [Symbol.hasInstance]: InstanceTest<RankedTensorType>;
  readonly typeName = "builtin.tensor";
  readonly encoding: Attribute | undefined;

  private constructor(shape: readonly number[], elementType: E, encoding: Attribute | undefined) {
    super(shape, elementType);
    checkShape(shape, "tensor");
    this.encoding = encoding;
  }

  static get<E extends Type, const S extends readonly number[] = number[]>(
    shape: ShapeInput<S>,
    elementType: E,
    options?: TensorOptions,
  ): RankedTensorType<E, [...S]> {
    const encoding = options?.encoding;
    const key = `${shape.join()}:${elementType.uniqueId}:${encoding?.uniqueId}`;
    return rankedTensorTypes.get(key, () => new RankedTensorType(shape, elementType, encoding)) as RankedTensorType<
      E,
      [...S]
    >;
  }

  withElementType<N extends Type>(elementType: N): RankedTensorType<N, S> {
    return RankedTensorType.get(this.shape, elementType, this);
  }

  withShape<const N extends readonly number[] = number[]>(shape: ShapeInput<N>): RankedTensorType<E, [...N]> {
    return RankedTensorType.get<E, N>(shape, this.elementType, this);
  }

  print(printer: Printer): void {
    this.printOpening(printer, "tensor");
    if (this.encoding) {
      printer.write(", ");
      printer.printAttribute(this.encoding);
    }
    printer.write(">");
  }
}

export class UnrankedTensorType<E extends Type = Type> extends TensorType<E> {
  declare static [Symbol.hasInstance]: InstanceTest<UnrankedTensorType>;
  readonly typeName = "builtin.unranked_tensor";

  private constructor(elementType: E) {
    super(undefined, elementType);
  }

  static get<E extends Type>(elementType: E): UnrankedTensorType<E> {
    const key = elementType.uniqueId;
    return unrankedTensorTypes.get(key, () => new UnrankedTensorType(elementType)) as UnrankedTensorType<E>;
  }

  withElementType<N extends Type>(elementType: N): UnrankedTensorType<N> {
    return UnrankedTensorType.get(elementType);
  }

  withShape<const N extends readonly number[] = number[]>(shape: ShapeInput<N>): RankedTensorType<E, [...N]> {
    return RankedTensorType.get<E, N>(shape, this.elementType);
  }

  print(printer: Printer): void {
    this.printOpening(printer, "tensor");
    printer.write(">");
  }
}
