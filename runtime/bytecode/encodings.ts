// A dialect's tables, indexed for reading and for writing.
import { type BytecodeEncoding, BytecodeInterface, type EncodedKind } from "../authoring/bytecode-interface.js";
import type { Attribute, Location } from "../core/attributes/index.js";
import type { Context } from "../core/ir/context.js";
import { InvalidIRError, type Type } from "../core/types/index.js";
import { builtinAttributes } from "./builtin-attributes.js";
import { builtinTypes } from "./builtin-types.js";
import { carrierOf } from "./format.js";

/** What the file's two lists of entries hold. */
export type Entry = Type | Attribute | Location;
export type EntryList = "types" | "attributes";

const builtinEncoding: BytecodeEncoding = { types: builtinTypes, attributes: builtinAttributes };

export function encodingOf(context: Context, dialect: string): BytecodeEncoding | undefined {
  if (dialect === "builtin") return builtinEncoding;
  // A dialect that is loaded on demand brings its attachments then.
  context.dialect(carrierOf(dialect));
  return context.dialectInterface(BytecodeInterface, dialect);
}

export class KindTable {
  readonly byCode = new Map<number, EncodedKind<Entry>>();
  readonly #byPrototype = new Map<object, EncodedKind<Entry>[]>();

  constructor(kinds: readonly EncodedKind<Entry>[]) {
    for (const kind of kinds) {
      if (this.byCode.has(kind.code)) throw new InvalidIRError(`an encoding has two rows with the code ${kind.code}`);
      this.byCode.set(kind.code, kind);
      const prototype = kind.write && kind.of?.prototype;
      if (prototype) this.#byPrototype.set(prototype, [...(this.#byPrototype.get(prototype) ?? []), kind]);
    }
  }

  /** The row by which a value is written, if any. */
  kindOf(value: Entry): EncodedKind<Entry> | undefined {
    const kinds = this.#byPrototype.get(Object.getPrototypeOf(value));
    if (kinds) for (const kind of kinds) if (!kind.when || kind.when(value)) return kind;
    return undefined;
  }
}

const tables = new WeakMap<BytecodeEncoding, Record<EntryList, KindTable>>();

export function tablesOf(encoding: BytecodeEncoding): Record<EntryList, KindTable> {
  const both = tables.get(encoding) ?? {
    types: new KindTable(encoding.types?.() ?? []),
    attributes: new KindTable(encoding.attributes?.() ?? []),
  };
  tables.set(encoding, both);
  return both;
}
