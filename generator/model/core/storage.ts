// Which plain value an attribute or a property has, and how that is stored.
import type { TdRecord } from "../../tablegen/index.js";
import type { Catalog } from "./catalog.js";
import { parseCppType } from "../cpp/index.js";
import type { CppScope, EnumModel } from "./declarations.js";
import { intField, recordField, stringField } from "./fields.js";
import type { Signedness, Storage } from "../ops/op-model.js";
import { arrayAttrDepth, enumAttributeForm, holdsUnit } from "./property-contents.js";
import { ANY_ATTRIBUTE, ANY_SHAPE, BOOL, listOf, type Shape, STRING, type ValueType } from "./value-type.js";

export interface Stored {
  readonly storage: Storage;
  readonly plainType: ValueType;
}

type DenseElement = Extract<Storage, { kind: "denseArray" }>["element"];

const int = (width: number, signed = true): ValueType => ({ kind: "int", width, signed });

const DENSE_ELEMENTS: readonly (readonly [className: string, DenseElement, ValueType])[] = [
  ["DenseBoolArrayAttr", "i1", BOOL],
  ["DenseI8ArrayAttr", "i8", int(8)],
  ["DenseI16ArrayAttr", "i16", int(16)],
  ["DenseI32ArrayAttr", "i32", int(32)],
  ["DenseI64ArrayAttr", "i64", int(64)],
  ["DenseF32ArrayAttr", "f32", { kind: "float", width: 32 }],
  ["DenseF64ArrayAttr", "f64", { kind: "float", width: 64 }],
];

const BY_CLASS: ReadonlyMap<string, Stored> = new Map<string, Stored>([
  ["UnitAttr", { storage: { kind: "unit", native: false }, plainType: BOOL }],
  ["BoolAttr", { storage: { kind: "bool" }, plainType: BOOL }],
  ["FlatSymbolRefAttr", { storage: { kind: "symbol" }, plainType: STRING }],
  ["AffineMapAttr", { storage: { kind: "affineMap" }, plainType: { kind: "runtime", name: "AffineMap" } }],
  ["IntegerSetAttr", { storage: { kind: "integerSet" }, plainType: { kind: "runtime", name: "IntegerSet" } }],
  ["LocationAttr", { storage: { kind: "location" }, plainType: { kind: "runtime", name: "Location" } }],
  ...DENSE_ELEMENTS.map(([className, element, plain]): [string, Stored] => [
    className,
    { storage: { kind: "denseArray", element }, plainType: listOf(plain) },
  ]),
]);

const asAttribute = (shape: Shape): Stored => ({
  storage: { kind: "attribute", shape },
  plainType: { kind: "attribute", shape },
});

function integer(width: number | "index", signedness: Signedness): Stored {
  if (width === 1 && signedness === "signless") return { storage: { kind: "bool" }, plainType: BOOL };
  const plain = int(width === "index" ? 64 : width, signedness !== "unsigned");
  return { storage: { kind: "integer", width, signedness, plain }, plainType: plain };
}

function numberOfType(className: string, type: TdRecord | undefined): Stored | undefined {
  if (!type) return undefined;
  const width = Number(intField(type, "bitwidth"));
  if (className === "FloatAttr" && type.isA("F") && (width === 32 || width === 64)) {
    return { storage: { kind: "float", width }, plainType: { kind: "float", width } };
  }
  if (className !== "IntegerAttr") return undefined;
  if (type.name === "Index") return integer("index", "signless");
  if (type.isA("I")) return integer(width, "signless");
  if (type.isA("SI")) return integer(width, "signed");
  return type.isA("UI") ? integer(width, "unsigned") : undefined;
}

/** An attribute or property without its wrappers, such as `OptionalAttr` or `ConfinedProp`. */
function unwrapped(record: TdRecord): TdRecord {
  const isPropertyWrapper = record.isA("DefaultValuedProp") || record.isA("ConfinedProp");
  const inner = recordField(record, isPropertyWrapper ? "baseProperty" : "baseAttr");
  return inner ? unwrapped(inner) : record;
}

