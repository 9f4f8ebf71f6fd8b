// Free functions that the .td files of MLIR's dialects call.
import type { CppScope, Definition } from "../../core/declarations.js";
import { ANY_ATTRIBUTE, ANY_TYPE, BOOL } from "../../core/value-type.js";
import { vectorType } from "../builtin-methods.js";
import { instanceTest, signless } from "../classes.js";
import { conditional, construct, convert, onlyType, typeOfValue } from "../convert.js";
import { attempt, type Expression, giveUp } from "../expression.js";
import * as n from "../nodes.js";
import { equal } from "../operators.js";
import { parameterAccessor } from "../subject.js";
import type { Name } from "../syntax.js";
import { SPARSE_ENCODING } from "./classes.js";
import { hookBeyondMlir } from "./interfaces.js";
import { isNamed, keyIn, known } from "./names.js";

type Known = (scope: CppScope, args: readonly Expression[]) => Expression;

const ofType =
  (make: (type: Expression, scope: CppScope) => Expression): Known =>
  (scope, args) =>
    args.length === 1 ? make(convert(args[0], ANY_TYPE), scope) : giveUp();

const ofOp =
  (name: string, ...rest: string[]): Known =>
  (_, args) =>
    args.length === 1 ? known(name, BOOL, convert(args[0], n.optionalOf(n.OPERATION)), ...rest.map(n.text)) : giveUp();

/** Holds for the types of these names, and for those that pass one of the runtime's `tests`. */
const among = (names: string, ...tests: string[]): Known =>
  ofType((type) =>
    n.logical("or", [...tests.map((test) => known(test, BOOL, type)), isNamed(type, ...(names.match(/\S+/g) ?? []))]),
  );

function pdlType(name: string, scope: CppScope): Definition {
  const found = scope.lookup(`::mlir::pdl::${name}Type`);
  return found?.kind === "type" ? found : giveUp();
}

function rangeElement(type: Expression, scope: CppScope): Expression {
  const shape = { kind: "definition", definition: pdlType("Range", scope) } as const;
  const element = parameterAccessor(convert(type, { kind: "type", shape }), "getElementType") ?? giveUp();
  return conditional(isNamed(type, "pdl.range"), element, type, ANY_TYPE);
}

function valueOrValues(type: Expression, scope: CppScope): Expression {
  const value = construct(pdlType("Value", scope), []);
  return conditional(isNamed(type, "pdl.range"), construct(pdlType("Range", scope), [value]), value, ANY_TYPE);
}

/** One i1 for each element. */
function booleansFor(type: Expression): Expression {
  const i1 = onlyType(signless(1));
  const count = n.field(convert(type, n.irType("VectorType")), "elementCount", n.SIZE);
  return conditional(instanceTest(type, n.builtin("VectorType")), vectorType(n.list([count]), i1), i1, ANY_TYPE);
}

/** Takes an op and two of its values. A builtin tensor needs a memref of its shape, where no rank is as rank 0. */
const fitsBuffer: Known = (scope, args) => {
  if (args.length !== 3) giveUp();
  const [tensor, buffer] = args.slice(1).map((value) => typeOfValue(convert(value, n.VALUE)));
  const same = (read: (shaped: Expression) => Expression): Expression =>
    equal(read(convert(tensor, n.irType("ShapedType"))), read(convert(buffer, n.irType("ShapedType"))));
  const matches = n.logical("and", [
    instanceTest(buffer, n.builtin("BaseMemRefType")),
    same((type) =>
      conditional(n.field(type, "hasRank", BOOL), n.field(type, "shape", n.SIZES), n.list([], n.SIZE), n.SIZES),
    ),
    same((type) => n.field(type, "elementType", ANY_TYPE)),
  ]);
  const ofOthers = hookBeyondMlir("typesMatchAfterBufferization", "type", [tensor, buffer], scope);
  return conditional(instanceTest(tensor, n.builtin("TensorType")), matches, ofOthers, BOOL);
};

const POINTER_WIDE = "emitc.size_t emitc.ssize_t emitc.ptrdiff_t";
const SMT_VALUES = "smt.bool smt.int smt.bv smt.array smt.sort";

const FUNCTIONS: ReadonlyMap<string, Known> = new Map(
  Object.entries({
    "bufferization::detail::typesMatchAfterBufferization": fitsBuffer,
    "emitc::isSupportedEmitCType": ofType((type) => known("isEmitCType", BOOL, n.CONTEXT, type)),
    "emitc::isSupportedIntegerType": among("", "isEmitCInteger"),
    "emitc::isSupportedFloatType": among("", "isEmitCFloat"),
    "emitc::isPointerWideType": among(POINTER_WIDE),
    "emitc::isIntegerIndexOrOpaqueType": among(`builtin.index emitc.opaque ${POINTER_WIDE}`, "isEmitCInteger"),
    "pdl::getRangeElementTypeOrSelf": ofType(rangeElement),
    "pdl_interp::getGetValueTypeOpValueType": ofType(valueOrValues),
    "smt::isAnyNonFuncSMTValueType": among(SMT_VALUES),
    "smt::isAnySMTValueType": among(`${SMT_VALUES} smt.func`),
    "sparse_tensor::getSparseTensorEncoding": ofType((type) => ({
      ...known("sparseEncoding", n.optionalOf(ANY_ATTRIBUTE), type),
      seenAs: SPARSE_ENCODING,
    })),
    "spirv::getUnaryOpResultType": ofType(booleansFor),
    "spirv::isDirectInModuleLikeOp": ofOp("isSymbolTable"),
    "spirv::isNestedInFunctionOpInterface": ofOp("isWithin", "mlir::FunctionOpInterface"),
    "spirv::isNestedInGraphARMOpInterface": ofOp("isWithin", "spirv.ARM.Graph"),
    "tosa::isa_tosa_shape_type": among("tosa.shape"),
  }),
);

export function mlirFunction(name: Name, args: readonly Expression[], scope: CppScope): Expression | undefined {
  const rule = FUNCTIONS.get(keyIn(FUNCTIONS, name, scope) ?? "");
  return rule && attempt(() => rule(scope, args));
}
