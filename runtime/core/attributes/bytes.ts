// Weights can be a gigabyte, so these functions go by words, and read no more than they must.

/** About how many bytes a first hash looks at. */
const SAMPLE_COUNT = 256;
const WORD = 4;

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** The two must be equally long. */
export function areSameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a === b) return true;
  const [left, right] = [a, b].map(viewOf);
  let at = 0;
  while (at + WORD <= a.length && left.getInt32(at, true) === right.getInt32(at, true)) at += WORD;
  while (at < a.length && a[at] === b[at]) at++;
  return at === a.length;
}

/** Round 0 looks at a sample of the bytes. Each later round looks at all, and gives another hash. */
export function hashOf(bytes: Uint8Array, round: number): number {
  // An odd step meets each byte of an element in turn.
  const step = round === 0 ? (bytes.length / SAMPLE_COUNT) | 1 : 1;
  let hash = round;
  for (let at = 0; at < bytes.length; at += step) hash = Math.imul(hash ^ (hash >>> 15) ^ bytes[at], 0x2c1b3c6d) + 1;
  return hash;
}
