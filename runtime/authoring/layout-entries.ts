// The usual form of an entry in a data layout: a short vector of `i64`, whose elements count bits.
import {
  type Alignments,
  type Attribute,
  DenseElementsAttr,
  i64,
  IntegerAttr,
  InvalidIRError,
  type Type,
} from "../base.js";

/** The numbers of an entry that must have from `least` to `most` of them. Throws InvalidIRError for any other value. */
export function readEntryNumbers(key: Type, value: Attribute, least: number, most: number): number[] {
  const isList = value instanceof DenseElementsAttr && value.type.elementType === i64;
  if (!isList || value.elementCount < least || value.elementCount > most) {
    throw new InvalidIRError(
      `the entry for '${key}' takes ${least} or ${most} dense elements of 'i64', but is ${value}`,
    );
  }
  return Array.from({ length: value.elementCount }, (_, position) => {
    const element = value.elementAt(position);
    if (element instanceof IntegerAttr && element.value >= 0n) return Number(element.value);
    throw new InvalidIRError(`the entry for '${key}' cannot have a negative number, but is ${value}`);
  });
}

/** Converts alignments in bits, of which 0 asks for none. Throws InvalidIRError if the preferred one is the lesser. */
export function alignmentsFromBits(key: Type, abi: number, preferred: number = abi): Alignments {
  if (preferred < abi) {
    throw new InvalidIRError(
      `the preferred alignment of '${key}' (${preferred}) is less than the required one (${abi})`,
    );
  }
  const inBytes = (bits: number): number => Math.max(1, Math.ceil(bits / 8));
  return { abi: inBytes(abi), preferred: inBytes(preferred) };
}

/** Reads an entry that holds a required alignment, and perhaps a preferred one. */
export function readEntryAlignments(key: Type, value: Attribute): Alignments {
  const [abi, preferred] = readEntryNumbers(key, value, 1, 2);
  return alignmentsFromBits(key, abi, preferred);
}

/** Values pass between a scope and the one around it, so the inner one may only ask for less alignment. */
export function checkNestedAlignment(key: Type, inner: number, enclosing: number): void {
  if (enclosing % inner === 0) return;
  throw new InvalidIRError(`'${key}' cannot be aligned to ${inner} bytes inside an op that aligns it to ${enclosing}`);
}
