// Every ODS name becomes a TypeScript name here. docs/declaring-a-dialect.md states the rules.
import type { Declaration, DialectModel } from "../model/index.js";

/** The globals that generated code uses. It may use no others, since a declaration could hide them. */
const GLOBALS =
  "Array BigInt Boolean Infinity Map Math NaN NoInfer Number Object Omit Pick ReadonlyMap ReadonlySet Set String Uncapitalize".split(
    " ",
  );

/** Names that no type parameter of a generated class may hide. */
const TYPE_PARAMETER = /^T\d*$/;

const KEYWORDS = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends false
  finally for function if implements import in instanceof interface let new null package private protected public return
  static super switch this throw true try typeof undefined var void while with yield ods gen`.split(/\s+/),
);

const OBJECT_MEMBERS = Object.getOwnPropertyNames(Object.prototype);
const TAKEN_MEMBERS = {
  op: new Set([...OBJECT_MEMBERS, "operation"]),
  type: new Set([...OBJECT_MEMBERS, "uniqueId", "typeName", "print", "implementsInterface"]),
  attribute: new Set([...OBJECT_MEMBERS, "uniqueId", "attrName", "print", "implementsInterface"]),
};

/**
 * The member of a class, and the key in its builder's arguments, for an ODS name. A taken name gains a `$`, which no
 * ODS name has, so the result never clashes with another.
 */
export function memberName(owner: keyof typeof TAKEN_MEMBERS, name: string): string {
  return TAKEN_MEMBERS[owner].has(name) ? `${name}$` : name;
}

function identifier(text: string): string {
  const name = text.replace(/[^\w$]/g, "_");
  return /^\d|^$/.test(name) || KEYWORDS.has(name) ? `_${name}` : name;
}

export const capitalize = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

/** `AddI` gives `addI`, and `LLVMCall` gives `llvmCall`. */
export const uncapitalize = (name: string): string =>
  name.replace(/^[A-Z]+(?![a-z])|^[A-Z]/, (start) => start.toLowerCase());

export const pascalCase = (text: string): string =>
  text
    .split(/[^A-Za-z\d]+/)
    .map(capitalize)
    .join("");

function exportName(text: string): string {
  const name = identifier(capitalize(text));
  return GLOBALS.includes(name) || TYPE_PARAMETER.test(name) ? `${name}_` : name;
}

/** Gives out identifiers that differ from each other and from those already taken. */
export class NameAllocator {
  readonly #taken: Set<string>;

  constructor(taken: Iterable<string> = []) {
    this.#taken = new Set([...GLOBALS, ...taken]);
  }

  /** The first of the hints that is free, or else the last with a number. */
  allocate(hints: string | readonly string[]): string {
    const list = typeof hints === "string" ? [hints] : hints;
    const hint = list.find((each) => !this.#taken.has(each)) ?? list[list.length - 1];
    const stem = TYPE_PARAMETER.test(hint) ? `${hint}_` : identifier(hint);
    let name = stem;
    for (let n = 2; this.#taken.has(name); n++) name = /\d$/.test(stem) ? `${stem}_${n}` : `${stem}${n}`;
    this.#taken.add(name);
    return name;
  }
}

/**
 * The module under `interfaces/` for what belongs to no dialect: it is named after the .td file that declares it.
 * Files whose names differ only in case share a module, because some file systems ignore case.
 */
function interfaceModules(declarations: readonly Declaration[]): Map<Declaration, string> {
  const stemOf = ({ record }: Declaration): string =>
    (record.instantiatedFrom.at(-1) ?? record.location).file.name.replace(/(?<=.)\.[^.]*$/, "").replace(/[^\w-]/g, "_");
  const spellings = new Map(
    declarations
      .map(stemOf)
      .sort()
      .map((stem) => [stem.toLowerCase(), stem]),
  );
  return new Map(declarations.map((each) => [each, `interfaces/${spellings.get(stemOf(each).toLowerCase())}`]));
}

export const dialectExportName = (dialect: string): string => exportName(`${pascalCase(dialect)}Dialect`);
export const baseExportName = (dialect: string): string => `${dialectExportName(dialect)}Base`;
export const hooksTypeName = (dialect: string): string => exportName(`${pascalCase(dialect)}Hooks`);

/** The names under which the generated declarations are exported. They do not depend on the order of the input. */
export class ExportNames {
  readonly #names = new Map<Declaration, string>();
  readonly #byModule = new Map<string, string[]>();
  readonly #interfaceModules: ReadonlyMap<Declaration, string>;

  constructor(declarations: readonly Declaration[], dialects: readonly DialectModel[]) {
    this.#interfaceModules = interfaceModules(declarations.filter(({ dialect }) => dialect === undefined));
    // All interfaces are named together, since `interfaces.ts` exports them all.
    for (const owner of [undefined, ...dialects.map(({ name }) => name)]) {
      const reserved =
        owner === undefined ? [] : [dialectExportName(owner), baseExportName(owner), hooksTypeName(owner)];
      if (owner !== undefined) this.#byModule.set(`dialects/${owner}`, [...reserved]);
      const members = declarations.filter(({ dialect }) => dialect === owner);
      this.#name(members, reserved);
      for (const member of members) {
        const names = this.#byModule.get(this.moduleOf(member)) ?? [];
        names.push(this.of(member));
        this.#byModule.set(this.moduleOf(member), names);
      }
    }
  }

  of(declaration: Declaration): string {
    const name = this.#names.get(declaration);
    if (name === undefined) throw new Error(`'${declaration.cppName}' is referred to but not generated`);
    return name;
  }

  /** The module that holds a declaration, from the output folder and with no extension. */
  moduleOf(declaration: Declaration): string {
    return this.#interfaceModules.get(declaration) ?? `dialects/${declaration.dialect}`;
  }

  /** The names that a module exports for its declarations. */
  namesIn(module: string): readonly string[] {
    return this.#byModule.get(module) ?? [];
  }

  /** All that would share a class name take the names of their records instead. */
  #name(members: readonly Declaration[], reserved: readonly string[]): void {
    const counts = new Map(reserved.map((name) => [name, 1]));
    const wanted = ({ className }: Declaration): string => exportName(className);
    for (const member of members) counts.set(wanted(member), (counts.get(wanted(member)) ?? 0) + 1);
    const clashes = (member: Declaration): boolean => counts.get(wanted(member)) !== 1;
    const fallback = ({ record, cppName }: Declaration): string =>
      exportName(record.anonymous ? pascalCase(cppName) : record.name);
    const sortKey = (member: Declaration): string => `${fallback(member)} ${member.kind} ${member.cppName}`;

    const allocator = new NameAllocator(reserved);
    for (const member of members) if (!clashes(member)) this.#names.set(member, allocator.allocate(wanted(member)));
    for (const member of members.filter(clashes).sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1))) {
      this.#names.set(member, allocator.allocate(fallback(member)));
    }
  }
}
