/** The ops of MLIR 22 that no .td declares, by the C++ namespace of their dialect. */
export const CPP_ONLY_OPS: ReadonlyMap<string, readonly string[]> = new Map([
  ["mlir::affine", ["affine.dma_start", "affine.dma_wait"]],
]);
