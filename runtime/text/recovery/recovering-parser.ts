// A parser that reports an error, puts a stand-in in the place of the op, and goes on with the next.
import { StringAttr } from "../../core/attributes/index.js";
import { Block } from "../../core/ir/block.js";
import { MissingHookError } from "../../core/ir/hooks.js";
import { OpInfo } from "../../core/ir/op-info.js";
import type { RegionArgument } from "../../core/ir/op-syntax.js";
import { OperationState } from "../../core/ir/operation-state.js";
import type { Operation } from "../../core/ir/operation.js";
import { Region } from "../../core/ir/region.js";
import { OpResult, type Value } from "../../core/ir/value.js";
import { type Diagnostic, DiagnosticError } from "../../core/syntax/index.js";
import { none } from "../../core/types/index.js";
import { messageOf } from "../../../shared/errors.js";
import { MAX_RECOVERED_RESULTS } from "../limits.js";
import { styleOf } from "../op-style.js";
import { OperationParser } from "../operation-parser.js";
import { parseOptionalDeclaration } from "../parse.js";
import { type OpenScope, openScope, type OpPlace } from "./places.js";
import { type Head, skimHead, type SkimmedName, skimSymbol, skimToEnd } from "./skim.js";

const lacksHook = (error: unknown): boolean =>
  error instanceof MissingHookError || (error instanceof Error && lacksHook(error.cause));

const placeOf = ({ nameStart, nameEnd }: Head, start: number, end: number): OpPlace => ({
  start,
  end,
  nameStart,
  nameEnd,
});

/** An op that could not be read may be the scope that the ops inside it ask for. */
class UnreadScope extends OpInfo {
  override readonly traits: ReadonlySet<string> = new Set(["AffineScope", "AutomaticAllocationScope"]);
}

/** Ends the parse, whatever op it is in. */
class GiveUp extends Error {}

export class RecoveringParser extends OperationParser {
  readonly diagnostics: Diagnostic[] = [];
  /** Those that are about a hook that is not supplied, and not about the text. */
  readonly forWantOfHooks: Set<Diagnostic> = new Set();
  readonly places: Map<Operation, OpPlace> = new Map();
  readonly unparsed: Set<Operation> = new Set();
  readonly outermost: OpenScope = openScope(0);
  #scope: OpenScope = this.outermost;
  readonly #reported = new Set<string>();
  readonly #brokenAliases = new Set<string>();
  /** The regions that have been read, by their offsets, so that an op that fails after them need not read them again. */
  readonly #regions = new Map<number, { region: Region; scope: OpenScope }>();
  /** Suggesting a name is slow, and a file tends to use an unknown one often. */
  readonly #unknownOps = new Map<string, string>();
  /** The offsets of names that are taken for arguments, whose types are not known. */
  readonly #guessedArguments = new Set<number>();
  #attempts = 0;

