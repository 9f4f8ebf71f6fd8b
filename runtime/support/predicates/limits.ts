/** Types inside one another that a test follows. Each may have to be read from text, so deeper ones are undecided. */
export const MAX_TESTED_DEPTH = 64;
