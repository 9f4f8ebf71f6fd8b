// What compiled code and the loader agree on. A saved module carries its manifest, as JSON, in a custom section.

export const MANIFEST_SECTION = "ods-ts";
/** Changes whenever a saved module would be misread. */
export const MANIFEST_VERSION = 1;
export const IMPORT_MODULE = "ods-ts";

/**
 * From here, memory holds constants and globals, then the stack, then the heap. Since no element lies below this
 * address, any smaller constant can be split off an address without wrapping around.
 */
export const DATA_START: number = 2 ** 20;
/** Where a call to a declared function leaves its site. */
export const CALL_SITE_ADDRESS = 8;
/** Of everything that is allocated. */
export const ALIGNMENT = 16;
export const MEMORY_BYTES: number = 2 ** 32 - 2 ** 16;

/** A memref in memory has these `i32` fields, then its sizes and then its strides, as `i64`. */
export const DESCRIPTOR = { allocated: 0, base: 4, start: 8, rank: 12, sizes: 16 } as const;

export const alignUp = (value: number, alignment: number = ALIGNMENT): number =>
  Math.ceil(value / alignment) * alignment;

/** The bytes that a number of this width takes in memory. */
export const bytesOfWidth = (width: number): number => 2 ** Math.ceil(Math.log2(Math.max(width, 8) / 8));

/** Null is for what only the running program knows. */
export type Extent = number | null;

/** An argument or result. All of a call's lie in one frame in memory. */
export interface Slot {
  /** The type as the source has it. */
  readonly text: string;
  /** JavaScript has no form for what is opaque. */
  readonly kind: "scalar" | "vector" | "tensor" | "memref" | "opaque";
  readonly element: string;
  /** Where in the frame it is. */
  readonly at: number;
  /** Absent for an unranked type. */
  readonly shape?: readonly Extent[];
  /** Absent, like the offset, for the identity layout. */
  readonly strides?: readonly Extent[];
  readonly offset?: Extent;
}

export interface Boundary {
  readonly name: string;
  readonly site: number;
  readonly inputs: readonly Slot[];
  readonly results: readonly Slot[];
  readonly frameBytes: number;
}

/** An op: its name and, if it has one, its place in a source. */
export type Site = readonly [op: string, file?: number, line?: number, column?: number];

/** Memory that starts out as one element, over and over. */
export interface Fill {
  readonly address: number;
  readonly element: readonly number[];
  readonly count: number;
}

export interface Manifest {
  readonly version: number;
  /** The one at position `n` is the module's export `n`. */
  readonly exports: readonly Boundary[];
  readonly imports: readonly Boundary[];
  readonly files: readonly string[];
  readonly sites: readonly Site[];
  /** For failed checks. `{0}` and `{1}` stand for the numbers that the check gives, and `{{` for a brace. */
  readonly messages: readonly string[];
  /** Pairs of an instruction's offset in the module and its site. */
  readonly stops: readonly number[];
  readonly fills: readonly Fill[];
  readonly heapStart: number;
  /** The sizes and strides that an unranked memref has room for. */
  readonly maxRank: number;
  /** Whether a global can hold a memref, so that what one call allocates may serve the next. */
  readonly keepsMemory: boolean;
}
