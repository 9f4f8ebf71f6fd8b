// The functions that C++ from .td files is translated into.
export * from "./predicates/aliases.js";
export * from "./predicates/attributes.js";
export * from "./predicates/lists.js";
export * from "./predicates/llvm.js";
export * from "./predicates/logic.js";
export * from "./predicates/mlir-dialects/quantized.js";
export * from "./predicates/numbers.js";
export * from "./predicates/shaped.js";
export * from "./predicates/types.js";
