import { attachInterface, type Dialect, InlinerInterface } from "ods-ts";
import { BytecodeInterface } from "ods-ts/authoring";
import * as generated from "../../../generated/dialects/stablehlo.js";
import { stablehloEncoding } from "./bytecode/encoding.js";
import { vhloEncoding } from "./bytecode/vhlo.js";
import { constantHooks, materializeConstant } from "./constants.js";
import { callRules } from "./rules/calls.js";
import { checkMeshExists, deviceRules } from "./rules/devices.js";
import { dynamicShapeRules } from "./rules/dynamic-shapes.js";
import { elementwiseRules, inferLikeOperands } from "./rules/elementwise.js";
import { indexingRules } from "./rules/indexing.js";
import { numericRules } from "./rules/numerics.js";
import { productRules } from "./rules/products.js";
import { reduceRules, regionRules, whileRules } from "./rules/regions.js";
import { shapeRules } from "./rules/shapes.js";
import { areAllCompatible } from "./rules/sizes.js";
import { speculatabilityOf, traitRules } from "./rules/traits.js";
import { attributeHooks } from "./syntax/attributes.js";
import { directives } from "./syntax/directives.js";
import { reduceSyntax, whileSyntax } from "./syntax/regions.js";

export * from "../../../generated/dialects/stablehlo.js";
export * from "./builders/regions.js";
export type {
  AsMatrix,
  AsPermutation,
  MustBeAMatrixWithRows,
  MustPermuteTheDimensionsOf,
  Permuted,
  ScalarsOf,
  SizesOf,
  TensorValue,
  Unless,
  Without,
} from "./builders/shapes.js";
export * from "./builders/tensors.js";
export { materializeConstant } from "./constants.js";
export { inferLikeOperands, inferWithElement } from "./rules/elementwise.js";
export { type Indexing, indexingOf } from "./rules/indexing.js";
export {
  convolutionWindow,
  type Convolving,
  type DotDimensions,
  dotExtents,
  type Layout,
  layoutsOf,
  plainDotDimensions,
} from "./rules/products.js";
export { areAllCompatible, areCompatible, type Extent, extentsOf, tensorOf } from "./rules/sizes.js";
export { type WindowAttributes, type WindowAxis, windowOf } from "./rules/windows.js";
export { type FieldSyntax, fieldSyntax, type FieldValue } from "./syntax/fields.js";

const { AllGatherOp, AllReduceOp, AllToAllOp, CollectiveBroadcastOp, CollectiveReduceOp, ReduceScatterOp } = generated;

export const stablehlo: Dialect = generated.StablehloDialect.withSharedHooks(
  { AllGatherOp, AllReduceOp, AllToAllOp, CollectiveBroadcastOp, CollectiveReduceOp, ReduceScatterOp },
  { verifySymbolUses: checkMeshExists },
)
  .withSharedHooks(generated, {
    inferReturnTypes: inferLikeOperands,
    isCompatibleReturnTypes: areAllCompatible,
    getSpeculatability: speculatabilityOf,
  })
  .withHooks({
    attachments: [
      attachInterface(BytecodeInterface, "stablehlo", stablehloEncoding),
      attachInterface(BytecodeInterface, "vhlo", vhloEncoding),
      ...traitRules,
      attachInterface(InlinerInterface, "stablehlo", {}),
    ],
    materializeConstant,
    directives,
    ...attributeHooks,
    ...elementwiseRules,
    ...shapeRules,
    ...dynamicShapeRules,
    ...indexingRules,
    ...productRules,
    ...numericRules,
    ...regionRules,
    ...callRules,
    ...deviceRules,
    ConstantOp: constantHooks,
    WhileOp: { ...whileRules, ...whileSyntax },
    ReduceOp: { ...reduceRules, ...reduceSyntax },
  });
