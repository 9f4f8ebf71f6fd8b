/** Bytes of stack for `alloca` and for recursion, besides one frame of each function. */
export const STACK_BYTES: number = 2 ** 24;
/** Of integers. */
export const MAX_WIDTH = 128;
/** An unranked memref has room for this rank, or for the highest that any type in the module has. */
export const UNRANKED_ROOM = 8;
/** A vector with more elements than this is kept in memory and worked on by loops. */
export const MAX_UNROLLED_ELEMENTS = 128;
