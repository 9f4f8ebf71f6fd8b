// How ordinary bytecode stores StableHLO's types and attributes.
import { ArrayAttr, DenseElementsAttr } from "ods-ts";
import { type BytecodeEncoding, encoded, field } from "ods-ts/authoring";
import * as hlo from "../../../../generated/dialects/stablehlo.js";
import { arrayOf } from "./fields.js";

export const stablehloEncoding: BytecodeEncoding = {
  types: () => [encoded(0, hlo.TokenType, {}), encoded(1, hlo.FutureType, { types: field.list(field.type()) })],
  attributes: () => {
    const { bigSignedVarInt: number, attribute, optional, f64, string } = field;
    const [numbers, type, attributes] = [field.list(number), field.type(), field.list(attribute())];
    return [
      encoded(1, hlo.ChannelHandleAttr, { handle: number, type: number }),
      encoded(2, hlo.ComparisonDirectionAttr, { value: field.enum(hlo.ComparisonDirection) }),
      encoded(3, hlo.ComparisonTypeAttr, { value: field.enum(hlo.ComparisonType) }),
      encoded(4, hlo.ConvDimensionNumbersAttr, {
        inputBatchDimension: number,
        inputFeatureDimension: number,
        inputSpatialDimensions: numbers,
        kernelInputFeatureDimension: number,
        kernelOutputFeatureDimension: number,
        kernelSpatialDimensions: numbers,
        outputBatchDimension: number,
        outputFeatureDimension: number,
        outputSpatialDimensions: numbers,
      }),
      encoded(5, hlo.DotDimensionNumbersAttr, {
        lhsBatchingDimensions: numbers,
        rhsBatchingDimensions: numbers,
        lhsContractingDimensions: numbers,
        rhsContractingDimensions: numbers,
      }),
      encoded(6, hlo.FftTypeAttr, { value: field.enum(hlo.FftType) }),
      encoded(7, hlo.GatherDimensionNumbersAttr, {
        offsetDims: numbers,
        collapsedSliceDims: numbers,
        operandBatchingDims: numbers,
        startIndicesBatchingDims: numbers,
        startIndexMap: numbers,
        indexVectorDim: number,
      }),
      encoded(8, hlo.PrecisionAttr, { value: field.enum(hlo.Precision) }),
      encoded(9, hlo.RngAlgorithmAttr, { value: field.enum(hlo.RngAlgorithm) }),
      encoded(10, hlo.RngDistributionAttr, { value: field.enum(hlo.RngDistribution) }),
      encoded(11, hlo.ScatterDimensionNumbersAttr, {
        updateWindowDims: numbers,
        insertedWindowDims: numbers,
        inputBatchingDims: numbers,
        scatterIndicesBatchingDims: numbers,
        scatterDimsToOperandDims: numbers,
        indexVectorDim: number,
      }),
      encoded(12, hlo.TransposeAttr, { value: field.enum(hlo.Transpose) }),
      encoded(13, hlo.TypeExtensionsAttr, { bounds: numbers }),
      encoded(14, hlo.OutputOperandAliasAttr, {
        outputTupleIndices: numbers,
        operandIndex: number,
        operandTupleIndices: numbers,
      }),
      encoded(15, hlo.DotAlgorithmAttr, {
        lhsPrecisionType: type,
        rhsPrecisionType: type,
        accumulationType: type,
        lhsComponentCount: number,
        rhsComponentCount: number,
        numPrimitiveOperations: number,
        allowImpreciseAccumulation: field.bool,
      }),
      encoded(16, hlo.ResultAccuracyModeAttr, { value: field.enum(hlo.ResultAccuracyMode) }),
      encoded(17, hlo.ResultAccuracyAttr, {
        atol: f64,
        rtol: f64,
        ulps: number,
        mode: attribute(hlo.ResultAccuracyModeAttr),
      }),
      encoded(18, hlo.ReplicaGroupMeshAxesAttr, {
        mesh: attribute(),
        axes: {
          read: (reader) => ArrayAttr.get(attributes.read(reader)),
          write: (writer, { elements }) => attributes.write(writer, elements),
        },
      }),
      encoded(19, hlo.SubAxisInfoAttr, { pre_size: number, size: number }),
      encoded(20, hlo.AxisRefAttr, { name: string, sub_axis_info: optional(attribute(hlo.SubAxisInfoAttr)) }),
      encoded(21, hlo.MeshAxisAttr, { name: string, size: number }),
      encoded(22, hlo.MeshAttr, {
        axes: arrayOf(hlo.MeshAxisAttr, attribute(ArrayAttr)),
        device_ids: optional(attribute(DenseElementsAttr)),
      }),
    ];
  },
};
