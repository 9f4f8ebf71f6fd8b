/** A fold makes no constant of more elements, unless they are all the same. */
export const MAX_FOLDED_ELEMENTS = 1024;

/** How many steps a fold takes, over all elements, to find where they come from. */
export const MAX_TRACED_ELEMENTS = 2 * MAX_FOLDED_ELEMENTS;

/** `vector.to_elements` has a result for each element, however short its text is. */
export const MAX_TAKEN_APART = 1 << 20;
