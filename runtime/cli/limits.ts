/** Bytes of the input file. */
export const MAX_INPUT_BYTES = 2 ** 28;
/** Columns that may precede a chunk on its first line, and still count in its locations. */
export const MAX_CHUNK_INDENT = 1000;
/** Chunks of a split input. */
export const MAX_CHUNKS = 100_000;
/** Bytes of heap allowed for each op of the input, to read and print it. */
export const HEAP_PER_OPERATION = 750;
