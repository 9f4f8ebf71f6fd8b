// The integers in which quantized numbers are stored.
import { IntegerType, InvalidIRError, type Parser, type Printer, type Type } from "ods-ts";
import { parseSizedInteger } from "ods-ts/authoring";
import {
  AnyQuantizedType,
  CalibratedQuantizedType,
  UniformQuantizedPerAxisType,
  UniformQuantizedSubChannelType,
  UniformQuantizedType,
} from "../../../generated/dialects/quant.js";

export type QuantizedType =
  | AnyQuantizedType
  | CalibratedQuantizedType
  | UniformQuantizedType
  | UniformQuantizedPerAxisType
  | UniformQuantizedSubChannelType;

export const isQuantized = (type: Type): type is QuantizedType =>
  type instanceof UniformQuantizedType ||
  type instanceof UniformQuantizedPerAxisType ||
  type instanceof UniformQuantizedSubChannelType ||
  type instanceof AnyQuantizedType ||
  type instanceof CalibratedQuantizedType;

/** The parameters that all quantized types but the calibrated one have. */
export interface QuantizedStorage {
  readonly isSigned: boolean;
  readonly storageType: IntegerType;
  readonly storageTypeMin: bigint;
  readonly storageTypeMax: bigint;
}

const MAX_STORAGE_WIDTH = 32;

function checkWidth(width: number): void {
  if (width >= 1 && width <= MAX_STORAGE_WIDTH) return;
  throw new InvalidIRError(`a quantized number is stored in 1 to ${MAX_STORAGE_WIDTH} bits, but this has ${width}`);
}

/** Storage that may hold any value of the type, to spread into the parameters of `get`. */
export function fullStorage(
  storageType: IntegerType,
  isSigned: boolean = storageType.signedness !== "unsigned",
): QuantizedStorage {
  checkWidth(storageType.width);
  const count = 1n << BigInt(storageType.width);
  const storageTypeMin = isSigned ? -count / 2n : 0n;
  return { isSigned, storageType, storageTypeMin, storageTypeMax: storageTypeMin + count - 1n };
}

export function checkStorage({
  isSigned,
  storageType,
  storageTypeMin: min,
  storageTypeMax: max,
}: QuantizedStorage): void {
  const { storageTypeMin: least, storageTypeMax: most } = fullStorage(storageType, isSigned);
  if (least <= min && min < max && max <= most) return;
  throw new InvalidIRError(`the stored range must rise, within <${least}:${most}>, but is <${min}:${max}>`);
}

export const parseInt64 = (parser: Parser): bigint => BigInt(parseSizedInteger(parser, 64, true));

function parseStorageType(parser: Parser): QuantizedStorage {
  const unsignedWidth = /^u(\d+)$/.exec(parser.peekKeyword() ?? "")?.[1];
  if (unsignedWidth) {
    checkWidth(Number(unsignedWidth));
    parser.parseKeyword();
    return fullStorage(IntegerType.get(Number(unsignedWidth)), false);
  }
  const { position } = parser;
  const type = parser.parseOptionalType();
  if (type instanceof IntegerType) return fullStorage(type);
  throw parser.error("expected a storage type such as 'i8' or 'u8'", position);
}

/** Reads `i8`, `u8` or `i8<-127:127>`. */
export function parseStorage(parser: Parser): QuantizedStorage {
  const full = parseStorageType(parser);
  if (!parser.accept("<")) return full;
  const storageTypeMin = parseInt64(parser);
  parser.expect(":");
  const storageTypeMax = parseInt64(parser);
  parser.expect(">");
  return { ...full, storageTypeMin, storageTypeMax };
}

export function printStorage(
  printer: Printer,
  { isSigned, storageType, storageTypeMin: min, storageTypeMax: max }: QuantizedStorage,
): void {
  printer.write(`${isSigned ? "i" : "u"}${storageType.width}`);
  const count = 1n << BigInt(storageType.width);
  if (min !== (isSigned ? -count / 2n : 0n) || max !== min + count - 1n) printer.write(`<${min}:${max}>`);
}
