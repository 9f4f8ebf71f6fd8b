export { FLOAT_FORMATS, type FloatFormat, type FloatName } from "./float-formats.js";
export { floatFromDecimal, formatFloat } from "./float-text.js";
export {
  convertFloat,
  decodeFloat,
  floatFromNumber,
  floatToNumber,
  largestFiniteBits,
  nanBits,
  roundToFloat,
  type DecodedFloat,
} from "./floats.js";
export { bitLength, ceilDivide, fitsSigned, fitsUnsigned, floorDivide } from "./integers.js";
