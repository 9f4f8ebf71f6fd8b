// VHLO gives an op every attribute, each in a plain form. A member relates some of those to one of StableHLO's.
import * as ods from "ods-ts";
import { ArrayAttr, type Attribute, DenseElementsAttr, IntegerAttr, type Operation, StringAttr } from "ods-ts";
import { snakeCase } from "../syntax/fields.js";
import { requireClass } from "./fields.js";

export interface Member {
  /** The attribute of the StableHLO op. */
  readonly name: string;
  /** Those of the VHLO op, each with the first version of the op that has it. */
  readonly stored: Readonly<Record<string, number>>;
  /** Gives undefined for a value that StableHLO leaves out. `stored` has all the attributes of the VHLO op. */
  read(stored: ReadonlyMap<string, Attribute>): Attribute | undefined;
  /** Gives an attribute for each of `stored`. */
  write(value: Attribute | undefined, op: Operation): readonly Attribute[];
}

export interface Form {
  read(stored: Attribute): Attribute;
  write(value: Attribute): Attribute;
}

/** What is stored for an attribute that is left out. */
export interface Default {
  is(stored: Attribute, all: ReadonlyMap<string, Attribute>): boolean;
  make(op: Operation): Attribute;
}

/** A list of dimensions that is stored as one number may not be longer. */
const LONGEST_SPLAT = 1024;

const integerTensor = (
  shape: readonly number[],
  values: readonly (bigint | boolean)[],
  type: ods.Type = ods.i64,
): DenseElementsAttr => DenseElementsAttr.get(ods.RankedTensorType.get(shape, type), values);

function numbersIn(stored: Attribute | undefined): bigint[] {
  const dense = requireClass(DenseElementsAttr, stored);
  if (dense.isSplat && dense.elementCount > LONGEST_SPLAT)
    throw new ods.InvalidIRError(`a list of dimensions is longer than the limit of ${LONGEST_SPLAT}`);
  return Array.from(dense.elements(), (element) => requireClass(IntegerAttr, element).value);
}

const arrayForm = (type: ods.IntegerType): Form => ({
  read: (stored) => ods.DenseArrayAttr.get(type, numbersIn(stored)),
  write: (value) => {
    const { bigints } = requireClass(ods.DenseArrayAttr, value);
    return integerTensor([bigints.length], bigints, type);
  },
});

export const same: Form = { read: (stored) => stored, write: (value) => value };
export const numbers: Form = /* @__PURE__ */ arrayForm(ods.i64);
export const booleans: Form = /* @__PURE__ */ arrayForm(ods.i1);
export const unit: Form = { read: () => ods.UnitAttr.get(), write: () => IntegerAttr.bool(true) };
export const symbol: Form = {
  read: (stored) => ods.SymbolRefAttr.get(requireClass(StringAttr, stored).value),
  write: (value) => StringAttr.get(requireClass(ods.SymbolRefAttr, value).root),
};
export const symbols: Form = {
  read: (stored) => ArrayAttr.get(requireClass(ArrayAttr, stored).elements.map(symbol.read)),
  write: (value) => ArrayAttr.get(requireClass(ArrayAttr, value).elements.map(symbol.write)),
};

export const exactly = (value: Attribute): Default => ({ is: (stored) => stored === value, make: () => value });

/** A tensor that has one value everywhere, in a shape that follows from the op. */
export const filled = (value: bigint, shapeFor: (op: Operation) => readonly number[], type?: ods.Type): Default => ({
  is: (stored) =>
    stored instanceof DenseElementsAttr && stored.splatValue === IntegerAttr.get(integerTypeOf(stored), value),
  make: (op) => {
    const shape = shapeFor(op);
    return integerTensor(shape, shape.includes(0) ? [] : [value], type);
  },
});

function integerTypeOf({ type: { elementType } }: DenseElementsAttr): ods.IntegerType {
  if (elementType instanceof ods.IntegerType) return elementType;
  throw new ods.InvalidIRError(`expected a tensor of integers, but it has elements of type '${elementType}'`);
}

export const emptyTensor: Default = {
  is: (stored) => stored instanceof DenseElementsAttr && stored.elementCount === 0,
  make: () => integerTensor([0], []),
};

/** An attribute that has one name in both dialects. */
export function plain(name: string, form: Form = same, fallback?: Default, since: number = 1): Member {
  return {
    name,
    stored: { [name]: since },
    read: (all) => {
      const stored = all.get(name);
      return stored && !fallback?.is(stored, all) ? form.read(stored) : undefined;
    },
    write: (value, op) => {
      const stored = value ? form.write(value) : fallback?.make(op);
      if (!stored) throw new ods.InvalidIRError(`it requires the attribute '${name}'`);
      return [stored];
    },
  };
}

/** How one parameter of a structured attribute is stored. */
interface Part<Value> {
  read(stored: Attribute | undefined): Value;
  write(value: Value): Attribute;
}

export const part = {
  number: {
    read: (stored) => requireClass(IntegerAttr, stored).value,
    write: (value) => IntegerAttr.get(ods.i64, value),
  } satisfies Part<bigint>,
  /** One that an early version of the op lacks is empty. */
  numbers: {
    read: (stored) => (stored ? numbersIn(stored) : []),
    write: (values) => integerTensor([values.length], values),
  } satisfies Part<readonly bigint[]>,
  bool: {
    read: (stored) => requireClass(IntegerAttr, stored).value !== 0n,
    write: (value) => IntegerAttr.bool(value),
  } satisfies Part<boolean>,
  type: {
    read: (stored) => requireClass(ods.TypeAttr, stored).value,
    write: (value) => ods.TypeAttr.get(value),
  } satisfies Part<ods.Type>,
};

/** An attribute whose parameters VHLO stores one by one. */
export function structured<Value extends Attribute, Key extends keyof Value & string>(
  name: string,
  definition: { readonly prototype: Value; readonly name: string; get(parameters: NoInfer<Pick<Value, Key>>): Value },
  parts: { readonly [Name in Key]: Part<Value[Name]> },
  options: {
    /** The stored names that are not the parameter's own in snake case. */
    readonly names?: Readonly<Partial<Record<NoInfer<Key>, string>>>;
    /** The parameters that the op has from its second version on. */
    readonly later?: readonly NoInfer<Key>[];
    /** What is stored for each parameter if the attribute is left out. */
    readonly absent?: Attribute;
  } = {},
): Member {
  const { names, later = [], absent } = options;
  const keys = Object.keys(parts) as Key[];
  const nameOf = (key: Key): string => names?.[key] ?? snakeCase(key);
  return {
    name,
    stored: Object.fromEntries(keys.map((key) => [nameOf(key), later.includes(key) ? 2 : 1])),
    read: (stored) => {
      if (absent && keys.every((key) => (stored.get(nameOf(key)) ?? absent) === absent)) return undefined;
      const parameters = Object.fromEntries(keys.map((key) => [key, parts[key].read(stored.get(nameOf(key)))]));
      return definition.get(parameters as Pick<Value, Key>);
    },
    write: (value) =>
      keys.map((key) => (!value && absent) || parts[key].write((requireClass(definition, value) as Value)[key])),
  };
}
