// The ops that make tensors, and those that move their elements.
import {
  affineConstant,
  ArrayAttr,
  type Attribute,
  type Builder,
  ComplexType,
  DenseElementsAttr,
  DenseResourceElementsAttr,
  FloatAttr,
  i32,
  i64,
  IntegerAttr,
  isTypedAttr,
  type RankedTensorType,
  type Type,
  type Value,
} from "ods-ts";
import { bitWidth, range } from "ods-ts/authoring";
import * as arith from "ods-ts/dialects/arith";
import * as chlo from "ods-ts/dialects/chlo";
import * as hlo from "ods-ts/dialects/stablehlo";
import { clampedIndex, convert } from "../emit/convert.js";
import { Scalar, signless, unsigned, Unsupported } from "../emit/scalar.js";
import {
  type Access,
  counters,
  generate,
  mapped,
  rearranged,
  reversed,
  spread,
  transposed,
} from "../emit/structured.js";
import { numbers, Tensor } from "../emit/tensor.js";
import { type Rule, rule, type Translator } from "../translator.js";

function scalarConstant(builder: Builder, value: Attribute): Scalar {
  if (value instanceof IntegerAttr) return Scalar.of(builder, value.type, value.value);
  if (value instanceof FloatAttr) return new Scalar(builder, arith.ConstantOp.create(builder, { value }).result);
  if (!(value instanceof ArrayAttr)) throw new Unsupported("its value is not a number");
  const [re, im] = value.elements.map((part) => scalarConstant(builder, part));
  return re.withImaginary(im);
}

function tensorConstant(builder: Builder, value: Attribute, { shape, elementType }: RankedTensorType): Tensor {
  if (value instanceof DenseElementsAttr && value.isSplat)
    return Tensor.filled(scalarConstant(builder, value.elementAt(0)), shape);
  let plain = value;
  if (value instanceof DenseElementsAttr && signless(elementType) !== elementType)
    plain = DenseElementsAttr.fromBytes(value.type.withElementType(signless(elementType)), value.bytes);
  if (value instanceof DenseResourceElementsAttr)
    plain = DenseResourceElementsAttr.get(value.type.withElementType(signless(elementType)), value.resource);
  if (!isTypedAttr(plain) || signless(plain.type) !== plain.type)
    throw new Unsupported("its value is sparse and unsigned");
  return Tensor.of(builder, arith.ConstantOp.create(builder, { value: plain }).result, elementType);
}

/** The starts of a block of `sizes`, moved so that it lies within `tensor`. */
const clampedStarts = (
  translator: Translator,
  starts: readonly Value[],
  { shape }: Tensor,
  sizes: readonly number[],
): Scalar[] => starts.map((start, dim) => clampedIndex(translator.scalar(start), 0, shape[dim] - sizes[dim]));

/** The narrower elements are pieces of the wider ones, the least significant first. */
function bitcast(input: Tensor, type: RankedTensorType): Tensor {
  const { builder, element: from } = input;
  const to: Type = type.elementType;
  if (from === to) return input;
  if (from instanceof ComplexType) throw new Unsupported("it changes the width of complex numbers");
  const [fromBits, toBits] = [unsigned(bitWidth(from)), unsigned(bitWidth(to))];
  if (fromBits === toBits)
    return signless(from) === signless(to)
      ? Tensor.of(builder, input.value, to)
      : mapped(input, to, (x) => x.bitcast(to));
  if (fromBits.width > toBits.width) {
    return generate(builder, type, [spread(input, type.shape)], ([wide], counter) => {
      const shift = convert(counter(input.rank).mul(toBits.width), fromBits);
      return convert(wide.bitcast(fromBits).shiftRight(shift), toBits).bitcast(to);
    });
  }
  const pieces = range(toBits.width / fromBits.width).map((n): Access => [
    input,
    [...counters(range(type.rank)), affineConstant(n)],
  ]);
  return generate(builder, type, pieces, (parts) =>
    parts
      .map((part, n) => convert(part.bitcast(fromBits), toBits).shiftLeft(n * fromBits.width))
      .reduce((all, next) => all.or(next))
      .bitcast(to),
  );
}

