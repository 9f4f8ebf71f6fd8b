// C's `free` takes a pointer in the default address space.
func.func @free_plain(%samples: memref<16xf32>) {
  memref.dealloc %samples : memref<16xf32>
  return
}

// A buffer in any other space needs an llvm.addrspacecast first.
func.func @free_in_space_3(%tile: memref<16xf32, 3>) {
  memref.dealloc %tile : memref<16xf32, 3>
  return
}
