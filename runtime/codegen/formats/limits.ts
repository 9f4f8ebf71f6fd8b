/** Results whose number follows from a type, and not from the length of the text. */
export const MAX_IMPLIED_RESULTS = 2 ** 20;
