/** Thrown on an attempt to make a type, an attribute or other IR that breaks a rule. The parser adds the location. */
export class InvalidIRError extends Error {
  override readonly name: string = "InvalidIRError";
}

/** IR that is built through the API, or by a pass, can nest deeper than the parser allows. */
export const isStackOverflow = (error: unknown): boolean =>
  error instanceof RangeError && /call stack/.test(error.message);
