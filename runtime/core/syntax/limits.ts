/** Bytes of one text. V8 has no longer strings. */
export const MAX_SOURCE_BYTES = 2 ** 29 - 24;
/** Lines of one text. */
export const MAX_LINES = 2 ** 24;
/** Types, attributes and locations written inside one another, counting what aliases stand for. */
export const MAX_NESTING = 400;
/** Types and attributes written in one value, such as the items of an array. */
export const MAX_VALUE_SIZE = 2 ** 21;
/** Types and attributes that the aliases inside one value stand for, taken together. */
export const MAX_ALIAS_EXPANSION = 2 ** 22;
/** Operators on the longest path through an affine expression. */
export const MAX_AFFINE_DEPTH = 1000;
/** Bits of an integer type; MLIR has the same limit. */
export const MAX_INTEGER_WIDTH = 2 ** 24 - 1;
/** Characters of an integer literal. */
export const MAX_INTEGER_LENGTH = 2 ** 20;
/** Bits of one element of a dense attribute or array, each of which takes that room however short its text. */
export const MAX_ELEMENT_WIDTH = 2 ** 14;
/** Bytes that the elements of one dense attribute take. A splat stores one element. */
export const MAX_DENSE_BYTES = 2 ** 32 - 1;
/** Characters that one printer writes. Aliases let a short file stand for far more text than that. */
export const MAX_OUTPUT_LENGTH = 2 ** 28;
/** Locations, and types and attributes of dialects, that the text of one op spells out. */
export const MAX_SPELLED_PARTS = 2 ** 19;
/** Characters of the input that an error message quotes. */
export const MAX_QUOTED_LENGTH = 60;
