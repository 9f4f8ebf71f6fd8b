// What a dialect's .td tells of the members that exist only in its C++.
import type { TdRecord } from "../tablegen/index.js";
import type { Declaration, Definition } from "./declarations.js";
import { bitField, recordField, stringField } from "./fields.js";

export type MemberKind = "ops" | "types" | "attributes";

/** A class of types or attributes that no TypeDef or AttrDef declares, but that the .td places in a dialect. */
export interface CppClass {
  readonly dialect: string;
  /** The definitions that have it as their base class. */
  readonly derived: readonly Definition[];
  /** Who else may be of the class: no other definition, or any member of the dialect, or all of them for certain. */
  readonly extent: "derived" | "unknown" | "dialect";
}

const CLASS_TEST = /^[\s(]*(?:::)?(?:llvm::|mlir::)?isa<([\w:]+)>\(\$_self\)[\s)]*$/;

/** For `DialectType<D, CPred<"isa<Class>($_self)">>` and its `DialectAttr` twin, the class. */
export function classOfDialectConstraint(record: TdRecord): string | undefined {
  if (record.isA("AttrOrTypeDef") || !(record.isA("DialectType") || record.isA("DialectAttr"))) return undefined;
  const predicate = recordField(record, "predicate");
  return predicate && CLASS_TEST.exec(stringField(predicate, "predExpr"))?.[1];
}

/** Whether the dialect's own C++, and not the parser that mlir-tblgen writes, reads its types or its attributes. */
function parsesInCpp(dialect: TdRecord, members: readonly Declaration[], noun: "Type" | "Attribute"): boolean {
  const definitions = members.filter(({ kind }) => kind === noun.toLowerCase());
  const named = definitions.filter((each) => "mnemonic" in each && each.mnemonic !== undefined);
  const field = `useDefault${noun}PrinterParser`;
  if (bitField(dialect, "isExtensible")) return true;
  if (bitField(dialect, field)) return named.length === 0;
  const isTurnedOff = dialect.fieldLocation(field)?.file === dialect.location.file;
  return (
    isTurnedOff ||
    named.length < definitions.length ||
    stringField(dialect, "extraClassDeclaration").includes(`parse${noun}`)
  );
}

/** The kinds of which the dialect may have more members than it declares. `hasClassOf` tells of a known one. */
export function undeclaredKinds(
  dialect: TdRecord,
  members: readonly Declaration[],
  hasClassOf: (kind: MemberKind) => boolean,
): MemberKind[] {
  const isOpen = (kind: MemberKind, noun: "Type" | "Attribute"): MemberKind[] =>
    parsesInCpp(dialect, members, noun) || (hasClassOf(kind) && !bitField(dialect, `useDefault${noun}PrinterParser`))
      ? [kind]
      : [];
  const kinds = [...isOpen("types", "Type"), ...isOpen("attributes", "Attribute")];
  // Nothing announces an op that is written in C++. It takes a dialect that has a C++ half.
  const hasCppHalf = members.some(({ kind, record }) => kind === "op" && stringField(record, "extraClassDeclaration"));
  return hasCppHalf || bitField(dialect, "isExtensible") ? ["ops", ...kinds] : kinds;
}
