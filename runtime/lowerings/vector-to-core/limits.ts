/** An op on larger vectors becomes loops over buffers, so that its code does not grow with their size. */
export const MAX_SHUFFLED_ELEMENTS = 1024;

/** The most steps of a reduction that are written out one after another. */
export const MAX_UNROLLED_STEPS = 64;

/** The most elements for which an op that treats each on its own is written out. */
export const MAX_UNROLLED_ELEMENTS = 16;

/** The same, where unrolling is asked for. */
export const MAX_FULLY_UNROLLED_ELEMENTS = 65_536;

/** A larger buffer comes from the heap. */
export const MAX_STACK_ELEMENTS = 1024;

/** So do all further ones, once those on a function's stack have this many elements between them. */
export const MAX_FRAME_ELEMENTS = 4096;

/** How many of the latest buffers of a block are tried before a new one is made. */
export const MAX_REUSE_CANDIDATES = 32;
