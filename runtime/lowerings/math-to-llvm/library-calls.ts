// The functions that LLVM has no intrinsic for are called in the C library, one element at a time.
import {
  type Builder,
  conversionPattern,
  elementTypeOrSelf,
  f32,
  f64,
  FloatType,
  i64,
  type OpClass,
  type OpView,
  type RewritePattern,
  SymbolTableCache,
  type Type,
  type Value,
  VectorType,
} from "ods-ts";
import * as llvm from "ods-ts/dialects/llvm";
import * as math from "ods-ts/dialects/math";
import { computeElementwise, declareFunction, type FloatLike, isFloatLike } from "ods-ts/to-llvm";
import { buildSplat } from "./constants.js";
import type { UnaryOp } from "./intrinsics.js";

/** Each element of a vector gets a call of its own. */
const MAX_CALLS = 4096;

type Formula = (b: Builder, x: Value<FloatLike>, fastmathFlags: readonly llvm.FastmathFlags[]) => OpView;

const expMinusOne: Formula = (b, x, fastmathFlags) => {
  const rhs = buildSplat(b, x.type, 1);
  return llvm.FSubOp.create(b, { lhs: llvm.ExpOp.create(b, { in: x, fastmathFlags }).res, rhs, fastmathFlags });
};

const logOfOnePlus: Formula = (b, x, fastmathFlags) => {
  const sum = llvm.FAddOp.create(b, { lhs: buildSplat(b, x.type, 1), rhs: x, fastmathFlags }).res;
  return llvm.LogOp.create(b, { in: sum, fastmathFlags });
};

/** Why the C library cannot compute with a type, if it cannot. */
function objectionTo(type: Type): string | undefined {
  const element = elementTypeOrSelf(type);
  if (element instanceof FloatType && element.width > 64) return `C has no portable function for '${element}'`;
  if (!(type instanceof VectorType)) return undefined;
  if (type.scalableDims.includes(true)) return "a scalable vector cannot be passed to the C library element by element";
  return type.elementCount > MAX_CALLS ? `'${type}' has more than ${MAX_CALLS} elements` : undefined;
}

function callForScalar(b: Builder, symbols: SymbolTableCache, name: string, x: Value<FloatLike>): OpView {
  if (x.type === f64) return llvm.buildCall(b, declareFunction(b, symbols, name, [f64], f64), x);
  const callee = declareFunction(b, symbols, `${name}f`, [f32], f32);
  if (x.type === f32) return llvm.buildCall(b, callee, x);
  const call = llvm.buildCall(b, callee, llvm.FPExtOp.create(b, { arg: x, res: f32 }).res);
  return llvm.FPTruncOp.create(b, { arg: call.operation.results[0].as(f32), res: x.type });
}

function callForEach(b: Builder, symbols: SymbolTableCache, name: string, x: Value<FloatLike>): OpView {
  const { type } = x;
  if (!(type instanceof VectorType)) return callForScalar(b, symbols, name, x);
  let latest: OpView = llvm.PoisonOp.create(b, { res: type });
  for (let at = 0; at < type.elementCount; at++) {
    const position = llvm.buildConstant(b, i64, at);
    const element = llvm.ExtractElementOp.create(b, { vector: x.as(VectorType), position }).res;
    const value = callForScalar(b, symbols, name, element.as(isFloatLike)).operation.results[0];
    latest = llvm.InsertElementOp.create(b, { vector: latest.operation.results[0].as(VectorType), value, position });
  }
  return latest;
}

export function libraryPatterns(approximateLog1p: boolean): RewritePattern[] {
  const symbols = new SymbolTableCache();
  /** The C function has the op's name. `formulaFor` gives what may stand in for it. */
  const call = (root: OpClass<UnaryOp>, formulaFor?: (op: UnaryOp) => Formula | undefined): RewritePattern =>
    conversionPattern(root, (op, operands, rewriter) => {
      const formula = formulaFor?.(op);
      const objection = formula ? undefined : objectionTo(op.operand.type);
      if (objection) return rewriter.refuse(objection);
      const name = root.operationName.slice("math.".length);
      return computeElementwise(op, operands, rewriter, (b, { operand }) => {
        const x = operand.as(isFloatLike);
        return formula ? formula(b, x, op.fastmath) : callForEach(b, symbols, name, x);
      });
    });
  const allowsApproximation = ({ fastmath }: UnaryOp): boolean => fastmath.includes("afn");
  return [
    ...[math.AcoshOp, math.AsinhOp, math.AtanhOp, math.CbrtOp, math.ErfOp, math.ErfcOp].map((root) => call(root)),
    call(math.ExpM1Op, (op) => (allowsApproximation(op) ? expMinusOne : undefined)),
    call(math.Log1pOp, (op) => (approximateLog1p || allowsApproximation(op) ? logOfOnePlus : undefined)),
  ];
}
