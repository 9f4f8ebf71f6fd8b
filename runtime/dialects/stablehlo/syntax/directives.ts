// The custom directives of the ops' formats.
import {
  ComplexType,
  FunctionType,
  type OpParser,
  type OpPrinter,
  RankedTensorType,
  TupleType,
  type Type,
  type UnresolvedOperand,
} from "ods-ts";
import { counted, parseEnum, parseStripped, printStripped } from "ods-ts/authoring";
import {
  DotAlgorithmAttr,
  DotDimensionNumbersAttr,
  Precision,
  type StablehloHooks,
} from "../../../../generated/dialects/stablehlo.js";
import { ConvolutionDimensions, WindowAttributes } from "./convolution.js";
import { formatIntegers, parseInt64, parseIntegers } from "./fields.js";

/** Reads the types of some operands and one result: as a function type, or as a type from which `expand` gets them. */
function parseTypes(parser: OpParser, operandCount: number, expand: (type: Type, position: number) => Type[]): Type[] {
  const { position } = parser;
  const type = parser.parseType();
  if (!(type instanceof FunctionType)) return expand(type, position);
  if (type.inputs.length !== operandCount || type.results.length !== 1)
    throw parser.error(`expected the types of ${counted(operandCount, "operand")} and one result`, position);
  return [...type.inputs, ...type.results];
}

/** Writes `short` if there is one, and otherwise the function type. */
function printTypes(printer: OpPrinter, types: readonly Type[], short: readonly Type[] | false): void {
  if (short) printer.printTypeList(short);
  else printer.printFunctionType(types.slice(0, -1), types.slice(-1));
}

const parseSameTypes = (parser: OpParser, count: number): Type[] =>
  parseTypes(parser, count - 1, (type) => Array<Type>(count).fill(type));

const printSameTypes = (printer: OpPrinter, types: readonly Type[]): void =>
  printTypes(printer, types, types.every((type) => type === types[0]) && [types[0]]);

const partsOf = (type: Type): Type | undefined =>
  type instanceof RankedTensorType && type.elementType instanceof ComplexType
    ? type.withElementType(type.elementType.elementType)
    : undefined;

function parseNamed<Parsed>(parser: OpParser, name: string, parse: () => Parsed): Parsed {
  parser.expect(name);
  parser.expect("=");
  return parse();
}

const parsePrecisions = (parser: OpParser): Precision[] =>
  parseNamed(parser, "precision", () => parser.parseList("[", "]", () => parseEnum(parser, Precision)));

function printPrecisions(printer: OpPrinter, _op: unknown, precisions: readonly Precision[] | undefined): void {
  if (precisions) printer.write(`, precision = [${precisions.join(", ")}]`);
}

function parsePairedDims(parser: OpParser, name: string): [bigint[], bigint[]] {
  const lhs = parseNamed(parser, name, () => parseIntegers(parser));
  parser.expect("x");
  return [lhs, parseIntegers(parser)];
}

