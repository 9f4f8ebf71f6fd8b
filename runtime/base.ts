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
export type { DenseElementOf } from "./core/attributes/dense-elements.js";
export type { GenericClass, InstanceOf, InstanceTest } from "./core/types/instance-test.js";
export { Block, type Edge } from "./core/ir/block.js";
export {
  Builder,
  type EntryBlock,
  type RegionInput,
  type ValuesFor,
  type ValuesOf,
  withArguments,
} from "./core/ir/builder.js";
export { cloneOperation, IRMapping } from "./core/ir/clone.js";
export type { Context, Context as ContextBase, ContextOptions, DialectSource } from "./core/ir/context.js";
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
export type { FloatFormat } from "./core/numbers/float-formats.js";
export { DialectAttribute, DialectType, type DialectValue } from "./core/ir/dialect-values.js";
export {
  type AttachmentHooks,
  type DependentDialect,
  type Dialect,
  DialectBase,
  DialectDefinition,
  type DialectSpec,
  type HasDependents,
  type MemberKind,
  type SomeHooks,
  type WithAttachments,
} from "./core/ir/dialect.js";
export type * from "./core/ir/buffer-values.js";
export type { EffectKind, MemoryEffect, Speculatability } from "./core/ir/effects.js";
export { bySignature, MissingHookError } from "./core/ir/hooks.js";
export type * from "./core/ir/interface-values.js";
export type {
  AttributeView,
  AttrInterface,
  InterfaceSpec,
  OpInterface,
  TypeInterface,
  TypeView,
} from "./core/ir/interface.js";
export type {
  OpParser,
  OpPrinter,
  RegionArgument,
  RegionPrintOptions,
  UnresolvedOperand,
} from "./core/ir/op-syntax.js";
export { type OpClass, OpView } from "./core/ir/op-view.js";
export { type OperandKey, OperandRange } from "./core/ir/operand-range.js";
export { OperationState } from "./core/ir/operation-state.js";
export { Operation, type OpKind } from "./core/ir/operation.js";
export {
  type Analyses,
  type Analysis,
  type Pass,
  PassDefinition,
  type PassFactory,
  type PassOptionSpec,
  type PassRun,
  type PassRunOn,
  type PassSpec,
  PipelineError,
} from "./core/ir/pass.js";
export { pattern, type PatternOptions, type RewritePattern } from "./core/ir/pattern.js";
export { Region } from "./core/ir/region.js";
export { type OpLike, type RewriteListener, Rewriter } from "./core/ir/rewriter.js";
export { InlinerInterface, type InlinerMethods } from "./core/ir/inliner-interface.js";
export { isRefinementOf, TypeRefinementInterface, type TypeRefinementMethods } from "./core/ir/refinement.js";
export { symbolReferences } from "./core/ir/symbol-mentions.js";
export {
  nearestSymbolTable,
  setSymbolVisibility,
  symbolName,
  SymbolTable,
  SymbolTableCache,
  type SymbolVisibility,
  symbolVisibility,
} from "./core/ir/symbol-table.js";
export { findSymbolUses, symbolsUsedBy, type SymbolUse } from "./core/ir/symbol-uses.js";
export type {
  CompletedOps,
  HookArgument,
  HookResult,
  NeededHookNames,
  NeededHooks,
  OpNames,
  RemainingHooks,
  SharedHook,
  WithOptional,
} from "./core/ir/shared-hooks.js";
export { hasInterface, tryInterface } from "./core/ir/value-interfaces.js";
export { BlockArgument, OpResult, type TypeMatcher, type Use, Value } from "./core/ir/value.js";
export type { Flags } from "./codegen/enums.js";
export * as generatedCodeV1 from "./codegen/index.js";
export { generatedCodeV1Mlir } from "./codegen/predicates/mlir-dialects/index.js";
export type {
  AffineBinary,
  AffineConstant,
  AffineNode,
  AffineOperator,
  AffineVariable,
} from "./core/attributes/affine-expr.js";
export type { AffineSpace } from "./core/attributes/affine-map.js";
export type { AttributeWithElements, AttributeWithType } from "./core/attributes/attribute.js";
export type { DenseArrayElementType } from "./core/attributes/dense-array.js";
export type { DenseValue, ScalarValue } from "./core/attributes/dense-elements.js";
export type { IntegerLikeType } from "./core/attributes/numeric.js";
export type { WalkCallback, WalkOrder } from "./core/ir/walk.js";
export {
  type Diagnostic,
  DiagnosticError,
  hint,
  note,
  type Parser,
  type Printer,
  type Severity,
} from "./core/syntax/index.js";
export type { DimensionListOptions } from "./core/syntax/parse-dimensions.js";
export type { TypeElision } from "./core/syntax/printer.js";
export type { Source } from "./core/syntax/source.js";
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
  type MayBe,
  type MayHaveShape,
  type RankAndSizes,
  type ShapeInput,
} from "./core/types/index.js";
export type { MemRefOptions } from "./core/types/memref.js";
export type { NumericType } from "./core/types/scalars.js";
export type { TensorOptions, VectorOptions } from "./core/types/shaped.js";
