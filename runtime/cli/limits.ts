/** Bytes of the input file. */
export const MAX_INPUT_BYTES = 2 ** 28;
/** Columns that may precede a chunk on its first line, and still count in its locations. */
export const MAX_CHUNK_INDENT = 1000;
/** Chunks of a split input. */
export const MAX_CHUNKS = 100_000;
/** The share of the heap that may be in use while the input is read. The rest is for verifying and printing it. */
export const MAX_HEAP_SHARE = 0.6;
