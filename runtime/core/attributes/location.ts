import { type Printer, textOf } from "../syntax/printer.js";
import { Interner, keyOfAll } from "../types/intern.js";
import { Attribute } from "./attribute.js";

/** Where a piece of IR came from. Every op has one, so they are not interned: compare them with `equals`. */
export abstract class Location {
  abstract readonly kind: "unknown" | "file" | "name" | "callsite" | "fused" | "dialect";

  /** Writes the location without the surrounding `loc(...)`. */
  abstract print(printer: Printer): void;

  /** The locations directly inside this one, in printed order. */
  get children(): readonly Location[] {
    return [];
  }

  /** The first place in a file that this location mentions. */
  findFileLocation(): FileLineColLoc | undefined {
    const pending: Location[] = [this];
    const seen = new Set<Location>();
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      if (next instanceof FileLineColLoc) return next;
      if (!seen.has(next)) for (const child of next.children.toReversed()) pending.push(child);
      seen.add(next);
    }
    return undefined;
  }

  equals(other: Location): boolean {
    return this === other || LocationAttr.get(this) === LocationAttr.get(other);
  }

  toString(): string {
    return `loc(${textOf((printer) => this.print(printer))})`;
  }
}

export class UnknownLoc extends Location {
  readonly kind = "unknown";

  print(printer: Printer): void {
    printer.write("unknown");
  }
}

export const unknownLocation: UnknownLoc = new UnknownLoc();

/** A place in a file, or a range if its end differs from its start. */
export class FileLineColLoc extends Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** Every op that was read has one of these, and hardly any is a range. */
  readonly #end: readonly [line: number, column: number] | undefined;

  constructor(file: string, line: number, column: number, endLine: number = line, endColumn: number = column) {
    super();
    this.file = file;
    this.line = line;
    this.column = column;
    this.#end = endLine === line && endColumn === column ? undefined : [endLine, endColumn];
  }

  get kind(): "file" {
    return "file";
  }

  get endLine(): number {
    return this.#end?.[0] ?? this.line;
  }

  get endColumn(): number {
    return this.#end?.[1] ?? this.column;
  }

  print(printer: Printer): void {
    printer.printString(this.file);
    printer.write(`:${this.line}:${this.column}`);
    if (this.endLine !== this.line) printer.write(` to ${this.endLine}:${this.endColumn}`);
    else if (this.endColumn !== this.column) printer.write(` to :${this.endColumn}`);
  }
}

export class NameLoc extends Location {
  readonly kind = "name";
  readonly name: string;
  readonly child: Location;

  constructor(name: string, child: Location = unknownLocation) {
    super();
    this.name = name;
    this.child = child;
  }

  override get children(): readonly Location[] {
    return [this.child];
  }

  print(printer: Printer): void {
    printer.printString(this.name);
    if (this.child instanceof UnknownLoc) return;
    printer.write("(");
    printer.printLocation(this.child);
    printer.write(")");
  }
}

export class CallSiteLoc extends Location {
  readonly kind = "callsite";
  readonly callee: Location;
  readonly caller: Location;

  constructor(callee: Location, caller: Location) {
    super();
    this.callee = callee;
    this.caller = caller;
  }

  override get children(): readonly Location[] {
    return [this.callee, this.caller];
  }

  print(printer: Printer): void {
    printer.write("callsite(");
    printer.printList(this.children, (child) => printer.printLocation(child), " at ");
    printer.write(")");
  }
}

export class FusedLoc extends Location {
  readonly kind = "fused";
  readonly locations: readonly Location[];
  readonly metadata: Attribute | undefined;

  private constructor(locations: Location[], metadata: Attribute | undefined) {
    super();
    this.locations = Object.freeze(locations);
    this.metadata = metadata;
  }

  /** Drops unknown and repeated locations, and opens fused ones with the same metadata. One alone is not wrapped. */
  static get(locations: readonly Location[], metadata?: Attribute): Location {
    const parts = locations.flatMap((location) => {
      if (location instanceof FusedLoc && location.metadata === metadata) return location.locations;
      return location instanceof UnknownLoc ? [] : location;
    });
    const unique = Array.from(new Set(parts.map(LocationAttr.get)), (attribute) => attribute.value);
    if (unique.length === 0) unique.push(unknownLocation);
    return unique.length === 1 && metadata === undefined ? unique[0] : new FusedLoc(unique, metadata);
  }

  override get children(): readonly Location[] {
    return this.locations;
  }

  print(printer: Printer): void {
    printer.write("fused");
    if (this.metadata) {
      printer.write("<");
      printer.printAttribute(this.metadata);
      printer.write(">");
    }
    printer.write("[");
    printer.printList(this.locations, (child) => printer.printLocation(child));
    printer.write("]");
  }
}

/** The trait of an attribute that is declared with `LocationAttrDef`. */
export const LOCATION_TRAIT = "mlir::AttributeTrait::IsLocation";

/** A dialect's attribute that serves as a location. */
export class DialectLoc extends Location {
  readonly kind = "dialect";
  readonly attribute: Attribute;

  constructor(attribute: Attribute) {
    super();
    this.attribute = attribute;
  }

  print(printer: Printer): void {
    printer.printAttribute(this.attribute);
  }
}

const locationAttrs = new Interner<LocationAttr>();
/** Saves visiting a shared location twice, and keeps alive the attributes that a parent's key refers to. */
const attrOfLocation = new WeakMap<Location, LocationAttr>();

function ownKey(location: Location): string {
  if (location instanceof FileLineColLoc) {
    return `${location.line}:${location.column}:${location.endLine}:${location.endColumn}:${location.file}`;
  }
  if (location instanceof NameLoc) return location.name;
  if (location instanceof DialectLoc) return `${location.attribute.uniqueId}`;
  return location instanceof FusedLoc ? `${location.metadata?.uniqueId}` : "";
}

/** A location as an attribute, and so interned. */
export class LocationAttr extends Attribute {
  readonly attrName = "builtin.location";
  readonly value: Location;

  private constructor(value: Location) {
    super();
    this.value = value;
  }

  static get(location: Location): LocationAttr {
    let attribute = attrOfLocation.get(location);
    if (attribute === undefined) {
      const key = `${location.kind}${keyOfAll(location.children.map(LocationAttr.get))}:${ownKey(location)}`;
      attribute = locationAttrs.get(key, () => new LocationAttr(location));
      attrOfLocation.set(location, attribute);
    }
    return attribute;
  }

  print(printer: Printer): void {
    printer.write("loc(");
    this.value.print(printer);
    printer.write(")");
  }
}

/** The location that an attribute stands for, if any. */
export function locationIn(attribute: Attribute): Location | undefined {
  if (attribute instanceof LocationAttr) return attribute.value;
  return attribute.implementsInterface(LOCATION_TRAIT) ? new DialectLoc(attribute) : undefined;
}

/** A dialect's location is its own attribute, with nothing around it. */
export const attributeOfLocation = (location: Location): Attribute =>
  location instanceof DialectLoc ? location.attribute : LocationAttr.get(location);
