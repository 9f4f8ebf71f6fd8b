import { DiagnosticError } from "../diagnostics.js";
import type { SourceLocation } from "../source.js";
import { printValue } from "./print.js";
import { computedString } from "./strings.js";
import { BIT, INT, isConvertible, isSubtype, STRING, type Type } from "./types.js";
import {
  bitOf,
  bitsValue,
  bitValue,
  type Context,
  integerOf,
  intValue,
  type ListValue,
  listValue,
  operation,
  type Operation,
  type Operator,
  type Value,
} from "./values.js";

const spread = (value: Value, width: number): Value =>
  bitsValue(Array.from({ length: width }, (_, index) => bitOf(value, index)));

function fits(value: bigint, width: number): boolean {
  return width >= 64 || value >> BigInt(width) === 0n || (width > 0 && value >> BigInt(width - 1) === -1n);
}

function convertList(list: ListValue, element: Type): Value | undefined {
  const items: Value[] = [];
  for (const item of list.items) {
    const converted = convert(item, element);
    if (!converted) return undefined;
    items.push(converted);
  }
  return items.every((item, index) => item === list.items[index]) ? list : listValue(items, element, list.location);
}

/** Converts the value to `type`, if that is possible without resolving it further. */
export function convert(value: Value, type: Type): Value | undefined {
  if (value.kind === "unset" || isSubtype(value.type, type)) return value;
  if (value.type === BIT && type.kind === "bits") return type.width === 1 ? bitsValue([value]) : undefined;
  if (value.kind === "list") return type.kind === "list" ? convertList(value, type.element) : undefined;
  if (value.kind === "bits" && type === BIT) return value.bits.length === 1 ? value.bits[0] : undefined;
  const integer = integerOf(value);
  if (integer === undefined) return undefined;
  if (type === INT) return intValue(integer);
  if (type === BIT) return integer === 0n || integer === 1n ? bitValue(integer === 1n) : undefined;
  return value.kind === "int" && type.kind === "bits" && fits(integer, type.width)
    ? spread(value, type.width)
    : undefined;
}

function recordNamed(name: string, { type, at }: Operation, { store, record, final }: Context): Value | undefined {
  // A record may name itself, but its type is known only at the end.
  const found = store.defs.get(name) ?? (final && record?.hasName(name) ? record : undefined);
  if (!found) {
    if (final) throw store.unknownNameError("record", name, at, store.defs.keys());
    return undefined;
  }
  if (isSubtype(found.asValue.type, type)) return found.asValue;
  throw new DiagnosticError(at, `record '${name}' is not of type '${type.name}'`);
}

export const CAST: Operator = {
  name: "!cast",
  late: true,
  obstacle: ({ args: [value], type }) =>
    value.concrete ? `${describe(value)} cannot be converted to '${type.name}'` : undefined,
  print: ([operand], { type }) => `!cast<${type.name}>(${operand})`,
  fold(cast, context) {
    const [value] = cast.args;
    if (cast.type === STRING) {
      if (value.kind === "def") return computedString(value.record.name, cast.at);
      const integer = integerOf(value);
      if (integer !== undefined) return computedString(String(integer), cast.at);
    } else if (cast.type.kind === "record" && value.kind === "string") {
      return recordNamed(value.text, cast, context);
    }
    return convert(value, cast.type);
  },
};

/** Converts the value to `type`, now or once it is resolved. Undefined where the types rule that out. */
export function coerce(value: Value, type: Type, at: SourceLocation): Value | undefined {
  const converted = convert(value, type);
  if (converted || value.kind === "unset") return converted;
  return isConvertible(value.type, type) ? operation(CAST, [value], type, at) : undefined;
}

/** Like `coerce`, but `bits` are spelt out, so that each can be set alone. */
export function coerceForField(value: Value, type: Type, at: SourceLocation): Value | undefined {
  const coerced = coerce(value, type, at);
  return coerced && type.kind === "bits" && coerced.kind !== "bits" ? spread(coerced, type.width) : coerced;
}

const LONGEST_QUOTE = 80;

/** A value, cut short, for a message. */
export function quote(value: Value): string {
  const text = printValue(value, LONGEST_QUOTE).replaceAll("\n", " ");
  return `'${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text}'`;
}

export function describe(value: Value): string {
  const title = value.kind === "def" && value.record.anonymous ? "a record" : quote(value);
  return value.type ? `${title} of type '${value.type.name}'` : title;
}
