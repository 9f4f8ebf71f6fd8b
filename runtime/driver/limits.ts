/** Columns that may precede a chunk on its first line, and still count in its locations. */
export const MAX_CHUNK_INDENT = 1000;
/** Chunks of a split input. */
export const MAX_CHUNKS = 100_000;
/** Elements of a dense attribute that are spelled out where a diagnostic shows its op. */
export const MAX_SHOWN_ELEMENTS = 16;
/** Bytes of a text, less its weights. */
export const MAX_TEXT_BYTES = 2 ** 28;
/** Bytes of a file of bytecode, or of one hex string. Node.js 20 has no longer arrays. */
export const MAX_RUN_BYTES = 2 ** 32 - 1;
/** A hex string of fewer bytes is no weight: it is read and printed as part of the text. */
export const MIN_WEIGHT_BYTES = 512;

/** Bytes that all the hex strings of a text stand for. */
export const MAX_WEIGHT_BYTES = 2 ** 34;
/** Bytes of weights that a text may spell out again, beyond `MAX_MEAN_REPEATS` times all that there are. */
export const MAX_REPEATED_BYTES = 2 ** 27;
export const MAX_MEAN_REPEATS = 16;
