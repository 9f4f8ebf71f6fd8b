// Where things stand in a text. All numbers are offsets into it.
import type { Block } from "../../core/ir/block.js";
import type { Value } from "../../core/ir/value.js";

export interface OpPlace {
  /** At the names of its results, if it has any. */
  readonly start: number;
  readonly end: number;
  /** Its name as it is written, with any quotes. */
  readonly nameStart: number;
  readonly nameEnd: number;
}

/** The whole text, or a region with its braces, and the names that it defines. A name includes its sigil. */
export interface TextScope {
  readonly start: number;
  readonly end: number;
  /** A name stands for several values if it is written `%name:count`. */
  readonly values: ReadonlyMap<string, { readonly position: number; readonly values: readonly Value[] }>;
  readonly blocks: ReadonlyMap<string, { readonly position: number; readonly block: Block }>;
  /** In the order of the text. */
  readonly children: readonly TextScope[];
}

export interface OpenScope extends TextScope {
  end: number;
  readonly values: Map<string, { readonly position: number; readonly values: readonly Value[] }>;
  readonly blocks: Map<string, { readonly position: number; readonly block: Block }>;
  readonly children: OpenScope[];
}

export const openScope = (start: number): OpenScope => ({
  start,
  end: start,
  values: new Map(),
  blocks: new Map(),
  children: [],
});
