// What generated parsers and printers call. Hand-written ones can use it too.
export * from "./directives.js";
export * from "./enums.js";
export * from "./members.js";
export * from "./slots.js";
export * from "./stripped.js";
export * from "./values.js";
