export * from "./bits.js";
export * from "./casts.js";
export * from "./comparisons.js";
export * from "./floats.js";
export * from "./integers.js";
export * from "./select.js";
