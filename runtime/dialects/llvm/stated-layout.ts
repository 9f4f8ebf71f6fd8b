// What the attribute `llvm.data_layout` means.
import {
  type Alignments,
  type Attribute,
  type ByteOrder,
  DenseElementsAttr,
  FloatType,
  i64,
  InvalidIRError,
  type StatedLayout,
  StringAttr,
  type Type,
  UnitAttr,
  VectorType,
} from "ods-ts";
import { excerpt } from "ods-ts/authoring";
import { LLVMPointerType } from "../../../generated/dialects/llvm.js";
import { anyStructKey, nonIntegralKey } from "./layout-entries.js";
import { findInvalidEntry, POINTER_HEAD } from "./layout-string.js";

export const DATA_LAYOUT_ATTRIBUTE = "llvm.data_layout";

/** What LLVM assumes where a string is silent, as far as it differs from the builtin defaults or may override another. */
const IMPLIED_ENTRIES = "e-p:64:64-i64:32:64-a:0:64";

const FLOAT_NAMES = ["f16", "bf16", "f32", "f64", "f80", "f128"] as const;

const numbersAttr = (numbers: readonly number[]): Attribute =>
  DenseElementsAttr.get(VectorType.get([numbers.length], i64), numbers);

const inBytes = ([abi, preferred = abi]: readonly number[]): Alignments => ({ abi: abi / 8, preferred: preferred / 8 });

/** Collects the entries of a valid string. A later entry replaces an earlier one for the same thing. */
class LayoutReader implements StatedLayout {
  byteOrder: ByteOrder = "little";
  impliedIndexBitwidth: number = 0;
  readonly integerAlignments = new Map<number, Alignments>();
  readonly floatAlignments = new Map<Type, Alignments>();
  readonly vectorAlignments = new Map<number, Alignments>();
  readonly entries = new Map<Type | string, Attribute>();

  read(entry: string): void {
    const [head, ...fields] = entry.split(":");
    const [letter, rest, numbers] = [head.charAt(0), head.slice(1), fields.map(Number)];
    if (letter === "e" || letter === "E") this.byteOrder = letter === "E" ? "big" : "little";
    else if (letter === "p") this.#readPointer(rest, numbers);
    else if (letter === "i") this.integerAlignments.set(Number(rest), inBytes(numbers));
    else if (letter === "v") this.vectorAlignments.set(Number(rest), inBytes(numbers));
    else if (letter === "a") this.entries.set(anyStructKey(), numbersAttr(numbers));
    else if (head === "ni") numbers.forEach((space) => this.#markNonIntegral(space));
    else if (letter === "f") {
      const floats = FLOAT_NAMES.map((name) => FloatType.get(name)).filter(({ width }) => width === Number(rest));
      for (const type of floats) this.floatAlignments.set(type, inBytes(numbers));
    }
  }

  #readPointer(head: string, [bits, abi, preferred = abi, indexBits = bits]: readonly number[]): void {
    const [, flags, space] = POINTER_HEAD.exec(head) ?? [];
    const addressSpace = Number(space);
    this.entries.set(LLVMPointerType.get({ addressSpace }), numbersAttr([bits, abi, preferred, indexBits]));
    if (flags) this.#markNonIntegral(addressSpace);
    if (addressSpace === 0) this.impliedIndexBitwidth = indexBits;
  }

  #markNonIntegral(addressSpace: number): void {
    this.entries.set(nonIntegralKey(addressSpace), UnitAttr.get());
  }
}

/** The text of the attribute. Throws InvalidIRError if LLVM would refuse it. */
export function checkedLayoutString(attribute: Attribute): string {
  const subject = `attribute '${DATA_LAYOUT_ATTRIBUTE}'`;
  if (!(attribute instanceof StringAttr)) throw new InvalidIRError(`${subject} must be a string, but is ${attribute}`);
  const entry = findInvalidEntry(attribute.value);
  if (entry !== undefined) throw new InvalidIRError(`${subject} has the invalid entry '${excerpt(entry)}'`);
  return attribute.value;
}

/** An empty string leaves the layout to the target, so it states nothing. */
export function layoutStatedBy(name: string, attribute: Attribute): StatedLayout | undefined {
  const text = name === DATA_LAYOUT_ATTRIBUTE ? checkedLayoutString(attribute) : "";
  if (text === "") return undefined;
  const reader = new LayoutReader();
  for (const entry of `${IMPLIED_ENTRIES}-${text}`.split("-")) reader.read(entry);
  return reader;
}
