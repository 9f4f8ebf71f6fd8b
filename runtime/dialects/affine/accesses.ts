// The ops that read, write or prefetch at affine subscripts.
import {
  AffineMapAttr,
  index,
  MemRefType,
  type OpClass,
  type Operation,
  type OperationState,
  type OpParser,
  type OpPrinter,
  type RewritePattern,
  type Type,
  type UnresolvedOperand,
  type Value,
  VectorType,
} from "ods-ts";
import { counted, parseMemRefType, patternsOn } from "ods-ts/authoring";
import { parsePrefetchHints, printPrefetchHints, skipCasts } from "ods-ts/dialects/memref";
import * as ops from "../../../generated/dialects/affine.js";
import type { AppliedMap } from "./applied.js";
import { canonicalForm } from "./compose.js";
import { parseSubscripted, printSubscripted, type Subscripted } from "./syntax.js";
import { AffineScope, checkOperands, type Strictness } from "./validity.js";

type Load = ops.AffineLoadOp | ops.AffineVectorLoadOp;
type Store = ops.AffineStoreOp | ops.AffineVectorStoreOp;
export type AccessOp = Load | Store | ops.AffinePrefetchOp;

export const subscriptsOf = ({ map, indices }: AccessOp): AppliedMap => ({ map, operands: indices });

export const resolveSubscripted = (parser: OpParser, place: Subscripted<UnresolvedOperand>, type: Type): Value[] => [
  parser.resolveOperand(place.memref, type),
  ...parser.resolveOperands(place.operands, index),
];

/** Reads from the attributes to the end, and gives the type of what is accessed. */
function parseEnding(
  parser: OpParser,
  state: OperationState,
  place: Subscripted<UnresolvedOperand>,
  isVector: boolean,
): Type {
  state.setAttribute("map", AffineMapAttr.get(place.map));
  parser.parseAttrDict(state);
  parser.expect(":");
  const type = parseMemRefType(parser);
  state.operands = resolveSubscripted(parser, place, type);
  if (!isVector) return type.elementType;
  parser.expect(",");
  return parser.parseType();
}

function printEnding(
  printer: OpPrinter,
  op: AccessOp,
  otherTypes: readonly Type[],
  elided: readonly string[] = [],
): void {
  printer.printAttrDict(op.operation, ["map", ...elided]);
  printer.write(" : ");
  printer.printTypeList([op.memref.type, ...otherTypes]);
}

const printPlace = (printer: OpPrinter, op: AccessOp): void =>
  printSubscripted(printer, { memref: op.memref, ...subscriptsOf(op) });

function checkSubscripts(op: AccessOp, rule?: Strictness): void {
  const { length } = op.map.results;
  const { type } = op.memref;
  if (length !== type.shape.length) throw op.operation.error(`has ${counted(length, "subscript")} for '${type}'`);
  checkOperands(op.operation, subscriptsOf(op), rule);
}

function checkElement(op: Operation, { elementType }: MemRefType, accessed: Type, isVector: boolean): void {
  const element = isVector && accessed instanceof VectorType ? accessed.elementType : accessed;
  if (element !== elementType) throw op.error(`accesses '${accessed}' in a memref of '${elementType}'`);
}

const composingSubscripts = (kind: OpClass<AccessOp>): RewritePattern[] =>
  patternsOn(kind, (op, rewriter) => {
    const subscripts = subscriptsOf(op);
    const next = canonicalForm(subscripts, new AffineScope(op.operation.region));
    if (next === subscripts) return false;
    rewriter.modifyOpInPlace(op, () => ([op.map, op.indices] = [next.map, next.operands]));
    return true;
  });

export const loadHooks = (
  kind: OpClass<Load>,
  isVector: boolean,
): ops.AffineHooks["AffineLoadOp"] & ops.AffineHooks["AffineVectorLoadOp"] => ({
  parse(parser, state) {
    state.resultTypes = [parseEnding(parser, state, parseSubscripted(parser), isVector)];
  },
  print(op: Load, printer: OpPrinter) {
    printPlace(printer, op);
    printEnding(printer, op, isVector ? [op.result.type] : []);
  },
  verify(op: Load) {
    checkElement(op.operation, op.memref.type, op.result.type, isVector);
    checkSubscripts(op);
  },
  fold: (op: Load) => skipCasts(op)?.[0],
  canonicalizationPatterns: composingSubscripts(kind),
});

export const storeHooks = (
  kind: OpClass<Store>,
  isVector: boolean,
): ops.AffineHooks["AffineStoreOp"] & ops.AffineHooks["AffineVectorStoreOp"] => ({
  parse(parser, state) {
    const value = parser.parseOperand();
    parser.expect(",");
    const type = parseEnding(parser, state, parseSubscripted(parser), isVector);
    state.operands = [parser.resolveOperand(value, type), ...state.operands];
  },
  print(op: Store, printer: OpPrinter) {
    printer.write(" ");
    printer.printOperand(op.value);
    printer.write(",");
    printPlace(printer, op);
    printEnding(printer, op, isVector ? [op.value.type] : []);
  },
  verify(op: Store) {
    checkElement(op.operation, op.memref.type, op.value.type, isVector);
    checkSubscripts(op);
  },
  fold: (op: Store) => skipCasts(op, op.value),
  canonicalizationPatterns: composingSubscripts(kind),
});

export const prefetchHooks: ops.AffineHooks["AffinePrefetchOp"] = {
  parse(parser, state) {
    const place = parseSubscripted(parser);
    parsePrefetchHints(parser, state);
    parseEnding(parser, state, place, false);
  },
  print(op, printer) {
    printPlace(printer, op);
    printPrefetchHints(printer, op);
    printEnding(printer, op, [], ["isWrite", "localityHint", "isDataCache"]);
  },
  verify: (op) => checkSubscripts(op, "either"),
  fold: (op) => skipCasts(op),
  canonicalizationPatterns: /* @__PURE__ */ composingSubscripts(ops.AffinePrefetchOp),
};
