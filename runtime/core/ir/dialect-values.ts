import { Attribute } from "../attributes/index.js";
import type { Printer } from "../syntax/index.js";
import { Type } from "../types/index.js";
import { Context } from "./context.js";
import { type DefinitionInfo, specOf } from "./definition-info.js";
import type { DefinitionClass } from "./definition-spec.js";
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

let standIn: Context | undefined;

/** Whether it is the empty context in which a `get` checks its parameters, for want of a real one. */
export const isStandInContext = (context: Context): boolean => context === standIn;

const contextOrStandIn = (context: Context | undefined): Context => context ?? (standIn ??= new Context());

/** The value's definition, with the hooks that `context` has for it. Without a context it has none. */
export function definitionInfoOf<Instance extends DialectValue>(
  value: Instance,
  context?: Context,
): DefinitionInfo<Instance> {
  return contextOrStandIn(context).definitionInfo(classOf(value));
}

/** The value's definition, for writing its text. That works whether or not `context` has loaded its dialect. */
export function syntaxInfoOf<Instance extends DialectValue>(
  value: Instance,
  context?: Context,
): DefinitionInfo<Instance> {
  return contextOrStandIn(context).syntaxInfo(classOf(value));
}

function printSymbol(printer: Printer, prefix: "!" | "#", value: DialectValue): void {
  const info = syntaxInfoOf(value, printer.context);
  const printBody = (): void => {
    const kept = keptTextOf(value);
    if (kept) printKeptText(printer, kept);
    // Without a context the text is for a message, which must not fail.
    else if (info.missingSyntaxHook && !printer.context && info.spec.parameters?.length !== 0) printer.write("<...>");
    else info.print(printer, value);
  };
  printer.printDialectSymbol(
    prefix,
    info.definition.dialect,
    printBody,
    info.spec.sharedMnemonic ?? info.definition.mnemonic,
  );
}
