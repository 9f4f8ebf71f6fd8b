// The lower layer of the runtime: all that generated modules may import. index.ts adds the layers that need them.
export {
  affineAdd,
  affineCeilDiv,
  affineConstant,
  type AffineConstraint,
  affineDim,
  type AffineExpr,
  affineFloorDiv,
  AffineMap,
  AffineMapAttr,
  affineMod,
  affineMul,
  affineSub,
  affineSymbol,
  ArrayAttr,
  Attribute,
  type BoolAttr,
  CallSiteLoc,
  DenseArrayAttr,
  type DenseElement,
  DenseElementsAttr,
  DenseResourceElementsAttr,
  DictionaryAttr,
  DistinctAttr,
  type ElementsAttr,
  FileLineColLoc,
  FloatAttr,
  FusedLoc,
  IntegerAttr,
  IntegerSet,
  IntegerSetAttr,
  isElementsAttr,
  isTypedAttr,
  Location,
  LocationAttr,
  type NamedAttribute,
  NameLoc,
  OpaqueAttr,
  Resource,
  type ResourceBlob,
  SparseElementsAttr,
  StridedLayoutAttr,
  type StridesAndOffset,
  StringAttr,
  SymbolRefAttr,
  TypeAttr,
  type TypedAttr,
  UnitAttr,
  UnknownLoc,
  unknownLocation,
} from "./core/attributes/index.js";
export {
  attachInterface,
  attachVerifier,
  type ClassOf,
  type ExternalModel,
  type MethodNames,
  type ModelMethod,
  type ModelMethods,
} from "./core/ir/attach-interface.js";
export { Attachment, type VerifierStage } from "./core/ir/attachments.js";
export { Block, type Edge } from "./core/ir/block.js";
export { Builder, type RegionInput, type ValuesOf, withArguments } from "./core/ir/builder.js";
export { cloneOperation, IRMapping } from "./core/ir/clone.js";
export type { Context, ContextOptions, DialectSource } from "./core/ir/context.js";
export { DataLayout } from "./core/ir/data-layout.js";
export {
  type Alignments,
  type ByteOrder,
  DataLayoutDialectInterface,
  type DataLayoutDialectMethods,
  type StatedLayout,
} from "./core/ir/stated-layout.js";
export { DialectInterface } from "./core/ir/dialect-interface.js";
export type { RegistryEntry } from "./core/ir/registry.js";
export { DialectAttribute, DialectType } from "./core/ir/dialect-values.js";
export {
  type AttachmentHooks,
  type DependentDialect,
  type Dialect,
  DialectBase,
  DialectDefinition,
  type WithAttachments,
} from "./core/ir/dialect.js";
export type { EffectKind, MemoryEffect, Speculatability } from "./core/ir/effects.js";
export { bySignature, MissingHookError } from "./core/ir/hooks.js";
export type * from "./core/ir/interface-values.js";
export type { AttributeView, AttrInterface, OpInterface, TypeInterface, TypeView } from "./core/ir/interface.js";
export type { OpParser, OpPrinter, RegionArgument, UnresolvedOperand } from "./core/ir/op-syntax.js";
export { type OpClass, OpView } from "./core/ir/op-view.js";
export { OperandRange } from "./core/ir/operand-range.js";
export { OperationState } from "./core/ir/operation-state.js";
export { Operation, type OpKind } from "./core/ir/operation.js";
export {
  type Analyses,
  type Analysis,
  type Pass,
  PassDefinition,
  type PassFactory,
  type PassRun,
  PipelineError,
} from "./core/ir/pass.js";
export { pattern, type PatternOptions, type RewritePattern } from "./core/ir/pattern.js";
export { Region } from "./core/ir/region.js";
export { type OpLike, type RewriteListener, Rewriter } from "./core/ir/rewriter.js";
export { SymbolTable, SymbolTableCache } from "./core/ir/symbol-table.js";
export { hasInterface, tryInterface } from "./core/ir/value-interfaces.js";
export { BlockArgument, OpResult, type Use, Value } from "./core/ir/value.js";
export type { Flags } from "./codegen/enums.js";
export * as generatedCodeV1 from "./codegen/index.js";
export { generatedCodeV1Mlir } from "./codegen/predicates/mlir-dialects/index.js";
export {
  type Diagnostic,
  DiagnosticError,
  note,
  type Parser,
  type Printer,
  type Severity,
} from "./core/syntax/index.js";
export {
  BaseMemRefType,
  bf16,
  ComplexType,
  DYNAMIC,
  elementTypeOrSelf,
  f16,
  f32,
  f64,
  type FloatName,
  FloatType,
  FunctionType,
  i1,
  i8,
  i16,
  i32,
  i64,
  index,
  IndexType,
  IntegerType,
  InvalidIRError,
  isSignlessInteger,
  MemRefType,
  none,
  NoneType,
  OpaqueType,
  RankedTensorType,
  ShapedType,
  type Signedness,
  TensorType,
  TupleType,
  Type,
  UnrankedMemRefType,
  UnrankedTensorType,
  VectorType,
} from "./core/types/index.js";
