import { attachInterface, BaseMemRefType, type Dialect, InlinerInterface, OperandRange, type OpView } from "ods-ts";
import { namedResult } from "ods-ts/authoring";
import { materializeConstant } from "ods-ts/dialects/arith";
import { LinalgOp } from "ods-ts/interfaces";
import * as ops from "../../../generated/dialects/linalg.js";
import { softmaxHooks, winogradFilterHooks, winogradInputHooks, winogradOutputHooks } from "./aggregates.js";
import { indexHooks, parentRule, yieldHooks } from "./body-ops.js";
import { skipMemRefCasts } from "./casts.js";
import { broadcastHooks, mapHooks, namingElements, reduceHooks, transposeHooks } from "./init-ops.js";
import { MEMOIZED_MAPS, namedIterators, namedMaps, verifyNamed } from "./named-maps.js";
import { canonicalizationPatterns, canonicalizeRelayout, foldRelayout } from "./patterns.js";
import { relayoutHooks } from "./relayout.js";
import { interfaceRules } from "./rules.js";
import { effectsOf, structureOf } from "./structure.js";
import { type InsAndOuts, parseGeneric, parseNamed, printGeneric, printNamed } from "./syntax.js";

export * from "../../../generated/dialects/linalg.js";
export { winogradSizes } from "./aggregates.js";
export * from "./builders.js";
export { projectedLoops, projection } from "./notation.js";
export * from "./products.js";
export { type RelayoutOp, type Tiling, tilingOf } from "./relayout.js";
export {
  type LoopKind,
  loopRanges,
  overwritesInit,
  payloadReads,
  staticLoopRanges,
  type Structure,
  structureOf,
} from "./structure.js";

function without<Table extends object, Key extends keyof Table>(table: Table, ...keys: Key[]): Omit<Table, Key> {
  const rest = { ...table };
  for (const key of keys) delete rest[key];
  return rest;
}

const others = without(ops, "YieldOp", "IndexOp", "SoftmaxOp", "PackOp", "UnPackOp");
const structured = without(
  others,
  "WinogradFilterTransformOp",
  "WinogradInputTransformOp",
  "WinogradOutputTransformOp",
);
const named = without(structured, "GenericOp", "MapOp", "ReduceOp", "TransposeOp", "BroadcastOp");

const relayout = { ...relayoutHooks, fold: foldRelayout, canonicalize: canonicalizeRelayout };
const usesMemory = ({ operation }: OpView): boolean =>
  operation.operands.some(({ type }) => type instanceof BaseMemRefType);

export const linalg: Dialect = ops.LinalgDialect.withSharedHooks(structured, {
  fold: skipMemRefCasts,
  getEffects(op, effects) {
    if (usesMemory(op)) effects.push(...effectsOf(structureOf(op.operation.as(LinalgOp))));
  },
  getSpeculatability: (op) => (usesMemory(op) ? "NotSpeculatable" : "RecursivelySpeculatable"),
})
  .withSharedHooks(named, {
    parse: parseNamed,
    print: printNamed,
    verify: ({ operation, inputs, outputs }) => verifyNamed(operation, inputs, outputs),
    getDpsInitsMutable: (op: OpView & InsAndOuts) => OperandRange.of(op, "outputs"),
    getIndexingMapsArray: ({ operation }) => namedMaps(operation),
    getIteratorTypesArray: ({ operation }) => namedIterators(operation),
  })
  .withHooks({
    attachments: [...interfaceRules, parentRule, attachInterface(InlinerInterface, "linalg", {})],
    materializeConstant,
    canonicalizationPatterns,
    verifyOperationAttribute(op, name) {
      if (name !== MEMOIZED_MAPS)
        throw op.error(`has the attribute '${name}', which the linalg dialect does not define`);
    },
    GenericOp: {
      parse: parseGeneric,
      print: printGeneric,
      getAsmBlockArgumentNames: namingElements("out"),
      getDpsInitsMutable: (op) => OperandRange.of(op, "outputs"),
      getIndexingMapsArray: (op) => op.indexing_maps,
      getIteratorTypesArray: (op) => op.iterator_types,
    },
    MapOp: mapHooks,
    ReduceOp: reduceHooks,
    TransposeOp: transposeHooks,
    BroadcastOp: broadcastHooks,
    YieldOp: yieldHooks,
    IndexOp: indexHooks,
    SoftmaxOp: softmaxHooks,
    PackOp: { ...relayout, ...namedResult("pack") },
    UnPackOp: { ...relayout, ...namedResult("unpack") },
    WinogradFilterTransformOp: winogradFilterHooks,
    WinogradInputTransformOp: winogradInputHooks,
    WinogradOutputTransformOp: winogradOutputHooks,
  });