export const directives: StablehloHooks["directives"] = {
  ConvolutionDimensions,
  WindowAttributes,
  Dims: {
    parse: (parser) => [parseIntegers(parser)],
    print: (printer, dims) => printer.write(formatIntegers(dims)),
  },
  SameOperandsAndResultType: {
    parse: parseSameTypes,
    print: (printer: OpPrinter, _op: unknown, ...types: Type[]) => printSameTypes(printer, types),
  },
  VariadicSameOperandsAndResultType: {
    parse(parser, { length }) {
      const types = parseSameTypes(parser, length + 1);
      return [types.slice(0, length), types[length]];
    },
    print: (printer, _op, _inputs, types, result) => printSameTypes(printer, [...types, result]),
  },
  ComplexOpType: {
    parse(parser) {
      const [lhs, rhs, result] = parseTypes(parser, 2, (type, position) => {
        const parts = partsOf(type);
        if (!parts) throw parser.error("expected a tensor of complex numbers", position);
        return [parts, parts, type];
      });
      return [lhs, rhs, result];
    },
    print: (printer, _op, lhs, rhs, result) =>
      printTypes(printer, [lhs, rhs, result], lhs === rhs && lhs === partsOf(result) && [result]),
  },
  SelectOpType: {
    parse(parser) {
      const [pred, onTrue, onFalse, result] = parseTypes(parser, 3, (first) => {
        parser.expect(",");
        return [first, ...Array<Type>(3).fill(parser.parseType())];
      });
      return [pred, onTrue, onFalse, result];
    },
    print: (printer, _op, pred, onTrue, onFalse, result) =>
      printTypes(printer, [pred, onTrue, onFalse, result], onTrue === result && onFalse === result && [pred, result]),
  },
  TupleOpType: {
    parse(parser) {
      const { position } = parser;
      const type = parser.parseType();
      if (!(type instanceof TupleType)) throw parser.error("expected a tuple type", position);
      return [type.types, type];
    },
    print: (printer, _op, _items, result) => printer.printType(result),
  },
  PairwiseOpType: {
    parse(parser) {
      const types = parser.parseTypeList();
      return [types, types];
    },
    print: (printer, _op, types) => printer.printTypeList(types),
  },
  VariadicOperandWithAttribute: {
    parse(parser) {
      const operands: UnresolvedOperand[] = [];
      for (let next = parser.parseOptionalOperand(); next; next = parser.parseOptionalOperand()) {
        operands.push(next);
        parser.expect(",");
      }
      return [operands];
    },
    print(printer, _op, operands) {
      printer.printOperands(operands);
      if (operands.length > 0) printer.write(",");
    },
  },
  SliceRanges: {
    parse(parser) {
      const ranges = parser.parseList("[", "]", () => {
        const start = parseInt64(parser);
        parser.expect(":");
        return { start, limit: parseInt64(parser), stride: parser.accept(":") ? parseInt64(parser) : 1n };
      });
      return [ranges.map(({ start }) => start), ranges.map(({ limit }) => limit), ranges.map(({ stride }) => stride)];
    },
    print(printer, _op, starts, limits, strides) {
      const ranges = starts.map(
        (start, dim) => `${start}:${limits[dim]}${strides[dim] === 1n ? "" : `:${strides[dim]}`}`,
      );
      printer.write(`[${ranges.join(", ")}]`);
    },
  },
  ExponentMantissa: {
    parse(parser) {
      const { position } = parser;
      const widths = /^e(\d+)m(\d+)$/.exec(parser.parseKeyword())?.slice(1).map(Number);
      if (!widths || widths.some((width) => width >= 2 ** 31))
        throw parser.error("expected the widths of an exponent and a mantissa, as in e5m10", position);
      return [widths[0], widths[1]];
    },
    print: (printer, _op, exponent, mantissa) => printer.write(`e${exponent}m${mantissa}`),
  },
  CustomCallTarget: {
    parse: (parser) => [parser.parseSymbolName()],
    print: (printer, _op, name) => printer.printSymbolName(name),
  },
  DotDimensionNumbers: {
    parse(parser) {
      const hasBatch = parser.at("batching_dims");
      const [lhsBatchingDimensions, rhsBatchingDimensions] = hasBatch
        ? parsePairedDims(parser, "batching_dims")
        : [[], []];
      if (hasBatch) parser.expect(",");
      const [lhsContractingDimensions, rhsContractingDimensions] = parsePairedDims(parser, "contracting_dims");
      return [
        DotDimensionNumbersAttr.get({
          lhsBatchingDimensions,
          rhsBatchingDimensions,
          lhsContractingDimensions,
          rhsContractingDimensions,
        }),
      ];
    },
    print(printer, _op, dims) {
      const paired = (...lists: (readonly bigint[])[]): string => lists.map(formatIntegers).join(" x ");
      const batch = [dims.lhsBatchingDimensions, dims.rhsBatchingDimensions];
      if (batch.some(({ length }) => length > 0)) printer.write(`batching_dims = ${paired(...batch)}, `);
      printer.write(`contracting_dims = ${paired(dims.lhsContractingDimensions, dims.rhsContractingDimensions)}`);
    },
  },
  PrecisionConfig: {
    parse: (parser) => [parser.accept(",") ? parsePrecisions(parser) : undefined],
    print: printPrecisions,
  },
  PrecisionConfigAndAlgorithm: {
    parse(parser) {
      if (!parser.accept(",")) return [undefined, undefined];
      const precisions = parser.at("algorithm") ? undefined : parsePrecisions(parser);
      if (precisions && !parser.accept(",")) return [precisions, undefined];
      return [precisions, parseNamed(parser, "algorithm", () => parseStripped(parser, DotAlgorithmAttr))];
    },
    print(printer, op, precisions, algorithm) {
      printPrecisions(printer, op, precisions);
      if (!algorithm) return;
      printer.write(", algorithm = ");
      printStripped(printer, DotAlgorithmAttr, algorithm);
    },
  },
};
