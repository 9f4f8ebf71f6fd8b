// The syntax and the rules of the dialect's attributes and types.
import { DYNAMIC, FloatType, InvalidIRError, type Parser, type Printer, RankedTensorType, SymbolRefAttr } from "ods-ts";
import { formatDimension, parseStripped } from "ods-ts/authoring";
import {
  AxisRefAttr,
  DotDimensionNumbersAttr,
  GatherDimensionNumbersAttr,
  MeshAttr,
  ResultAccuracyAttr,
  ResultAccuracyModeAttr,
  ScatterDimensionNumbersAttr,
  TypeExtensionsAttr,
} from "../../../../generated/dialects/stablehlo.js";
import type { Rules } from "../rules/types.js";
import { convDimensionsSyntax } from "./convolution.js";
import { fieldSyntax, parseFields, parseInt64 } from "./fields.js";

const parseBounds = (parser: Parser, open: string, close: string): TypeExtensionsAttr =>
  TypeExtensionsAttr.get({
    bounds: parser.parseList(open, close, () => (parser.accept("?") ? BigInt(DYNAMIC) : parseInt64(parser))),
  });

const formatBounds = (bounds: readonly bigint[]): string =>
  bounds.map((bound) => formatDimension(Number(bound))).join(", ");

/** For the types of `lhs`, `rhs` and the sum, into how many products the hardware may cut one. Any 8-bit float is "f8". */
const DOT_ALGORITHMS: ReadonlyMap<string, readonly bigint[]> = new Map([
  ["f8 f8 f32", [1n]],
  ["f16 f16 f16", [1n]],
  ["f16 f16 f32", [1n]],
  ["bf16 bf16 bf16", [1n]],
  ["bf16 bf16 f32", [1n, 3n, 6n, 9n]],
  ["tf32 tf32 f32", [1n, 3n]],
  ["f32 f32 f32", [1n]],
  ["f64 f64 f64", [1n]],
]);

export const attributeHooks = {
  DotDimensionNumbersAttr: fieldSyntax(DotDimensionNumbersAttr, {
    lhsBatchingDimensions: [],
    rhsBatchingDimensions: [],
    lhsContractingDimensions: [],
    rhsContractingDimensions: [],
  }),
  GatherDimensionNumbersAttr: fieldSyntax(GatherDimensionNumbersAttr, {
    offsetDims: [],
    collapsedSliceDims: [],
    operandBatchingDims: [],
    startIndicesBatchingDims: [],
    startIndexMap: [],
    indexVectorDim: 0n,
  }),
  ScatterDimensionNumbersAttr: fieldSyntax(ScatterDimensionNumbersAttr, {
    updateWindowDims: [],
    insertedWindowDims: [],
    inputBatchingDims: [],
    scatterIndicesBatchingDims: [],
    scatterDimsToOperandDims: [],
    indexVectorDim: 0n,
  }),
  ConvDimensionNumbersAttr: convDimensionsSyntax,
  TypeExtensionsAttr: {
    parse: (parser) => parseBounds(parser, "<", ">"),
    print: ({ bounds }, printer) => printer.write(`<${formatBounds(bounds)}>`),
    verifyEncoding({ bounds }, shape) {
      if (bounds.length !== shape.length)
        throw new InvalidIRError(`a tensor of rank ${shape.length} cannot have ${bounds.length} bound(s)`);
      const fixed = bounds.findIndex((bound, dim) => Number(bound) !== DYNAMIC && Number(shape[dim]) !== DYNAMIC);
      if (fixed >= 0) throw new InvalidIRError(`dimension ${fixed} has a static size, so its bound must be '?'`);
      return true;
    },
  },
  LongBoundsAttr: {
    parse(parser) {
      for (const token of ["<", "bounds", "="]) parser.expect(token);
      const bounds = parseBounds(parser, "[", "]");
      parser.expect(">");
      return bounds;
    },
    print: ({ bounds }, printer) => printer.write(`<bounds = [${formatBounds(bounds)}]>`),
  },
  DotAlgorithmAttr: {
    verify(algorithm) {
      const types = [algorithm.lhsPrecisionType, algorithm.rhsPrecisionType, algorithm.accumulationType]
        .map((type) => (type instanceof FloatType && type.width === 8 ? "f8" : String(type)))
        .join(" ");
      const isKnown =
        DOT_ALGORITHMS.get(types)?.includes(algorithm.numPrimitiveOperations) &&
        algorithm.lhsComponentCount === 1n &&
        algorithm.rhsComponentCount === 1n &&
        (!algorithm.allowImpreciseAccumulation || types.startsWith("f8"));
      if (!isKnown) throw new InvalidIRError("no hardware is known to have this algorithm for a product");
    },
  },
  ResultAccuracyAttr: {
    parse(parser) {
      const fields = { atol: 0, rtol: 0, ulps: 0n };
      let mode: ResultAccuracyModeAttr | undefined;
      parser.expect("<");
      parseFields(parser, ">", {
        atol: () => (fields.atol = parser.parseFloat()),
        rtol: () => (fields.rtol = parser.parseFloat()),
        ulps: () => (fields.ulps = parseInt64(parser)),
        mode: () => (mode = parseStripped(parser, ResultAccuracyModeAttr)),
      });
      if (!mode) throw parser.expected("'mode'");
      parser.expect(">");
      return ResultAccuracyAttr.get({ ...fields, mode });
    },
    print({ atol, rtol, ulps, mode }, printer: Printer) {
      printer.write("<");
      for (const [name, value] of Object.entries({ atol, rtol })) {
        if (value === 0) continue;
        printer.write(`${name} = `);
        printer.printFloat(value);
        printer.write(", ");
      }
      printer.write(`${ulps === 0n ? "" : `ulps = ${ulps}, `}mode = `);
      printer.printAttribute(mode);
      printer.write(">");
    },
    verify({ atol, rtol, ulps, mode }) {
      const tolerances = [atol, rtol, Number(ulps)];
      if (tolerances.some((each) => each < 0)) throw new InvalidIRError("a tolerance cannot be negative");
      if (tolerances.some((each) => each !== 0) !== (mode.value === "TOLERANCE"))
        throw new InvalidIRError("the mode TOLERANCE needs a tolerance above zero, and no other mode may have one");
    },
  },
  ReplicaGroupMeshAxesAttr: {
    verify({ mesh, axes }) {
      if (!(mesh instanceof MeshAttr || mesh instanceof SymbolRefAttr))
        throw new InvalidIRError("'mesh' must be a mesh, or the name of one");
      if (!axes.elements.every((axis) => axis instanceof AxisRefAttr))
        throw new InvalidIRError("each of 'axes' must be a '#stablehlo.axis_ref'");
    },
  },
  FutureType: {
    verify({ types }) {
      if (!types.every((type) => type instanceof RankedTensorType))
        throw new InvalidIRError("a future holds only ranked tensors");
    },
  },
} satisfies Rules;
