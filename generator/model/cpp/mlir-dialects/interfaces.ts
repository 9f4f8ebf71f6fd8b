// C++ can attach an interface to a type or an attribute that does not list it. These are all that MLIR attaches.
import type { CppScope, Declaration, Definition, InterfaceDeclaration } from "../../core/declarations.js";
import { BOOL } from "../../core/value-type.js";
import type { Expression } from "../expression.js";
import * as n from "../nodes.js";

const MEMREFS = ["builtin.memref", "builtin.unranked_memref"];

/** The interfaces that none of MLIR's definitions list. They are there for other projects to attach as well. */
const ONLY_ATTACHED: ReadonlyMap<string, readonly string[]> = new Map([
  ["mlir::acc::MappableType", []],
  ["mlir::acc::PointerLikeType", [...MEMREFS, "llvm.ptr"]],
  ["mlir::omp::PointerLikeType", ["builtin.memref", "llvm.ptr"]],
  ["mlir::bufferization::BufferLikeType", MEMREFS],
  ["mlir::bufferization::TensorLikeType", ["builtin.tensor", "builtin.unranked_tensor"]],
  ["mlir::gpu::OffloadingLLVMTranslationAttrInterface", ["gpu.select_object"]],
  ["mlir::gpu::TargetAttrInterface", ["nvvm.target", "rocdl.target", "spirv.target_env", "xevm.target"]],
  ["mlir::ConvertToLLVMAttrInterface", ["nvvm.target"]],
]);

const ALSO_ATTACHED: ReadonlyMap<string, readonly string[]> = new Map([
  ["mlir::DestructurableTypeInterface", ["builtin.memref"]],
  ["mlir::transform::TransformHandleTypeInterface", ["pdl.operation"]],
]);

export const isOnlyAttached = ({ cppName }: Declaration): boolean => ONLY_ATTACHED.has(cppName);

/** The names in the IR of what MLIR attaches it to. */
export const attachedTo = ({ cppName }: InterfaceDeclaration): readonly string[] =>
  ONLY_ATTACHED.get(cppName) ?? ALSO_ATTACHED.get(cppName) ?? [];

const MLIR_FILE = /(^|[\\/])mlir[\\/](Dialect|Interfaces|IR|Conversion)[\\/]/;

export const isFromMlir = ({ record, cppName }: Declaration): boolean =>
  cppName.startsWith("mlir::") && MLIR_FILE.test(record.location.file.path);

/** A test of `args[0]` that is false for what MLIR's own dialects have, unless its hook is there to say otherwise. */
export function hookBeyondMlir(
  name: string,
  kind: Definition["kind"],
  args: readonly Expression[],
  scope: CppScope,
): Expression {
  const definitions = scope.definitions?.() ?? [];
  const dialects = new Set(["builtin", "llvm", "ptr", ...definitions.map(({ dialect }) => dialect)]);
  const others = definitions.filter((each) => !isFromMlir(each));
  for (const { dialect } of others) dialects.delete(dialect);
  const settled = { dialects: [...dialects].sort(), hasAllDeclared: others.every((each) => each.kind !== kind) };
  return { kind: "hook", name, type: BOOL, operands: n.withoutContext(args), settled };
}
