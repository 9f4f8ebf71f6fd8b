import type { StatementStructures } from "ts-morph";
import type { BundledDeclaration, Declaration, DependentDialect } from "../model/index.js";
import { dialectExportName, NameAllocator, type ExportNames } from "./names.js";

/** A hook in one of a dialect's groups, with the signature under which one use calls it. */
export interface GroupHook {
  readonly group: "functions" | "directives";
  readonly name: string;
  /** The type of the hook, as TypeScript. Uses that differ are joined by `&`. */
  readonly type: string;
}

export interface ImportedName {
  readonly local: string;
  /** False where only its type is needed. */
  atRunTime: boolean;
}

/** What is taken from one module, by the exported name. `*` stands for the whole module. */
export type Import = Map<string, ImportedName>;

/**
 * One generated file while it is written. Its code reaches the runtime's public names as `ods.Name` and the support
 * functions as `gen.name`. Declarations start with a capital, so locals that do not are safe.
 */
export class OutputModule {
  /** From the output folder, with no extension: as in `dialects/arith`. */
  readonly path: string;
  /** The exported declarations. */
  readonly statements: StatementStructures[] = [];
  /** The helpers of those, each emitted once. They must do nothing on import, since they may come first. */
  readonly sharedStatements: string[] = [];
  readonly groupHooks: GroupHook[] = [];
  /** By the path of the module that they come from: `ods-ts/...`, or one from the output folder. */
  readonly imports = new Map<string, Import>();
  /** The dialect's directives whose uses differ in how many values they want. */
  directivesWithCount: ReadonlySet<string> = new Set();
  readonly #exportNames: ExportNames;
  readonly #localNames: NameAllocator;
  readonly #shared = new Map<string, string>();

  constructor(path: string, exportNames: ExportNames) {
    this.path = path;
    this.#exportNames = exportNames;
    this.#localNames = new NameAllocator(exportNames.namesIn(path));
  }

  /** The name under which a context keeps the hooks that this module's code calls. */
  get hookOwner(): string {
    if (this.path.startsWith("interfaces/")) return "builtin";
    return this.path.replace(/^dialects\//, "");
  }

  /** The expression for a class, an enum or an interface. */
  valueName(declaration: Declaration | BundledDeclaration): string {
    return this.#refer(declaration, true);
  }

  /** The name of its type, which needs no import at run time. */
  typeName(declaration: Declaration): string {
    return this.#refer(declaration, false);
  }

  /** The expression for another dialect: a bundled one with its hooks, or else the generated definition. */
  dialectName({ name, isBundled }: DependentDialect): string {
    const alias = this.#import(`${isBundled ? "ods-ts/" : ""}dialects/${name}`, "*", `${name}Dialect`, true);
    return `${alias}.${isBundled ? name : dialectExportName(name)}`;
  }

  /**
   * Emits a top-level declaration unless an equal one exists, and gives its name, which is made from `hint`.
   * A hint for a value needs two words, such as "parseAddI", so that no local hides it.
   */
  share(hint: string | readonly string[], declare: (name: string) => string): string {
    const key = declare("");
    const known = this.#shared.get(key);
    if (known !== undefined) return known;
    const name = this.#localNames.allocate(hint);
    this.#shared.set(key, name);
    this.sharedStatements.push(declare(name));
    return name;
  }

  /** A top-level name, made from `hint`, for something that the caller declares. */
  reserve(hint: string): string {
    return this.#localNames.allocate(hint);
  }

  #placeOf(declaration: Declaration | BundledDeclaration): { from: string; name: string } {
    const from = declaration.dialect === undefined ? "ods-ts/interfaces" : `ods-ts/dialects/${declaration.dialect}`;
    if ("exportName" in declaration) return { from, name: declaration.exportName };
    if (declaration.bundledAs !== undefined) return { from, name: declaration.bundledAs };
    return { from: this.#exportNames.moduleOf(declaration), name: this.#exportNames.of(declaration) };
  }

  #refer(declaration: Declaration | BundledDeclaration, atRunTime: boolean): string {
    const { dialect } = declaration;
    const { from, name } = this.#placeOf(declaration);
    if (from === this.path) return name;
    if (dialect === undefined) return this.#import(from, name, name, atRunTime);
    // Dialects have many names in common, such as `ConstantOp`, so each is imported whole.
    return `${this.#import(from, "*", `${dialect}Dialect`, atRunTime)}.${name}`;
  }

  /** Gives the local name, which is made from `hint`. */
  #import(from: string, exported: string, hint: string, atRunTime: boolean): string {
    const imported = this.imports.get(from) ?? new Map<string, ImportedName>();
    this.imports.set(from, imported);
    const entry = imported.get(exported) ?? { local: this.#localNames.allocate(hint), atRunTime };
    entry.atRunTime ||= atRunTime;
    imported.set(exported, entry);
    return entry.local;
  }
}
