// The `llvm.*` attributes that any op, function argument or function result may carry.
import {
  type Attribute,
  IntegerAttr,
  IntegerType,
  InvalidIRError,
  type Operation,
  type Type,
  TypeAttr,
  UnitAttr,
} from "ods-ts";
import { FunctionOpInterface } from "ods-ts/interfaces";
import { type LlvmHooks, LLVMPointerType, LLVMVoidType } from "../../../generated/dialects/llvm.js";
import { isCompatibleType } from "./compatibility.js";
import { checkedLayoutString, DATA_LAYOUT_ATTRIBUTE } from "./stated-layout.js";

interface Kind {
  readonly noun: string;
  readonly test: (subject: Attribute | Type) => boolean;
}

interface Rule {
  readonly value?: Kind;
  /** What the argument or the result must be. */
  readonly subject?: Kind;
  readonly isForArguments?: boolean;
}

const UNIT: Kind = { noun: "no value", test: (value) => value instanceof UnitAttr };
const NUMBER: Kind = { noun: "an integer", test: (value) => value instanceof IntegerAttr };
const TYPE: Kind = { noun: "a type", test: (value) => value instanceof TypeAttr };
const POINTER: Kind = { noun: "a pointer", test: (type) => type instanceof LLVMPointerType };
const INTEGER: Kind = { noun: "an integer", test: (type) => type instanceof IntegerType };

const GROUPS: readonly (readonly [names: readonly string[], rule: Rule])[] = [
  [["noundef", "inreg"], { value: UNIT }],
  [["signext", "zeroext"], { value: UNIT, subject: INTEGER }],
  [["noalias", "nonnull"], { value: UNIT, subject: POINTER }],
  [["align", "dereferenceable", "dereferenceable_or_null"], { value: NUMBER, subject: POINTER }],
  [["elementtype"], { value: TYPE, subject: POINTER }],
  [["allocalign", "allocptr"], { isForArguments: true }],
  [["returned"], { value: UNIT, isForArguments: true }],
  [["alignstack"], { value: NUMBER, isForArguments: true }],
  [
    ["nest", "nocapture", "nofree", "readnone", "readonly", "writeonly"],
    { value: UNIT, subject: POINTER, isForArguments: true },
  ],
  [["byref", "byval", "inalloca", "preallocated", "sret"], { value: TYPE, subject: POINTER, isForArguments: true }],
];

const RULES: ReadonlyMap<string, Rule> = new Map(
  GROUPS.flatMap(([names, rule]) => names.map((name) => [`llvm.${name}`, rule])),
);

function checkParameter(op: Operation, place: string, type: Type, name: string, attribute: Attribute): void {
  const { value, subject } = RULES.get(name) ?? {};
  if (value && !value.test(attribute))
    throw op.error(`attribute '${name}' of ${place} takes ${value.noun}, but got ${attribute}`);
  // A type that is still to be lowered may yet become what the attribute needs.
  if (subject && !subject.test(type) && isCompatibleType(type)) {
    throw op.error(`attribute '${name}' is for ${subject.noun}, but ${place} is '${type}'`);
  }
}

type Name = "verifyOperationAttribute" | "verifyRegionArgAttribute" | "verifyRegionResultAttribute";

export const discardableAttributeHooks: Pick<LlvmHooks, Name> = {
  verifyOperationAttribute(op, name, attribute) {
    try {
      if (name === DATA_LAYOUT_ATTRIBUTE) checkedLayoutString(attribute);
    } catch (error) {
      throw error instanceof InvalidIRError ? op.error(error.message) : error;
    }
  },
  verifyRegionArgAttribute(op, _region, index, name, attribute) {
    const type = op.tryAs(FunctionOpInterface)?.getArgumentTypes().at(index);
    if (type) checkParameter(op, `argument #${index}`, type, name, attribute);
  },
  verifyRegionResultAttribute(op, _region, index, name, attribute) {
    const type = op.tryAs(FunctionOpInterface)?.getResultTypes().at(index);
    if (!type) return;
    if (type instanceof LLVMVoidType) throw op.error(`cannot have the attribute '${name}' on a void result`);
    if (RULES.get(name)?.isForArguments) throw op.error(`attribute '${name}' is for arguments, not results`);
    checkParameter(op, `result #${index}`, type, name, attribute);
  },
};
