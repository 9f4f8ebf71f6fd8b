import {
  attachInterface,
  ComplexType,
  DenseElementsAttr,
  type Dialect,
  DYNAMIC,
  FloatAttr,
  i1,
  i32,
  InlinerInterface,
  IntegerAttr,
  RankedTensorType,
} from "ods-ts";
import { BytecodeInterface } from "ods-ts/authoring";
import {
  areAllCompatible,
  extentsOf,
  fieldSyntax,
  inferLikeOperands,
  inferWithElement,
  materializeConstant,
  tensorOf,
} from "ods-ts/dialects/stablehlo";
import * as generated from "../../../generated/dialects/chlo.js";
import { broadcasting, broadcastType } from "./broadcasting.js";
import { chloEncoding } from "./bytecode.js";
import { raggedDotHooks } from "./ragged-dot.js";
import { scanHooks } from "./scan.js";

export * from "../../../generated/dialects/chlo.js";
export { placedDimensions } from "./broadcasting.js";

const [keepingElements, testing] = [broadcasting(), inferWithElement(() => i1)];

export const chlo: Dialect = generated.ChloDialect.withSharedHooks(generated, {
  inferReturnTypes: inferLikeOperands,
  isCompatibleReturnTypes: areAllCompatible,
}).withHooks({
  attachments: [
    attachInterface(BytecodeInterface, "chlo", chloEncoding),
    attachInterface(InlinerInterface, "chlo", {}),
  ],
  materializeConstant,
  IsInfOp: testing,
  IsPosInfOp: testing,
  IsNegInfOp: testing,
  BroadcastAddOp: keepingElements,
  BroadcastSubOp: keepingElements,
  BroadcastMulOp: keepingElements,
  BroadcastDivOp: keepingElements,
  BroadcastRemOp: keepingElements,
  BroadcastPowOp: keepingElements,
  BroadcastMaxOp: keepingElements,
  BroadcastMinOp: keepingElements,
  BroadcastAndOp: keepingElements,
  BroadcastOrOp: keepingElements,
  BroadcastXorOp: keepingElements,
  BroadcastShiftLeftOp: keepingElements,
  BroadcastShiftRightLogicalOp: keepingElements,
  BroadcastShiftRightArithmeticOp: keepingElements,
  BroadcastAtan2Op: keepingElements,
  BroadcastNextAfterOp: keepingElements,
  BroadcastPolygammaOp: keepingElements,
  BroadcastZetaOp: keepingElements,
  BroadcastCompareOp: broadcasting(() => i1),
  BroadcastComplexOp: broadcasting((part) => ComplexType.get(part)),
  BroadcastSelectOp: {
    inferReturnTypes: ({ operation, pred, on_true, on_false }) => [
      broadcastType(operation, [pred, on_true, on_false], on_true.type.elementType),
    ],
  },
  ConstantOp: { inferReturnTypes: ({ value }) => [value.type], fold: ({ value }) => value },
  ConstantLikeOp: {
    inferReturnTypes({ operation, value, operand }) {
      if (!RankedTensorType.isValidElementType(value.type))
        throw operation.error(`needs a number as its value, not a '${value.type}'`);
      return [operand.type.withElementType(value.type)];
    },
    fold({ value, result: { type } }) {
      const isNumber = value instanceof IntegerAttr || value instanceof FloatAttr;
      return isNumber && type.hasStaticShape ? DenseElementsAttr.splat(type, value) : undefined;
    },
  },
  TopKOp: {
    inferReturnTypes({ operation, operand: { type }, k }) {
      if (!type.hasRank) return [type, type.withElementType(i32)];
      const extents = extentsOf(type);
      const { size, bound } = extents.at(-1) ?? { size: -1, bound: -1 };
      if (k < 0 || [size, bound].some((most) => most !== DYNAMIC && most < k))
        throw operation.error(`cannot take ${k} elements from each row of '${type}'`);
      return [type.elementType, i32].map((element) =>
        tensorOf(extents.with(-1, { size: Number(k), bound: DYNAMIC }), element),
      );
    },
  },
  RaggedDotOp: raggedDotHooks,
  RaggedDotDimensionNumbersAttr: fieldSyntax(generated.RaggedDotDimensionNumbersAttr, {
    lhsBatchingDimensions: [],
    rhsBatchingDimensions: [],
    lhsContractingDimensions: [],
    rhsContractingDimensions: [],
    lhsRaggedDimensions: [],
    rhsGroupDimensions: [],
  }),
  ScanOp: scanHooks,
});
