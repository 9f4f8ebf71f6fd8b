/** Elements of a constant that are spelled out. */
export const MAX_SHOWN_ELEMENTS = 100;
/** Characters of a constant that a dropped text keeps. */
export const MAX_CONSTANT_LENGTH = 2000;
/** Characters of a text in an editor, or in a link. */
export const MAX_TEXT_LENGTH = 2 ** 24;
/** Characters that a program prints, and of each of its results. */
export const MAX_PRINTED_LENGTH = 2 ** 16;
/** Elements of an argument that is filled with one number. */
export const MAX_ARGUMENT_ELEMENTS = 2 ** 26;
/** Ops of a module that is drawn whole. */
export const MAX_OPS_OF_WHOLE_GRAPH = 80;
/** Ops in one drawing. */
export const MAX_DRAWN_OPS = 400;
export const MAX_SHOWN_PROBLEMS = 50;
export const MAX_PASSES = 100;
