/** Entries in one list of an op's arguments, results, regions or successors, or of parameters. */
export const MAX_MEMBERS = 500;
/** Cases of one enum. */
export const MAX_ENUM_CASES = 10_000;
export const MAX_ENUM_WIDTH = 64;
/** Interfaces that one interface extends, directly or not. */
export const MAX_BASE_INTERFACES = 100;

/** Dags in one pattern, counting each use of a shared one. */
export const MAX_PATTERN_DAGS = 1000;
/** Each `either` in a pattern doubles the ways in which it is tried. */
export const MAX_EITHERS = 10;
/** The values that one `NativeCodeCall` gives. */
export const MAX_CALL_RESULTS = 1000;
/** Statements that are followed for one builder, with those of the builders that it calls. */
export const MAX_BUILDER_STEPS = 200;
