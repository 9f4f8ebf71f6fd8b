// `vector.print` of vectors, and of the floats for which no target has a printing function.
import {
  bf16,
  elementTypeOrSelf,
  f16,
  f32,
  f64,
  FloatType,
  IntegerType,
  type Type,
  type Value,
  VectorType,
} from "ods-ts";
import { floatToNumber, isNumericType, type MixedIndex } from "ods-ts/authoring";
import { buildConstant } from "ods-ts/dialects/arith";
import { PrintOp, type PrintPunctuation } from "ods-ts/dialects/vector";
import { convert } from "./combining.js";
import { Emitter, type Site } from "./emitter.js";
import { branch, compare, reinterpret, toIndex } from "./values.js";

const PRINTABLE: readonly FloatType[] = [f16, bf16, f32, f64];

/** Gives what turns an element of a type into a scalar that prints the same, if it is not one already. */
function converterFor(site: Site, type: Type): ((element: Value) => Value) | undefined {
  const { b } = site;
  if (!(type instanceof FloatType) || PRINTABLE.includes(type)) return undefined;
  if (type.width > 8) return (element) => convert(b, element, f64);
  // Few targets can compute with so small a float, but it has so few values that they can be listed.
  const values = Array.from({ length: 2 ** type.width }, (_, bits) => floatToNumber(type.format, BigInt(bits)));
  const table = new Emitter(site).read(buildConstant(b, VectorType.get([values.length], f32), values));
  return (element) => table.get(toIndex(b, reinterpret(b, element, IntegerType.get(type.width, "unsigned"))));
}

export function lowerPrint({ source, punctuation }: PrintOp, site: Site): Value[] | undefined {
  const { b } = site;
  if (!source) return undefined;
  const printable = converterFor(site, elementTypeOrSelf(source.type));
  if (!source.is(VectorType)) {
    if (printable) PrintOp.create(b, { source: printable(source).as(FloatType), punctuation });
    return printable && [];
  }
  const write = (mark: PrintPunctuation): void => void PrintOp.create(b, { punctuation: mark });
  const shape = source.type.rank > 0 ? source.type.shape : [1];
  const emit = new Emitter(site, source.type.elementCount > 1 ? Infinity : 1);
  const elements = emit.read(source);
  const printFrom = (outer: readonly MixedIndex[]): void => {
    if (outer.length === shape.length) {
      const element = elements.get(emit.positionIn(shape, outer));
      PrintOp.create(b, { source: (printable?.(element) ?? element).as(isNumericType), punctuation: "no_punctuation" });
      return;
    }
    write("open");
    emit.forEach([shape[outer.length]], ([counter]) => {
      branch(b, compare(b, "ne", counter, 0), [], () => write("comma"));
      printFrom([...outer, counter]);
    });
    write("close");
  };
  printFrom([]);
  if (punctuation !== "no_punctuation") write(punctuation);
  return [];
}
