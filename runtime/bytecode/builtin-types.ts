// How bytecode stores the builtin types.
import { type BytecodeField, encoded, field } from "../authoring/bytecode-fields.js";
import type { EncodedKind } from "../authoring/bytecode-interface.js";
import { AffineMap, AffineMapAttr, type Attribute } from "../core/attributes/index.js";
import {
  ComplexType,
  type FloatName,
  FloatType,
  FunctionType,
  IndexType,
  IntegerType,
  InvalidIRError,
  MemRefType,
  NoneType,
  RankedTensorType,
  type Signedness,
  TupleType,
  type Type,
  UnrankedMemRefType,
  UnrankedTensorType,
  VectorType,
} from "../core/types/index.js";

const SIGNEDNESSES: readonly Signedness[] = ["signless", "signed", "unsigned"];
/** From code 3 on. */
const FLOATS: readonly FloatName[] = ["bf16", "f16", "f32", "f64", "f80", "f128"];
/** From code 21 on. MLIR 22 has no such codes, so these are read, and written as text. */
const LATER_FLOATS: readonly FloatName[] = [
  "tf32",
  "f8E5M2",
  "f8E4M3",
  "f8E4M3FN",
  "f8E5M2FNUZ",
  "f8E4M3FNUZ",
  "f8E4M3B11FNUZ",
  "f8E3M4",
  "f4E2M1FN",
  "f6E2M3FN",
  "f6E3M2FN",
  "f8E8M0FNU",
];

const integer: EncodedKind<IntegerType> = {
  code: 0,
  of: IntegerType,
  read: (reader) => {
    const number = reader.readVarInt();
    if (number % 4 === 3) throw new InvalidIRError("an integer type is signless, signed or unsigned");
    return IntegerType.get(Math.floor(number / 4), SIGNEDNESSES[number % 4]);
  },
  write: (writer, { width, signedness }) => writer.writeVarInt(width * 4 + SIGNEDNESSES.indexOf(signedness)),
};

const float = (name: FloatName, code: number): EncodedKind<FloatType> =>
  encoded(code, FloatType, {}, { when: (type) => type.name === name, make: () => FloatType.get(name) });

/** The layout comes last. It is stored even if it is the identity, which a `MemRefType` leaves out. */
function withLayout(row: EncodedKind<MemRefType>): EncodedKind<MemRefType> {
  return {
    ...row,
    read: (reader) => {
      const { shape, elementType, memorySpace } = row.read(reader);
      return MemRefType.get(shape, elementType, { memorySpace, layout: reader.readAttribute() });
    },
    write: (writer, type) => {
      row.write?.(writer, type);
      writer.writeAttribute(type.layout ?? AffineMapAttr.get(AffineMap.identity(type.rank)));
    },
  };
}

export function builtinTypes(): EncodedKind<Type>[] {
  const [elementType, types, shape] = [field.type(), field.list(field.type()), field.list(field.signedVarInt)];
  const attribute: BytecodeField<Attribute | undefined> = field.attribute();
  const hasSpace = ({ memorySpace }: MemRefType | UnrankedMemRefType): boolean => memorySpace !== undefined;
  const shaped = { shape, elementType };
  return [
    integer,
    encoded(1, IndexType, {}),
    encoded(
      2,
      FunctionType,
      { inputs: types, results: types },
      { make: (it) => FunctionType.get(it.inputs, it.results) },
    ),
    ...FLOATS.map((name, index) => float(name, 3 + index)),
    encoded(9, ComplexType, { elementType }, { make: (it) => ComplexType.get(it.elementType) }),
    withLayout(
      encoded(
        11,
        MemRefType,
        { memorySpace: attribute, ...shaped },
        {
          when: hasSpace,
          make: (it) => MemRefType.get(it.shape, it.elementType, it),
        },
      ),
    ),
    withLayout(encoded(10, MemRefType, shaped, { make: (it) => MemRefType.get(it.shape, it.elementType) })),
    encoded(12, NoneType, {}),
    encoded(
      14,
      RankedTensorType,
      { encoding: attribute, ...shaped },
      {
        when: (type) => type.encoding !== undefined,
        make: (it) => RankedTensorType.get(it.shape, it.elementType, it),
      },
    ),
    encoded(13, RankedTensorType, shaped, { make: (it) => RankedTensorType.get(it.shape, it.elementType) }),
    encoded(15, TupleType, { types }, { make: (it) => TupleType.get(it.types) }),
    encoded(
      17,
      UnrankedMemRefType,
      { memorySpace: attribute, elementType },
      {
        when: hasSpace,
        make: (it) => UnrankedMemRefType.get(it.elementType, it),
      },
    ),
    encoded(16, UnrankedMemRefType, { elementType }, { make: (it) => UnrankedMemRefType.get(it.elementType) }),
    encoded(18, UnrankedTensorType, { elementType }, { make: (it) => UnrankedTensorType.get(it.elementType) }),
    encoded(
      20,
      VectorType,
      { scalableDims: field.list(field.bool), ...shaped },
      {
        when: (type) => type.isScalable,
        make: (it) => VectorType.get(it.shape, it.elementType, it),
      },
    ),
    encoded(19, VectorType, shaped, { make: (it) => VectorType.get(it.shape, it.elementType) }),
    ...LATER_FLOATS.map((name, index) => ({ code: 21 + index, read: () => FloatType.get(name) })),
  ];
}
