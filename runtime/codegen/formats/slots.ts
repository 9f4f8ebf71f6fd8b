// An op's attributes and properties while it is read and printed, by their slots.
import { type Attribute, isTypedAttr } from "../../core/attributes/index.js";
import { sizesAttr } from "../../core/ir/groups.js";
import type { OpParser, OpPrinter } from "../../core/ir/op-syntax.js";
import type { OperationState } from "../../core/ir/operation-state.js";
import type { Operation } from "../../core/ir/operation.js";
import type { Parser } from "../../core/syntax/index.js";
import type { Type } from "../../core/types/index.js";

/** Stores an attribute that was read, and tells whether there was one. */
export function storeAttribute(state: OperationState, slot: number, attribute: Attribute | undefined): boolean {
  if (attribute !== undefined) state.slots[slot] = attribute;
  return attribute !== undefined;
}

/** Stores a plain value that was read, and tells whether there was one. */
export function storePlain(state: OperationState, slot: number, value: unknown): boolean {
  return value !== undefined && storeAttribute(state, slot, state.info.encode(slot, value));
}

export function storeInnerSizes(state: OperationState, slot: number, lists: readonly (readonly unknown[])[]): void {
  state.slots[slot] = sizesAttr(lists.map((list) => list.length));
}

/** The plain value that has been read, or the default. */
export function storedPlain<Plain>(parser: OpParser, state: OperationState, slot: number): Plain {
  const { info, slots } = state;
  const { name, codec, optional, default: makeDefault } = info.properties[slot];
  const stored = slots[slot] ?? info.initialSlots[slot];
  if (stored === undefined) {
    if (!optional && !makeDefault) throw parser.error(`'${name}' is missing`);
    return makeDefault?.(info.context) as Plain;
  }
  if (codec && !codec.accepts(stored)) throw parser.error(`'${name}' cannot be ${stored}`, parser.lexer.previousEnd);
  return (codec ? codec.decode(stored) : stored) as Plain;
}

/** The type of an attribute that has been read. */
export function storedType(parser: OpParser, state: OperationState, slot: number): Type {
  const { info, slots } = state;
  const stored = slots[slot] ?? info.defaultOf(slot);
  if (stored && isTypedAttr(stored)) return stored.type;
  throw parser.error(`'${info.properties[slot].name}' must be an attribute with a type`, parser.lexer.previousEnd);
}

/** Reads an attribute only if it starts so, and leaves a dictionary of attributes that comes in its place. */
export function parseAttributeAt(
  parser: Parser,
  start: "[" | "string literal" | "@id" | "no brace",
  type?: Type,
): Attribute | undefined {
  const { kind } = parser.lexer;
  return (start === "no brace" ? kind !== "{" : kind === start) ? parser.parseOptionalAttribute(type) : undefined;
}

/** Whether the op has the attribute or property, with another value than its default. */
export function isSet(op: Operation, slot: number): boolean {
  const { info, slots } = op;
  const stored = slots[slot];
  if (stored === undefined) return false;
  const { optional, default: makeDefault } = info.properties[slot];
  return makeDefault === undefined || stored !== (optional ? info.defaultOf(slot) : info.initialSlots[slot]);
}

function hasAttributesLeft(op: Operation, written: readonly number[]): boolean {
  if (op.discardableAttributes.size > 0) return true;
  for (let slot = 0; slot < op.slots.length; slot++) if (!written.includes(slot) && isSet(op, slot)) return true;
  return false;
}

function elidedNames(op: Operation, written: readonly number[]): string[] {
  return op.info.properties.filter((_, slot) => written.includes(slot) || !isSet(op, slot)).map(({ name }) => name);
}

// A dictionary leaves out the slots that are `written` elsewhere, and those that hold their default.
export function printAttrDict(printer: OpPrinter, op: Operation, written: readonly number[] = []): void {
  if (hasAttributesLeft(op, written)) printer.printAttrDict(op, elidedNames(op, written));
}

export function printAttrDictWithKeyword(printer: OpPrinter, op: Operation, written: readonly number[] = []): void {
  if (hasAttributesLeft(op, written)) printer.printAttrDictWithKeyword(op, elidedNames(op, written));
}

export function printPropDict(printer: OpPrinter, op: Operation, written: readonly number[] = []): void {
  printer.printPropDict(op, elidedNames(op, written));
}

/** Reads `<{...}>`, which must give the `required` slots. */
export function parsePropDict(parser: OpParser, state: OperationState, required: readonly number[]): void {
  const position = parser.at("<") ? parser.position : parser.lexer.previousEnd;
  parser.parsePropDict(state);
  const { info, slots } = state;
  const missing = required.find((slot) => slots[slot] === undefined);
  if (missing === undefined) return;
  const { name } = info.properties[missing];
  throw parser.error(`'${info.name}' op needs the property '${name}': give it as <{${name} = ...}>`, position);
}
