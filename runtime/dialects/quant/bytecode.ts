// How MLIR's bytecode stores the quantized types.
import { DenseElementsAttr, FloatType, IntegerType } from "ods-ts";
import { type BytecodeEncoding, type BytecodeField, encoded, field } from "ods-ts/authoring";
import * as quant from "../../../generated/dialects/quant.js";

/** There is room for more flags, but only this one exists. */
const isSigned: BytecodeField<boolean> = {
  read: (reader) => reader.readVarInt() % 2 === 1,
  write: (writer, value) => writer.writeVarInt(Number(value)),
};

export const quantEncoding: BytecodeEncoding = {
  types: () => {
    const { f64, list, bigSignedVarInt: integer } = field;
    const [storageType, expressedType] = [field.type(IntegerType), field.type(FloatType)];
    const types = { isSigned, storageType, expressedType };
    const range = { storageTypeMin: integer, storageTypeMax: integer };
    const dense = field.attribute(DenseElementsAttr);
    return [
      encoded(1, quant.AnyQuantizedType, { isSigned, storageType, ...range }, { when: (type) => !type.expressedType }),
      encoded(2, quant.AnyQuantizedType, { ...types, ...range }),
      encoded(3, quant.CalibratedQuantizedType, { expressedType, min: f64, max: f64 }),
      encoded(4, quant.UniformQuantizedType, { ...types, scale: f64, zeroPoint: integer, ...range }),
      encoded(5, quant.UniformQuantizedPerAxisType, {
        ...types,
        quantizedDimension: field.varInt,
        ...range,
        scales: list(f64),
        zeroPoints: list(integer),
      }),
      encoded(6, quant.UniformQuantizedSubChannelType, {
        ...types,
        ...range,
        quantizedDimensions: list(field.signedVarInt),
        blockSizes: list(integer),
        scales: dense,
        zeroPoints: dense,
      }),
    ];
  },
};
