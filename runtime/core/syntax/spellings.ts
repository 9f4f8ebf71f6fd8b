const MOST_PLACES = 2 ** 12;
const CHARACTERS_PER_PLACE = 16;

export const nextHash = (hash: number, code: number): number => (Math.imul(hash, 31) + code) | 0;

/** The names lately met in one text, with one place for each hash. The engine need not allocate or hash those again. */
export class Spellings {
  readonly #text: string;
  readonly #codes: Uint8Array;
  readonly #known: string[];
  /** Where each was first met. */
  readonly #starts: number[];

  constructor(text: string, codes: Uint8Array) {
    let places = 1;
    while (places < MOST_PLACES && places * CHARACTERS_PER_PLACE < text.length) places *= 2;
    this.#text = text;
    this.#codes = codes;
    this.#known = new Array<string>(places).fill("");
    this.#starts = new Array<number>(places).fill(0);
  }

  /** The text of a token, given the hash of its characters. Keywords are unique, so they compare by address. */
  of(start: number, end: number, hash: number, isKeyword: boolean): string {
    const place = (hash ^ (hash >>> 12)) & (this.#known.length - 1);
    const known = this.#known[place];
    if (known.length === end - start) {
      const codes = this.#codes;
      let offset = start;
      for (let earlier = this.#starts[place]; offset < end && codes[offset] === codes[earlier]; earlier++) offset++;
      if (offset === end) return known;
    }
    const spelling = this.#text.slice(start, end);
    this.#starts[place] = start;
    return (this.#known[place] = isKeyword ? unique(spelling) : spelling);
  }
}

/** Engines keep one copy of each property name. Unlike a slice, that does not keep the whole input alive. */
function unique(text: string): string {
  const holder: Record<string, true> = Object.create(null);
  holder[text] = true;
  return Object.keys(holder)[0];
}
