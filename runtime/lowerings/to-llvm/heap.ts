/** The names of the functions that manage the heap. */
export interface HeapFunctions {
  readonly malloc: string;
  readonly alignedAlloc: string;
  readonly free: string;
}

export const C_HEAP: HeapFunctions = { malloc: "malloc", alignedAlloc: "aligned_alloc", free: "free" };

/** What the option `use-generic-functions` calls. The program's host defines them. */
export const GENERIC_HEAP: HeapFunctions = {
  malloc: "_mlir_memref_to_llvm_alloc",
  alignedAlloc: "_mlir_memref_to_llvm_aligned_alloc",
  free: "_mlir_memref_to_llvm_free",
};
