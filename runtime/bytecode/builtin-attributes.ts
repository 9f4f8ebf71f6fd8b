// How bytecode stores the builtin attributes and locations. Affine maps, sets and strided layouts are stored as text.
import { type BytecodeField, encoded, field } from "../authoring/bytecode-fields.js";
import type { BytecodeReader, EncodedKind } from "../authoring/bytecode-interface.js";
import { checkDenseArrayElementType } from "../core/attributes/dense-array.js";
import { checkStaticShape } from "../core/attributes/dense-elements.js";
import { elementLayoutOf, ScalarBuffer } from "../core/attributes/element-storage.js";
import {
  ArrayAttr,
  type Attribute,
  CallSiteLoc,
  DenseArrayAttr,
  DenseElementsAttr,
  DenseResourceElementsAttr,
  DictionaryAttr,
  DistinctAttr,
  FileLineColLoc,
  FloatAttr,
  FusedLoc,
  IntegerAttr,
  type Location,
  type NamedAttribute,
  NameLoc,
  type Resource,
  SparseElementsAttr,
  StringAttr,
  SymbolRefAttr,
  TypeAttr,
  UnitAttr,
  UnknownLoc,
  unknownLocation,
} from "../core/attributes/index.js";
import { FloatType, i8, IndexType, IntegerType, InvalidIRError, none, ShapedType } from "../core/types/index.js";
import { storageWidth } from "../core/types/scalars.js";
import { FILE_PLACE_CODE } from "./format.js";

/** Elements that take fewer bytes are copied, so that a small attribute does not keep a large file in memory. */
const SHARED_LENGTH = 2 ** 12;

const { location, stringAttr, varInt } = field;
const [anyAttribute, shapedType, dense] = [
  field.attribute(),
  field.type(ShapedType),
  field.attribute(DenseElementsAttr),
];

const namedAttribute: BytecodeField<NamedAttribute> = {
  read: (reader) => [stringAttr.read(reader), reader.readAttribute()],
  write: (writer, [name, value]) => {
    stringAttr.write(writer, name);
    writer.writeAttribute(value);
  },
};

const flatSymbol: BytecodeField<string> = {
  read: (reader) => {
    const { root, isFlat } = field.attribute(SymbolRefAttr).read(reader);
    if (!isFlat) throw new InvalidIRError("the parts of a symbol reference must be flat references");
    reader.spend(root.length);
    return root;
  },
  write: (writer, name) => writer.writeAttribute(SymbolRefAttr.get(name)),
};

const resource: BytecodeField<Resource> = {
  read: (reader) => reader.readResource(),
  write: (writer, value) => writer.writeResource(value),
};

const integer: EncodedKind<IntegerAttr> = {
  code: 8,
  of: IntegerAttr,
  read: (reader) => {
    const type = reader.readType();
    if (!(type instanceof IntegerType || type instanceof IndexType))
      throw new InvalidIRError(`an integer cannot have a type of the kind '${type.typeName}'`);
    return IntegerAttr.wrap(type, reader.readBits(storageWidth(type)));
  },
  write: (writer, { type, value }) => {
    writer.writeType(type);
    writer.writeBits(storageWidth(type), value);
  },
};

const float: EncodedKind<FloatAttr> = {
  code: 9,
  of: FloatAttr,
  read: (reader) => {
    const type = field.type(FloatType).read(reader);
    return FloatAttr.fromBits(type, reader.readBits(type.width));
  },
  write: (writer, { type, bits }) => {
    writer.writeType(type);
    writer.writeBits(type.width, bits);
  },
};

/** An array gives each `i1` a byte. */
const arrayLayoutOf = (type: IntegerType | FloatType): ScalarBuffer["layout"] =>
  elementLayoutOf(type.width === 1 ? i8 : type) as ScalarBuffer["layout"];

const denseArray: EncodedKind<DenseArrayAttr> = {
  code: 17,
  of: DenseArrayAttr,
  read: (reader) => {
    const type = reader.readType();
    checkDenseArrayElementType(type);
    const [length, bytes, layout] = [reader.readVarInt(), reader.readBlob(), arrayLayoutOf(type)];
    const buffer = bytes.length === length * layout.elementBytes && ScalarBuffer.fromRaw(layout, bytes, length);
    if (!buffer) throw new InvalidIRError(`${bytes.length} bytes are the wrong size for ${length} of '${type}'`);
    return DenseArrayAttr.fromBits(
      type,
      Array.from({ length }, (_, index) => buffer.get(index)),
    );
  },
  write: (writer, { elementType, bigints }) => {
    const buffer = ScalarBuffer.ofLength(arrayLayoutOf(elementType), bigints.length);
    bigints.forEach((value, index) => buffer.set(index, value));
    writer.writeType(elementType);
    writer.writeVarInt(bigints.length);
    writer.writeBlob(buffer.bytes);
  },
};

const denseNumbers: EncodedKind<DenseElementsAttr> = {
  code: 18,
  of: DenseElementsAttr,
  when: ({ type }) => elementLayoutOf(type.elementType) !== undefined,
  read: (reader) => {
    const [type, bytes] = [shapedType.read(reader), reader.readBlob()];
    return DenseElementsAttr.fromBytes(type, bytes, { share: bytes.length >= SHARED_LENGTH });
  },
  write: (writer, { type, numbers }) => {
    writer.writeType(type);
    writer.writeBlob(numbers.raw);
  },
};

