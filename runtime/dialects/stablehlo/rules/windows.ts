// Windows that slide over a tensor, as convolutions and pooling have them.
import { type DenseElementsAttr, DYNAMIC, type IntegerType, type Operation, type ShapedType } from "ods-ts";
import { formatShape } from "ods-ts/authoring";
import { checkAtLeast, checkLength, numbers } from "./checks.js";
import { type Extent, extent, resized } from "./sizes.js";

/** How a window moves along one dimension. */
export interface WindowAxis {
  readonly size: number;
  readonly stride: number;
  /** The padding before and after the input. */
  readonly low: number;
  readonly high: number;
  /** The distance between neighbours of the input, and between those of the window. */
  readonly baseDilation: number;
  readonly dilation: number;
}

/** A list that is absent or empty stands for its default in every dimension. */
export interface WindowAttributes {
  readonly window_strides?: readonly bigint[] | undefined;
  readonly base_dilations?: readonly bigint[] | undefined;
  readonly window_dilations?: readonly bigint[] | undefined;
  readonly padding?: DenseElementsAttr<ShapedType<IntegerType>> | undefined;
}

export function windowOf(op: Operation, sizes: readonly number[], attributes: WindowAttributes): WindowAxis[] {
  checkAtLeast(
    op,
    "window sizes",
    sizes.filter((size) => size !== DYNAMIC),
    1,
  );
  const read = (name: string, list: readonly bigint[] = []): number[] => {
    if (list.length > 0) checkLength(op, `its ${name}`, list.length, sizes.length);
    checkAtLeast(op, name, numbers(list), 1);
    return numbers(list);
  };
  const strides = read("strides", attributes.window_strides);
  const baseDilations = read("dilations of the input", attributes.base_dilations);
  const dilations = read("dilations of the window", attributes.window_dilations);
  const { padding } = attributes;
  const shape = padding?.type.shape ?? [0, 2];
  if (shape.length !== 2 || shape[1] !== 2 || (shape[0] !== 0 && shape[0] !== sizes.length))
    throw op.error(`needs padding of the shape ${formatShape([sizes.length, 2])}, but has ${formatShape(shape)}`);
  const amounts = [...(padding?.elements() ?? [])].map(({ value }) => Number(value));
  return sizes.map((size, dim) => ({
    size,
    stride: strides[dim] ?? 1,
    low: amounts[2 * dim] ?? 0,
    high: amounts[2 * dim + 1] ?? 0,
    baseDilation: baseDilations[dim] ?? 1,
    dilation: dilations[dim] ?? 1,
  }));
}

const dilated = (size: number, distance: number): number => (size === 0 ? 0 : (size - 1) * distance + 1);

/** How many places a window has along a dimension. */
export function placesOf(base: Extent, { size, stride, low, high, baseDilation, dilation }: WindowAxis): Extent {
  if (size === DYNAMIC) return extent(DYNAMIC);
  return resized(base, (length) => {
    const room = low + dilated(length, baseDilation) + high - dilated(size, dilation);
    return room < 0 ? 0 : Math.floor(room / stride) + 1;
  });
}
