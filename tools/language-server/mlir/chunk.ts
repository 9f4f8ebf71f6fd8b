// One part of a file between `// -----` lines, as far as it can be read.
import type { Context } from "../../../runtime/context.js";
import type { Operation } from "../../../runtime/core/ir/operation.js";
import type { Source } from "../../../runtime/core/syntax/index.js";
import {
  type OpPlace,
  type RecoveredModule,
  recoverSource,
  type TextScope,
} from "../../../runtime/text/recovery/index.js";
import { lastItemStartingBy, type Token, tokensOf } from "./tokens.js";

/** A longer rule of dashes is a comment like any other. */
const SPLIT_MARKER = /^[ \t]*\/\/ -----[ \t]*$/gm;

export interface PlacedOp extends OpPlace {
  readonly op: Operation;
}

/** Where each chunk of a text starts and ends. */
export function chunkRanges(text: string): [start: number, end: number][] {
  const starts = [0, ...Array.from(text.matchAll(SPLIT_MARKER), ({ index }) => index)];
  return starts.map((start, n) => [start, starts.at(n + 1) ?? text.length]);
}

/** Its offsets count from its own start, which is `start` in the file. */
export class Chunk {
  readonly start: number;
  readonly source: Source;
  readonly context: Context;
  readonly parsed: RecoveredModule;
  #tokens: Token[] | undefined;
  #ops: PlacedOp[] | undefined;

  constructor(context: Context, source: Source, start: number) {
    this.start = start;
    this.source = source;
    this.context = context;
    this.parsed = recoverSource(context, source);
  }

  get tokens(): readonly Token[] {
    return (this.#tokens ??= tokensOf(this.source.text));
  }

  /** In the order of the text. */
  get ops(): readonly PlacedOp[] {
    if (this.#ops) return this.#ops;
    const ops: PlacedOp[] = [];
    this.parsed.module.operation.walk((op) => {
      const place = this.parsed.places.get(op);
      if (place) ops.push({ ...place, op });
    }, "pre");
    return (this.#ops = ops.sort((a, b) => a.start - b.start));
  }

  /** The token that holds the offset, or ends at it. */
  tokenAt(offset: number): Token | undefined {
    const token = lastItemStartingBy(this.tokens, offset);
    return token && offset <= token.end ? token : undefined;
  }

  /** The innermost op that holds the offset. */
  opAt(offset: number): Operation | undefined {
    let op = lastItemStartingBy(this.ops, offset)?.op;
    while (op && (this.parsed.places.get(op)?.end ?? -1) < offset) op = op.parentOp;
    return op;
  }

  /** The op whose name starts at the offset. */
  opNamedAt(offset: number): Operation | undefined {
    const op = this.opAt(offset);
    return op && this.parsed.places.get(op)?.nameStart === offset ? op : undefined;
  }

  /** The innermost comes first. */
  scopesAt(offset: number): TextScope[] {
    const scopes = [this.parsed.scope];
    for (;;) {
      const inner = lastItemStartingBy(scopes[0].children, offset);
      if (!inner || offset >= inner.end) return scopes;
      scopes.unshift(inner);
    }
  }
}
