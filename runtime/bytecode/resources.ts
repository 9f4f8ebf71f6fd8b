// The two sections that hold resources: one has their keys and sizes, and the other their data.
import type { Resource } from "../core/attributes/index.js";
import type { Context } from "../core/ir/context.js";
import { excerpt, isBareIdentifier } from "../core/syntax/index.js";
import type { ParseScope } from "../core/syntax/parse-scope.js";
import { InvalidIRError } from "../core/types/index.js";
import { ExternalResources, type ResourceValue } from "../text/file-metadata.js";
import { ByteReader } from "./byte-reader.js";
import { ByteWriter } from "./byte-writer.js";
import { RESOURCE_KINDS } from "./format.js";
import { MAX_ALIGNMENT } from "./limits.js";
import type { StoredFile } from "./stored-file.js";

/** A resource that the IR names may have no data. */
type StoredResource = readonly [key: string, value: ResourceValue | undefined];

function readValue(file: StoredFile, reader: ByteReader, kind: (typeof RESOURCE_KINDS)[number]): ResourceValue {
  if (kind === "bool") return reader.readBool();
  if (kind === "string") return file.string(reader, reader.readVarInt());
  const [alignment, length] = [reader.readVarInt(), reader.readVarInt()];
  reader.skipPadding(alignment);
  return { alignment, bytes: reader.readBytes(length) };
}

/** Gives the builtin dialect's resources, in the order of their numbers, and keeps the external ones in the context. */
export function readResources(context: Context, file: StoredFile, scope: ParseScope): Resource[] {
  const [keys, data] = [file.section("resource size"), file.section("resource")];
  const readName = (): string => file.string(keys, keys.readVarInt());
  const readEntry = (): StoredResource => {
    const key = readName();
    const own = new ByteReader(file.bytes, data.take(keys.readVarInt()), "resource");
    const kind = RESOURCE_KINDS[keys.checkIndex(keys.readByte(), RESOURCE_KINDS.length, "kind of resource")];
    const value = own.atEnd ? undefined : readValue(file, own, kind);
    own.requireEnd();
    return [key, value];
  };
  for (let left = keys.atEnd ? 0 : keys.readCount("owners of resources"); left > 0; left--) {
    const owner = readName();
    if (!isBareIdentifier(owner)) throw keys.error(`'${excerpt(owner)}' cannot be the owner of resources`);
    for (const [key, value] of keys.readList(readEntry)) {
      if (value === undefined) throw keys.error(`the external resource '${excerpt(key)}' has no value`);
      context.storage(ExternalResources).add(owner, [key, value]);
    }
  }
  const resources: Resource[] = [];
  while (!keys.atEnd) {
    const { name } = keys.readItemOf(file.dialects, "dialect");
    if (name !== "builtin") throw keys.error(`only the builtin dialect can have resources, and not '${excerpt(name)}'`);
    for (const [key, blob] of keys.readList(readEntry)) {
      if (blob !== undefined && typeof blob !== "object") throw keys.error(`the resource '${excerpt(key)}' is no blob`);
      resources.push(Object.assign(scope.resource(key), { blob }));
    }
  }
  return resources;
}

export interface ResourceSections {
  readonly keys: ByteWriter;
  readonly data: ByteWriter;
  /** What `data` needs. */
  readonly alignment: number;
}

/** `builtin` is the number of that dialect, and `numberOfString` puts a string into the file. */
export function writeResources(
  context: Context,
  resources: readonly Resource[],
  builtin: number,
  numberOfString: (text: string) => number,
): ResourceSections {
  const sections = { keys: new ByteWriter(), data: new ByteWriter(), alignment: 1 };
  const { keys, data } = sections;
  const writeEntry = ([key, value]: StoredResource): void => {
    const start = data.length;
    if (typeof value === "boolean") data.writeBool(value);
    else if (typeof value === "string") data.writeCount(numberOfString(value));
    else if (value) {
      const alignment = Math.max(value.alignment, 1);
      if (alignment > MAX_ALIGNMENT)
        throw new InvalidIRError(`the alignment of '${excerpt(key)}' is above the limit of ${MAX_ALIGNMENT}`);
      sections.alignment = Math.max(sections.alignment, alignment);
      data.writeCount(alignment);
      data.writeCount(value.bytes.length);
      data.padTo(alignment);
      data.writeBytes(value.bytes);
    }
    keys.writeCount(numberOfString(key));
    keys.writeCount(data.length - start);
    keys.writeByte(
      RESOURCE_KINDS.indexOf(typeof value === "boolean" ? "bool" : typeof value === "string" ? "string" : "blob"),
    );
  };
  keys.writeList([...context.storage(ExternalResources).byOwner], ([owner, entries]) => {
    keys.writeCount(numberOfString(owner));
    keys.writeList(entries, writeEntry);
  });
  if (resources.length > 0) {
    keys.writeCount(builtin);
    keys.writeList(resources, ({ name, blob }) => writeEntry([name, blob]));
  }
  return sections;
}
