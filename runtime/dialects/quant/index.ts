import { attachInterface, bySignature, type Dialect, InlinerInterface, type Value } from "ods-ts";
import { BytecodeInterface } from "ods-ts/authoring";
import { QuantDialect, StorageCastOp } from "../../../generated/dialects/quant.js";
import { quantEncoding } from "./bytecode.js";
import * as rules from "./rules.js";
import { checkStorage } from "./storage.js";
import * as syntax from "./syntax.js";

export * from "../../../generated/dialects/quant.js";
export { whyScalesMisfit } from "./rules.js";
export { fullStorage, isQuantized, type QuantizedStorage, type QuantizedType } from "./storage.js";

function foldStorageCast({ input, result }: StorageCastOp): Value | undefined {
  const original = input.definingOp?.tryAs(StorageCastOp)?.input;
  return original?.type === result.type ? original : undefined;
}

export const quant: Dialect = QuantDialect.withHooks({
  attachments: [
    attachInterface(InlinerInterface, "quant", {}),
    attachInterface(BytecodeInterface, "quant", quantEncoding),
  ],

  AnyQuantizedType: { parse: syntax.parseAny, print: syntax.printAny, verify: checkStorage },
  UniformQuantizedType: { parse: syntax.parseUniform, print: syntax.printUniform, verify: rules.checkUniform },
  UniformQuantizedPerAxisType: {
    parse: syntax.refuseClassName,
    print: syntax.printPerAxis,
    verify: rules.checkPerAxis,
  },
  UniformQuantizedSubChannelType: {
    parse: syntax.refuseClassName,
    print: syntax.printSubChannel,
    verify: rules.checkSubChannel,
  },
  CalibratedQuantizedType: {
    parse: syntax.parseCalibrated,
    print: syntax.printCalibrated,
    verify: rules.checkCalibrated,
  },

  QuantizeCastOp: {
    verify: bySignature((op) => rules.checkCast(op.operation, op.result.type, op.input.type, "expressed")),
  },
  DequantizeCastOp: {
    verify: bySignature((op) => rules.checkCast(op.operation, op.input.type, op.result.type, "expressed")),
  },
  StorageCastOp: { verify: bySignature(rules.verifyStorageCast), fold: foldStorageCast },
});
