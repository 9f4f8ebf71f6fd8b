import {
  AffineMap,
  AffineMapAttr,
  type Attribute,
  IntegerAttr,
  StridedLayoutAttr,
} from "../../core/attributes/index.js";
import { MissingHookError } from "../../core/ir/hooks.js";
import { dialectOf, isUndeclared } from "../../core/ir/kept-text.js";
import type { Printer } from "../../core/syntax/printer.js";
import * as types from "../../core/types/index.js";
import { DYNAMIC, InvalidIRError, ShapedType, Type, VectorType } from "../../core/types/index.js";
import { at } from "./lists.js";
import { cast, hasInterface } from "./logic.js";
import { isQuantizedType } from "./mlir-dialects/quantized.js";
import { declaredNameOf } from "../../core/types/display.js";

/** Undecided for a type that exists only in C++, unless it is known to be a scalar. */
export const isShapedType = (type: Type): boolean =>
  !(isUndeclared(type) && isQuantizedType(type)) && hasInterface(type, "mlir::ShapedType");

const lacking = (type: Type, method: string): MissingHookError =>
  new MissingHookError(type.typeName.split(".")[0], `${declaredNameOf(type.constructor)}.${method}`);

/** A dialect's shaped type, read through its parameters `shape` and `elementType`. */
class DialectShapedType extends ShapedType {
  readonly typeName: string;
  readonly #original: Type;

  constructor(original: Type) {
    const shape: unknown = Reflect.get(original, "shape");
    if (!Array.isArray(shape)) throw lacking(original, "getShape");
    super(shape.map(Number), elementTypeOrSelf(original));
    this.typeName = original.typeName;
    this.#original = original;
  }

  withElementType(): never {
    throw lacking(this.#original, "cloneWith");
  }

  withShape(): never {
    return this.withElementType();
  }

  print(printer: Printer): void {
    this.#original.print(printer);
  }
}

export const asShapedType = (type: Type): ShapedType =>
  !(type instanceof ShapedType) && isShapedType(type) ? new DialectShapedType(type) : cast(type, ShapedType);

export function elementTypeOrSelf(type: Type): Type {
  if (type instanceof ShapedType) return type.elementType;
  if (!isShapedType(type)) return type;
  const element: unknown = Reflect.get(type, "elementType");
  if (element instanceof Type) return element;
  throw lacking(type, "getElementType");
}

/** `element` in the container that `type` is, or alone if that is a scalar. */
export const withElementType = (type: Type, element: Type): Type =>
  !isUndeclared(type) && isShapedType(type) ? asShapedType(type).withElementType(element) : element;

export const isVector = (type: Type, scalable: boolean): boolean =>
  type instanceof VectorType && type.isScalable === scalable;

export const hasValueSemantics = (type: Type): boolean =>
  type instanceof VectorType || type instanceof types.TensorType || hasInterface(type, "mlir::ValueSemantics");

export const scalableVector = <Element extends Type>(
  shape: readonly number[],
  element: Element,
  scalableDims: readonly boolean[],
): VectorType<Element> => VectorType.get(shape, element, scalableDims.length > 0 ? { scalableDims } : undefined);

export function dropDimension({ shape, elementType, scalableDims }: VectorType, dimension: number): VectorType {
  at(shape, dimension);
  return scalableVector(shape.toSpliced(dimension, 1), elementType, scalableDims.toSpliced(dimension, 1));
}

export function setDimension(type: VectorType, dimension: number, size: number): VectorType {
  at(type.shape, dimension);
  return type.withShape(type.shape.with(dimension, size));
}

const WIDER_FLOATS: ReadonlyMap<string, Type> = /* @__PURE__ */ new Map<string, Type>([
  ["f16 2", types.f32],
  ["bf16 2", types.f32],
  ["f16 4", types.f64],
  ["bf16 4", types.f64],
  ["f32 2", types.f64],
]);

export function scaleElementWidth(type: VectorType, scale: number): VectorType {
  const element = type.elementType;
  const scaled =
    element instanceof types.IntegerType
      ? types.IntegerType.get(element.width * scale, element.signedness)
      : WIDER_FLOATS.get(`${element.toString()} ${scale}`);
  if (!scaled) throw new InvalidIRError(`there is no type ${scale} times as wide as '${element.toString()}'`);
  return type.withElementType(scaled);
}

/** The map of a dialect's layout is in C++, so what depends on it is undecided. */
function requireBuiltinLayout(layout: Attribute | undefined): void {
  if (layout === undefined || dialectOf(layout) === "builtin") return;
  throw new MissingHookError(dialectOf(layout), `${declaredNameOf(layout.constructor)}.getAffineMap`);
}

function stridesOf(type: types.MemRefType): readonly number[] | undefined {
  requireBuiltinLayout(type.layout);
  return type.stridesAndOffset()?.strides;
}

export const isStrided = (type: types.MemRefType): boolean => stridesOf(type) !== undefined;

export function hasUnitInnerStride(type: types.MemRefType): boolean {
  const strides = stridesOf(type);
  return strides !== undefined && (strides.at(-1) ?? 1) === 1;
}

export const layoutOf = (type: types.MemRefType): Attribute =>
  type.layout ?? AffineMapAttr.get(AffineMap.identity(type.rank));

export function isIdentityLayout(layout: Attribute): boolean {
  requireBuiltinLayout(layout);
  if (layout instanceof AffineMapAttr) return layout.value.isIdentity;
  return (
    layout instanceof StridedLayoutAttr && layout.offset === 0 && layout.strides.length === 1 && layout.strides[0] === 1
  );
}

export const memorySpaceNumber = ({ memorySpace }: types.BaseMemRefType): number =>
  memorySpace ? Number(cast(memorySpace, IntegerAttr).value) : 0;

/** Whether neither is shaped, or both are and might have one shape at run time. */
export function haveCompatibleShapes(a: Type, b: Type): boolean {
  if (!isShapedType(a) || !isShapedType(b)) return isShapedType(a) === isShapedType(b);
  const [first, second] = [asShapedType(a), asShapedType(b)];
  if (!first.hasRank || !second.hasRank) return true;
  return (
    first.rank === second.rank &&
    first.shape.every((size, index) => [size, DYNAMIC].includes(second.shape[index]) || size === DYNAMIC)
  );
}

function broadcastSize(a: number, b: number): number | undefined {
  if (a === b || b === 1) return a;
  if (a === 1) return b;
  if (a !== DYNAMIC && b !== DYNAMIC) return undefined;
  return Math.max(a, b) > 1 ? Math.max(a, b) : DYNAMIC;
}

/** The type that scalars, vectors or tensors of one element type broadcast to, if there is one. */
export function broadcastType(a: Type, b: Type): Type | undefined {
  const element = elementTypeOrSelf(a);
  const containers = [a, b].filter((type) => type instanceof ShapedType);
  const vectors = containers.filter((type) => type instanceof VectorType).length;
  if (element !== elementTypeOrSelf(b) || (vectors > 0 && vectors < containers.length)) return undefined;
  if (containers.length === 0) return element;
  if (containers.some(({ hasRank }) => !hasRank)) return types.UnrankedTensorType.get(element);
  const [first, second = []] = containers.map(({ shape }) => shape.toReversed());
  const sizes = Array.from({ length: Math.max(first.length, second.length) }, (_, index) =>
    broadcastSize(first[index] ?? 1, second[index] ?? 1),
  );
  if (!sizes.every((size) => size !== undefined)) return undefined;
  return vectors > 0 ? VectorType.get(sizes.reverse(), element) : types.RankedTensorType.get(sizes.reverse(), element);
}
