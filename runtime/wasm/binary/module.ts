// The sections of a WebAssembly module. It has one memory, one table of functions, and the globals of its stack.
import type { Code } from "./code.js";
import { encodeBody } from "./encode-body.js";
import { TYPE_CODES } from "./opcodes.js";
import type { Callee, Signature } from "./operands.js";
import { Writer } from "./writer.js";

const PREAMBLE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTIONS = {
  custom: 0,
  type: 1,
  import: 2,
  function: 3,
  table: 4,
  memory: 5,
  global: 6,
  export: 7,
  element: 9,
  code: 10,
  data: 11,
} as const;
const KINDS = { function: 0, memory: 2, global: 3 } as const;
const FUNCTION_TYPE = 0x60;
const FUNCTION_REFERENCE = 0x70;
const PAGE_BYTES = 2 ** 16;
/** The limits that all engines share. */
const MAX_LOCALS = 50_000;
const MAX_BODY_BYTES = 7_654_321;

/** The indices of the globals. The stack grows upward. */
export const STACK_POINTER = 0;
export const STACK_END = 1;

export interface Definition extends Callee {
  readonly name: string;
  readonly code: Code;
}

export interface DataSegment {
  readonly address: number;
  readonly bytes: Uint8Array;
}

/** A function that no engine would take. */
export class TooLargeError extends Error {
  readonly definition: Definition;

  constructor(definition: Definition) {
    super(`is too large: WebAssembly's limits are ${MAX_BODY_BYTES} bytes of code and ${MAX_LOCALS} live values`);
    this.definition = definition;
  }
}

function section(out: Writer, kind: keyof typeof SECTIONS, write: (content: Writer) => void): void {
  const content = new Writer();
  write(content);
  out.byte(SECTIONS[kind]).sized(content.written);
}

/** An expression that gives a constant `i32`. */
const initializer = (out: Writer, value: number): Writer =>
  out
    .byte(0x41)
    .signed(BigInt(value | 0))
    .byte(0x0b);

export class ModuleWriter {
  readonly definitions: Definition[] = [];
  readonly exports: Map<string, Callee> = new Map();
  readonly #imports = new Map<string, Callee>();
  readonly #table = new Map<Callee, number>();
  readonly #types = new Map<string, { readonly signature: Signature; readonly index: number }>();

  typeIndex(signature: Signature): number {
    const key = `${signature.inputs.join()}:${signature.outputs.join()}`;
    const entry = this.#types.get(key) ?? { signature, index: this.#types.size };
    this.#types.set(key, entry);
    return entry.index;
  }

  import(name: string, signature: Signature): Callee {
    const callee = this.#imports.get(name) ?? { ...signature, index: this.#imports.size };
    this.#imports.set(name, callee);
    return callee;
  }

  /** The place of a function in the table. The first place is left empty. */
  tableIndex(callee: Callee): number {
    const index = this.#table.get(callee) ?? this.#table.size + 1;
    this.#table.set(callee, index);
    return index;
  }

  /** Gives the module without its data, and the `stops` of all its bodies, with offsets into it. */
  encode(importModule: string, stackStart: number, stackEnd: number): { code: Uint8Array; stops: number[] } {
    const { definitions } = this;
    definitions.forEach((definition, n) => (definition.index = this.#imports.size + n));
    for (const callee of [...this.#imports.values(), ...definitions]) this.typeIndex(callee);
    const out = new Writer().bytes(PREAMBLE);
    section(out, "type", (s) =>
      s.list([...this.#types.values()], ({ signature: { inputs, outputs } }) => {
        s.byte(FUNCTION_TYPE);
        for (const types of [inputs, outputs]) s.sized(types.map((type) => TYPE_CODES[type]));
      }),
    );
    section(out, "import", (s) =>
      s.list([...this.#imports], ([name, callee]) =>
        s.name(importModule).name(name).byte(KINDS.function).unsigned(this.typeIndex(callee)),
      ),
    );
    section(out, "function", (s) => s.list(definitions, (definition) => s.unsigned(this.typeIndex(definition))));
    section(out, "table", (s) => s.bytes([1, FUNCTION_REFERENCE, 0]).unsigned(this.#table.size + 1));
    section(out, "memory", (s) => s.bytes([1, 0]).unsigned(Math.ceil(stackEnd / PAGE_BYTES)));
    section(out, "global", (s) => {
      initializer(s.bytes([2, TYPE_CODES.i32, 1]), stackStart);
      initializer(s.bytes([TYPE_CODES.i32, 0]), stackEnd);
    });
    section(out, "export", (s) => {
      s.unsigned(this.exports.size + 2);
      s.name("memory").bytes([KINDS.memory, 0]).name("stack").bytes([KINDS.global, STACK_POINTER]);
      for (const [name, { index }] of this.exports) s.name(name).byte(KINDS.function).unsigned(index);
    });
    section(out, "element", (s) =>
      initializer(s.bytes([1, 0]), 1).list([...this.#table.keys()], ({ index }) => s.unsigned(index)),
    );
    const stops = this.#writeCode(out);
    // Profilers and stack traces show these names.
    const names = new Writer();
    names.list(definitions, ({ index, name }) => names.unsigned(index).name(name));
    return { code: out.bytes(customSection("name", new Writer().byte(1).sized(names.written).written)).written, stops };
  }

  #writeCode(out: Writer): number[] {
    const content = new Writer().unsigned(this.definitions.length);
    const stops: number[] = [];
    for (const definition of this.definitions) {
      const body = encodeBody(definition.code);
      if (body.bytes.length > MAX_BODY_BYTES || body.localCount > MAX_LOCALS) throw new TooLargeError(definition);
      const start = content.sized(body.bytes).length - body.bytes.length;
      body.stops.forEach((value, n) => stops.push(n % 2 === 0 ? start + value : value));
    }
    const start = out.byte(SECTIONS.code).sized(content.written).length - content.length;
    return stops.map((value, n) => (n % 2 === 0 ? start + value : value));
  }
}

export function customSection(name: string, content: Uint8Array): Uint8Array {
  const out = new Writer();
  section(out, "custom", (s) => s.name(name).bytes(content));
  return out.written;
}

/** The section in pieces, so that the segments are not copied. */
export function dataSection(segments: readonly DataSegment[]): Uint8Array[] {
  const pieces = [
    new Writer().unsigned(segments.length).written,
    ...segments.flatMap(({ address, bytes }) => [
      initializer(new Writer().byte(0), address).unsigned(bytes.length).written,
      bytes,
    ]),
  ];
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  return [new Writer().byte(SECTIONS.data).unsigned(length).written, ...pieces];
}

export function concatenate(pieces: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  pieces.reduce((offset, piece) => (whole.set(piece, offset), offset + piece.length), 0);
  return whole;
}
