const MOST_BYTES_PER_UNIT = 3;

/** The offset in a line of one of MLIR's columns, which count bytes from 1. An editor counts UTF-16 units. */
export function offsetOfColumn(line: string, column: number): number {
  const before = Math.min(Math.max(column - 1, 0), MOST_BYTES_PER_UNIT * line.length);
  return new TextEncoder().encodeInto(line, new Uint8Array(before)).read;
}
