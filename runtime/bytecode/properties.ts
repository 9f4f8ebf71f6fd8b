// An op's properties are stored without names: its attributes in the order of their names, then its native
// properties as they are declared, and then its segment sizes.
import { type BytecodeField, field } from "../authoring/bytecode-fields.js";
import type { BytecodeReader, BytecodeWriter } from "../authoring/bytecode-interface.js";
import type { Attribute } from "../core/attributes/index.js";
import { sizesAttr, sizesIn } from "../core/ir/groups.js";
import type { OpInfo } from "../core/ir/op-info.js";
import type { PropertyLayout, PropertySpec } from "../core/ir/op-spec.js";
import { compareStrings } from "../core/syntax/strings.js";
import { InvalidIRError } from "../core/types/index.js";
import { withoutFlag } from "./byte-reader.js";
import { SINCE } from "./format.js";

type SlotField = BytecodeField<Attribute | undefined>;
export type PropertyPlan = readonly { readonly slot: number; readonly field: SlotField }[];

const MOST_INDEX_BITS = 8;

/** The bits are those of a C++ integer that was widened to 64, and the codec takes either reading. */
const integer: BytecodeField<number | bigint> = {
  read: (reader) => BigInt.asIntN(64, reader.readBigVarInt()),
  write: (writer, value) => writer.writeVarInt(value),
};

function plainField(layout: Exclude<PropertyLayout, "attribute">): BytecodeField<unknown> {
  if (typeof layout === "string") return layout === "integer" ? integer : field[layout];
  if ("enum" in layout) return field.enum(layout.enum as Parameters<typeof field.enum>[0]);
  const inner = plainField(("list" in layout ? layout.list : layout.optional) as typeof layout);
  return "list" in layout ? field.list(inner) : field.optional(inner);
}

function nativeField(info: OpInfo, { name, bytecode, codec }: PropertySpec): SlotField {
  if (!bytecode)
    throw new InvalidIRError(
      `the module of '${info.name}' does not say how bytecode holds '${name}'; generate it again`,
    );
  if (bytecode === "attribute" || !codec) return requiredField(info, name);
  const plain = plainField(bytecode);
  return {
    read: (reader) => codec.encode(plain.read(reader) as never),
    write: (writer, attribute) => {
      if (!attribute || !codec.accepts(attribute))
        throw new InvalidIRError(`its property '${name}' has no valid value`);
      plain.write(writer, codec.decode(attribute));
    },
  };
}

const requiredField = (info: OpInfo, name: string): SlotField => ({
  read: (reader) => reader.readAttribute(),
  write: (writer, attribute) => {
    if (!attribute) throw new InvalidIRError(`'${info.name}' requires the attribute '${name}'`);
    writer.writeAttribute(attribute);
  },
});

/** A count with a flag, and then either each size, or the sizes that are not 0 with their places in their low bits. */
function readSizes(reader: BytecodeReader, groupCount: number): number[] {
  const sizes = new Array<number>(groupCount).fill(0);
  const flagged = reader.readVarInt();
  const count = withoutFlag(flagged);
  const indexBits = flagged & 1 && count > 0 ? reader.readVarInt() : 0;
  if (indexBits > MOST_INDEX_BITS) throw new InvalidIRError(`segment sizes cannot have places of ${indexBits} bits`);
  for (let next = 0; next < count; next++) {
    const number = reader.readVarInt();
    const place = flagged & 1 ? number % 2 ** indexBits : next;
    if (place >= groupCount)
      throw new InvalidIRError(`there is a size for segment #${place}, but only ${groupCount} segments`);
    sizes[place] = Math.floor(number / 2 ** indexBits);
  }
  return sizes;
}

const sizesField = (groupCount: number): SlotField => ({
  read: (reader) => sizesAttr(readSizes(reader, groupCount)),
  write: (writer: BytecodeWriter, attribute) => {
    const sizes = sizesIn(attribute);
    if (sizes.length !== groupCount) throw new InvalidIRError(`it must have ${groupCount} segment sizes`);
    writer.writeVarInt(groupCount * 2);
    for (const size of sizes) writer.writeVarInt(size);
  },
});

/** Empty for an op that has no properties. */
export function propertyPlanOf(info: OpInfo, version: number): PropertyPlan {
  if (!info.isRegistered || info.spec.attributesInDictionary) return [];
  const declared = (info.spec.properties ?? []).map((spec, slot) => ({ spec, slot }));
  const attributes = declared.flatMap(({ spec: { name, native, optional, default: hasDefault }, slot }) =>
    native ? [] : { name, slot, field: optional || hasDefault ? field.optionalAttribute() : requiredField(info, name) },
  );
  const natives = declared.flatMap(({ spec, slot }) => (spec.native ? { slot, field: nativeField(info, spec) } : []));
  const segments = [
    // Version 5 stores them among the attributes, under the names that they once had.
    { name: "operand_segment_sizes", layout: info.operands },
    { name: "result_segment_sizes", layout: info.results },
  ].flatMap(({ name, layout: { segmentSlot: slot, groups } }) => {
    if (slot === undefined) return [];
    return {
      name,
      slot,
      field: version < SINCE.packedSegmentSizes ? requiredField(info, name) : sizesField(groups.length),
    };
  });
  const sorted = (fields: typeof attributes): PropertyPlan => fields.toSorted((a, b) => compareStrings(a.name, b.name));
  if (version < SINCE.packedSegmentSizes) return [...sorted([...attributes, ...segments]), ...natives];
  return [...sorted(attributes), ...natives, ...segments];
}
