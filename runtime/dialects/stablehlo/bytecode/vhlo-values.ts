// VHLO's types and attributes. Each is read as the builtin or StableHLO one that it stands for.
import * as ods from "ods-ts";
import { ArrayAttr, Attribute, type ClassOf, DenseElementsAttr, InvalidIRError, StringAttr, Type } from "ods-ts";
import { type BytecodeField, encoded, type EncodedKind, field, storageWidth } from "ods-ts/authoring";
import { UniformQuantizedPerAxisType, UniformQuantizedType } from "ods-ts/dialects/quant";
import * as hlo from "../../../../generated/dialects/stablehlo.js";
import { arrayOf, requireClass } from "./fields.js";

const noForm = (what: string): InvalidIRError => new InvalidIRError(`a portable artifact has no form for ${what}`);

/** A file has both a builtin `i32` and VHLO's, so for writing they must be two objects. Only one with no row is printed. */
class VhloType extends Type {
  readonly typeName = "vhlo.type";
  readonly value: Type;

  constructor(value: Type) {
    super();
    this.value = value;
  }

  print(): void {
    throw noForm(`the type '${this.value}'`);
  }
}

class VhloAttr extends Attribute {
  readonly attrName = "vhlo.attribute";
  readonly value: Attribute;

  constructor(value: Attribute) {
    super();
    this.value = value;
  }

  print(): void {
    throw noForm(`an attribute of the kind '${this.value.attrName}'`);
  }
}

/** A `custom_call` has a plain integer, which VHLO stores as a kind of its own. */
export class ApiVersionAttr extends VhloAttr {}

const [types, attributes] = [new WeakMap<Type, Type>(), new WeakMap<Attribute, Attribute>()];

export function vhloType(value: Type): Type {
  const wrapped = types.get(value) ?? new VhloType(value);
  types.set(value, wrapped);
  return wrapped;
}

export function vhloAttr(value: Attribute): Attribute {
  const wrapped = value instanceof VhloAttr ? value : (attributes.get(value) ?? new VhloAttr(value));
  attributes.set(value, wrapped);
  return wrapped;
}

/** Makes a row for some values serve for their wrappers. */
function wrapperRow<Value extends Type | Attribute>(
  wrapper: ClassOf<Value>,
  row: EncodedKind<Value>,
): EncodedKind<Value> {
  const inner = (wrapped: Value): Value => (wrapped as Value & { value: Value }).value;
  return {
    ...row,
    of: wrapper,
    when: (wrapped) => inner(wrapped).constructor === row.of && (row.when?.(inner(wrapped)) ?? true),
    write: (writer, wrapped) => row.write?.(writer, inner(wrapped)),
  };
}

const type = <Class extends ClassOf<Type> = ClassOf<Type>>(wanted?: Class): BytecodeField<ods.InstanceOf<Class>> => ({
  ...field.type(wanted),
  write: (writer, value) => writer.writeType(vhloType(value as Type)),
});

const attribute = <Class extends ClassOf<Attribute> = ClassOf<Attribute>>(
  wanted?: Class,
): BytecodeField<ods.InstanceOf<Class>> => ({
  ...field.attribute(wanted),
  write: (writer, value) => writer.writeAttribute(vhloAttr(value as Attribute)),
});

const name: BytecodeField<string> = {
  read: (reader) => field.stringAttr.read(reader),
  write: (writer, value) => attribute().write(writer, StringAttr.get(value)),
};

/** Unlike `field.bool`, it is a number. */
const flag: BytecodeField<boolean> = {
  read: (reader) => reader.readVarInt() % 2 === 1,
  write: (writer, value) => writer.writeVarInt(Number(value)),
};

/** The widths of the integer types, and the names of the floats, by their codes. */
const SIGNLESS = { 0: 1, 31: 2, 10: 4, 11: 8, 12: 16, 13: 32, 14: 64 };
const UNSIGNED = { 32: 2, 15: 4, 16: 8, 17: 16, 18: 32, 19: 64 };
const FLOATS: Readonly<Record<number, ods.FloatName>> = {
  2: "bf16",
  3: "f16",
  4: "f32",
  5: "f64",
  6: "f8E4M3FN",
  7: "f8E5M2",
  27: "f8E4M3FNUZ",
  28: "f8E5M2FNUZ",
  29: "f8E4M3B11FNUZ",
  34: "tf32",
  35: "f8E4M3",
  36: "f8E3M4",
  37: "f4E2M1FN",
  38: "f6E2M3FN",
  39: "f6E3M2FN",
  40: "f8E8M0FNU",
};

