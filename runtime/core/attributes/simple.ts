import type { Printer } from "../syntax/printer.js";
import { canonicalString } from "../syntax/strings.js";
import { checkDialectName } from "../types/composites.js";
import type { InstanceTest } from "../types/instance-test.js";
import { Interner, keyOfString } from "../types/intern.js";
import { none } from "../types/scalars.js";
import type { Type } from "../types/type.js";
import { Attribute, AttributeWithType } from "./attribute.js";

const stringAttrs = new Interner<StringAttr>();
const typeAttrs = new Interner<TypeAttr>();
const symbolRefAttrs = new Interner<SymbolRefAttr>();
const opaqueAttrs = new Interner<OpaqueAttr>();

export class StringAttr extends AttributeWithType<Type> {
  readonly attrName = "builtin.string";
  /** A byte that is not part of valid UTF-8 is the lone surrogate U+DC00 + byte. */
  readonly value: string;

  private constructor(value: string, type: Type) {
    super(type);
    this.value = value;
  }

  static get(value: string, type: Type = none): StringAttr {
    const text = canonicalString(value);
    return stringAttrs.get(`${type.uniqueId}:${text}`, () => new StringAttr(text, type));
  }

  print(printer: Printer): void {
    printer.printString(this.value);
  }
}

/** An attribute whose presence is all that it says. */
export class UnitAttr extends Attribute {
  static readonly #instance: UnitAttr = new UnitAttr();
  readonly attrName = "builtin.unit";

  private constructor() {
    super();
  }

  static get(): UnitAttr {
    return UnitAttr.#instance;
  }

  print(printer: Printer): void {
    printer.write("unit");
  }
}

export class TypeAttr<T extends Type = Type> extends Attribute {
  declare static [Symbol.hasInstance]: InstanceTest<TypeAttr>;
  readonly attrName = "builtin.type";
  readonly value: T;

  private constructor(value: T) {
    super();
    this.value = value;
  }

  static get<T extends Type>(value: T): TypeAttr<T> {
    return typeAttrs.get(value.uniqueId, () => new TypeAttr(value)) as TypeAttr<T>;
  }

  print(printer: Printer): void {
    printer.printType(this.value);
  }
}

/** `@root`, or `@root::@inner::@leaf` for a symbol inside nested symbol tables. */
export class SymbolRefAttr extends Attribute {
  readonly attrName = "builtin.symbol_ref";
  readonly root: string;
  readonly nested: readonly string[];

  private constructor(root: string, nested: readonly string[]) {
    super();
    this.root = canonicalString(root);
    this.nested = Object.freeze(nested.map(canonicalString));
  }

  static get(root: string, nested: readonly string[] = []): SymbolRefAttr {
    let key = keyOfString(canonicalString(root));
    for (const name of nested) key += keyOfString(canonicalString(name));
    return symbolRefAttrs.get(key, () => new SymbolRefAttr(root, nested));
  }

  get isFlat(): boolean {
    return this.nested.length === 0;
  }

  get leaf(): string {
    return this.nested.at(-1) ?? this.root;
  }

  print(printer: Printer): void {
    printer.printSymbolName(this.root);
    for (const name of this.nested) {
      printer.write("::");
      printer.printSymbolName(name);
    }
  }
}

/** Wraps an attribute in an identity of its own: no two are equal. */
export class DistinctAttr extends Attribute {
  readonly attrName = "builtin.distinct";
  readonly referenced: Attribute;

  private constructor(referenced: Attribute) {
    super();
    this.referenced = referenced;
  }

  static create(referenced: Attribute = UnitAttr.get()): DistinctAttr {
    return new DistinctAttr(referenced);
  }

  print(printer: Printer): void {
    printer.write(`distinct[${printer.distinctId(this)}]<`);
    if (!(this.referenced instanceof UnitAttr)) printer.printAttribute(this.referenced);
    printer.write(">");
  }
}

/** An attribute of a dialect that is not loaded, kept as text. */
export class OpaqueAttr extends AttributeWithType<Type> {
  readonly attrName = "builtin.opaque";
  readonly dialectName: string;
  readonly data: string;

  private constructor(dialectName: string, data: string, type: Type) {
    super(type);
    this.dialectName = dialectName;
    this.data = data;
  }

  static get(dialectName: string, data: string, type: Type = none): OpaqueAttr {
    checkDialectName(dialectName);
    return opaqueAttrs.get(`${type.uniqueId}:${dialectName}.${data}`, () => new OpaqueAttr(dialectName, data, type));
  }

  print(printer: Printer): void {
    printer.printDialectSymbol("#", this.dialectName, () => printer.write(this.data));
  }
}
