import { constantOf, DenseElementsAttr, elementTypeOrSelf, ShapedType, type Value } from "ods-ts";
import {
  convertFloatExactly,
  coversFormat,
  fitsSigned,
  fitsUnsigned,
  floatFromInteger,
  truncateFloat,
} from "ods-ts/authoring";
import { type BitcastOp, ExtFOp, ExtSIOp, ExtUIOp, TruncFOp, TruncIOp } from "../../../../generated/dialects/arith.js";
import { type Folded, foldElements, floatFormatOf, elementWidthOf } from "./elementwise.js";

interface CastOp {
  in: Value;
  readonly out: Value;
}

function castConstant(op: CastOp, convert: (bits: bigint) => bigint | undefined): Folded {
  return foldElements(op.out.type, [op.in], convert);
}

function castSigned(op: CastOp, convert: (value: bigint) => bigint | undefined): Folded {
  const width = elementWidthOf(op.in);
  return castConstant(op, (bits) => convert(BigInt.asIntN(width, bits)));
}

/** Skips the cast that feeds `op`, in place. */
function takeInputOf(inner: CastOp, op: CastOp): Value {
  op.in = inner.in;
  return op.out;
}

/** Skips a widening before a narrowing, unless the two together widen. */
function undoWidening(widening: CastOp, op: CastOp): Value | undefined {
  const source = widening.in;
  if (elementWidthOf(source) > elementWidthOf(op.out)) return takeInputOf(widening, op);
  return elementTypeOrSelf(source.type) === elementTypeOrSelf(op.out.type) ? source : undefined;
}

export function foldUnsignedResize(op: CastOp): Folded {
  return castConstant(op, (bits) => bits);
}

export function foldSignedResize(op: CastOp): Folded {
  return castSigned(op, (value) => value);
}

export function foldExtUI(op: ExtUIOp): Folded {
  const inner = op.in.definingOp?.tryAs(ExtUIOp);
  return inner ? takeInputOf(inner, op) : foldUnsignedResize(op);
}

export function foldExtSI(op: ExtSIOp): Folded {
  const inner = op.in.definingOp?.tryAs(ExtSIOp);
  return inner ? takeInputOf(inner, op) : foldSignedResize(op);
}

export function foldTruncI(op: TruncIOp): Folded {
  const producer = op.in.definingOp;
  const widening = producer?.tryAs(ExtUIOp) ?? producer?.tryAs(ExtSIOp);
  if (widening) return undoWidening(widening, op);
  const inner = producer?.tryAs(TruncIOp);
  if (!inner) return foldUnsignedResize(op);
  // A flag now speaks for the bits that the inner op dropped, too.
  op.overflowFlags = op.overflowFlags.filter((flag) => inner.overflowFlags.includes(flag));
  return takeInputOf(inner, op);
}

function foldFloatResize(op: CastOp): Folded {
  const from = floatFormatOf(op.in.type);
  const to = floatFormatOf(op.out.type);
  return castConstant(op, (bits) => convertFloatExactly(from, to, bits));
}

export function foldExtF(op: ExtFOp): Folded {
  const inner = op.in.definingOp?.tryAs(TruncFOp);
  const maySkipRounding = inner?.fastmath?.includes("contract") && op.fastmath?.includes("contract");
  return maySkipRounding && inner?.in.type === op.out.type ? inner.in : foldFloatResize(op);
}

export function foldTruncF(op: TruncFOp): Folded {
  const inner = op.in.definingOp?.tryAs(ExtFOp);
  if (!inner) return foldFloatResize(op);
  return coversFormat(floatFormatOf(op.in.type), floatFormatOf(inner.in.type)) ? undoWidening(inner, op) : undefined;
}

export function foldUIToFP(op: CastOp): Folded {
  const format = floatFormatOf(op.out.type);
  return castConstant(op, (value) => floatFromInteger(format, value));
}

export function foldSIToFP(op: CastOp): Folded {
  const format = floatFormatOf(op.out.type);
  return castSigned(op, (value) => floatFromInteger(format, value));
}

function floatToInteger(fits: (width: number, value: bigint) => boolean): (op: CastOp) => Folded {
  return (op) => {
    const format = floatFormatOf(op.in.type);
    const width = elementWidthOf(op.out);
    return castConstant(op, (bits) => {
      const value = truncateFloat(format, bits);
      return value !== undefined && fits(width, value) ? value : undefined;
    });
  };
}

export const foldFPToUI: (op: CastOp) => Folded = floatToInteger(fitsUnsigned);
export const foldFPToSI: (op: CastOp) => Folded = floatToInteger(fitsSigned);

/** Like MLIR, folds a vector or tensor only if it is dense. */
export function foldBitcast(op: BitcastOp): Folded {
  const isScalar = !(op.out.type instanceof ShapedType);
  return isScalar || constantOf(op.in) instanceof DenseElementsAttr ? foldUnsignedResize(op) : undefined;
}
