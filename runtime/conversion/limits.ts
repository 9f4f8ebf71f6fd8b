/** A folder that changes one op in place this often will never stop. */
export const MAX_FOLDS_IN_PLACE: number = 1000;

/** How many of the ops that a conversion leaves get an error each. */
export const MAX_REPORTED_UNCONVERTED_OPS: number = 100;
