import { AffineMapAttr } from "../attributes/affine-map.js";
import { MEMREF_LAYOUT_INTERFACE, type Attribute } from "../attributes/attribute.js";
import { DictionaryAttr } from "../attributes/collections.js";
import { IntegerAttr } from "../attributes/numeric.js";
import { StringAttr } from "../attributes/simple.js";
import { StridedLayoutAttr, type StridesAndOffset } from "../attributes/strided.js";
import type { Printer } from "../syntax/printer.js";
import { ComplexType } from "./composites.js";
import { checkShape, type ShapeInput } from "./dimensions.js";
import { InvalidIRError } from "./errors.js";
import type { InstanceTest } from "./instance-test.js";
import { Interner } from "./intern.js";
import { FLOAT_INTERFACE, isNumericType } from "./scalars.js";
import { ShapedType, VectorType } from "./shaped.js";
import { rowMajorStrides, stridesOfMap } from "./strides.js";
import type { Type } from "./type.js";

const memRefTypes = new Interner<MemRefType>();
const unrankedMemRefTypes = new Interner<UnrankedMemRefType>();

export interface MemRefOptions {
  readonly layout?: Attribute | undefined;
  readonly memorySpace?: Attribute | undefined;
}

function withoutDefaultSpace(space: Attribute | undefined): Attribute | undefined {
  return space instanceof IntegerAttr && space.value === 0n ? undefined : space;
}

function isValidMemorySpace(space: Attribute): boolean {
  if (!space.attrName.startsWith("builtin.")) return true;
  return space instanceof IntegerAttr || space instanceof StringAttr || space instanceof DictionaryAttr;
}

function checkLayout(layout: Attribute, rank: number): void {
  if (!layout.implementsInterface(MEMREF_LAYOUT_INTERFACE)) {
    throw new InvalidIRError(`'${layout}' is not a memref layout`);
  }
  if (layout instanceof AffineMapAttr && layout.value.dimCount !== rank) {
    throw new InvalidIRError(`memref has rank ${rank}, but its layout map has ${layout.value.dimCount} dimensions`);
  }
  if (layout instanceof StridedLayoutAttr && layout.strides.length !== rank) {
    throw new InvalidIRError(`memref has rank ${rank}, but its layout has ${layout.strides.length} strides`);
  }
}

/** A ranked or unranked memref. */
export abstract class BaseMemRefType<E extends Type = Type, S extends number[] = number[]> extends ShapedType<E, S> {
  declare static [Symbol.hasInstance]: InstanceTest<BaseMemRefType>;
  abstract override readonly typeName: "builtin.memref" | "builtin.unranked_memref";
  /** Undefined for the default space, which the integer 0 also names. */
  readonly memorySpace: Attribute | undefined;

  protected constructor(shape: readonly number[] | undefined, elementType: E, memorySpace: Attribute | undefined) {
    super(shape, elementType);
    if (!BaseMemRefType.isValidElementType(elementType)) {
      throw new InvalidIRError(`invalid memref element type '${elementType}'`);
    }
    if (memorySpace && !isValidMemorySpace(memorySpace)) {
      throw new InvalidIRError(
        `unsupported memory space '${memorySpace}': use an integer, a string, a dictionary or a loaded dialect's attribute`,
      );
    }
    this.memorySpace = memorySpace;
  }

  static isValidElementType(type: Type): boolean {
    if (isNumericType(type) || type.implementsInterface("mlir::MemRefElementTypeInterface")) return true;
    if (type.implementsInterface(FLOAT_INTERFACE)) return true;
    return type instanceof ComplexType || type instanceof VectorType || type instanceof BaseMemRefType;
  }

  abstract override withElementType<N extends Type>(elementType: N): BaseMemRefType<N, S>;

  abstract override withShape<const N extends readonly number[] = number[]>(
    shape: ShapeInput<N>,
  ): MemRefType<E, [...N]>;

