// The fields of ODS that change what MLIR does, and that generated TypeScript cannot follow. Setting one gives a warning.
import type { TdRecord } from "../../tablegen/index.js";
import { parseCppType } from "../cpp/index.js";
import { isMemoryEffect } from "../ops/op-effects.js";
import type { Catalog } from "./catalog.js";
import { bitField, codeField, locationOf, recordsField, stringField } from "./fields.js";
import { placeIn } from "./places.js";
import type { Problems } from "./problems.js";
import { writesAttributeForm } from "./property-contents.js";

interface Surroundings {
  readonly catalog: Catalog;
  /** The prelude's `I32Prop`, which shows where the prelude's own properties are written. */
  readonly preludeProperty: TdRecord | undefined;
}

interface UnsupportedField {
  readonly className: string;
  readonly field: string;
  readonly isSet: (record: TdRecord, field: string, surroundings: Surroundings) => boolean;
  /** What happens in its place. */
  readonly consequence: string;
}

const hasCode = (record: TdRecord, field: string): boolean => codeField(record, field) !== undefined;

/** Their comparators only make C++ compare by value, as we always do. */
const COMPARED_BY_VALUE = ["APIntParameter", "APFloatParameter", "OptionalArrayRefParameter"];

function isSetOutsidePrelude(property: TdRecord, field: string, { preludeProperty }: Surroundings): boolean {
  if (property.isA("EnumProp") || !preludeProperty) return false;
  return property.fieldLocation(field)?.file !== preludeProperty.location.file;
}

/** A property of a type that only C++ has is kept as the attribute that it is given as, so nothing is converted. */
function hasOwnConversion(record: TdRecord, field: string, surroundings: Surroundings): boolean {
  if (!isSetOutsidePrelude(record, field, surroundings)) return false;
  const scope = surroundings.catalog.scopeOf({ cppName: "" });
  return parseCppType(stringField(record, "storageType"), scope).kind !== "opaque";
}

const USUAL_BYTECODE = "bytecode holds properties in the usual way, unless a BytecodeInterface gives 'properties'";

export const UNSUPPORTED_FIELDS: readonly UnsupportedField[] = [
  {
    className: "Dialect",
    field: "hasOperationInterfaceFallback",
    isSet: bitField,
    consequence: "an op has only the interfaces that it lists, and those that are attached to it",
  },
  {
    className: "Interface",
    field: "extraClassOf",
    isSet: hasCode,
    consequence: "all that lists the interface implements it",
  },
  {
    className: "AttrOrTypeDef",
    field: "skipDefaultBuilders",
    isSet: (record, field) => bitField(record, field) && stringField(record, "mnemonic") !== "",
    consequence: "'get' and the parser store the parameters as they are given, without calling a builder",
  },
  {
    className: "AttrOrTypeParameter",
    field: "comparator",
    isSet: (record, field) => hasCode(record, field) && !COMPARED_BY_VALUE.some((name) => record.isA(name)),
    consequence: "two parameters are equal only if they have the same value",
  },
  ...["convertToAttribute", "convertFromAttribute"].map((field) => ({
    className: "Property",
    field,
    isSet: hasOwnConversion,
    consequence: "the generic form has the attribute that is usual for the property's 'storageType'",
  })),
  {
    className: "Property",
    field: "writeToMlirBytecode",
    isSet: (record, field, surroundings) =>
      isSetOutsidePrelude(record, field, surroundings) && !writesAttributeForm(record),
    consequence: USUAL_BYTECODE,
  },
  { className: "Op", field: "useCustomPropertiesEncoding", isSet: bitField, consequence: USUAL_BYTECODE },
  {
    className: "SideEffect",
    field: "interfaceTrait",
    isSet: (record) => !isMemoryEffect(record),
    consequence: "ops report only the effects that allocate, free, read or write memory",
  },
  {
    className: "PassBase",
    field: "statistics",
    isSet: (record, field) => recordsField(record, field).length > 0,
    consequence: "a pass has no counters",
  },
];

export function warnOfUnsupportedFields(records: readonly TdRecord[], catalog: Catalog, problems: Problems): void {
  const surroundings = { catalog, preludeProperty: records.find(({ name }) => name === "I32Prop") };
  const isBundled = (record: TdRecord): boolean =>
    record.isA("Dialect")
      ? catalog.importedDialects.has(stringField(record, "name"))
      : catalog.of(record)?.bundledAs !== undefined;
  for (const record of records) {
    for (const { className, field, isSet, consequence } of UNSUPPORTED_FIELDS) {
      if (!record.isA(className)) continue;
      problems.attempt(record, () => {
        if (!isSet(record, field, surroundings) || isBundled(record)) return;
        problems.warning(placeIn(record, locationOf(record, field)), `'${field}' has no effect: ${consequence}`);
      });
    }
  }
}
