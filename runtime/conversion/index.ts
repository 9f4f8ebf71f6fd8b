export { applyFullConversion, applyPartialConversion, type Conversion } from "./driver.js";
export {
  type Adaptor,
  type AdaptorKey,
  type ConversionFunction,
  conversionPattern,
  type ConvertedOperand,
  type IsSameType,
  oneToManyPattern,
} from "./pattern.js";
export type { ConversionRewriter } from "./rewriter.js";
export { interfaceConversionPattern } from "./interface-pattern.js";
export { ConversionTarget, type Legality } from "./target.js";
export { TypeConverter, type TypeRule } from "./type-converter.js";
