// `affine.delinearize_index` and `affine.linearize_index`.
import {
  affineAdd,
  affineConstant,
  type AffineExpr,
  affineFloorDiv,
  affineMod,
  affineMul,
  type FoldResult,
  index,
  IntegerAttr,
  type Rewriter,
} from "ods-ts";
import {
  constantOfEntry,
  counted,
  DYNAMIC_ENTRY,
  equal,
  mergeMixedList,
  patternsOn,
  staticList,
  valuesIn,
} from "ods-ts/authoring";
import {
  AffineDelinearizeIndexOp,
  type AffineHooks,
  AffineLinearizeIndexOp,
} from "../../../generated/dialects/affine.js";
import { type AppliedMap, type Index, OperandTable } from "./applied.js";
import { constantResults } from "./expressions.js";

export type RadixOp = AffineDelinearizeIndexOp | AffineLinearizeIndexOp;
type Radix = Index | bigint;

const basisOf = (op: RadixOp): Radix[] => mergeMixedList(op.static_basis, op.dynamic_basis, DYNAMIC_ENTRY);

/** The radix of each digit but the first, which has no bearing on the result. */
const innerBasisOf = (op: RadixOp): Radix[] => basisOf(op).slice(op.static_basis.length - op.multi_index.length + 1);

/** The map that gives the op's results. */
export function radixMapOf(op: RadixOp): AppliedMap {
  const table = new OperandTable();
  const basis = innerBasisOf(op).map((radix) =>
    typeof radix === "bigint" ? affineConstant(radix) : table.variableFor(radix, "symbol"),
  );
  if (op instanceof AffineLinearizeIndexOp) {
    const [first = affineConstant(0), ...rest] = op.multi_index.map((digit) => table.variableFor(digit, "dim"));
    return table.applied([rest.reduce((sum, digit, n) => affineAdd(affineMul(sum, basis[n]), digit), first)]);
  }
  if (op.multi_index.length === 0) return table.applied([]);
  let rest = table.variableFor(op.linear_index, "dim");
  const digits: AffineExpr[] = [];
  for (const radix of basis.toReversed()) {
    digits.push(affineMod(rest, radix));
    rest = affineFloorDiv(rest, radix);
  }
  return table.applied([rest, ...digits.reverse()]);
}

function checkBasis({ operation, static_basis, dynamic_basis, multi_index }: RadixOp): void {
  const { length } = static_basis;
  if (multi_index.length !== length && multi_index.length !== length + 1) {
    throw operation.error(
      `has ${counted(multi_index.length, "digit")}, but its basis is for ${length} or ${length + 1}`,
    );
  }
  const places = static_basis.filter((radix) => radix === DYNAMIC_ENTRY).length;
  if (places !== dynamic_basis.length) {
    throw operation.error(`has ${counted(dynamic_basis.length, "value")} for its basis, which has room for ${places}`);
  }
}

/** Moves positive constants into the static basis. False if there are none. */
function foldBasis(op: RadixOp): boolean {
  const basis = basisOf(op).map((radix) => {
    const constant = constantOfEntry(radix) ?? 0n;
    return constant > 0n ? constant : radix;
  });
  const values = valuesIn(basis);
  if (values.length === op.dynamic_basis.length) return false;
  op.static_basis = staticList(basis);
  op.dynamic_basis = values;
  return true;
}

function foldConstants(op: RadixOp): FoldResult[] | undefined {
  if (!op.operation.operands.every((value) => constantOfEntry(value) !== undefined)) return undefined;
  const values = constantResults(radixMapOf(op));
  return values.every((value) => value !== undefined)
    ? values.map((value) => IntegerAttr.get(index, value))
    : undefined;
}

const haveSameDigits = (first: RadixOp, second: RadixOp): boolean =>
  first.multi_index.length === second.multi_index.length && equal(innerBasisOf(first), innerBasisOf(second));

/** It counts on the promise of `disjoint`, so it is no fold: a lowering should compute what is written. */
function recoverDigits(op: AffineDelinearizeIndexOp, rewriter: Rewriter): boolean {
  const joined = op.linear_index.definingOp?.tryAs(AffineLinearizeIndexOp);
  if (!joined?.disjoint || !haveSameDigits(op, joined)) return false;
  rewriter.replaceOp(op, joined.multi_index);
  return true;
}

export const delinearizeHooks: AffineHooks["AffineDelinearizeIndexOp"] = {
  verify(op) {
    checkBasis(op);
    const wrong = op.static_basis.find((radix) => radix <= 0n && radix !== DYNAMIC_ENTRY);
    if (wrong !== undefined) throw op.operation.error(`needs a positive basis, but it has ${wrong}`);
  },
  fold(op) {
    if (op.multi_index.length === 0) return undefined;
    if (op.multi_index.length === 1) return [op.linear_index];
    return foldBasis(op) ? op.multi_index : foldConstants(op);
  },
  canonicalizationPatterns: /* @__PURE__ */ patternsOn(AffineDelinearizeIndexOp, recoverDigits),
  getSpeculatability: (op) =>
    innerBasisOf(op).every((radix) => typeof radix === "bigint") ? "Speculatable" : "NotSpeculatable",
};

export const linearizeHooks: AffineHooks["AffineLinearizeIndexOp"] = {
  verify: checkBasis,
  fold(op) {
    const digits = op.multi_index;
    if (digits.length === 1) return digits[0];
    if (foldBasis(op)) return op.linear_index;
    const split = digits.at(0)?.definingOp?.tryAs(AffineDelinearizeIndexOp);
    const undoesSplit = split && equal(digits, split.multi_index) && haveSameDigits(op, split);
    return undoesSplit ? split.linear_index : foldConstants(op)?.[0];
  },
};
