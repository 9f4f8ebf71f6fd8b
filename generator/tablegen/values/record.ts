import type { TdRecord } from "../records.js";
import type { SourceLocation } from "../source.js";
import { printValue } from "./print.js";
import type { Frame } from "./store.js";
import { type RecordType, recordType, type Type } from "./types.js";
import type { DefValue, Value } from "./values.js";

/** A field or a template parameter. It never changes, so records share those that they inherit as they are. */
export interface Field {
  readonly name: string;
  readonly type: Type;
  readonly value: Value;
  readonly location: SourceLocation;
  /** Declared with `field`, which allows it to stay unresolved. */
  readonly hasFieldKeyword: boolean;
}

/** An `assert`, or a `dump`, which has no condition. */
export interface Check {
  readonly kind: "check";
  readonly at: SourceLocation;
  readonly condition: Value | undefined;
  readonly message: Value;
}

/** A class or a multiclass. */
export interface Template {
  readonly name: string;
  readonly location: SourceLocation;
  /** What precedes the names of its parameters and of its `NAME`, to tell them from those of other templates. */
  readonly qualifier: string;
  /** With qualified names, and their defaults as values. */
  readonly parameters: Field[];
  /** Its definition had an error, so its uses are skipped without further errors. */
  broken: boolean;
}

export const withValue = (field: Field, value: Value, location: SourceLocation): Field => ({
  name: field.name,
  type: field.type,
  value,
  location,
  hasFieldKeyword: field.hasFieldKeyword,
});

/** A class, a def, or the pattern for defs that a loop or a multiclass holds. */
export class RecordDefinition implements TdRecord, Template {
  readonly kind = "record" as const;
  readonly role: "class" | "def" | "anonymous";
  nameValue: Value;
  location: SourceLocation;
  readonly parameters: Field[] = [];
  broken: boolean = false;
  parents: readonly RecordDefinition[] = [];
  fields: Field[] = [];
  checks: readonly Check[] = [];
  /** The `defm`s that made it, innermost first. */
  defms: readonly Frame[] = [];
  /** What was being evaluated when a class reference made it. */
  instantiations: Frame | undefined;
  classArguments?: readonly Value[];
  /** The length of `superclasses`. */
  superclassCount: number = 0;
  /** Shared with other records until one of them adds a field. */
  #positions: Map<string, number> | undefined;
  #ownsPositions: boolean = false;
  #cachedAncestors: Set<string> | undefined;
  #cachedSuperclasses: readonly string[] | undefined;
  #cachedType: RecordType | undefined;
  #cachedValue: DefValue | undefined;

  constructor(role: "class" | "def" | "anonymous", name: Value, location: SourceLocation) {
    this.role = role;
    this.nameValue = name;
    this.location = location;
  }

  get name(): string {
    return this.nameValue.kind === "string" ? this.nameValue.text : printValue(this.nameValue, 1000);
  }

  get qualifier(): string {
    return `${this.name}:`;
  }

  get anonymous(): boolean {
    return this.role === "anonymous";
  }

  get instantiatedFrom(): readonly SourceLocation[] {
    const locations = this.defms.map(({ at }) => at);
    for (let frame = this.instantiations; frame; frame = frame.outer) locations.push(frame.at);
    return locations;
  }

  get fieldNames(): readonly string[] {
    return this.fields.map(({ name }) => name);
  }

  get superclasses(): readonly string[] {
    if (this.#cachedSuperclasses) return this.#cachedSuperclasses;
    const names: string[] = [];
    const pending = [...this.parents];
    for (let next = pending.pop(); next; next = pending.pop()) {
      names.push(next.name);
      pending.push(...next.parents);
    }
    return (this.#cachedSuperclasses = names.reverse());
  }

  /** For a class, the type that its name stands for; for a def, its own type. */
  get type(): RecordType {
    if (this.role === "class") return (this.#cachedType ??= recordType([this]));
    return this.parents.length === 1 ? this.parents[0].type : recordType(this.parents);
  }

  get asValue(): DefValue {
    return (this.#cachedValue ??= { kind: "def", type: this.type, concrete: true, record: this });
  }

  hasName(name: string): boolean {
    return this.role !== "class" && this.name === name;
  }

  isA(className: string): boolean {
    if (this.role === "class") return (this.#cachedAncestors ??= new Set(this.superclasses)).has(className);
    for (const parent of this.parents) if (parent.name === className || parent.isA(className)) return true;
    return false;
  }

  derivesFrom(ancestor: RecordDefinition): boolean {
    return this.isA(ancestor.name);
  }

  field(name: string): Field | undefined {
    const position = this.#positions?.get(name);
    return position === undefined ? undefined : this.fields[position];
  }

  value(name: string): Value | undefined {
    return this.field(name)?.value;
  }

  fieldLocation(name: string): SourceLocation | undefined {
    return this.field(name)?.location;
  }

  /** Adds the field, or replaces the one of its name. */
  setField(field: Field): void {
    const position = this.#positions?.get(field.name);
    if (position !== undefined) {
      this.fields[position] = field;
      return;
    }
    if (!this.#ownsPositions || !this.#positions) this.#positions = new Map(this.#positions);
    this.#ownsPositions = true;
    this.#positions.set(field.name, this.fields.push(field) - 1);
  }

  /** Replaces all fields with those of `other`. */
  takeFields(other: RecordDefinition): void {
    this.fields = other.fields.slice();
    this.#positions = other.#positions;
    this.#ownsPositions = other.#ownsPositions = false;
  }

  addParent(parent: RecordDefinition): void {
    this.parents = [...this.parents, parent];
    this.superclassCount += parent.superclassCount + 1;
    this.#cachedAncestors = this.#cachedSuperclasses = undefined;
  }

  copy(): RecordDefinition {
    const copy = new RecordDefinition(this.role, this.nameValue, this.location);
    copy.takeFields(this);
    copy.parents = this.parents;
    copy.superclassCount = this.superclassCount;
    copy.checks = this.checks;
    copy.defms = this.defms;
    return copy;
  }
}
