/** Regions written inside one another. */
export const MAX_REGION_NESTING = 500;
/** Results of all the ops in one text. An alias of a function type lets a short text ask for very many. */
export const MAX_RESULTS = 2 ** 22;
/** Diagnostics of one severity that one report shows. */
export const MAX_SHOWN_DIAGNOSTICS = 20;
/** Notes shown under one diagnostic. */
export const MAX_SHOWN_NOTES = 10;
/** Characters shown of a message. */
export const MAX_SHOWN_MESSAGE = 2000;
/** Characters shown of a source line. */
export const MAX_SHOWN_LINE = 160;

/** Results under one name of an op that cannot be read. */
export const MAX_RECOVERED_RESULTS = 256;

/** Errors of the verifier that a recovering parse reports. */
export const MAX_RECOVERED_ERRORS = 1000;