  parseFile(body: Block): void {
    this.outermost.end = this.lexer.text.length;
    try {
      while (!this.atEnd) if (!this.#recoverDeclaration()) this.parseOperation(body);
    } catch (error) {
      if (!(error instanceof GiveUp)) throw error;
      this.report(this.error("there are too many errors to read on"), this.position);
    }
  }

  report(error: unknown, position: number): void {
    if (error instanceof GiveUp) throw error;
    const { kind, badTokenError } = this.lexer;
    const cause = kind === "bad token" && /but found/.test(messageOf(error)) ? badTokenError : error;
    const located = cause instanceof DiagnosticError ? cause : this.error(messageOf(cause), position);
    for (const diagnostic of located.diagnostics) {
      const key = `${diagnostic.location} ${diagnostic.message}`;
      const alias = /^undefined alias '(.*)'$/.exec(diagnostic.message)?.[1];
      if (this.#reported.has(key) || (alias !== undefined && this.#brokenAliases.has(alias))) continue;
      this.#reported.add(key);
      this.diagnostics.push(diagnostic);
      if (lacksHook(error)) this.forWantOfHooks.add(diagnostic);
    }
  }

  override parseOperation(block: Block): void {
    const { position: start, state, lexer } = this;
    // A broken op may swallow the ops after it, which are then read again. No sane text needs this many tries.
    if (++this.#attempts > lexer.text.length) throw new GiveUp();
    const [scope, before] = [this.#scope, block.last];
    const head = skimHead(lexer.text, start);
    const name = lexer.text.slice(head.nameStart, head.nameEnd);
    try {
      const unknown = this.#unknownOps.get(name);
      if (unknown !== undefined) throw this.error(unknown, head.nameStart);
      super.parseOperation(block);
    } catch (error) {
      this.report(error, start);
      const message = error instanceof DiagnosticError ? error.diagnostics[0].message : "";
      if (name.includes(".") && message.startsWith(`unknown op '${name}'`)) this.#unknownOps.set(name, message);
      [this.state, this.#scope] = [state, scope];
      // The op is there already if only the number of its results is wrong.
      const made = block.last === before ? undefined : block.last;
      made?.detach();
      this.#skipOperation(block, start, head);
      return made?.setOperands([]);
    }
    if (block.last) this.places.set(block.last, placeOf(head, start, lexer.previousEnd));
  }

  override parseRegion(entryArguments?: readonly RegionArgument[]): Region {
    const outer = this.#scope;
    const scope = (this.#scope = openScope(this.position));
    const region = super.parseRegion(entryArguments);
    this.#scope = outer;
    scope.end = this.atEnd && this.lexer.text[this.endOfPrevious - 1] !== "}" ? this.position + 1 : this.endOfPrevious;
    while ((outer.children.at(-1)?.start ?? -1) >= scope.start) outer.children.pop();
    outer.children.push(scope);
    this.#regions.set(scope.start, { region, scope });
    return region;
  }

  protected override closeRegion(): void {
    this.#attempt(() => super.closeRegion());
  }

  protected override defineValues(name: string, position: number, first: Value, count: number): void {
    if (this.#guessedArguments.has(position)) this.values.untyped.add(first);
    const isNew = !this.values.lookup(name, 0);
    this.#attempt(() => super.defineValues(name, position, first, count));
    const values =
      first instanceof OpResult ? first.definingOp.results.slice(first.index, first.index + count) : [first];
    if (isNew) this.#scope.values.set(name, { position, values });
  }

  protected override defineBlock(name: string, position: number): Block {
    let block = new Block();
    this.#attempt(() => {
      block = super.defineBlock(name, position);
      this.#scope.blocks.set(name, { position, block });
    });
    return block;
  }

  protected override parseRestOfLabel(block: Block): void {
    const { position, lexer } = this;
    if (this.#attempt(() => super.parseRestOfLabel(block))) return;
    const end = this.#skim(position, position, ({ name, position: at }) => {
      if (this.values.lookup(name, 0)) return;
      this.#guessedArguments.add(at);
      this.defineValues(name, at, block.addArgument(none, this.locationAt(at)), 1);
    });
    lexer.seek(end);
  }

  /** False if it failed. */
  #attempt(parse: () => void): boolean {
    const { position } = this;
    try {
      parse();
      return true;
    } catch (error) {
      this.report(error, position);
      return false;
    }
  }

  #recoverDeclaration(): boolean {
    const { position, lexer } = this;
    const { spelling } = lexer;
    let isDeclaration = true;
    if (this.#attempt(() => void (isDeclaration = parseOptionalDeclaration(this)))) return isDeclaration;
    this.#brokenAliases.add(spelling);
    lexer.seek(Math.max(position + 1, this.#skim(position, position)));
    return true;
  }

  #infoFor(word: string): OpInfo | undefined {
    const name = word.replaceAll('"', "");
    return this.context.registeredOp(name.includes(".") ? name : `${this.state.defaultDialect}.${name}`);
  }

  #skim(
    start: number,
    from: number,
    onValue?: (value: SkimmedName) => void,
    onRegion?: (at: number) => number,
  ): number {
    return skimToEnd(this.lexer.text, start, from, {
      isOpName: (word) => this.#infoFor(word) !== undefined,
      onValue: (value) => onValue?.(value),
      onRegion: (at) => onRegion?.(at) ?? at + 1,
    });
  }

  #skipOperation(block: Block, start: number, head: Head): void {
    const { lexer } = this;
    const written = lexer.text.slice(head.nameStart, head.nameEnd);
    const known = this.#infoFor(written);
    const name = known?.name ?? (written.replaceAll('"', "") || "unparsed");
    const [operands, regions, unbound]: [Value[], Region[], Map<string, SkimmedName>] = [[], [], new Map()];
    const onValue = (value: SkimmedName): void => {
      const visible = this.values.lookup(value.name, value.number ?? 0);
      if (visible) operands.push(visible);
      else if (!unbound.has(value.name) && !value.number) unbound.set(value.name, value);
    };
    const onRegion = (at: number): number => {
      const defaultDialect = known ? styleOf(known).defaultDialect : "func";
      const end = this.#recoverRegion(at, [...unbound.values()], defaultDialect, regions);
      return Math.max(end, at + 1);
    };
    const end = Math.max(start + 1, this.#skim(start, head.nameEnd, onValue, onRegion));
    const counts = head.results.map(({ number = 1 }) => Math.min(Math.max(number, 1), MAX_RECOVERED_RESULTS));
    const info = new (regions.length > 0 ? UnreadScope : OpInfo)(this.context, name);
    const state = new OperationState(this.context, info, this.locationAt(head.nameStart));
    Object.assign(state, { operands, regions, resultTypes: counts.flatMap((count) => Array(count).fill(none)) });
    const op = state.create();
    block.insert(op);
    this.#nameSymbol(op, head, end, known);
    this.unparsed.add(op);
    this.places.set(op, placeOf(head, start, start + lexer.text.slice(start, end).trimEnd().length));
    op.results.forEach((result) => this.values.untyped.add(result));
    let first = 0;
    head.results.forEach(({ name, position }, n) => {
      this.defineValues(name, position, op.results[first], counts[n]);
      first += counts[n];
    });
    lexer.seek(end);
  }

  /** The names before a region that mean nothing yet are taken for its arguments. Gives the offset after it. */
  #recoverRegion(at: number, names: readonly SkimmedName[], defaultDialect: string, regions: Region[]): number {
    const { lexer, state } = this;
    const read = this.#regions.get(at);
    this.#regions.delete(at);
    if (read) {
      const region = new Region();
      region.takeBlocks(read.region);
      regions.push(region);
      return read.scope.end;
    }
    const hasLabel = lexer.text[lexer.skipSpace(at + 1)] === "^";
    const entryArguments = (hasLabel ? [] : names).map((name) => ({ name: { ...name, number: 0 }, type: none }));
    const scope = this.#scope;
    lexer.seek(at);
    this.state = { ...state, defaultDialect };
    for (const { name } of entryArguments) this.#guessedArguments.add(name.position);
    const isRead = this.#attempt(() => regions.push(this.parseRegion(entryArguments)));
    [this.state, this.#scope] = [state, scope];
    if (!isRead) throw new GiveUp();
    return this.endOfPrevious;
  }

  #nameSymbol(op: Operation, { nameEnd, results }: Head, end: number, known: OpInfo | undefined): void {
    const isInSymbolTable = this.#scope.values.size === 0;
    const maySymbol = known ? known.slotOf("sym_name") !== undefined : op.regions.length > 0 || isInSymbolTable;
    const name = maySymbol && results.length === 0 ? skimSymbol(this.lexer.text, nameEnd, end) : undefined;
    if (name !== undefined) op.setAttribute("sym_name", StringAttr.get(name));
  }
}
