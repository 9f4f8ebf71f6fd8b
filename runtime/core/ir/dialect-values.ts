import { Attribute } from "../attributes/index.js";
import type { Printer } from "../syntax/index.js";
import { InvalidIRError, Type } from "../types/index.js";
import { Context } from "./context.js";
import { type DefinitionInfo, specOf } from "./definition-info.js";
import type { DefinitionClass } from "./definition-spec.js";
import type { AttributeView, AttrInterface, TypeInterface, TypeView } from "./interface.js";
import { keptTextOf, printKeptText } from "./kept-text.js";

/** The base of the classes generated from a TypeDef. */
export abstract class DialectType extends Type {
  print(printer: Printer): void {
    printSymbol(printer, "!", this);
  }

  override implementsInterface(name: string): boolean {
    return specOf(classOf(this)).interfaces?.includes(name) ?? false;
  }
}

/** The base of the classes generated from an AttrDef. */
export abstract class DialectAttribute extends Attribute {
  print(printer: Printer): void {
    printSymbol(printer, "#", this);
  }

  override implementsInterface(name: string): boolean {
    return specOf(classOf(this)).interfaces?.includes(name) ?? false;
  }
}

export type DialectValue = DialectType | DialectAttribute;

export const isDialectValue = (value: unknown): value is DialectValue =>
  value instanceof DialectType || value instanceof DialectAttribute;

function classOf<Instance extends DialectValue>(value: Instance): DefinitionClass<Instance> {
  return value.constructor as unknown as DefinitionClass<Instance>;
}

export function infoOf<Instance extends DialectValue>(
  value: Instance,
  context = new Context(),
): DefinitionInfo<Instance> {
  return context.definitionInfo(classOf(value));
}

function printSymbol(printer: Printer, prefix: "!" | "#", value: DialectValue): void {
  const info = infoOf(value, printer.context);
  printer.printDialectSymbol(prefix, info.definition.dialect, () => {
    printer.write(info.definition.mnemonic);
    const kept = keptTextOf(value);
    if (kept) printKeptText(printer, kept);
    // Without a context the text is for a message, which must not fail.
    else if (info.missingSyntaxHook && !printer.context && info.spec.parameters?.length !== 0) printer.write("<...>");
    else info.print(printer, value);
  });
}

/** A dialect's type or attribute seen through an interface, or undefined if it does not implement it. */
export function tryInterface<View extends TypeView>(
  type: Type,
  spec: TypeInterface<View>,
  context: Context,
): View | undefined;
export function tryInterface<View extends AttributeView>(
  attribute: Attribute,
  spec: AttrInterface<View>,
  context: Context,
): View | undefined;
export function tryInterface<View extends TypeView & AttributeView>(
  value: Type | Attribute,
  spec: TypeInterface<View> | AttrInterface<View>,
  context: Context,
): View | undefined {
  if (!value.implementsInterface(spec.name)) return undefined;
  if (!isDialectValue(value))
    throw new InvalidIRError(`${String(value)} is built in: use its own members, not ${spec.name}`);
  return infoOf(value, context).interfaceView(spec, value);
}
