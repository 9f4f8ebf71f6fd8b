import type { Printer } from "../syntax/printer.js";
import { InvalidIRError } from "./errors.js";
import type { InstanceTest } from "./instance-test.js";
import { frozenCopy, Interner, keyOfAll } from "./intern.js";
import { FLOAT_INTERFACE, IntegerType } from "./scalars.js";
import { Type } from "./type.js";

const complexTypes = new Interner<ComplexType>();
const tupleTypes = new Interner<TupleType>();
const functionTypes = new Interner<FunctionType>();
const opaqueTypes = new Interner<OpaqueType>();

export class ComplexType<E extends Type = Type> extends Type {
  declare static [Symbol.hasInstance]: InstanceTest<ComplexType>;
  readonly typeName = "builtin.complex";
  readonly elementType: E;

  private constructor(elementType: E) {
    super();
    if (!(elementType instanceof IntegerType || elementType.implementsInterface(FLOAT_INTERFACE))) {
      throw new InvalidIRError(`invalid element type for complex: '${elementType}' is not an integer or float type`);
    }
    this.elementType = elementType;
  }

  static get<E extends Type>(elementType: E): ComplexType<E> {
    return complexTypes.get(elementType.uniqueId, () => new ComplexType(elementType)) as ComplexType<E>;
  }

  print(printer: Printer): void {
    printer.write("complex<");
    printer.printType(this.elementType);
    printer.write(">");
  }
}

export class TupleType extends Type {
  readonly typeName = "builtin.tuple";
  readonly types: readonly Type[];

  private constructor(types: readonly Type[]) {
    super();
    this.types = frozenCopy(types);
  }

  static get(types: readonly Type[]): TupleType {
    return tupleTypes.get(keyOfAll(types), () => new TupleType(types));
  }

  /** The types at the leaves, with nested tuples opened. */
  get flattenedTypes(): Type[] {
    return this.types.flatMap((type) => (type instanceof TupleType ? type.flattenedTypes : type));
  }

  print(printer: Printer): void {
    printer.write("tuple<");
    printer.printTypeList(this.types);
    printer.write(">");
  }
}

export class FunctionType extends Type {
  readonly typeName = "builtin.function";
  readonly inputs: readonly Type[];
  readonly results: readonly Type[];

  private constructor(inputs: readonly Type[], results: readonly Type[]) {
    super();
    this.inputs = frozenCopy(inputs);
    this.results = frozenCopy(results);
  }

  static get(inputs: readonly Type[], results: readonly Type[]): FunctionType {
    return functionTypes.get(`${keyOfAll(inputs)}>${keyOfAll(results)}`, () => new FunctionType(inputs, results));
  }

  print(printer: Printer): void {
    printer.printFunctionType(this.inputs, this.results);
  }
}

export function checkDialectName(name: string): void {
  if (!/^[A-Za-z_][\w$]*$/.test(name)) throw new InvalidIRError(`invalid dialect namespace '${name}'`);
}

/** A type of a dialect that is not loaded, kept as text. */
export class OpaqueType extends Type {
  readonly typeName = "builtin.opaque";
  readonly dialectName: string;
  readonly data: string;

  private constructor(dialectName: string, data: string) {
    super();
    this.dialectName = dialectName;
    this.data = data;
  }

  static get(dialectName: string, data: string): OpaqueType {
    checkDialectName(dialectName);
    return opaqueTypes.get(`${dialectName}.${data}`, () => new OpaqueType(dialectName, data));
  }

  print(printer: Printer): void {
    printer.printDialectSymbol("!", this.dialectName, () => printer.write(this.data));
  }
}
