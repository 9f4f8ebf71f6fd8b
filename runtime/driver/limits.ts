/** Columns that may precede a chunk on its first line, and still count in its locations. */
export const MAX_CHUNK_INDENT = 1000;
/** Chunks of a split input. */
export const MAX_CHUNKS = 100_000;
/** Elements of a dense attribute that are spelled out where a diagnostic shows its op. */
export const MAX_SHOWN_ELEMENTS = 16;
