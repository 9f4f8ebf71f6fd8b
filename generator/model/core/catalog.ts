import { DiagnosticError, type SourceFile, type TdRecord } from "../../tablegen/index.js";
import type { CppFacts } from "./cpp-facts.js";
import { CppClasses, hasOpWithCpp, type MemberKind, undeclaredKinds } from "./cpp-members.js";
import type { CppScope, Declaration, Definition, InterfaceDeclaration } from "./declarations.js";
import { deprecationOf } from "./deprecations.js";
import { readParameters } from "../definitions/definitions.js";
import { readEnum } from "../definitions/enums.js";
import { proseField, qualify, recordsField, stringField, traitsOf } from "./fields.js";
import {
  dialectClassName,
  dialectName,
  type Identity,
  identityOf,
  interfaceKind,
  isSameDefinition,
} from "./identities.js";
import { checkBases, methodSignatures, readMethod } from "../definitions/interfaces.js";
import type { BundledDeclaration, Manifest } from "./manifest.js";
import { namespaceOf, resolveName } from "./namespaces.js";
import type { Problems } from "./problems.js";

/** One input file with the records that it and its includes define. */
export interface Unit {
  readonly file: SourceFile;
  readonly records: readonly TdRecord[];
}

/** Ops go by their name in the IR, since two may share a class name. */
const keyOf = ({ kind, cppName, name }: { kind: string; cppName: string; name?: string }): string =>
  `${kind} ${kind === "op" ? name : cppName}`;
const keyOfIdentity = (identity: Identity): string =>
  identity.irName === undefined ? keyOf(identity) : `${identity.kind} ${identity.irName}`;

