import { type Printer, textOf } from "../syntax/printer.js";
import { ShapedType } from "../types/shaped.js";
import { Type } from "../types/type.js";
import { INSPECT } from "../types/display.js";

export const TYPED_INTERFACE = "mlir::TypedAttr";
export const ELEMENTS_INTERFACE = "mlir::ElementsAttr";
export const MEMREF_LAYOUT_INTERFACE = "mlir::MemRefLayoutAttrInterface";

let nextId = 0;

/** Constant data. Attributes are immutable and interned: compare them with `===`. */
export abstract class Attribute {
  /** @internal Differs between any two attributes of this process. */
  readonly uniqueId: number = nextId++;
  /** The dialect and the kind, such as "builtin.integer". */
  abstract readonly attrName: string;

  /** Writes the attribute without its `: type`, which the printer adds to those that implement "mlir::TypedAttr". */
  abstract print(printer: Printer): void;

  /** Takes the interface's qualified C++ name, such as "mlir::TypedAttr". */
  implementsInterface(_name: string): boolean {
    return false;
  }

  toString(): string {
    return textOf((printer) => printer.printAttribute(this));
  }

  /** @internal */
  [INSPECT](): string {
    return this.toString();
  }
}

export type TypedAttr<T extends Type = Type> = Attribute & { readonly type: T };

/** An attribute that holds the elements of a shaped type. */
export type ElementsAttr<T extends ShapedType = ShapedType> = TypedAttr<T>;

export function isTypedAttr(attribute: Attribute): attribute is TypedAttr {
  return attribute.implementsInterface(TYPED_INTERFACE) && "type" in attribute && attribute.type instanceof Type;
}

export function isElementsAttr(attribute: Attribute): attribute is ElementsAttr {
  return (
    attribute.implementsInterface(ELEMENTS_INTERFACE) && "type" in attribute && attribute.type instanceof ShapedType
  );
}

/** What the builtin attributes that have a type share. */
export abstract class AttributeWithType<T extends Type> extends Attribute {
  readonly type: T;

  protected constructor(type: T) {
    super();
    this.type = type;
  }

  override implementsInterface(name: string): boolean {
    return name === TYPED_INTERFACE;
  }
}

/** What the builtin attributes that hold the elements of a shaped type share. */
export abstract class AttributeWithElements<T extends ShapedType> extends AttributeWithType<T> {
  override implementsInterface(name: string): boolean {
    return name === ELEMENTS_INTERFACE || super.implementsInterface(name);
  }
}
