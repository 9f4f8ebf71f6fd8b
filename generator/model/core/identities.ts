// Which declaration a record stands for. One declaration has a record in each unit that includes it.
import { DiagnosticError, type TdRecord } from "../../tablegen/index.js";
import type { Declaration } from "./declarations.js";
import { locationOf, optionalString, qualify, requiredRecord, stringField } from "./fields.js";

export interface Identity {
  readonly kind: Declaration["kind"];
  readonly record: TdRecord;
  readonly className: string;
  readonly cppName: string;
  /** Of an op, a type or an attribute. */
  readonly dialect: TdRecord | undefined;
  /** The full name of an op, or of a type or attribute that has a mnemonic. */
  readonly irName: string | undefined;
}

export function dialectName(dialect: TdRecord): string {
  const name = stringField(dialect, "name");
  if (/^[A-Za-z_][\w$]*$/.test(name)) return name;
  throw new DiagnosticError(locationOf(dialect, "name"), "a dialect's name must be letters, digits and underscores");
}

/** Undefined for a record that declares nothing. */
export function identityOf(record: TdRecord): Identity | undefined {
  const identity = (
    kind: Identity["kind"],
    namespace: string,
    className: string,
    dialect?: TdRecord,
    mnemonic?: string,
  ): Identity => ({
    kind,
    record,
    className,
    cppName: qualify(namespace, className),
    dialect,
    irName: dialect && mnemonic !== undefined ? `${dialectName(dialect)}.${mnemonic}` : undefined,
  });
  const namespace = (): string => stringField(record, "cppNamespace");

  if (record.isA("Op")) {
    if (stringField(record, "opName") === "") throw new DiagnosticError(record.location, "an op needs a mnemonic");
    return identity(
      "op",
      namespace(),
      opClassName(record),
      requiredRecord(record, "opDialect"),
      stringField(record, "opName"),
    );
  }
  if (record.isA("TypeDef") || record.isA("AttrDef")) {
    const dialect = requiredRecord(record, "dialect");
    if (dialectName(dialect) === "builtin") return undefined;
    const kind = record.isA("TypeDef") ? "type" : "attribute";
    const mnemonic = optionalString(record, "mnemonic") || undefined;
    return identity(kind, stringField(dialect, "cppNamespace"), stringField(record, "cppClassName"), dialect, mnemonic);
  }
  // The prelude of MLIR 20 and earlier has only the second class.
  if (record.isA("EnumInfo") || record.isA("EnumAttrInfo"))
    return identity("enum", namespace(), stringField(record, "className"));
  if (interfaceKind(record)) return identity("interface", namespace(), stringField(record, "cppInterfaceName"));
  return undefined;
}

export function interfaceKind(record: TdRecord): "op" | "type" | "attribute" | undefined {
  if (record.isA("OpInterface")) return "op";
  if (record.isA("TypeInterface")) return "type";
  return record.isA("AttrInterface") ? "attribute" : undefined;
}

const camelCase = (name: string): string =>
  name.replace(/[_.]+([A-Za-z\d])/g, (_, first: string) => first.toUpperCase());

/** `Ptr_PtrAddOp` gives `PtrAddOp`. */
function opClassName(record: TdRecord): string {
  if (record.anonymous) return `${camelCase(`_${stringField(record, "opName")}`)}Op`;
  const cut = record.name.indexOf("_");
  return cut > 0 && cut < record.name.length - 1 ? record.name.slice(cut + 1) : record.name;
}

/** Whether two units met one `def`, perhaps through different paths to its file. */
export function isSameDefinition(a: TdRecord, b: TdRecord): boolean {
  const sameName = a.name === b.name || (a.anonymous && b.anonymous && a.location.file !== b.location.file);
  return sameName && a.location.offset === b.location.offset && a.location.file.text === b.location.file.text;
}

/** The qualified name of the C++ class that mlir-tblgen makes for a dialect. */
export const dialectClassName = (record: TdRecord): string =>
  qualify(stringField(record, "cppNamespace"), record.name.replaceAll("_", ""));
