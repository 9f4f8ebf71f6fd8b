import type { CmpIPredicate } from "../../../generated/dialects/arith.js";

/** The predicate that holds exactly where each one does not. */
export const OPPOSITE_PREDICATE: Readonly<Record<CmpIPredicate, CmpIPredicate>> = {
  eq: "ne",
  ne: "eq",
  slt: "sge",
  sle: "sgt",
  sgt: "sle",
  sge: "slt",
  ult: "uge",
  ule: "ugt",
  ugt: "ule",
  uge: "ult",
};

/** What each predicate becomes when the operands change places. */
export const MIRRORED: Readonly<Record<CmpIPredicate, CmpIPredicate>> = {
  eq: "eq",
  ne: "ne",
  slt: "sgt",
  sle: "sge",
  sgt: "slt",
  sge: "sle",
  ult: "ugt",
  ule: "uge",
  ugt: "ult",
  uge: "ule",
};
