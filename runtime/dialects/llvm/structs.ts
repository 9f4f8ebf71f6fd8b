// Literal and named structs. These functions serve both kinds, which the fields of the generated class do not.
import { type Context, InvalidIRError, type Type } from "ods-ts";
import { equal, quoteString } from "ods-ts/authoring";
import {
  LLVMFunctionType,
  LLVMLabelType,
  LLVMMetadataType,
  LLVMStructType,
  LLVMTokenType,
  LLVMVoidType,
} from "../../../generated/dialects/llvm.js";

/** The part of a named struct that can be set after the type is made. */
class StructIdentity {
  readonly name: string;
  /** Undefined until it is set. A struct that was declared opaque never gets fields. */
  body: readonly Type[] | "opaque" | undefined = undefined;
  packed: boolean = false;

  constructor(name: string) {
    this.name = name;
  }
}

const namedStructs = new WeakMap<Context, Map<string, LLVMStructType>>();

export interface StructOptions {
  /** Whether the fields follow one another without padding. */
  readonly packed?: boolean;
}

export const identityOf = ({ identity }: LLVMStructType): StructIdentity | undefined =>
  identity instanceof StructIdentity ? identity : undefined;

/** Undefined for a literal struct. */
export const structName = (type: LLVMStructType): string | undefined => identityOf(type)?.name;

export const isPackedStruct = (type: LLVMStructType): boolean => (identityOf(type) ?? type).packed;

/** Whether it is a named struct whose fields are unknown. */
export const isOpaqueStruct = (type: LLVMStructType): boolean => typeof (identityOf(type) ?? type).body !== "object";

/** An opaque struct has none. */
export function structFields(type: LLVMStructType): readonly Type[] {
  const { body } = identityOf(type) ?? type;
  return typeof body === "object" ? body : [];
}

/** Whether a struct or an array may hold the type. */
export const isValidElementType = (type: Type): boolean =>
  !(
    type instanceof LLVMVoidType ||
    type instanceof LLVMLabelType ||
    type instanceof LLVMMetadataType ||
    type instanceof LLVMTokenType ||
    type instanceof LLVMFunctionType
  );

export function checkFields(fields: readonly Type[]): void {
  const invalid = fields.find((field) => !isValidElementType(field));
  if (invalid) throw new InvalidIRError(`a struct cannot have a field of type '${invalid}'`);
}

/** The struct that equals every other with these fields and this packing. */
export function literalStruct(fields: readonly Type[], { packed = false }: StructOptions = {}): LLVMStructType {
  checkFields(fields);
  return LLVMStructType.get({ body: fields, packed });
}

/** The context's struct of this name. Given `fields`, it gets them as by `setStructBody`. */
export function namedStruct(
  context: Context,
  name: string,
  fields?: readonly Type[],
  options?: StructOptions,
): LLVMStructType {
  const structs = namedStructs.get(context) ?? new Map<string, LLVMStructType>();
  namedStructs.set(context, structs);
  const type = structs.get(name) ?? LLVMStructType.get({ body: [], packed: false, identity: new StructIdentity(name) });
  structs.set(name, type);
  if (fields) setStructBody(type, fields, options);
  return type;
}

/** The context's struct of this name, which can then never get fields. */
export function opaqueStruct(context: Context, name: string): LLVMStructType {
  const type = namedStruct(context, name);
  if (!isOpaqueStruct(type))
    throw new InvalidIRError(`the struct ${quoteString(name)} has fields, so it cannot be opaque`);
  requireIdentity(type).body = "opaque";
  return type;
}

/** Gives a named struct its fields, which may refer to it. Doing so again is an error, unless nothing changes. */
export function setStructBody(
  type: LLVMStructType,
  fields: readonly Type[],
  { packed = false }: StructOptions = {},
): void {
  const identity = requireIdentity(type);
  const { body, name } = identity;
  checkFields(fields);
  if (body === undefined) {
    identity.body = Object.freeze([...fields]);
    identity.packed = packed;
  } else if (body === "opaque") {
    throw new InvalidIRError(`the struct ${quoteString(name)} was declared opaque, so it cannot have fields`);
  } else if (identity.packed !== packed || !equal(body, fields)) {
    throw new InvalidIRError(`the struct ${quoteString(name)} already has a different body`);
  }
}

function requireIdentity(type: LLVMStructType): StructIdentity {
  const identity = identityOf(type);
  if (!identity) throw new InvalidIRError(`'${type}' is a literal struct, whose body cannot change`);
  return identity;
}
