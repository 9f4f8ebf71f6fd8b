// What a property holds. MLIR's ArrayProp and OptionalProp keep no record of their element, and a C++ type does not
// tell a unit from a bool. But they paste the element's C++ into their own, so the facts are read from there.
import type { TdRecord } from "../../tablegen/index.js";
import type { CppScope, Definition } from "./declarations.js";
import { optionalString } from "./fields.js";

const cpp = (property: TdRecord, field: string): string => optionalString(property, field) ?? "";

/** Whether the innermost bool is a `UnitProp`. */
export const holdsUnit = (property: TdRecord): boolean =>
  property.isA("_cls_UnitProp") || cpp(property, "convertToAttribute").includes("UnitAttr::get(");

/** How many of the lists, from the outside in, are an `ArrayAttr`. One further in may be a dense array. */
export function arrayAttrDepth(property: TdRecord): number {
  const pasted = cpp(property, "convertToAttribute").split("ArrayAttr::get($_ctxt, elems)").length - 1;
  return Math.max(pasted, property.isA("ArrayProp") && !property.isA("IntArrayProp") ? 1 : 0);
}

/** For each `OptionalProp`, from the outside in, whether it is written `some<...>`. */
export const someKeywords = (property: TdRecord): boolean[] =>
  cpp(property, "printer")
    .split('"none"')
    .slice(1)
    .map((rest) => rest.includes('"some<"'));

/** The name that the innermost enum is written with, if it is a `NamedEnumProp`. */
export const enumMnemonic = (property: TdRecord): string | undefined =>
  optionalString(property, "mnemonic") ?? /"(?!some<)([\w.$]+)<"/.exec(cpp(property, "printer"))?.[1];

/** The attribute that the innermost enum may be given as, and whether it is also written as that. */
export function enumAttributeForm(
  property: TdRecord,
  scope: CppScope,
): { definition: Definition; isWritten: boolean } | undefined {
  for (const [, cppClass] of cpp(property, "convertFromAttribute").matchAll(/dyn_cast_if_present<([\w:]+)>/g)) {
    const definition = scope.lookup(cppClass);
    if (definition?.kind !== "attribute") continue;
    return { definition, isWritten: cpp(property, "convertToAttribute").includes(`${cppClass}::get(`) };
  }
  return undefined;
}

/** Whether it is declared with `writeMlirBytecodeWithConvertToAttribute`. */
export const writesAttributeForm = (property: TdRecord): boolean =>
  /^\s*\$_writer\.writeAttribute\(\s*convertToAttribute\(/.test(cpp(property, "writeToMlirBytecode"));
