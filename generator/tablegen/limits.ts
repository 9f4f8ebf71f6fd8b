/** Characters in one file. */
export const MAX_FILE_SIZE = 16 * 2 ** 20;
/** Files open at once through `include`. */
export const MAX_INCLUDE_DEPTH = 100;
/** Characters in all the files of one evaluation, counted each time that they are included. */
export const MAX_TOTAL_SIZE = 64 * 2 ** 20;
export const MAX_INCLUDES = 20_000;
export const MAX_TOKENS = 4_000_000;
/** Values or statements written inside one another. */
export const MAX_NESTING = 200;
/** Classes that instantiate one another, or themselves, while a value is worked out. */
export const MAX_RECURSION = 500;
export const MAX_RECORDS = 500_000;
export const MAX_STRING_LENGTH = 16 * 2 ** 20;
/** Items of a list, and arguments of a dag. */
export const MAX_LIST_LENGTH = 2 ** 20;
/** Lists, dags and unresolved operators inside one another, however they were computed. */
export const MAX_VALUE_DEPTH = 1500;
/** Items of a list or dag, with those of the lists and dags inside it. */
export const MAX_VALUE_SIZE = 2 ** 23;
export const MAX_REGEX_LENGTH = 1000;
export const MAX_BITS_WIDTH = 2 ** 16;
/** Loop iterations, list items and fields made in one evaluation, taken together. */
export const MAX_STEPS = 30_000_000;

/** Mistakes after which evaluation stops. */
export const MAX_FAILURES = 1000;
export const MAX_ERRORS = 50;
export const MAX_NOTES = 10;
/** Characters of a source line that a diagnostic shows. */
export const MAX_SHOWN_LINE = 160;
export const MAX_MESSAGE_LENGTH = 2000;
