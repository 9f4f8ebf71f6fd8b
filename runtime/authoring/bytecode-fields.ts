// The parts of which a dialect's table of encodings is written.
import { Attribute, type Location, StringAttr } from "../core/attributes/index.js";
import type { Enum } from "../codegen/enums.js";
import type { ClassOf } from "../core/ir/attach-interface.js";
import { irNameOf } from "../core/ir/ir-names.js";
import { FLOAT_FORMATS } from "../core/numbers/float-formats.js";
import { floatFromNumber, floatToNumber } from "../core/numbers/floats.js";
import { dimensionToBigInt } from "../core/types/dimensions.js";
import { declaredNameOf } from "../core/types/display.js";
import { InvalidIRError, type Type } from "../core/types/index.js";
import type { InstanceOf } from "../core/types/instance-test.js";
import type { BytecodeReader, BytecodeWriter, EncodedKind } from "./bytecode-interface.js";

/** How one value is read and written. */
export interface BytecodeField<Value> {
  read(reader: BytecodeReader): Value;
  write(writer: BytecodeWriter, value: Value): void;
}

function checked<Class extends ClassOf<Type | Attribute>>(value: Type | Attribute, wanted?: Class): InstanceOf<Class> {
  if (!wanted || Object.prototype.isPrototypeOf.call(wanted.prototype, value)) return value as InstanceOf<Class>;
  const kind = value instanceof Attribute ? "attribute" : "type";
  throw new InvalidIRError(`expected a ${declaredNameOf(wanted)}, but found the ${kind} '${irNameOf(value)}'`);
}

/** The usual fields. Any object with `read` and `write` is one too. */
export const field = /* @__PURE__ */ (() => ({
  /** One byte. */
  bool: {
    read: (reader) => reader.readBool(),
    write: (writer, value) => writer.writeBool(value),
  } satisfies BytecodeField<boolean>,
  varInt: {
    read: (reader) => reader.readVarInt(),
    write: (writer, value) => writer.writeVarInt(value),
  } satisfies BytecodeField<number>,
  bigVarInt: {
    read: (reader) => reader.readBigVarInt(),
    write: (writer, value) => writer.writeVarInt(value),
  } satisfies BytecodeField<bigint>,
  /** It may be `DYNAMIC`, so it serves for the sizes of a shape. */
  signedVarInt: {
    read: (reader) => Number(reader.readSignedVarInt()),
    write: (writer, value) => writer.writeSignedVarInt(dimensionToBigInt(value)),
  } satisfies BytecodeField<number>,
  bigSignedVarInt: {
    read: (reader) => reader.readSignedVarInt(),
    write: (writer, value) => writer.writeSignedVarInt(value),
  } satisfies BytecodeField<bigint>,
  f64: {
    read: (reader) => floatToNumber(FLOAT_FORMATS.f64, reader.readBits(64)),
    write: (writer, value) => writer.writeBits(64, floatFromNumber(FLOAT_FORMATS.f64, value)),
  } satisfies BytecodeField<number>,
  string: {
    read: (reader) => reader.readString(),
    write: (writer, value) => writer.writeString(value),
  } satisfies BytecodeField<string>,
  /** A string that is stored as a `StringAttr`. */
  stringAttr: {
    read: (reader) => {
      const { value } = checked(reader.readAttribute(), StringAttr);
      reader.spend(value.length);
      return value;
    },
    write: (writer, value) => writer.writeAttribute(StringAttr.get(value)),
  } satisfies BytecodeField<string>,
  location: {
    read: (reader) => reader.readLocation(),
    write: (writer, value) => writer.writeLocation(value),
  } satisfies BytecodeField<Location>,
  /** A type of this class, or any. */
  type: <Class extends ClassOf<Type> = ClassOf<Type>>(wanted?: Class): BytecodeField<InstanceOf<Class>> => ({
    read: (reader) => checked(reader.readType(), wanted),
    write: (writer, value) => writer.writeType(value as Type),
  }),
  /** An attribute of this class, or any. */
  attribute: <Class extends ClassOf<Attribute> = ClassOf<Attribute>>(
    wanted?: Class,
  ): BytecodeField<InstanceOf<Class>> => ({
    read: (reader) => checked(reader.readAttribute(), wanted),
    write: (writer, value) => writer.writeAttribute(value as Attribute),
  }),
  optionalAttribute: <Class extends ClassOf<Attribute> = ClassOf<Attribute>>(
    wanted?: Class,
  ): BytecodeField<InstanceOf<Class> | undefined> => ({
    read: (reader) => {
      const value = reader.readOptionalAttribute();
      return value && checked(value, wanted);
    },
    write: (writer, value) => writer.writeOptionalAttribute(value as Attribute | undefined),
  }),
  /** The number of a case, or the bits of flags. */
  enum: <Plain>(cases: Enum<Plain, NoInfer<Plain>>): BytecodeField<Plain> => ({
    read: (reader) => {
      const number = reader.readBigVarInt();
      const value = cases.fromInteger(number);
      if (value === undefined) throw new InvalidIRError(`${number} is not a value of ${cases.name}`);
      return value;
    },
    write: (writer, value) => writer.writeVarInt(cases.toInteger(value)),
  }),
  /** A count, and then the items. */
  list: <Item>(item: BytecodeField<Item>): BytecodeField<readonly Item[]> => ({
    read: (reader) => reader.readList(() => item.read(reader)),
    write: (writer, items) => writer.writeList(items, (each) => item.write(writer, each)),
  }),
  /** A bool, and then the value if that is true. */
  optional: <Value>(present: BytecodeField<Value>): BytecodeField<Value | undefined> => ({
    read: (reader) => (reader.readBool() ? present.read(reader) : undefined),
    write: (writer, value) => {
      writer.writeBool(value !== undefined);
      if (value !== undefined) present.write(writer, value);
    },
  }),
}))();

/**
 * A row for a class whose parameters are stored one after another, in the order of `fields`. What is read goes to the
 * class's `get`, unless `make` is given.
 */
export function encoded<Class extends ClassOf<object>, Key extends keyof InstanceOf<Class> & string>(
  code: number,
  of: Class,
  fields: { readonly [Name in Key]: BytecodeField<InstanceOf<Class>[Name]> },
  options: {
    readonly when?: (value: InstanceOf<Class>) => boolean;
    readonly make?: (parameters: Pick<InstanceOf<Class>, Key>) => InstanceOf<Class>;
  } = {},
): EncodedKind<InstanceOf<Class>> {
  type Value = InstanceOf<Class>;
  const keys = Object.keys(fields) as Key[];
  const { when, make = (parameters) => Reflect.apply(Reflect.get(of, "get") as () => Value, of, [parameters]) } =
    options;
  return {
    code,
    of: of as ClassOf<unknown> as ClassOf<Value>,
    when,
    read: (reader) => {
      const parameters = {} as Pick<Value, Key>;
      for (const key of keys) parameters[key] = fields[key].read(reader);
      return make(parameters);
    },
    write: (writer, value) => {
      for (const key of keys) fields[key].write(writer, value[key]);
    },
  };
}
