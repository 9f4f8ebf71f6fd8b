// How a dialect gives its own encoding in bytecode. Nothing here needs the reader or the writer to be loaded.
import type { Attribute, Location, NamedAttribute, Resource } from "../core/attributes/index.js";
import type { ClassOf } from "../core/ir/attach-interface.js";
import type { Context } from "../core/ir/context.js";
import { DialectInterface } from "../core/ir/dialect-interface.js";
import type { Operation } from "../core/ir/operation.js";
import type { Type } from "../core/types/index.js";

/** Reads one type, attribute, set of properties or version. An `InvalidIRError` that is thrown gets the offset. */
export interface BytecodeReader {
  readonly context: Context;
  /** The version of the file's format, from 0 to 6. */
  readonly bytecodeVersion: number;
  /** What the dialect's `readVersion` gave, if the file has a version for it. */
  dialectVersion(dialect: string): unknown;
  readBool(): boolean;
  /** An unsigned number, which must be below 2^53. */
  readVarInt(): number;
  readBigVarInt(): bigint;
  readSignedVarInt(): bigint;
  /** The bits of an integer or a float of this width. */
  readBits(width: number): bigint;
  readString(): string;
  /** A view of the file's bytes. */
  readBlob(): Uint8Array;
  /** A count, and then that many items of at least one byte each. */
  readList<Item>(readItem: () => Item): Item[];
  readType(): Type;
  readAttribute(): Attribute;
  readOptionalAttribute(): Attribute | undefined;
  readLocation(): Location;
  readResource(): Resource;
  /** @internal Counts work that is done again for each entry that shares a large one. */
  spend(work: number): void;
}

/** Writes what the same methods of `BytecodeReader` read. */
export interface BytecodeWriter {
  readonly context: Context;
  writeBool(value: boolean): void;
  /** A negative number is written as its 64 bits. */
  writeVarInt(value: number | bigint): void;
  writeSignedVarInt(value: number | bigint): void;
  writeBits(width: number, bits: bigint): void;
  writeString(value: string): void;
  /** The bytes are not copied, and must not change until the file is written. */
  writeBlob(bytes: Uint8Array): void;
  writeList<Item>(items: readonly Item[], writeItem: (item: Item) => void): void;
  writeType(type: Type): void;
  writeAttribute(attribute: Attribute): void;
  writeOptionalAttribute(attribute: Attribute | undefined): void;
  writeLocation(location: Location): void;
  writeResource(resource: Resource): void;
}

/** One row of a dialect's table: a kind of type or attribute, which starts with its `code`. `encoded` makes one. */
export interface EncodedKind<Value> {
  readonly code: number;
  /** The class of the values that are written so. Without it, the kind is only read. */
  readonly of?: ClassOf<Value> | undefined;
  /** Limits the row to some of them. The first row that fits a value is used, and if none does, its text. */
  when?(value: Value): boolean;
  read(reader: BytecodeReader): Value;
  write?(writer: BytecodeWriter, value: Value): void;
}

/** For an op whose C++ reads and writes its properties in a way of its own. */
export interface PropertiesEncoding {
  /** Gives attributes and properties by name, in their attribute form. */
  read(reader: BytecodeReader): Iterable<NamedAttribute>;
  write(writer: BytecodeWriter, op: Operation): void;
}

/** An op of a stand-in dialect, as it is read. */
export interface StandInOp {
  /** The op that it stands for. */
  readonly name: string;
  /** The names of the attributes that its properties hold, in their order. None may be absent. */
  readonly properties: readonly string[];
  /** Turns all its attributes into those of the op that it stands for. */
  convert(attributes: Map<string, Attribute>): void;
}

/** How one piece of IR is written in a stand-in dialect. An `InvalidIRError` refuses what has no form there. */
export interface StandInWriter {
  readonly producer: string;
  typeFor(type: Type): Type;
  /** Undefined for an op that is written as it is. */
  opFor(op: Operation):
    | {
        readonly name: string;
        readonly properties: readonly Attribute[];
        readonly attributes: ReadonlyMap<string, Attribute>;
      }
    | undefined;
}

/** For a dialect that exists only in files, as VHLO does. Its ops, types and attributes stand for those of others. */
export interface StandIn {
  /** Throws an `InvalidIRError` for a file that cannot be read, given the name of the program that wrote it. */
  checkProducer(producer: string): void;
  opNamed(name: string): StandInOp | undefined;
  writerFor(root: Operation): StandInWriter;
}

/** The tables are functions, so that they cost nothing until bytecode is met. */
export interface BytecodeEncoding<Version = unknown> {
  types?(): readonly EncodedKind<Type>[];
  /** A location is an attribute in bytecode. */
  attributes?(): readonly EncodedKind<Attribute | Location>[];
  /** By the op's full name. */
  readonly properties?: Readonly<Record<string, PropertiesEncoding>>;
  /** Writes the version of the dialect into each file that uses it. */
  writeVersion?(writer: BytecodeWriter): void;
  readVersion?(reader: BytecodeReader): Version;
  /** Is called for each top-level op of a file that uses the dialect, before anything is verified. */
  upgrade?(root: Operation, version: Version | undefined): void;
  readonly standIn?: StandIn;
}

/** Without it, a dialect's types and attributes are stored as their text, as in MLIR. */
export const BytecodeInterface: DialectInterface<BytecodeEncoding> = /* @__PURE__ */ new DialectInterface(
  "BytecodeInterface",
);
