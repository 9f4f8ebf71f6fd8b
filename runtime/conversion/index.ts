export { applyFullConversion, applyPartialConversion, type Conversion } from "./driver.js";
export type { KnownValue, MatchedType, OperandType } from "./operand-types.js";
export {
  type Adaptor,
  type AdaptorKey,
  type ConversionFunction,
  type ConversionOptions,
  conversionPattern,
  type ConvertedOperand,
  type IsSameType,
  oneToManyPattern,
  type OperandTypes,
} from "./pattern.js";
export type { ConversionRewriter } from "./rewriter.js";
export { interfaceConversionPattern } from "./interface-pattern.js";
export { type LowerToLoops, LowerToLoopsInterface } from "./to-loops-interface.js";
export { ConversionTarget, type Legality } from "./target.js";
export { TypeConverter, type TypeRule } from "./type-converter.js";