function broadcast(input: Tensor, shape: readonly number[], dims: readonly number[]): Tensor {
  if (input.rank === 0) return Tensor.filled(input.at(), shape);
  return rearranged(shape, spread(input, shape, dims));
}

export const shapeRules: readonly Rule[] = [
  rule(hlo.ConstantOp, ({ value, output }, { builder }) => tensorConstant(builder, value, output.type)),
  rule(chlo.ConstantLikeOp, ({ value, result }, { builder }) =>
    Tensor.filled(scalarConstant(builder, value), result.type.shape),
  ),
  rule(hlo.IotaOp, ({ iota_dimension, output: { type } }, { builder }) => {
    const whole = type.shape[Number(iota_dimension)] < 2 ** 31 ? i32 : i64;
    return generate(builder, type, [], (_, counter) =>
      convert(convert(counter(Number(iota_dimension)), whole), type.elementType),
    );
  }),
  rule(hlo.GetDimensionSizeOp, ({ operand, dimension }, { builder }) =>
    Tensor.filled(Scalar.of(builder, i32, operand.type.shape[Number(dimension)])),
  ),
  rule(hlo.BitcastConvertOp, ({ operand, result }, translator) => bitcast(translator.tensor(operand), result.type)),

  rule(hlo.ReshapeOp, ({ operand, result }, translator) => translator.tensor(operand).reshape(result.type.shape)),
  rule(hlo.TransposeOp, ({ operand, permutation }, translator) =>
    transposed(translator.tensor(operand), numbers(permutation)),
  ),
  rule(hlo.ReverseOp, ({ operand, dimensions }, translator) =>
    reversed(translator.tensor(operand), numbers(dimensions)),
  ),
  rule(hlo.BroadcastInDimOp, ({ operand, broadcast_dimensions, result }, translator) =>
    broadcast(translator.tensor(operand), result.type.shape, numbers(broadcast_dimensions)),
  ),
  rule(hlo.BroadcastOp, ({ operand, broadcast_sizes, result: { type } }, translator) =>
    broadcast(translator.tensor(operand), type.shape, range(type.rank).slice(broadcast_sizes.length)),
  ),
  rule(hlo.SliceOp, ({ operand, start_indices, strides, result }, translator) =>
    translator.tensor(operand).slice(numbers(start_indices), result.type.shape, numbers(strides)),
  ),
  rule(hlo.PadOp, (op, translator) => {
    const [low, high, interior] = [op.edge_padding_low, op.edge_padding_high, op.interior_padding].map(numbers);
    const padding = interior.map((between, dim) => ({ low: low[dim], high: high[dim], step: between + 1 }));
    return translator.tensor(op.operand).pad(padding, translator.scalar(op.padding_value));
  }),
  rule(hlo.ConcatenateOp, ({ inputs, dimension, result: { type } }, translator) => {
    const starts = type.shape.map(() => 0);
    return translator.tensors(inputs).reduce(
      (joined, part) => {
        const next = joined.withSlice(starts, part);
        starts[Number(dimension)] += part.shape[Number(dimension)];
        return next;
      },
      Tensor.empty(translator.builder, type.shape, type.elementType),
    );
  }),
  rule(hlo.DynamicSliceOp, ({ operand, start_indices, result: { type } }, translator) => {
    const input = translator.tensor(operand);
    return input.slice(clampedStarts(translator, start_indices, input, type.shape), type.shape);
  }),
  rule(hlo.DynamicUpdateSliceOp, ({ operand, update, start_indices }, translator) => {
    const [input, block] = translator.tensors([operand, update]);
    return input.withSlice(clampedStarts(translator, start_indices, input, block.shape), block);
  }),
];
