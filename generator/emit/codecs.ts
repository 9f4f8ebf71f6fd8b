import type { Definition, Property, Storage, ValueType } from "../model/index.js";
import { memberName } from "./names.js";
import type { OutputModule } from "./output-module.js";
import { objectLiteral, stringLiteral } from "./text.js";

const NAMED_INTEGERS = [1, 8, 16, 32, 64];

function integerType(width: number | "index", signedness: string): string {
  if (width === "index") return "ods.index";
  if (signedness !== "signless") return `ods.IntegerType.get(${width}, ${stringLiteral(signedness)})`;
  return NAMED_INTEGERS.includes(width) ? `ods.i${width}` : `ods.IntegerType.get(${width})`;
}

const wrapperCodec = (definition: Definition, module: OutputModule): string =>
  `gen.wrapperCodec(${module.valueName(definition)}, ${stringLiteral(memberName("attribute", definition.parameters[0].name))})`;

/** The converter between a plain value and its attribute form. */
export function emitCodec(storage: Storage, module: OutputModule): string {
  switch (storage.kind) {
    case "unit":
      return storage.native ? "gen.unitPropertyCodec" : "gen.unitCodec";
    case "integer": {
      const isWide = storage.width === "index" || storage.width > 32;
      const readsUnsigned = storage.plain.kind === "int" && !storage.plain.signed && storage.signedness === "signless";
      const type = integerType(storage.width, storage.signedness);
      return `gen.${isWide ? "bigintCodec" : "integerCodec"}(${type}${readsUnsigned ? ', "unsigned"' : ""})`;
    }
    case "float":
      return `gen.floatCodec(ods.f${storage.width})`;
    case "enum": {
      const { definition, alsoReads } = storage;
      const other = alsoReads ? `, ${wrapperCodec(alsoReads, module)}` : "";
      return `gen.enumCodec(${module.valueName(definition)}, ${integerType(definition.width, "signless")}${other})`;
    }
    case "wrapper":
      return wrapperCodec(storage.definition, module);
    case "denseArray":
      return `gen.denseArrayCodec(ods.${storage.element})`;
    case "array":
    case "optional":
      return `gen.${storage.kind}Codec(${emitCodec(storage.element, module)})`;
    default:
      return `gen.${storage.kind}Codec`;
  }
}

/** Undefined where the prelude has no property of that type, so that only its C++ knows the layout. */
function layoutOfPlain(type: ValueType, module: OutputModule): string | undefined {
  switch (type.kind) {
    case "bool":
    case "string":
      return stringLiteral(type.kind);
    case "int":
      return stringLiteral("integer");
    case "enum":
      return objectLiteral({ enum: module.valueName(type.definition) });
    case "list":
    case "optional": {
      const element = layoutOfPlain(type.element, module);
      return element && objectLiteral({ [type.kind]: element });
    }
    default:
      return undefined;
  }
}

/** How bytecode holds a native property. */
export function emitPropertyLayout({ plainType, isAttributeInBytecode }: Property, module: OutputModule): string {
  return (isAttributeInBytecode ? undefined : layoutOfPlain(plainType, module)) ?? stringLiteral("attribute");
}
