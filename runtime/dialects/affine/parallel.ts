// `affine.parallel`.
import {
  AffineMap,
  AffineMapAttr,
  ArrayAttr,
  DenseElementsAttr,
  FloatType,
  i32,
  i64,
  index,
  IntegerAttr,
  IntegerType,
  type OperationState,
  type OpParser,
  type OpPrinter,
  RankedTensorType,
  type Rewriter,
  type Type,
  type Value,
} from "ods-ts";
import {
  checkTypes,
  counted,
  parseArgumentNames,
  parseBody,
  parseOptionalResultTypes,
  patternsOn,
  printBody,
  printOperandTuple,
  printResultTuple,
} from "ods-ts/authoring";
import { AtomicRMWKind } from "ods-ts/dialects/arith";
import { type AffineHooks, AffineParallelOp } from "../../../generated/dialects/affine.js";
import { type AppliedMap, inputCountOf, joinMaps, withResults } from "./applied.js";
import { canonicalForm, type Extreme } from "./compose.js";
import { speculatabilityOf } from "./expressions.js";
import { AffineScope, checkOperands } from "./validity.js";

type Groups = AffineParallelOp["lowerBoundsGroups"];

/** The results of all the lower bounds, and those of all the upper bounds. */
export function parallelMapsOf({ lowerBoundsMap, upperBoundsMap, mapOperands }: AffineParallelOp): AppliedMap[] {
  const split = inputCountOf(lowerBoundsMap);
  return [
    { map: lowerBoundsMap, operands: mapOperands.slice(0, split) },
    { map: upperBoundsMap, operands: mapOperands.slice(split) },
  ];
}

const sizesIn = (groups: Groups): number[] => Array.from(groups.elements(), ({ value }) => Number(value));

const groupSizesAttr = (bounds: readonly AppliedMap<Value>[]): Groups =>
  DenseElementsAttr.get(
    RankedTensorType.get([bounds.length], i32),
    bounds.map(({ map }) => map.results.length),
  );

/** The lower bound of each counter, and the upper bound of each. */
export function parallelBoundsOf(op: AffineParallelOp): AppliedMap[][] {
  return parallelMapsOf(op).map((all, side) => {
    let next = 0;
    const sizes = sizesIn(side === 0 ? op.lowerBoundsGroups : op.upperBoundsGroups);
    return sizes.map((size) => withResults(all, all.map.results.slice(next, (next += size))));
  });
}

function parseBound(parser: OpParser, extreme: Extreme): AppliedMap<Value> {
  if (parser.accept(extreme)) {
    const { map, operands } = parser.parseAffineMapOfOperands("(", ")");
    return { map, operands: parser.resolveOperands(operands, index) };
  }
  const { expr, dims, symbols } = parser.parseAffineExprOfOperands();
  const map = AffineMap.get(dims.length, symbols.length, [expr]);
  return { map, operands: parser.resolveOperands([...dims, ...symbols], index) };
}

function parseBounds(parser: OpParser, state: OperationState, side: "lower" | "upper"): readonly Value[] {
  const bounds = parser.parseList("(", ")", () => parseBound(parser, side === "lower" ? "max" : "min"));
  const { map, operands } = joinMaps(bounds);
  state.setAttribute(`${side}BoundsMap`, AffineMapAttr.get(map));
  state.setAttribute(`${side}BoundsGroups`, groupSizesAttr(bounds));
  return operands;
}

function printBounds(printer: OpPrinter, bounds: readonly AppliedMap[], extreme: Extreme): void {
  printer.write("(");
  printer.printList(bounds, ({ map, operands }) => {
    if (map.results.length > 1) printer.printAffineMapOfOperands(map, operands, `${extreme}(`, ")");
    else printer.printAffineExprOfOperands(map.results[0], operands, operands.slice(map.dimCount));
  });
  printer.write(")");
}

function parseSteps(parser: OpParser): bigint[] {
  const { position } = parser;
  return parser.parseAffineMapOfOperands("(", ")").map.results.map((step) => {
    if (step.kind === "constant") return step.value;
    throw parser.error("expected constant steps", position);
  });
}

function parseReduction(parser: OpParser): IntegerAttr {
  const { position } = parser;
  const name = parser.parseString();
  const kinds = [...AtomicRMWKind.cases.keys()];
  const kind = kinds.find((each) => each === name);
  if (kind) return IntegerAttr.get(i64, AtomicRMWKind.toInteger(kind));
  throw parser.error(`expected one of the reductions ${kinds.join(", ")}`, position);
}

const isFloat = (type: Type): boolean => type instanceof FloatType;
const isInteger = (type: Type): boolean => type instanceof IntegerType;
const isSigned = (type: Type): boolean => type instanceof IntegerType && type.signedness === "signed";
const isUnsigned = (type: Type): boolean => type instanceof IntegerType && type.signedness === "unsigned";

