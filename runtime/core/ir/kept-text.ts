// Types and attributes whose syntax exists only in C++. They are kept as they were written.
import { Attribute, TYPED_INTERFACE } from "../attributes/attribute.js";
import { LOCATION_TRAIT } from "../attributes/location.js";
import type { Printer } from "../syntax/index.js";
import { none, Type } from "../types/index.js";
import type { Context } from "./context.js";
import { MissingHookError } from "./hooks.js";
import { withPlainLiterals } from "./literal-spelling.js";

/** Text, with the value of each alias in its place. */
export type KeptText = readonly (string | Type | Attribute)[];

/** No parameter can have this name. The field is enumerable, so that `subElements` finds what is inside. */
export const KEPT = "$kept";

/** All that follows the dialect's name. Undefined for a value that was read or built from its parameters. */
export const keptTextOf = (value: Type | Attribute): KeptText | undefined => Reflect.get(value, KEPT);

export function printKeptText(printer: Printer, text: KeptText): void {
  for (const piece of text) {
    if (typeof piece === "string") printer.write(piece);
    else if (piece instanceof Type) printer.printType(piece);
    else printer.printAttribute(piece);
  }
}

const mnemonicOf = ([first]: KeptText): string => (typeof first === "string" && /^[\w$.]*/.exec(first)?.[0]) || "";

/** A container must take an element of which nothing is known. */
const ELEMENT_INTERFACES = ["mlir::MemRefElementTypeInterface", "mlir::VectorElementTypeInterface"];

/** A type of a loaded dialect that its .td does not declare. */
export class UndeclaredType extends Type {
  readonly typeName: string;
  readonly [KEPT]: KeptText;

  constructor(dialect: string, text: KeptText) {
    super();
    this.typeName = `${dialect}.${mnemonicOf(text)}`;
    this[KEPT] = text;
  }

  print(printer: Printer): void {
    printer.printDialectSymbol("!", dialectOf(this), () => printKeptText(printer, this[KEPT]));
  }

  override implementsInterface(name: string): boolean {
    return ELEMENT_INTERFACES.includes(name);
  }
}

/** An attribute of a loaded dialect that its .td does not declare. */
export class UndeclaredAttribute extends Attribute {
  readonly attrName: string;
  readonly type: Type;
  readonly [KEPT]: KeptText;

  constructor(dialect: string, text: KeptText, type: Type) {
    super();
    this.attrName = `${dialect}.${mnemonicOf(text)}`;
    this.type = type;
    this[KEPT] = text;
  }

  print(printer: Printer): void {
    printer.printDialectSymbol("#", dialectOf(this), () => printKeptText(printer, this[KEPT]));
  }

  override implementsInterface(name: string): boolean {
    // Nothing says that it is no location, so `loc(...)` must take it.
    return name === LOCATION_TRAIT || (name === TYPED_INTERFACE && this.type !== none);
  }
}

const nameOf = (value: Type | Attribute): string => (value instanceof Type ? value.typeName : value.attrName);

/** As in `!q.ticket` or `#q.hint`. */
export const prefixedNameOf = (value: Type | Attribute): string => (value instanceof Type ? "!" : "#") + nameOf(value);

export const dialectOf = (value: Type | Attribute): string => nameOf(value).split(".", 1)[0];

export const isUndeclared = (value: unknown): value is UndeclaredType | UndeclaredAttribute =>
  value instanceof UndeclaredType || value instanceof UndeclaredAttribute;

/** Says that something exists only in C++. Like a missing hook, that leaves a check undecided. */
export class UndeclaredError extends MissingHookError {
  constructor(name: string) {
    super("", name);
    this.message = `'${name}' is not declared in its dialect's .td, so its rules are not known`;
  }
}

const errors = new WeakMap<object, UndeclaredError>();

/** Made once for each value, since making an error is slow. */
export function undeclaredError(value: UndeclaredType | UndeclaredAttribute): UndeclaredError {
  const error = errors.get(value) ?? new UndeclaredError(prefixedNameOf(value));
  errors.set(value, error);
  return error;
}

class KeptValues extends Map<string, Type | Attribute> {}

const STRING_OR_GAP = /("(?:\\.|[^"\\])*")|(?:\s|\/\/[^\n]*)+/g;
const WORD = /[\w$.]/;

const STRING_OR_DIMENSIONS = /("(?:\\.|[^"\\])*")|(?<![\w$.])(?:(?:\d+|\?) ?x ?)+/g;

/** Spacing does not tell values apart, nor does the spelling of a literal or an alias for a type. */
function keyOf(text: KeptText): string {
  const spell = (piece: KeptText[number]): string =>
    piece instanceof Attribute && !/^builtin\.(affine_map|integer|float|string)$/.test(piece.attrName)
      ? `#${piece.uniqueId}#`
      : String(piece);
  const whole = text.map(spell).join("");
  const spaced = whole.replace(STRING_OR_GAP, (gap, string: string | undefined, at: number) => {
    return string ?? (WORD.test(whole.charAt(at - 1)) && WORD.test(whole.charAt(at + gap.length)) ? " " : "");
  });
  // `4 x f32` is `4xf32`.
  const joined = spaced.replace(
    STRING_OR_DIMENSIONS,
    (sizes, string: string | undefined) => string ?? sizes.replaceAll(" ", ""),
  );
  return withPlainLiterals(joined);
}

/** The context's one value with this text. `owner` holds all else that identifies it. */
export function internKept<Value extends Type | Attribute>(
  context: Context,
  owner: string,
  text: KeptText,
  make: () => Value,
): Value {
  const values = context.storage(KeptValues);
  const key = `${owner} ${keyOf(text)}`;
  const value = values.get(key) ?? make();
  values.set(key, value);
  Object.freeze(value);
  return value as Value;
}
