/** A growing run of bytes, with the encodings of WebAssembly's binary format. */
export class Writer {
  length: number = 0;
  #buffer: Uint8Array = new Uint8Array(256);

  get written(): Uint8Array {
    return this.#buffer.subarray(0, this.length);
  }

  #reserve(count: number): void {
    if (this.length + count <= this.#buffer.length) return;
    const larger = new Uint8Array(2 * (this.length + count));
    larger.set(this.#buffer);
    this.#buffer = larger;
  }

  byte(value: number): this {
    this.#reserve(1);
    this.#buffer[this.length++] = value;
    return this;
  }

  bytes(values: ArrayLike<number>): this {
    this.#reserve(values.length);
    if (values.length > 16) this.#buffer.set(values, this.length);
    else for (let n = 0; n < values.length; n++) this.#buffer[this.length + n] = values[n];
    this.length += values.length;
    return this;
  }

  unsigned(value: number): this {
    for (; value >= 0x80; value >>>= 7) this.byte((value & 0x7f) | 0x80);
    return this.byte(value);
  }

  signed(value: bigint): this {
    for (; value < -64n || value >= 64n; value >>= 7n) this.byte(Number(value & 0x7fn) | 0x80);
    return this.byte(Number(value & 0x7fn));
  }

  littleEndian(value: bigint, count: number): this {
    for (let n = 0; n < count; n++, value >>= 8n) this.byte(Number(value & 0xffn));
    return this;
  }

  /** Bytes after their count. */
  sized(values: ArrayLike<number>): this {
    return this.unsigned(values.length).bytes(values);
  }

  name(text: string): this {
    return this.sized(new TextEncoder().encode(text));
  }

  /** Items after their count. */
  list<Item>(items: readonly Item[], write: (item: Item) => void): this {
    this.unsigned(items.length);
    for (const item of items) write(item);
    return this;
  }
}