  override implementsInterface(name: string): boolean {
    return name === "mlir::PtrLikeTypeInterface" || super.implementsInterface(name);
  }

  /** @internal */
  protected printWithLayout(printer: Printer, layout: Attribute | undefined): void {
    this.printOpening(printer, "memref");
    for (const attribute of [layout, this.memorySpace]) {
      if (attribute === undefined) continue;
      printer.write(", ");
      printer.printAttribute(attribute, "default");
    }
    printer.write(">");
  }
}

export class MemRefType<E extends Type = Type, S extends number[] = number[]> extends BaseMemRefType<E, S> {
  declare static [Symbol.hasInstance]: InstanceTest<MemRefType>;
  readonly typeName = "builtin.memref";
  /** Undefined for the identity layout, which an identity map also names. */
  readonly layout: Attribute | undefined;

  private constructor(shape: readonly number[], elementType: E, { layout, memorySpace }: MemRefOptions) {
    super(shape, elementType, memorySpace);
    checkShape(shape, "memref");
    this.layout = layout;
  }

  static get<E extends Type, const S extends readonly number[] = number[]>(
    shape: ShapeInput<S>,
    elementType: E,
    options?: MemRefOptions,
  ): MemRefType<E, [...S]> {
    let layout = options?.layout;
    if (layout) checkLayout(layout, shape.length);
    if (layout instanceof AffineMapAttr && layout.value.isIdentity) layout = undefined;
    const memorySpace = withoutDefaultSpace(options?.memorySpace);
    const key = `${shape.join()}:${elementType.uniqueId}:${layout?.uniqueId ?? ""}:${memorySpace?.uniqueId ?? ""}`;
    return memRefTypes.get(key, () => new MemRefType(shape, elementType, { layout, memorySpace })) as MemRefType<
      E,
      [...S]
    >;
  }

  /** The layout as strides and an offset, in elements, or undefined if it cannot be put that way. */
  stridesAndOffset(): StridesAndOffset | undefined {
    const { layout, shape } = this;
    if (layout === undefined) return { strides: rowMajorStrides(shape), offset: 0 };
    if (layout instanceof StridedLayoutAttr) return { strides: layout.strides, offset: layout.offset };
    return layout instanceof AffineMapAttr ? stridesOfMap(layout.value) : undefined;
  }

  withElementType<N extends Type>(elementType: N): MemRefType<N, S> {
    return MemRefType.get(this.shape, elementType, this);
  }

  /** Keeps the layout, so a memref that has one must keep its rank. */
  withShape<const N extends readonly number[] = number[]>(shape: ShapeInput<N>): MemRefType<E, [...N]> {
    return MemRefType.get<E, N>(shape, this.elementType, this);
  }

  print(printer: Printer): void {
    this.printWithLayout(printer, this.layout);
  }
}

export class UnrankedMemRefType<E extends Type = Type> extends BaseMemRefType<E> {
  declare static [Symbol.hasInstance]: InstanceTest<UnrankedMemRefType>;
  readonly typeName = "builtin.unranked_memref";

  private constructor(elementType: E, memorySpace: Attribute | undefined) {
    super(undefined, elementType, memorySpace);
  }

  static get<E extends Type>(elementType: E, options?: Pick<MemRefOptions, "memorySpace">): UnrankedMemRefType<E> {
    const space = withoutDefaultSpace(options?.memorySpace);
    const key = `${elementType.uniqueId}:${space?.uniqueId}`;
    return unrankedMemRefTypes.get(key, () => new UnrankedMemRefType(elementType, space)) as UnrankedMemRefType<E>;
  }

  withElementType<N extends Type>(elementType: N): UnrankedMemRefType<N> {
    return UnrankedMemRefType.get(elementType, this);
  }

  withShape<const N extends readonly number[] = number[]>(shape: ShapeInput<N>): MemRefType<E, [...N]> {
    return MemRefType.get<E, N>(shape, this.elementType, this);
  }

  print(printer: Printer): void {
    this.printWithLayout(printer, undefined);
  }
}
