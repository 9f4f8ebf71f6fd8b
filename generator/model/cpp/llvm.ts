// What other dialects use of the bundled llvm dialect's C++. Their .td files often do not include its types.
import { ANY_TYPE, BOOL } from "../core/value-type.js";
import { convert } from "./convert.js";
import { type Expression, giveUp } from "./expression.js";
import * as n from "./nodes.js";
import { calls, type Rule, type Rules, rules } from "./rules.js";

const vector = (type: Expression): Expression => convert(type, n.irType("VectorType"));
const ofType =
  (name: string): Rule =>
  (type) =>
    n.support(name, BOOL, convert(type, ANY_TYPE));
const built = (name: string, ...args: Expression[]): Expression =>
  n.fallibleSupport(name, ANY_TYPE, n.CONTEXT, ...args);

/** By their names inside the dialect's namespace. The context is not among the arguments. */
export const LLVM_FUNCTIONS = rules({
  isCompatibleOuterType: ofType("isLlvmOuterType"),
  isCompatibleFloatingPointType: ofType("isLlvmFloat"),
  isCompatibleVectorType: (type) => n.shapeTest("isLlvmVector", n.builtin("VectorType"), convert(type, ANY_TYPE)),
  isScalableVectorType: (type) => n.field(vector(type), "isScalable", BOOL),
  getVectorNumElements: (type) => n.field(vector(type), "elementCount", n.SIZE),
  "LLVMTokenType::get": () => built("llvmTokenType"),
  "LLVMPointerType::get": (space = n.integer(0)) => built("llvmPointerType", convert(space, n.SIZE)),
  "LLVMStructType::getLiteral": (body, ...packed) =>
    packed.length === 0 ? built("llvmStructType", convert(body, n.TYPES)) : giveUp(),
});

export const LLVM_METHODS: ReadonlyMap<unknown, Rules> = new Map([
  ["LLVMPointerType", rules({ getAddressSpace: calls(n.fallibleSupport, "llvmAddressSpace", n.SIZE, ANY_TYPE) })],
  ["LLVMStructType", rules({ getBody: calls(n.fallibleSupport, "llvmStructBody", n.TYPES, ANY_TYPE) })],
]);
