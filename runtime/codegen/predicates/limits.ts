/** Types inside one another that a test follows. Each may have to be read from text, so deeper ones are undecided. */
export const MAX_TESTED_DEPTH = 64;

/** Elements of a splat that a test goes through. A few bytes of text can stand for billions, so more are undecided. */
export const MAX_TESTED_SPLAT = 65_536;