const denseStrings: EncodedKind<DenseElementsAttr> = {
  code: 19,
  of: DenseElementsAttr,
  read: (reader) => {
    const type = shapedType.read(reader);
    checkStaticShape(type);
    const strings: string[] = [];
    for (let left = reader.readVarInt() === 0 ? type.elementCount : 1; left > 0; left--)
      strings.push(reader.readString());
    return DenseElementsAttr.get(type, strings);
  },
  write: (writer, attribute) => {
    const { type, splatValue } = attribute;
    writer.writeType(type);
    writer.writeVarInt(splatValue ? 1 : 0);
    for (const element of splatValue ? [splatValue] : attribute.elements())
      writer.writeString((element as StringAttr).value);
  },
};

const sparseIndices: BytecodeField<DenseElementsAttr> = {
  ...dense,
  read: (reader) => {
    const indices = dense.read(reader);
    reader.spend(indices.isSplat ? indices.type.rank : indices.bytes.length);
    return indices;
  },
};

/** The writer of entries has these in line. */
const filePlace: EncodedKind<FileLineColLoc> = {
  code: FILE_PLACE_CODE,
  read: (reader) => new FileLineColLoc(stringAttr.read(reader), reader.readVarInt(), reader.readVarInt()),
};

const fileRange: EncodedKind<FileLineColLoc> = {
  code: 22,
  of: FileLineColLoc,
  read: (reader) => {
    const file = stringAttr.read(reader);
    const [line = 0, column = 0, ...end] = field.list(varInt).read(reader);
    if (end.length > 2) throw new InvalidIRError(`a range in a file cannot have ${end.length + 2} numbers`);
    return new FileLineColLoc(file, line, column, end.at(-2), end.at(-1));
  },
  write: (writer, { file, line, column, endLine, endColumn }) => {
    stringAttr.write(writer, file);
    field.list(varInt).write(writer, endLine === line ? [line, column, endColumn] : [line, column, endLine, endColumn]);
  },
};

/** `FusedLoc.get` opens the fused ones among them. */
function readFusedParts(reader: BytecodeReader): Location[] {
  const parts = reader.readList(() => reader.readLocation());
  for (const part of parts) if (part instanceof FusedLoc) reader.spend(part.locations.length);
  return parts;
}

const fused = (code: number, hasMetadata: boolean): EncodedKind<Location> => ({
  code,
  of: FusedLoc,
  when: ({ metadata }: FusedLoc) => (metadata !== undefined) === hasMetadata,
  read: (reader) => FusedLoc.get(readFusedParts(reader), hasMetadata ? reader.readAttribute() : undefined),
  write: (writer, { locations, metadata }: FusedLoc) => {
    field.list(location).write(writer, locations);
    if (metadata) writer.writeAttribute(metadata);
  },
});

export const builtinAttributes = (): EncodedKind<Attribute | Location>[] => [
  encoded(0, ArrayAttr, { elements: field.list(anyAttribute) }, { make: (it) => ArrayAttr.get(it.elements) }),
  encoded(1, DictionaryAttr, { entries: field.list(namedAttribute) }, { make: (it) => DictionaryAttr.get(it.entries) }),
  encoded(
    2,
    StringAttr,
    { value: field.string },
    {
      when: ({ type }) => type === none,
      make: (it) => StringAttr.get(it.value),
    },
  ),
  encoded(
    3,
    StringAttr,
    { value: field.string, type: field.type() },
    { make: (it) => StringAttr.get(it.value, it.type) },
  ),
  encoded(
    4,
    SymbolRefAttr,
    { root: stringAttr },
    { when: (it) => it.isFlat, make: (it) => SymbolRefAttr.get(it.root) },
  ),
  encoded(
    5,
    SymbolRefAttr,
    { root: stringAttr, nested: field.list(flatSymbol) },
    {
      make: (it) => SymbolRefAttr.get(it.root, it.nested),
    },
  ),
  encoded(6, TypeAttr, { value: field.type() }, { make: (it) => TypeAttr.get(it.value) }),
  encoded(7, UnitAttr, {}),
  integer,
  float,
  encoded(
    10,
    CallSiteLoc,
    { callee: location, caller: location },
    { make: (it) => new CallSiteLoc(it.callee, it.caller) },
  ),
  filePlace,
  fused(12, false),
  fused(13, true),
  encoded(14, NameLoc, { name: stringAttr, child: location }, { make: (it) => new NameLoc(it.name, it.child) }),
  encoded(15, UnknownLoc, {}, { make: () => unknownLocation }),
  encoded(
    16,
    DenseResourceElementsAttr,
    { type: shapedType, resource },
    {
      make: (it) => DenseResourceElementsAttr.get(it.type, it.resource),
    },
  ),
  denseArray,
  denseNumbers,
  denseStrings,
  encoded(
    20,
    SparseElementsAttr,
    { type: shapedType, indices: sparseIndices, values: dense },
    {
      make: (it) => SparseElementsAttr.get(it.type, it.indices, it.values),
    },
  ),
  // It is written as text, whose number ties it to its uses inside the text of other entries.
  { code: 21, read: (reader) => DistinctAttr.create(reader.readAttribute()) },
  fileRange,
];
