// What each name in a chunk refers to.
import type { Block } from "../../../runtime/core/ir/block.js";
import type { Operation } from "../../../runtime/core/ir/operation.js";
import { symbolName } from "../../../runtime/core/ir/symbol-table.js";
import type { Value } from "../../../runtime/core/ir/value.js";
import { unescapeString } from "../../../runtime/core/syntax/strings.js";
import type { TextScope } from "../../../runtime/text/recovery/index.js";
import type { Chunk } from "./chunk.js";
import { lastStartingBy, type Token } from "./tokens.js";

/** `position` is the offset of the token that defines it. */
export type Meaning = { readonly position: number } & (
  | { readonly kind: "value"; readonly values: readonly Value[] }
  | { readonly kind: "block"; readonly block: Block }
  | { readonly kind: "symbol"; readonly op: Operation }
  | { readonly kind: "alias" }
);

/** Of `@name`, `@"name"` or `"name"`. */
const symbolIn = ({ text }: Token): string =>
  text.endsWith('"') ? unescapeString(text.slice(text.indexOf('"') + 1, -1)) : text.slice(1);

export class Names {
  readonly #chunk: Chunk;
  readonly #definitions = new Map<number, Meaning>();
  readonly aliases: Map<string, Meaning> = new Map();
  /** By the op that holds them. */
  readonly #symbols = new Map<Operation | undefined, Map<string, Meaning & { kind: "symbol" }>>();

  constructor(chunk: Chunk) {
    this.#chunk = chunk;
    const scopes: TextScope[] = [chunk.parsed.scope];
    for (const { values, blocks, children } of scopes) {
      for (const defined of values.values()) this.#definitions.set(defined.position, { kind: "value", ...defined });
      for (const defined of blocks.values()) this.#definitions.set(defined.position, { kind: "block", ...defined });
      for (const child of children) scopes.push(child);
    }
    for (const { op, nameEnd, end } of chunk.ops) this.#addSymbol(op, nameEnd, end);
    for (const { kind, text, start, end } of chunk.tokens) {
      const isAlias = (kind === "attribute" || kind === "type") && /^\s*=/.test(chunk.source.text.slice(end, end + 40));
      if (isAlias && !this.aliases.has(text) && !chunk.opAt(start))
        this.aliases.set(text, { kind: "alias", position: start });
    }
  }

  meaningOf(token: Token): Meaning | undefined {
    return this.#definitions.get(token.start) ?? this.lookUp(token);
  }

  /** What the token would mean where it stands, if it defined nothing. */
  lookUp(token: Token): Meaning | undefined {
    const { kind, text, start } = token;
    if (kind === "symbol") return this.#symbolAt(token);
    if (kind !== "value" && kind !== "block") return this.aliases.get(text);
    const scopes = this.#chunk.scopesAt(start);
    const found =
      kind === "block" ? scopes[0].blocks.get(text) : scopes.find(({ values }) => values.has(text))?.values.get(text);
    return found && this.#definitions.get(found.position);
  }

  /** The tokens that mean the same, with the definition. */
  mentionsOf({ position }: Meaning): Token[] {
    return this.#chunk.tokens.filter((token) => this.meaningOf(token)?.position === position);
  }

  /** Those that a reference at the offset can name. */
  symbolsAround(offset: number): ReadonlyMap<string, Meaning & { kind: "symbol" }> {
    const { module, unparsed } = this.#chunk.parsed;
    const isTable = (op: Operation): boolean =>
      op.hasTrait("SymbolTable") || (unparsed.has(op) && this.#symbols.has(op));
    let op = this.#chunk.opAt(offset);
    while (op && !isTable(op)) op = op.parentOp;
    return this.symbolsIn(op ?? module.operation);
  }

  symbolsIn(table: Operation | undefined): ReadonlyMap<string, Meaning & { kind: "symbol" }> {
    return this.#symbols.get(table) ?? new Map();
  }

  #symbolAt(token: Token): Meaning | undefined {
    const { tokens, source } = this.#chunk;
    const path = [token];
    for (let n = lastStartingBy(tokens, token.start) - 1; n >= 0 && tokens[n].kind === "symbol"; n--) {
      if (source.text.slice(tokens[n].end, path[0].start).trim() !== "::") break;
      path.unshift(tokens[n]);
    }
    let found = this.symbolsAround(token.start).get(symbolIn(path[0]));
    for (const part of path.slice(1)) found = found && this.symbolsIn(found.op).get(symbolIn(part));
    return found;
  }

  /** The definition is the first `@name` in the op's own text, or in the generic form the string after `sym_name`. */
  #addSymbol(op: Operation, from: number, end: number): void {
    const name = symbolName(op);
    if (name === undefined) return;
    const { tokens, source } = this.#chunk;
    const isGeneric = source.text[from - 1] === '"';
    for (let n = lastStartingBy(tokens, from - 1) + 1; n < tokens.length && tokens[n].start < end; n++) {
      const token = tokens[n];
      const isName =
        token.kind === "string" ? tokens[n - 1].text === "sym_name" : token.kind === "symbol" && !isGeneric;
      if (!isName || symbolIn(token) !== name || this.#chunk.opAt(token.start) !== op) continue;
      const meaning = { kind: "symbol", op, position: token.start } as const;
      this.#definitions.set(token.start, meaning);
      const table = this.#symbols.get(op.parentOp) ?? new Map<string, typeof meaning>();
      if (!table.has(name)) this.#symbols.set(op.parentOp, table.set(name, meaning));
      return;
    }
  }
}
