/** Characters and items that entries may take from the entries they share, beyond `SHARED_WORK_PER_BYTE`. */
export const MAX_SHARED_WORK = 2 ** 24;
/** The same, for each byte of the file that is not weights. */
export const SHARED_WORK_PER_BYTE = 64;
/** The alignment of a resource that is written. Each may need that much padding. */
export const MAX_ALIGNMENT = 2 ** 21;
/** Bytes of one string of the file. */
export const MAX_STRING_BYTES = 2 ** 28;