/** The types that MLIR lets each reduction combine. */
const REDUCIBLE: Readonly<Partial<Record<AtomicRMWKind, (type: Type) => boolean>>> = {
  assign: () => true,
  addf: isFloat,
  mulf: isFloat,
  maximumf: isFloat,
  minimumf: isFloat,
  addi: isInteger,
  muli: isInteger,
  andi: isInteger,
  ori: isInteger,
  maxs: isSigned,
  mins: isSigned,
  maxu: isUnsigned,
  minu: isUnsigned,
};

function checkBounds(op: AffineParallelOp): void {
  const { operation, steps } = op;
  parallelMapsOf(op).forEach((all, side) => {
    const name = side === 0 ? "lower" : "upper";
    const groups = op[`${name}BoundsGroups`];
    if (groups.elementCount !== steps.length)
      throw operation.error(
        `has ${counted(steps.length, "step")}, but ${counted(groups.elementCount, `${name} bound`)}`,
      );
    const sizes = sizesIn(groups);
    if (sizes.some((size) => size <= 0)) throw operation.error(`needs at least one expression in each ${name} bound`);
    const total = sizes.reduce((sum, size) => sum + size, 0);
    if (total !== all.map.results.length)
      throw operation.error(`has ${name} bounds of ${counted(total, "expression")}, but their map is '${all.map}'`);
    checkOperands(operation, all);
  });
}

function composeBounds(op: AffineParallelOp, rewriter: Rewriter): boolean {
  const scope = new AffineScope(op.operation.region);
  const maps = parallelMapsOf(op);
  const [lower, upper] = maps.map((all) => canonicalForm(all, scope));
  if (lower === maps[0] && upper === maps[1]) return false;
  rewriter.modifyOpInPlace(op, () => {
    [op.lowerBoundsMap, op.upperBoundsMap] = [lower.map, upper.map];
    op.mapOperands = [...lower.operands, ...upper.operands];
  });
  return true;
}

const OWN_ATTRIBUTES = [
  "reductions",
  "steps",
  "lowerBoundsMap",
  "lowerBoundsGroups",
  "upperBoundsMap",
  "upperBoundsGroups",
];

export const parallelHooks: AffineHooks["AffineParallelOp"] = {
  parse(parser, state) {
    const counters = parseArgumentNames(parser).map((counter) => ({ ...counter, type: index }));
    parser.expect("=");
    const lower = parseBounds(parser, state, "lower");
    parser.expect("to");
    state.operands = [...lower, ...parseBounds(parser, state, "upper")];
    const steps = parser.accept("step") ? parseSteps(parser) : counters.map(() => 1n);
    state.setAttribute("steps", ArrayAttr.get(steps.map((step) => IntegerAttr.get(i64, step))));
    const reductions = parser.accept("reduce") ? parser.parseList("(", ")", () => parseReduction(parser)) : [];
    state.setAttribute("reductions", ArrayAttr.get(reductions));
    state.resultTypes = parseOptionalResultTypes(parser);
    state.regions = [parseBody(parser, state, counters)];
    parser.parseAttrDict(state);
  },
  print(op, printer) {
    const { operation, region, steps, reductions } = op;
    const [lower, upper] = parallelBoundsOf(op);
    printOperandTuple(printer, " ", region.entry.arguments);
    printer.write(" = ");
    printBounds(printer, lower, "max");
    printer.write(" to ");
    printBounds(printer, upper, "min");
    if (steps.some((step) => step !== 1n)) printer.write(` step (${steps.join(", ")})`);
    if (reductions.length > 0) printer.write(` reduce (${reductions.map((kind) => `"${kind}"`).join(", ")})`);
    printResultTuple(printer, operation.resultTypes);
    printBody(printer, region, reductions.length > 0);
    printer.printAttrDict(operation, OWN_ATTRIBUTES);
  },
  verify(op) {
    const { operation, region, steps, reductions, results } = op;
    checkTypes(
      operation,
      "block argument",
      region.entry.arguments,
      steps.map(() => index),
      "for its counters",
    );
    const wrongStep = steps.find((step) => step <= 0n);
    if (wrongStep !== undefined) throw operation.error(`needs positive steps, but has ${wrongStep}`);
    checkBounds(op);
    if (reductions.length !== results.length)
      throw operation.error(`has ${counted(results.length, "result")}, but ${counted(reductions.length, "reduction")}`);
    const wrong = results.find(({ type }, position) => !REDUCIBLE[reductions[position]]?.(type));
    if (wrong) throw operation.error(`cannot reduce '${wrong.type}' by "${reductions[results.indexOf(wrong)]}"`);
  },
  canonicalizationPatterns: /* @__PURE__ */ patternsOn(AffineParallelOp, composeBounds),
  getLoopRegions: ({ region }) => [region],
  getSpeculatability: ({ lowerBoundsMap, upperBoundsMap }) =>
    speculatabilityOf(lowerBoundsMap, upperBoundsMap) === "Speculatable"
      ? "RecursivelySpeculatable"
      : "NotSpeculatable",
};
