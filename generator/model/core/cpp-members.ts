// What a dialect's .td tells of the members that exist only in its C++.
import type { TdRecord } from "../../tablegen/index.js";
import type { Declaration, Definition } from "./declarations.js";
import { bitField, qualify, recordField, stringField } from "./fields.js";
import { dialectName } from "./identities.js";
import { namespaceOf, resolveName } from "./namespaces.js";

export type MemberKind = "types" | "attributes";

/** A class of types or attributes that no TypeDef or AttrDef declares, but that the .td places in a dialect. */
export interface CppClass {
  readonly dialect: string;
  /** The definitions that have it as their base class. */
  readonly derived: readonly Definition[];
  /** Which of the dialect's types or attributes are of the class: only `derived`, perhaps others too, or all of them. */
  readonly extent: "derived" | "unknown" | "dialect";
}

const CLASS_TEST = /^[\s(]*(?:::)?(?:llvm::|mlir::)?isa<([\w:]+)>\(\$_self\)[\s)]*$/;

/** For `DialectType<D, CPred<"isa<Class>($_self)">>` and its `DialectAttr` twin, the class. */
function classOfDialectConstraint(record: TdRecord): string | undefined {
  if (record.isA("AttrOrTypeDef") || !(record.isA("DialectType") || record.isA("DialectAttr"))) return undefined;
  const predicate = recordField(record, "predicate");
  return predicate && CLASS_TEST.exec(stringField(predicate, "predExpr"))?.[1];
}

const PLAIN_BASE = /^(::)?(mlir::)?(Type|Attribute)$/;

const baseClassOf = ({ record }: Definition): string => stringField(record, "cppBaseClassName");

interface Declared {
  definitions(): readonly Definition[];
  isDeclared(cppName: string): boolean;
  undeclaredIn(dialect: string): readonly MemberKind[];
}

/** The classes that the input names without declaring them, by qualified name. */
export class CppClasses {
  readonly #declared: Declared;
  /** Those that `DialectType` and `DialectAttr` constraints test for. */
  readonly #constrained = new Map<string, { readonly dialect: string; readonly kind: MemberKind }>();
  readonly #found = new Map<string, CppClass | undefined>();

  constructor(declared: Declared) {
    this.#declared = declared;
  }

  /** Remembers the class that the record tests for, if it is such a constraint. */
  note(record: TdRecord): void {
    const name = classOfDialectConstraint(record);
    const dialect = name === undefined ? undefined : recordField(record, "dialect");
    if (name === undefined || !dialect) return;
    const cppName = qualify(name.includes("::") ? "" : stringField(dialect, "cppNamespace"), name);
    const kind = record.isA("DialectType") ? "types" : "attributes";
    this.#constrained.set(cppName, { dialect: dialectName(dialect), kind });
  }

  hasAny(dialect: string, kind: MemberKind): boolean {
    return [...this.#constrained].some(
      ([name, each]) => each.dialect === dialect && each.kind === kind && !this.#declared.isDeclared(name),
    );
  }

  find(cppName: string): CppClass | undefined {
    if (!this.#found.has(cppName)) this.#found.set(cppName, this.#describe(cppName));
    return this.#found.get(cppName);
  }

  #describe(cppName: string): CppClass | undefined {
    const definitions = this.#declared.definitions();
    const derived = definitions.filter((each) =>
      resolveName(baseClassOf(each), namespaceOf(each.cppName), (base) => (base === cppName ? base : undefined)),
    );
    if (derived.length === 0) {
      const dialect = this.#constrained.get(cppName)?.dialect;
      return dialect === undefined ? undefined : { dialect, derived, extent: "unknown" };
    }
    const [{ dialect, kind }] = derived;
    const others = definitions.filter(
      (each) => each.dialect === dialect && each.kind === kind && !derived.includes(each),
    );
    if (others.length === 0 && !this.#declared.undeclaredIn(dialect).includes(`${kind}s`))
      return { dialect, derived, extent: "dialect" };
    // Another base class of the dialect's own may derive from this one.
    return {
      dialect,
      derived,
      extent: others.every((each) => PLAIN_BASE.test(baseClassOf(each))) ? "derived" : "unknown",
    };
  }
}

const DEFAULT_PARSER_FIELDS = { Type: "useDefaultTypePrinterParser", Attribute: "useDefaultAttributePrinterParser" };

/** Whether the dialect's own C++, and not the parser that mlir-tblgen writes, reads its types or its attributes. */
function parsesInCpp(dialect: TdRecord, members: readonly Declaration[], noun: "Type" | "Attribute"): boolean {
  const definitions = members.filter(({ kind }) => kind === noun.toLowerCase());
  const named = definitions.filter((each) => "mnemonic" in each && each.mnemonic !== undefined);
  const field = DEFAULT_PARSER_FIELDS[noun];
  if (bitField(dialect, "isExtensible")) return true;
  if (bitField(dialect, field)) return named.length === 0;
  const isTurnedOff = dialect.fieldLocation(field)?.file === dialect.location.file;
  return (
    isTurnedOff ||
    named.length < definitions.length ||
    stringField(dialect, "extraClassDeclaration").includes(`parse${noun}`)
  );
}

/** The kinds of which the dialect may have more members than it declares. `hasClassOf` says whether the .td tests for a C++ class of that kind. */
export function undeclaredKinds(
  dialect: TdRecord,
  members: readonly Declaration[],
  hasClassOf: (kind: MemberKind) => boolean,
): MemberKind[] {
  const ifParsedInCpp = (kind: MemberKind, noun: "Type" | "Attribute"): MemberKind[] =>
    parsesInCpp(dialect, members, noun) || (hasClassOf(kind) && !bitField(dialect, DEFAULT_PARSER_FIELDS[noun]))
      ? [kind]
      : [];
  return [...ifParsedInCpp("types", "Type"), ...ifParsedInCpp("attributes", "Attribute")];
}

/** Whether an op brings C++ of its own, which shows that the dialect is more than its .td. */
export const hasOpWithCpp = (members: readonly Declaration[]): boolean =>
  members.some(({ kind, record }) => kind === "op" && stringField(record, "extraClassDeclaration") !== "");