/** The declarations of all units, each once, and the C++ names by which they refer to each other. */
export class Catalog {
  readonly declarations: Declaration[] = [];
  /** The first record of each dialect, by name. */
  readonly dialects = new Map<string, TdRecord>();
  /** The bundled dialects that the input refers to without defining them anew. */
  readonly importedDialects: ReadonlySet<string>;
  readonly #facts: CppFacts;
  readonly #bundled: ReadonlyMap<string, BundledDeclaration>;
  readonly #bundledOpNames: ReadonlyMap<string, string | undefined>;
  readonly #byKey = new Map<string, Declaration>();
  readonly #byCppName = new Map<string, Declaration>();
  readonly #scopes = new Map<string, CppScope>();
  readonly #cppClasses = new CppClasses({
    definitions: () => this.#definitions,
    isDeclared: (cppName) => this.#byCppName.has(cppName),
    undeclaredIn: (dialect) => this.undeclaredIn(dialect),
  });
  #implemented: ReadonlySet<InterfaceDeclaration> | undefined;
  /** Fills in the parts of declarations that refer to other declarations. */
  readonly #completions: [TdRecord, () => void][] = [];

  constructor(units: readonly Unit[], manifest: Manifest, facts: CppFacts, problems: Problems) {
    this.#facts = facts;
    this.#bundled = new Map(manifest.declarations.map((bundled) => [keyOf(bundled), bundled]));
    this.#bundledOpNames = new Map(manifest.declarations.map(({ cppName, name }) => [cppName, name]));
    const imported = new Set(manifest.declarations.flatMap(({ dialect }) => dialect ?? []));
    this.importedDialects = imported;

    const identities = units.flatMap((unit) => {
      const isNamed = namedBy(unit);
      return unit.records.flatMap((record) => {
        const identity = problems.attempt(record, () => {
          if (record.isA("Dialect") && !this.dialects.has(dialectName(record)))
            this.dialects.set(dialectName(record), record);
          this.#cppClasses.note(record);
          return identityOf(record);
        });
        const redefined = identity?.dialect && isNamed(record) && this.#bundledAs(identity);
        if (redefined) imported.delete(redefined.dialect ?? "");
        return identity ?? [];
      });
    });
    for (const [name, record] of this.dialects) if (!this.#isBundledDialect(record, identities)) imported.delete(name);
    // `DeclareOpInterfaceMethods` copies an interface, so the original goes first.
    const isCopy = ({ record }: Identity): boolean => record.isA("DeclareInterfaceMethods");
    for (const identity of [...identities.filter((each) => !isCopy(each)), ...identities.filter(isCopy)]) {
      problems.attempt(identity.record, () => this.#declare(identity, problems));
    }
    for (const [record, complete] of this.#completions) problems.attempt(record, complete);
  }

  /** The declaration that a record of any unit stands for. */
  of(record: TdRecord): Declaration | undefined {
    const identity = identityOf(record);
    return identity && this.#byKey.get(keyOfIdentity(identity));
  }

  /** The interfaces among `traits`, each after its bases. */
  interfacesIn(traits: readonly TdRecord[]): InterfaceDeclaration[] {
    const found = new Set<InterfaceDeclaration>();
    const add = (declaration: Declaration | undefined): void => {
      if (declaration?.kind !== "interface" || found.has(declaration)) return;
      declaration.bases.forEach(add);
      found.add(declaration);
    };
    for (const trait of traits) add(this.of(trait));
    return [...found];
  }

  scopeOf({ cppName }: { readonly cppName: string }): CppScope {
    const namespace = namespaceOf(cppName);
    const scope: CppScope = this.#scopes.get(namespace) ?? {
      namespace,
      facts: this.#facts,
      bundledDialects: this.importedDialects,
      scopeOf: (other: string) => this.scopeOf({ cppName: other }),
      lookup: (name: string) => resolveName(name, namespace, (cpp) => this.#byCppName.get(cpp)),
      isImplemented: (declared: InterfaceDeclaration) => this.#isImplemented(declared),
      definitions: () => this.#definitions,
      hasUndeclaredMembers: (dialect: string) => this.#isPartlyCpp(dialect),
      dialectNamed: (name: string) => resolveName(name, namespace, (cpp) => this.#dialectOfClass(cpp)),
      cppClass: (name: string) => resolveName(name, namespace, (cpp) => this.#cppClasses.find(cpp)),
    };
    this.#scopes.set(namespace, scope);
    return scope;
  }

  /** The full name of the op whose C++ class is `name`. A bundled op need not be included. */
  opName(name: string, scope: CppScope): string | undefined {
    const found = scope.lookup(name);
    if (found?.kind === "op") return found.name;
    const bundled = resolveName(name, scope.namespace, (cpp) => this.#bundledOpNames.get(cpp));
    if (bundled !== undefined || !/^\s*\w+::/.test(name)) return bundled;
    // The C++ may open an outer namespace with `using`, which the .td does not show.
    const ending = `::${qualify("", name)}`;
    const ops = this.declarations.flatMap((each) => (each.kind === "op" && each.cppName.endsWith(ending) ? each : []));
    return ops.length === 1 ? ops[0].name : undefined;
  }

  /** An op by its full name, or an interface by its qualified C++ name. A bundled one need not be included. */
  find(kind: "op" | "interface", name: string): Declaration | BundledDeclaration | undefined {
    const key = keyOf({ kind, cppName: name, name });
    return this.#byKey.get(key) ?? this.#bundled.get(key);
  }

  /** The kinds of which a dialect may have members that exist only in C++. The bundled dialects have none. */
  undeclaredIn(dialect: string): MemberKind[] {
    const record = this.#usersDialect(dialect);
    if (!record) return [];
    return undeclaredKinds(record, this.#membersOf(dialect), (kind) => this.#cppClasses.hasAny(dialect, kind));
  }

  #isPartlyCpp(dialect: string): boolean {
    if (!this.#usersDialect(dialect)) return false;
    return hasOpWithCpp(this.#membersOf(dialect)) || this.undeclaredIn(dialect).length > 0;
  }

  /** Undefined for a bundled dialect, also while those are generated. */
  #usersDialect(name: string): TdRecord | undefined {
    return this.#bundled.size === 0 || this.importedDialects.has(name) ? undefined : this.dialects.get(name);
  }

  #membersOf(dialect: string): Declaration[] {
    return this.declarations.filter((each) => each.dialect === dialect);
  }

  #dialectOfClass(cppName: string): string | undefined {
    return [...this.dialects].find(([, record]) => dialectClassName(record) === cppName)?.[0];
  }

  get #definitions(): Definition[] {
    return this.declarations.filter((each): each is Definition => "parameters" in each);
  }

  #isImplemented(declared: InterfaceDeclaration): boolean {
    if (declared.bundledAs !== undefined || this.#bundled.size === 0) return true;
    this.#implemented ??= new Set(this.declarations.flatMap((each) => ("interfaces" in each ? each.interfaces : [])));
    return this.#implemented.has(declared);
  }

  /** A user's dialect may only share its name with a bundled one, as `test` often does. */
  #isBundledDialect(record: TdRecord, identities: readonly Identity[]): boolean {
    if (/^mlir(::|$)/.test(qualify(stringField(record, "cppNamespace"), ""))) return true;
    return identities.some((each) => each.dialect === record && this.#bundledAs(each)?.cppName === each.cppName);
  }

  #bundledAs(identity: Identity): BundledDeclaration | undefined {
    return this.#bundled.get(keyOf({ ...identity, name: identity.irName }));
  }

  #declare(identity: Identity, problems: Problems): void {
    const { kind, record, cppName, className } = identity;
    const earlier = this.#byKey.get(keyOfIdentity(identity));
    if (earlier) {
      if (kind === "enum" || kind === "interface" || isSameDefinition(earlier.record, record)) return;
      throw new DiagnosticError(record.location, `the ${kind} '${identity.irName ?? cppName}' is defined twice`, [
        { message: "the other definition is here", location: earlier.record.location },
      ]);
    }
    const namesake = this.#bundledAs(identity);
    const bundled =
      namesake?.dialect === undefined || this.importedDialects.has(namesake.dialect) ? namesake : undefined;
    const common = {
      record,
      cppName,
      className,
      bundledAs: bundled?.exportName,
      deprecation: deprecationOf(record),
      summary: proseField(record, "summary"),
      description: proseField(record, "description"),
    };
    const dialect = identity.dialect ? dialectName(identity.dialect) : "";
    let declaration: Declaration;
    if (kind === "op") {
      declaration = { ...common, kind, dialect, name: identity.irName ?? "" };
    } else if (kind === "enum") {
      declaration = {
        ...common,
        ...readEnum(record, problems),
        kind,
        dialect: bundled ? bundled.dialect : this.#dialectAround(cppName),
      };
    } else if (kind === "interface") {
      const of = interfaceKind(record) ?? "op";
      declaration = this.#interface(
        { ...common, summary: "", kind, of, dialect: undefined, bases: [], methods: [] },
        bundled,
      );
    } else {
      const mnemonic = identity.irName?.slice(dialect.length + 1);
      declaration = this.#definition({ ...common, kind, dialect, mnemonic, parameters: [], interfaces: [] });
    }
    this.declarations.push(declaration);
    this.#byKey.set(keyOfIdentity(identity), declaration);
    this.#index(declaration);
  }

  #index(declaration: Declaration): void {
    const { cppName, record, className } = declaration;
    // An EnumAttr's own namespace may differ from its dialect's, and its code uses both.
    const alias = declaration.kind === "attribute" ? qualify(stringField(record, "cppNamespace"), className) : cppName;
    for (const name of [cppName, alias]) {
      const holder = this.#byCppName.get(name);
      if (!holder || holder.cppName !== name) this.#byCppName.set(name, declaration);
    }
    // A dialect's headers bring an enum out of a namespace of its own with `using`.
    const home = declaration.kind === "enum" ? this.dialects.get(declaration.dialect ?? "") : undefined;
    const lifted = home && qualify(stringField(home, "cppNamespace"), className);
    if (lifted !== undefined && !this.#byCppName.has(lifted)) this.#byCppName.set(lifted, declaration);
    const specialized = declaration.kind === "enum" ? declaration.specializedAttr : undefined;
    if (specialized !== undefined && !this.#byCppName.has(specialized)) this.#byCppName.set(specialized, declaration);
  }

  #interface(model: Writable<InterfaceDeclaration>, bundled: BundledDeclaration | undefined): InterfaceDeclaration {
    const { record } = model;
    this.#completions.push([
      record,
      (): void => {
        const bases =
          bundled?.bases?.map((cppName) => this.#byKey.get(keyOf({ kind: "interface", cppName }))) ??
          recordsField(record, "baseInterfaces").map((base) => this.of(base));
        const others = bases.flatMap((base) => (base?.kind === "interface" && base !== model ? base : []));
        checkBases(model, others);
        model.bases = others;
        const signatures = bundled?.methods ?? methodSignatures(model);
        model.methods = signatures.map((signature) => readMethod(signature, record, this.scopeOf(model)));
      },
    ]);
    return model;
  }

  #definition(model: Writable<Definition>): Definition {
    this.#completions.push([
      model.record,
      (): void => void (model.parameters = readParameters(model.record, this.scopeOf(model))),
    ]);
    // Every interface has its bases by the time this getter is first used.
    let interfaces: InterfaceDeclaration[] | undefined;
    const get = (): InterfaceDeclaration[] => (interfaces ??= this.interfacesIn(traitsOf(model.record)));
    return Object.defineProperty(model, "interfaces", { get });
  }

  /** The dialect with the innermost namespace that holds `cppName`. `builtin` and `dlti` have all of `mlir`, so they do not count. */
  #dialectAround(cppName: string): string | undefined {
    const around = [...this.dialects]
      .map(([name, record]) => ({ name, prefix: `${qualify(stringField(record, "cppNamespace"), "")}::` }))
      .filter(({ name, prefix }) => name !== "builtin" && name !== "dlti" && cppName.startsWith(prefix));
    return around.sort((a, b) => b.prefix.length - a.prefix.length || (a.name < b.name ? -1 : 1)).at(0)?.name;
  }
}

type Writable<Model> = { -readonly [Key in keyof Model]: Model[Key] };

const folderOf = ({ path }: Unit["file"]): string => path.replace(/[^/\\]*$/, "");

/** Whether a record is in the input itself. An input that only includes others stands for those in its own folder. */
function namedBy({ file, records }: Unit): (record: TdRecord) => boolean {
  const isOwn = ({ location }: TdRecord): boolean => location.file === file;
  return records.some(isOwn) ? isOwn : ({ location }): boolean => folderOf(location.file) === folderOf(file);
}
