// A file's `RUN` and `FLAGS` lines say how it is to be read.

export const ALLOW_UNREGISTERED = "allow-unregistered-dialect";

/** The names of the flags on those lines, up to the first pipe. */
export const flagsOf = (text: string): string[] =>
  Array.from(text.matchAll(/^\/\/ *(?:RUN|FLAGS):([^|\n]*)/gm)).flatMap(([, command]) =>
    Array.from(command.matchAll(/\s--?([a-z][\w-]*)/g), ([, flag]) => flag),
  );