/** `shapeOf` gives what an attribute's constraint tells the compiler. */
export function attributeStorage(
  record: TdRecord,
  shapeOf: (attribute: TdRecord) => Shape,
  catalog: Catalog,
  scope: CppScope,
): Stored {
  const base = unwrapped(record);
  const declaration = catalog.of(base);
  if (declaration?.kind === "enum") {
    return { storage: { kind: "enum", definition: declaration }, plainType: { kind: "enum", definition: declaration } };
  }
  if (declaration?.kind === "attribute") {
    const isWrapper = (base.isA("EnumAttr") || base.isA("ArrayOfAttr")) && declaration.parameters.length === 1;
    if (!isWrapper) return asAttribute({ kind: "definition", definition: declaration });
    return { storage: { kind: "wrapper", definition: declaration }, plainType: declaration.parameters[0].type };
  }

  const className = stringField(base, "storageType").replace(/^(::)?(mlir::)?/, "");
  const valueType = recordField(base, "valueType");
  const byClass = BY_CLASS.get(className) ?? numberOfType(className, valueType);
  if (byClass) return byClass;
  if (className === "StringAttr" && (!valueType || valueType.name === "NoneType"))
    return { storage: { kind: "string" }, plainType: STRING };
  if (className === "TypeAttr") {
    const plain = parseCppType(stringField(base, "returnType"), scope);
    return { storage: { kind: "type" }, plainType: plain.kind === "type" ? plain : { kind: "type", shape: ANY_SHAPE } };
  }
  if (className === "ArrayAttr") {
    const elementAttr = recordField(base, "elementAttr");
    const element = elementAttr ? attributeStorage(elementAttr, shapeOf, catalog, scope) : asAttribute(ANY_SHAPE);
    const storage: Storage = element.storage.kind === "unit" ? { kind: "unit", native: true } : element.storage;
    return { storage: { kind: "array", element: storage }, plainType: listOf(element.plainType) };
  }
  return asAttribute(shapeOf(record));
}

export function propertyStorage(record: TdRecord, scope: CppScope): Stored {
  const base = unwrapped(record);
  return storageOfPlain(parseCppType(stringField(base, "storageType"), scope), base, scope, 0);
}

function enumStorage(definition: EnumModel, property: TdRecord, scope: CppScope): Storage {
  const form = enumAttributeForm(property, scope);
  if (!form) return { kind: "enum", definition };
  if (form.isWritten) return { kind: "wrapper", definition: form.definition };
  return { kind: "enum", definition, alsoReads: form.definition };
}

/** `type` is inside `depth` of the lists of `property`. A value that exists only in C++ stays in its attribute form. */
function storageOfPlain(type: ValueType, property: TdRecord, scope: CppScope, depth: number): Stored {
  switch (type.kind) {
    case "bool":
      return { storage: holdsUnit(property) ? { kind: "unit", native: true } : { kind: "bool" }, plainType: type };
    case "enum":
      return { storage: enumStorage(type.definition, property, scope), plainType: type };
    case "string":
    case "type":
      return { storage: { kind: type.kind }, plainType: type };
    case "int":
      return { storage: { kind: "integer", width: type.width, signedness: "signless", plain: type }, plainType: type };
    case "float":
    case "attribute":
      return { storage: type, plainType: type };
    case "optional":
    case "list": {
      const { storage, plainType } = storageOfPlain(
        type.element,
        property,
        scope,
        depth + Number(type.kind === "list"),
      );
      const dense = DENSE_ELEMENTS.find(([, element]) => plainType.kind === "int" && element === `i${plainType.width}`);
      if (type.kind === "optional")
        return { storage: { kind: "optional", element: storage }, plainType: { kind: "optional", element: plainType } };
      if (dense && depth >= arrayAttrDepth(property))
        return { storage: { kind: "denseArray", element: dense[1] }, plainType: listOf(dense[2]) };
      return { storage: { kind: "array", element: storage }, plainType: listOf(plainType) };
    }
    default:
      return { storage: { kind: "attribute", shape: ANY_SHAPE }, plainType: ANY_ATTRIBUTE };
  }
}
