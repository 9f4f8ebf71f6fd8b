import {
  type Attribute,
  type Builder,
  IntegerType,
  isElementsAttr,
  RankedTensorType,
  type Type,
  type Value,
} from "ods-ts";
import { ConstantOp, type StablehloHooks } from "../../../generated/dialects/stablehlo.js";
import { isQuantized } from "./rules/quantized-types.js";
import { parseSignatureOf } from "./syntax/regions.js";

/** The type of the attribute that holds a tensor's value. */
const storedAs = (type: Type): Type =>
  type instanceof RankedTensorType && isQuantized(type.elementType)
    ? type.withElementType(type.elementType.storageType)
    : type;

export const constantHooks: StablehloHooks["ConstantOp"] = {
  parse(parser, state) {
    // Where the result's type is not the value's, what follows the name is as in the generic form.
    if (parser.accept("(")) {
      parser.expect(")");
      parser.parsePropDict(state);
      parser.parseAttrDict(state);
      return parseSignatureOf(parser, state, []);
    }
    parser.parseAttrDict(state);
    const { position } = parser;
    const value = parser.parseAttribute();
    if (!isElementsAttr(value))
      throw parser.error("expected the elements of a tensor, as in dense<0> : tensor<i32>", position);
    state.setAttribute("value", value);
    state.resultTypes = [value.type];
  },
  print({ operation, value, output }, printer) {
    if (value.type === output.type) {
      printer.printAttrDict(operation, ["value"]);
      printer.write(" ");
      return printer.printAttribute(value);
    }
    printer.write("()");
    printer.printPropDict(operation);
    printer.printAttrDict(operation, ["value"]);
    printer.write(" : ");
    printer.printFunctionType([], [output.type]);
  },
  inferReturnTypes: ({ value }) => [value.type],
  isCompatibleReturnTypes: ([inferred], [given]) => inferred === storedAs(given),
  fold: ({ value }) => value,
  getAsmResultNames: ({ output }, setName) =>
    setName(output, output.type.elementType instanceof IntegerType ? "c" : "cst"),
};

export function materializeConstant(builder: Builder, value: Attribute, type: Type): Value | undefined {
  if (!isElementsAttr(value) || !(type instanceof RankedTensorType) || value.type !== storedAs(type)) return undefined;
  return ConstantOp.create(builder, { value, output: type as ConstantOp["output"]["type"] }).output;
}