const scalarRows = <Key>(table: Readonly<Record<number, Key>>, make: (key: Key) => Type): EncodedKind<Type>[] =>
  Object.entries(table).map(([code, key]) => {
    const scalar = make(key);
    return { code: Number(code), of: scalar.constructor, when: (value) => value === scalar, read: () => scalar };
  });

export function vhloTypes(): EncodedKind<Type>[] {
  const { list, f64, bigSignedVarInt: integer } = field;
  const [elementType, many] = [type(), list(type())];
  const shaped = { shape: list(field.signedVarInt), elementType };
  const storage = { isSigned: flag, storageType: type(ods.IntegerType), expressedType: type(ods.FloatType) };
  const range = { storageTypeMin: integer, storageTypeMax: integer };
  const encoding: BytecodeField<Attribute | undefined> = attribute();
  const rows: EncodedKind<Type>[] = [
    ...scalarRows(SIGNLESS, (width) => ods.IntegerType.get(width)),
    ...scalarRows(UNSIGNED, (width) => ods.IntegerType.get(width, "unsigned")),
    ...scalarRows(FLOATS, (float) => ods.FloatType.get(float)),
    encoded(1, ods.ComplexType, { elementType }, { make: (it) => ods.ComplexType.get(it.elementType) }),
    encoded(
      8,
      ods.FunctionType,
      { inputs: many, results: many },
      { make: (it) => ods.FunctionType.get(it.inputs, it.results) },
    ),
    encoded(9, ods.IndexType, {}),
    encoded(
      21,
      ods.RankedTensorType,
      { encoding, ...shaped },
      {
        when: (it) => it.encoding !== undefined,
        make: (it) => ods.RankedTensorType.get(it.shape, it.elementType, it),
      },
    ),
    encoded(20, ods.RankedTensorType, shaped, { make: (it) => ods.RankedTensorType.get(it.shape, it.elementType) }),
    encoded(22, hlo.TokenType, {}),
    encoded(23, ods.TupleType, { types: many }, { make: (it) => ods.TupleType.get(it.types) }),
    encoded(24, UniformQuantizedType, { ...storage, scale: f64, zeroPoint: integer, ...range }),
    encoded(25, ods.UnrankedTensorType, { elementType }, { make: (it) => ods.UnrankedTensorType.get(it.elementType) }),
    encoded(30, UniformQuantizedPerAxisType, {
      ...storage,
      quantizedDimension: field.varInt,
      ...range,
      scales: list(f64),
      zeroPoints: list(integer),
    }),
    encoded(33, ods.NoneType, {}),
    encoded(41, ods.MemRefType, shaped, {
      when: (it) => !it.layout && !it.memorySpace,
      make: (it) => ods.MemRefType.get(it.shape, it.elementType),
    }),
    encoded(42, hlo.FutureType, { types: many }),
  ];
  return rows.map((row) => wrapperRow<Type>(VhloType, row));
}

const boolean: EncodedKind<ods.IntegerAttr> = {
  code: 2,
  of: ods.IntegerAttr,
  when: (it) => it.type === ods.i1,
  read: (reader) => ods.IntegerAttr.bool(flag.read(reader)),
  write: (writer, { value }) => flag.write(writer, value !== 0n),
};

const integer: EncodedKind<ods.IntegerAttr> = {
  code: 9,
  of: ods.IntegerAttr,
  read: (reader) => {
    const stored = reader.readType();
    if (!(stored instanceof ods.IntegerType || stored instanceof ods.IndexType))
      throw new InvalidIRError(`an integer cannot have a type of the kind '${stored.typeName}'`);
    return ods.IntegerAttr.wrap(stored, reader.readBits(storageWidth(stored)));
  },
  write: (writer, it) => {
    type().write(writer, it.type);
    writer.writeBits(storageWidth(it.type), it.value);
  },
};

const float: EncodedKind<ods.FloatAttr> = {
  code: 8,
  of: ods.FloatAttr,
  read: (reader) => {
    const stored = type(ods.FloatType).read(reader);
    return ods.FloatAttr.fromBits(stored, reader.readBits(stored.width));
  },
  write: (writer, it) => {
    type().write(writer, it.type);
    writer.writeBits(it.type.width, it.bits);
  },
};

const tensor: EncodedKind<DenseElementsAttr> = {
  code: 15,
  of: DenseElementsAttr,
  read: (reader) => DenseElementsAttr.fromBytes(type(ods.ShapedType).read(reader), reader.readBlob(), { share: true }),
  write: (writer, it) => {
    type().write(writer, it.type);
    // Only `toBytes` packs booleans, and only `bytes` makes no copy.
    writer.writeBlob(it.type.elementType === ods.i1 ? it.toBytes() : it.bytes);
  },
};

