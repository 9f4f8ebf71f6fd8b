// Types and attributes that no .td declares. They are known by their names in the IR, and read from their text.
import type { CppScope } from "../../core/declarations.js";
import { ANY_SHAPE, ANY_TYPE, BOOL, STRING } from "../../core/value-type.js";
import type { IrClass } from "../classes.js";
import { type Expression, giveUp } from "../expression.js";
import * as n from "../nodes.js";
import { lastSegment, type Name } from "../syntax.js";
import { fallibleKnown, isNamed, keyIn, known } from "./names.js";

/** A getter, given its receiver and the class's name in the IR. */
type Getter = (value: Expression, irName: string, scope: CppScope) => Expression;

const innerType: Getter = (type, irName) => fallibleKnown("typeInText", ANY_TYPE, n.CONTEXT, type, n.text(irName));

const word = (type: Expression, irName: string, index: number): Expression =>
  fallibleKnown("wordInText", STRING, type, n.text(irName), n.integer(index));

/** A case of one of SPIR-V's enums, which is written as its spelling. */
const caseOf =
  (enumName: string, index: number): Getter =>
  (type, irName, scope) => {
    const definition = scope.lookup(`::mlir::spirv::${enumName}`);
    if (definition?.kind !== "enum") giveUp();
    return { kind: "assume", type: { kind: "enum", definition }, operands: [word(type, irName, index)] };
  };

const matrixElement: Getter = (...args) =>
  n.field({ kind: "cast", type: n.irType("VectorType"), operands: [innerType(...args)] }, "elementType", ANY_TYPE);

export const SPARSE_ENCODING = "sparse_tensor::SparseTensorEncodingAttr";

/** The name in the IR, then the getters. A type with no entry for them has no parameters. */
const CLASSES: ReadonlyMap<string, readonly [irName: string, getters?: Readonly<Record<string, Getter>>]> = new Map(
  Object.entries({
    "gpu::AsyncTokenType": ["gpu.async.token"],
    "gpu::SparseDnTensorHandleType": ["gpu.sparse.dntensor_handle"],
    "gpu::SparseSpGEMMOpHandleType": ["gpu.sparse.spgemmop_handle"],
    "gpu::SparseSpMatHandleType": ["gpu.sparse.spmat_handle"],
    "gpu::MMAMatrixType": ["gpu.mma_matrix", { getElementType: innerType }],
    "spirv::ArrayType": ["spirv.array", { getElementType: innerType }],
    "spirv::CooperativeMatrixType": [
      "spirv.coopmatrix",
      { getElementType: innerType, getScope: caseOf("Scope", 1), getUse: caseOf("CooperativeMatrixUseKHR", 2) },
    ],
    "spirv::ImageType": [
      "spirv.image",
      {
        getElementType: innerType,
        getDim: caseOf("Dim", 1),
        getDepthInfo: caseOf("ImageDepthInfo", 2),
        getArrayedInfo: caseOf("ImageArrayedInfo", 3),
        getSamplingInfo: caseOf("ImageSamplingInfo", 4),
        getSamplerUseInfo: caseOf("ImageSamplerUseInfo", 5),
        getImageFormat: caseOf("ImageFormat", 6),
      },
    ],
    "spirv::MatrixType": ["spirv.matrix", { getColumnType: innerType, getElementType: matrixElement }],
    "spirv::PointerType": ["spirv.ptr", { getPointeeType: innerType, getStorageClass: caseOf("StorageClass", 1) }],
    "spirv::RuntimeArrayType": ["spirv.rtarray", { getElementType: innerType }],
    "spirv::SampledImageType": ["spirv.sampled_image", { getImageType: innerType }],
    "spirv::StructType": ["spirv.struct", {}],
    "spirv::TensorArmType": ["spirv.arm.tensor", { getElementType: innerType }],
    "spirv::InterfaceVarABIAttr": ["spirv.interface_var_abi", {}],
    "spirv::TargetEnvAttr": ["spirv.target_env", {}],
    "spirv::VerCapExtAttr": ["spirv.vce", {}],
    [SPARSE_ENCODING]: ["sparse_tensor.encoding", { isSlice: (value) => known("isSparseSlice", BOOL, value) }],
  } satisfies Record<string, readonly [string, Record<string, Getter>?]>),
);

export function mlirClass(name: Name, scope: CppScope): IrClass | undefined {
  const seenAs = keyIn(CLASSES, name, scope);
  const [irName] = CLASSES.get(seenAs ?? "") ?? [];
  if (irName === undefined) return undefined;
  const kind = lastSegment(name).name.endsWith("Attr") ? "attribute" : "type";
  return { kind, shape: ANY_SHAPE, seenAs, test: (subject) => isNamed(subject, irName) };
}

/** `receiver.name()`. Gives up unless the receiver was cast to one of these classes, and that has such a getter. */
export function mlirGetter(receiver: Expression, name: string, scope: CppScope): Expression {
  const [irName, getters = {}] = (typeof receiver.seenAs === "string" && CLASSES.get(receiver.seenAs)) || giveUp();
  return Object.hasOwn(getters, name) ? getters[name](receiver, irName, scope) : giveUp();
}

/** `Class::get(context)`, for a type that has no parameters. */
export function mlirSingleton(name: Name, scope: CppScope): Expression | undefined {
  const [irName, getters] = CLASSES.get(keyIn(CLASSES, name, scope) ?? "") ?? [];
  return irName && !getters ? fallibleKnown("typeFromText", ANY_TYPE, n.CONTEXT, n.text(`!${irName}`)) : undefined;
}
