// The text of the quantized types.
import {
  DenseElementsAttr,
  FloatAttr,
  FloatType,
  IntegerAttr,
  type Parser,
  type Printer,
  RankedTensorType,
  type Type,
} from "ods-ts";
import { equal, parseSizedInteger, parseTypeOfClass } from "ods-ts/authoring";
import {
  AnyQuantizedType,
  CalibratedQuantizedType,
  UniformQuantizedPerAxisType,
  UniformQuantizedSubChannelType,
  UniformQuantizedType,
} from "../../../generated/dialects/quant.js";
import { checkPerAxis, checkSubChannel } from "./rules.js";
import { parseInt64, parseStorage, printStorage, type QuantizedStorage } from "./storage.js";

type Common = QuantizedStorage & { readonly expressedType: FloatType };

const parseExpressed = (parser: Parser): FloatType => parseTypeOfClass(parser, FloatType, "a float type");

const parseDimension = (parser: Parser): number => Number(parseSizedInteger(parser, 32, true));

const parseZeroPoint = (parser: Parser): bigint => (parser.accept(":") ? parseInt64(parser) : 0n);

function printZeroPoint(printer: Printer, zeroPoint: bigint): void {
  if (zeroPoint !== 0n) printer.write(`:${zeroPoint}`);
}

function printOpening(printer: Printer, type: QuantizedStorage & { readonly expressedType: Type | undefined }): void {
  printer.write("<");
  printStorage(printer, type);
  if (!type.expressedType) return;
  printer.write(":");
  printer.printType(type.expressedType);
}

export function parseAny(parser: Parser): AnyQuantizedType {
  parser.expect("<");
  const storage = parseStorage(parser);
  const expressedType = parser.accept(":") ? parseExpressed(parser) : undefined;
  parser.expect(">");
  return AnyQuantizedType.get({ ...storage, expressedType });
}

export function printAny(type: AnyQuantizedType, printer: Printer): void {
  printOpening(printer, type);
  printer.write(">");
}

export function parseCalibrated(parser: Parser): CalibratedQuantizedType {
  parser.expect("<");
  const expressedType = parseExpressed(parser);
  parser.expect("<");
  const min = parser.parseFloat();
  parser.expect(":");
  const max = parser.parseFloat();
  for (const token of [">", ">"]) parser.expect(token);
  return CalibratedQuantizedType.get({ expressedType, min, max });
}

export function printCalibrated({ expressedType, min, max }: CalibratedQuantizedType, printer: Printer): void {
  printer.write("<");
  printer.printType(expressedType);
  printer.write("<");
  printer.printList([min, max], (bound) => printer.printFloat(bound), ":");
  printer.write(">>");
}

/** Reads entries in nested braces, and gives their shape. `parseEntry` keeps the entries. */
function parseGrid(parser: Parser, parseEntry: () => void): number[] {
  const { position } = parser;
  parser.expect("{");
  const shapes = parser.parseSeparated(() => {
    if (parser.at("{")) return parser.nested(() => parseGrid(parser, parseEntry));
    parseEntry();
    return [];
  });
  parser.expect("}");
  if (shapes.every((shape) => equal(shape, shapes[0]))) return [shapes.length, ...shapes[0]];
  throw parser.error("the entries of this list differ in shape", position);
}

function parsePerAxis(parser: Parser, common: Common): UniformQuantizedPerAxisType {
  const quantizedDimension = parseDimension(parser);
  parser.expect(",");
  const [scales, zeroPoints]: [number[], bigint[]] = [[], []];
  parseGrid(parser, () => {
    scales.push(parser.parseFloat());
    zeroPoints.push(parseZeroPoint(parser));
  });
  const type = UniformQuantizedPerAxisType.get({ ...common, scales, zeroPoints, quantizedDimension });
  checkPerAxis(type);
  return type;
}

