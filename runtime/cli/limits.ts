/** Bytes of the input file. */
export const MAX_INPUT_BYTES = 2 ** 28;
/** The share of the heap that may be in use while the input is read. The rest is for verifying and printing it. */
export const MAX_HEAP_SHARE = 0.6;
