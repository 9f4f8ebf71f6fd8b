// Constants, and the ops that work on each element of a vector as they do on a number.
import {
  ArrayAttr,
  type Attribute,
  BaseMemRefType,
  elementTypeOrSelf,
  FloatAttr,
  IntegerAttr,
  type Operation,
  type Type,
  VectorType,
} from "ods-ts";
import { BitcastOp, ConstantOp, SelectOp } from "ods-ts/dialects/arith";
import { UnrealizedConversionCastOp } from "ods-ts/dialects/builtin";
import { Constant, constant, type Operand } from "../binary/operands.js";
import { bytesOfElements } from "../codegen/data.js";
import { type FunctionEmitter, rule, type Rule, type RuleEntry } from "../codegen/function.js";
import { isInMemory, lanesOf, type Parts, Unsupported } from "../codegen/types.js";
import { buildVector, elementAt } from "../codegen/vectors.js";
import { floatRules } from "./float-rules.js";
import { integerRules } from "./integer-rules.js";
import type { ScalarRule, ScalarRules } from "./scalar.js";
import { compileOnRegisters } from "./simd-rules.js";

export const scalarRules: ScalarRules = { ...integerRules, ...floatRules };

const elementwise =
  (compile: ScalarRule): Rule =>
  (fn, op) => {
    const { operands } = op;
    const inputs = operands.map(({ type }) => elementTypeOrSelf(type));
    return op.resultTypes.map((type, result) => {
      const at = { fn, code: fn.code, op, inputs, result, output: elementTypeOrSelf(type) };
      if (!(type instanceof VectorType)) return compile(at, ...fn.getAll(operands));
      const elementsAt = (position: Operand): Parts[] =>
        operands.map((value) =>
          value.type instanceof VectorType ? elementAt(fn, value.type, fn.get(value), position) : fn.get(value),
        );
      return (
        compileOnRegisters(fn, op, operands) ??
        buildVector(fn, type, (position) => compile(at, ...elementsAt(position)))
      );
    });
  };

const select: ScalarRule = ({ code }, [condition], ifTrue, otherwise) =>
  ifTrue.map((part, n) => code.select(condition, part, otherwise[n]));

function compileSelect(
  fn: FunctionEmitter,
  { operation, condition, true_value, false_value }: SelectOp,
): ReturnType<Rule> {
  if (condition.type instanceof VectorType) return elementwise(select)(fn, operation);
  const otherwise = fn.get(false_value);
  return [fn.get(true_value).map((part, n) => fn.code.select(fn.one(condition), part, otherwise[n]))];
}

function scalarConstant(fn: FunctionEmitter, value: Attribute): Parts {
  if (!(value instanceof IntegerAttr || value instanceof FloatAttr))
    throw new Unsupported(`'${value.attrName}' is not a number`);
  const bits = value instanceof IntegerAttr ? value.unsignedValue : value.bits;
  return fn.layouts.fieldsOf(value.type).map(({ type, at }) => new Constant(type, bits >> BigInt(8 * at)));
}

/** `bytes` may be those of one element for all. */
function vectorConstant(fn: FunctionEmitter, type: VectorType, bytes: Uint8Array): Parts {
  const lanes = lanesOf(type);
  const size = fn.layouts.sizeOf(type);
  if (!lanes) return [constant("i32", fn.program.data.add(bytes, size))];
  const byteAt = (n: number): number =>
    lanes.isMask ? 0xff * (bytes[(n >> 2) % bytes.length] & 1) : bytes[n % bytes.length];
  return fn.layouts.fieldsOf(type).map(({ at }) => {
    let bits = 0n;
    for (let n = at + 15; n >= at; n--) bits = (bits << 8n) | BigInt(byteAt(n));
    return constant("v128", bits);
  });
}

/** Any value will do, so long as it is safe to read. */
const anyValue = (fn: FunctionEmitter, type: Type): Parts =>
  isInMemory(type)
    ? [fn.reserve(fn.layouts.sizeOf(type))]
    : fn.layouts.fieldsOf(type).map((field) => field.known ?? new Constant(field.type, 0n));

const spelledWithoutSigns = (type: Type): string =>
  String(type)
    .replace(/[su]i(?=\d)/g, "i")
    .replaceAll("index", "i64");

/** Lowerings leave these casts where they drop the signs of integers. */
function compileCast(
  fn: FunctionEmitter,
  { operation: { operands, resultTypes } }: UnrealizedConversionCastOp,
): Parts[] {
  const [from, to] = [operands.map(({ type }) => type), resultTypes];
  if (from.map(spelledWithoutSigns).join() === to.map(spelledWithoutSigns).join()) return fn.getAll(operands);
  throw new Unsupported(`nothing converts (${from.join(", ")}) to (${to.join(", ")})`);
}

function halfOfComplex(fn: FunctionEmitter, op: Operation, half: number): Parts[] {
  const parts = fn.get(op.operand(0));
  return [parts.slice((half * parts.length) / 2, ((half + 1) * parts.length) / 2)];
}

/** These go by name, so that a program without them need not load their dialects. */
const rulesByName: Readonly<Record<string, Rule>> = {
  "ub.poison": (fn, op) => [anyValue(fn, op.resultTypes[0])],
  "ub.unreachable": (fn) => fn.fail("is reached"),
  "complex.create": (fn, op) => [fn.getAll(op.operands).flat()],
  "complex.re": (fn, op) => halfOfComplex(fn, op, 0),
  "complex.im": (fn, op) => halfOfComplex(fn, op, 1),
  "complex.constant": (fn, op) => {
    const value = op.attribute("value");
    return [value instanceof ArrayAttr ? value.elements.flatMap((part) => scalarConstant(fn, part)) : []];
  },
};

export const elementwiseRules: readonly RuleEntry[] = [
  ...Object.entries(scalarRules).map(([name, compile]): RuleEntry => [name, elementwise(compile)]),
  rule(SelectOp, compileSelect),
  rule(BitcastOp, (fn, op) =>
    op.out.type instanceof BaseMemRefType
      ? [fn.get(op.in)]
      : elementwise(scalarRules["arith.bitcast"])(fn, op.operation),
  ),
  rule(ConstantOp, (fn, { value, result: { type } }) => [
    type instanceof VectorType ? vectorConstant(fn, type, bytesOfElements(value)) : scalarConstant(fn, value),
  ]),
  rule(UnrealizedConversionCastOp, compileCast),
  ...Object.entries(rulesByName),
];