function parseSubChannel(parser: Parser, common: Common): UniformQuantizedSubChannelType {
  const { storageType, expressedType } = common;
  const blocks = parser.parseList("{", "}", () => {
    const dimension = parseDimension(parser);
    parser.expect(":");
    return { dimension, size: parseInt64(parser) };
  });
  parser.expect(",");
  const [scales, zeroPoints]: [FloatAttr[], IntegerAttr[]] = [[], []];
  const shape = parseGrid(parser, () => {
    const { position } = parser;
    const scale = parser.parseAttribute(expressedType);
    if (!(scale instanceof FloatAttr)) throw parser.error("expected a scale", position);
    scales.push(scale);
    const zeroPoint = parseZeroPoint(parser);
    // Zero points are printed as signed even where they are not, so both readings of their bits are taken.
    const stored = IntegerAttr.wrap(storageType, zeroPoint);
    if (zeroPoint !== stored.signedValue && zeroPoint !== stored.unsignedValue) {
      throw parser.error(`the zero point ${zeroPoint} does not fit in ${storageType.width} bits`, position);
    }
    zeroPoints.push(stored);
  });
  const type = UniformQuantizedSubChannelType.get({
    ...common,
    scales: DenseElementsAttr.get(RankedTensorType.get(shape, expressedType), scales),
    zeroPoints: DenseElementsAttr.get(RankedTensorType.get(shape, storageType), zeroPoints),
    quantizedDimensions: blocks.map(({ dimension }) => dimension),
    blockSizes: blocks.map(({ size }) => size),
  });
  checkSubChannel(type);
  return type;
}

/** Reads any of the three types that are written `uniform`. */
export function parseUniform(parser: Parser): Type {
  parser.expect("<");
  const storage = parseStorage(parser);
  parser.expect(":");
  const common = { ...storage, expressedType: parseExpressed(parser) };
  let type: Type;
  if (parser.accept(":")) {
    type = parser.at("{") ? parseSubChannel(parser, common) : parsePerAxis(parser, common);
  } else {
    parser.expect(",");
    type = UniformQuantizedType.get({ ...common, scale: parser.parseFloat(), zeroPoint: parseZeroPoint(parser) });
  }
  parser.expect(">");
  return type;
}

/** The `parse` hook of a class that `parseUniform` reads. */
export function refuseClassName(parser: Parser): never {
  throw parser.error("this type is written '!quant.uniform'");
}

export function printUniform(type: UniformQuantizedType, printer: Printer): void {
  printOpening(printer, type);
  printer.write(", ");
  printer.printFloat(type.scale);
  printZeroPoint(printer, type.zeroPoint);
  printer.write(">");
}

export function printPerAxis(type: UniformQuantizedPerAxisType, printer: Printer): void {
  printOpening(printer, type);
  printer.write(`:${type.quantizedDimension}, {`);
  printer.printList(
    type.scales,
    (scale, position) => {
      printer.printFloat(scale);
      printZeroPoint(printer, type.zeroPoints[position]);
    },
    ",",
  );
  printer.write("}>");
}

export function printSubChannel(type: UniformQuantizedSubChannelType, printer: Printer): void {
  const { scales, zeroPoints, quantizedDimensions, blockSizes } = type;
  printOpening(printer, type);
  printer.write(`:{${quantizedDimensions.map((dimension, n) => `${dimension}:${blockSizes[n]}`).join(", ")}}, `);
  const { shape } = scales.type;
  let position = 0;
  function printGrid(dim: number): void {
    if (dim === shape.length) {
      printer.printAttributeWithoutType(scales.elementAt(position));
      const zeroPoint = zeroPoints.elementAt(position++);
      if (zeroPoint instanceof IntegerAttr) printZeroPoint(printer, zeroPoint.signedValue);
      return;
    }
    printer.write("{");
    printer.printList(new Array<undefined>(shape[dim]), () => printGrid(dim + 1));
    printer.write("}");
  }
  printGrid(0);
  printer.write(">");
}