const apiVersion: EncodedKind<Attribute> = {
  code: 5,
  of: ApiVersionAttr,
  read: (reader) => ods.IntegerAttr.get(ods.i32, reader.readVarInt()),
  write: (writer, { value }: ApiVersionAttr) => writer.writeVarInt(requireClass(ods.IntegerAttr, value).value),
};

export function vhloAttributes(): EncodedKind<Attribute>[] {
  const { list, f64, bigSignedVarInt: number } = field;
  const entry: BytecodeField<ods.NamedAttribute> = {
    read: (reader) => [name.read(reader), reader.readAttribute()],
    write: (writer, [key, value]) => {
      name.write(writer, key);
      attribute().write(writer, value);
    },
  };
  // The name of a mesh is stored as a string.
  const mesh: BytecodeField<Attribute> = {
    read: (reader) => {
      const stored = reader.readAttribute();
      return stored instanceof StringAttr ? ods.SymbolRefAttr.get(stored.value) : stored;
    },
    write: (writer, it) => attribute().write(writer, it instanceof ods.SymbolRefAttr ? StringAttr.get(it.root) : it),
  };
  const subAxis: BytecodeField<hlo.SubAxisInfoAttr | undefined> = {
    read: (reader) => (flag.read(reader) ? attribute(hlo.SubAxisInfoAttr).read(reader) : undefined),
    write: (writer, it) => {
      flag.write(writer, it !== undefined);
      if (it) attribute().write(writer, it);
    },
  };
  const deviceIds: BytecodeField<DenseElementsAttr | undefined> = {
    ...field.optionalAttribute(DenseElementsAttr),
    write: (writer, it) => writer.writeOptionalAttribute(it && vhloAttr(it)),
  };
  const rows: EncodedKind<Attribute>[] = [
    encoded(1, ArrayAttr, { elements: list(attribute()) }, { make: (it) => ArrayAttr.get(it.elements) }),
    boolean,
    encoded(3, hlo.ComparisonDirectionAttr, { value: field.enum(hlo.ComparisonDirection) }),
    encoded(4, hlo.ComparisonTypeAttr, { value: field.enum(hlo.ComparisonType) }),
    encoded(6, ods.DictionaryAttr, { entries: list(entry) }, { make: (it) => ods.DictionaryAttr.get(it.entries) }),
    encoded(7, hlo.FftTypeAttr, { value: field.enum(hlo.FftType) }),
    float,
    integer,
    encoded(10, hlo.OutputOperandAliasAttr, {
      outputTupleIndices: list(number),
      operandIndex: number,
      operandTupleIndices: list(number),
    }),
    encoded(11, hlo.PrecisionAttr, { value: field.enum(hlo.Precision) }),
    encoded(12, hlo.RngAlgorithmAttr, { value: field.enum(hlo.RngAlgorithm) }),
    encoded(13, hlo.RngDistributionAttr, { value: field.enum(hlo.RngDistribution) }),
    encoded(
      14,
      StringAttr,
      { value: field.string },
      { when: (it) => it.type === ods.none, make: (it) => StringAttr.get(it.value) },
    ),
    tensor,
    encoded(16, hlo.TransposeAttr, { value: field.enum(hlo.Transpose) }),
    encoded(17, ods.TypeAttr, { value: type() }, { make: (it) => ods.TypeAttr.get(it.value) }),
    encoded(18, hlo.TypeExtensionsAttr, { bounds: list(number) }),
    encoded(19, hlo.ResultAccuracyModeAttr, { value: field.enum(hlo.ResultAccuracyMode) }),
    encoded(20, hlo.ResultAccuracyAttr, {
      atol: f64,
      rtol: f64,
      ulps: number,
      mode: attribute(hlo.ResultAccuracyModeAttr),
    }),
    encoded(21, hlo.SubAxisInfoAttr, { pre_size: number, size: number }),
    encoded(22, hlo.AxisRefAttr, { name, sub_axis_info: subAxis }),
    encoded(23, hlo.ReplicaGroupMeshAxesAttr, { mesh, axes: attribute(ArrayAttr) }),
    encoded(24, hlo.MeshAxisAttr, { name, size: number }),
    encoded(25, hlo.MeshAttr, { axes: arrayOf(hlo.MeshAxisAttr, attribute(ArrayAttr)), device_ids: deviceIds }),
  ];
  return [apiVersion, ...rows.map((row) => wrapperRow<Attribute>(VhloAttr, row))];
}
