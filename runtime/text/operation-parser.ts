import { type AffineExpr, AffineMap, type Location } from "../core/attributes/index.js";
import { Block } from "../core/ir/block.js";
import type { OpParser, RegionArgument, UnresolvedOperand } from "../core/ir/op-syntax.js";
import { OperationState } from "../core/ir/operation-state.js";
import type { Operation } from "../core/ir/operation.js";
import { Region } from "../core/ir/region.js";
import type { Value } from "../core/ir/value.js";
import { DiagnosticError, Parser } from "../core/syntax/index.js";
import { Type } from "../core/types/index.js";
import { AffineOperandParser } from "./affine-operands.js";
import { BlockScope } from "./block-scope.js";
import { DeferredLocations } from "./deferred-locations.js";
import { count, isRuleError, locatedError } from "./errors.js";
import { parseGenericForm } from "./generic-form.js";
import { MAX_REGION_NESTING, MAX_RESULTS } from "./limits.js";
import { addAttributes, addProperties, propertyEntries } from "./op-attributes.js";
import { customOp, genericOp, noCustomSyntax } from "./op-lookup.js";
import { styleOf } from "./op-style.js";
import { SourceNames } from "./source-names.js";
import { type Unresolved, ValueScope } from "./value-scope.js";

/** `%name` or `%name:size`, before an op's `=`. */
interface ResultGroup {
  readonly name: string;
  readonly size: number;
  readonly position: number;
}

/** Where in the nest of ops and regions the parser stands. */
export interface ParserState {
  readonly blocks: BlockScope | undefined;
  readonly defaultDialect: string;
  readonly regionDepth: number;
  readonly resultGroups: readonly ResultGroup[];
  readonly valuesMark: number;
}

const NONE: readonly never[] = [];

/** Reads ops, regions and blocks. */
export class OperationParser extends Parser implements OpParser {
  protected readonly values: ValueScope = new ValueScope(this);
  readonly #locations = new DeferredLocations(this);
  readonly #undefinedBlocks: Unresolved[] = [];
  /** Made when the current region first names a block. */
  #blocks: BlockScope | undefined = undefined;
  #defaultDialect: string = "builtin";
  #regionDepth: number = 0;
  #resultCount: number = 0;
  /** Those of the innermost op that is being read. */
  #resultGroups: readonly ResultGroup[] = NONE;

  get resultNames(): readonly string[] {
    return this.#resultGroups.flatMap(({ name, size }) => new Array<string>(size).fill(name.slice(1)));
  }

  /** Lets the printer give the values that are read from now on the names that they have here. */
  keepValueNames(): void {
    this.values.sourceNames = this.context.storage(SourceNames);
  }

  protected get state(): ParserState {
    return {
      blocks: (this.#blocks ??= new BlockScope()),
      defaultDialect: this.#defaultDialect,
      regionDepth: this.#regionDepth,
      resultGroups: this.#resultGroups,
      valuesMark: this.values.enter(),
    };
  }

  protected set state({ blocks, defaultDialect, regionDepth, resultGroups, valuesMark }: ParserState) {
    this.#blocks = blocks;
    this.#defaultDialect = defaultDialect;
    this.#regionDepth = regionDepth;
    this.#resultGroups = resultGroups;
    this.values.leave(valuesMark);
  }

  parseOperation(block: Block): void {
    const start = this.position;
    const groups = this.lexer.kind === "%id" ? this.#parseResultGroups() : NONE;
    const { position } = this;
    const outerGroups = this.#resultGroups;
    this.#resultGroups = groups;
    let op: Operation;
    try {
      const state = this.lexer.kind === "bare id" ? this.#parseCustomForm() : this.#parseGenericForm();
      state.location = this.parseOptionalLocation() ?? state.location;
      op = state.create();
    } catch (error) {
      throw isRuleError(error) ? locatedError(this, error, position) : error;
    }
    this.#resultGroups = outerGroups;
    if ((this.#resultCount += op.resultCount) > MAX_RESULTS) {
      throw this.error(`the input has more than the limit of ${MAX_RESULTS} results`, position);
    }
    block.insert(op);
    if (groups.length > 0) this.#nameResults(op, groups, start);
  }

  /** Ends the input: reports all undefined names together, and fills in the locations that were defined late. */
  finish(root: Operation): void {
    this.#blocks?.reportUnresolved(this.#undefinedBlocks);
    const unresolved = [...this.#undefinedBlocks, ...this.values.unresolved].sort((a, b) => a.position - b.position);
    if (unresolved.length > 0) {
      throw new DiagnosticError(
        unresolved.map(({ message, position }) => ({
          severity: "error",
          message,
          location: this.locationAt(position),
          notes: NONE,
        })),
      );
    }
    this.#locations.resolveIn(root);
  }

  #parseResultGroups(): ResultGroup[] {
    const groups = [this.#parseResultGroup()];
    while (this.accept(",")) groups.push(this.#parseResultGroup());
    this.expect("=");
    if (groups.length > 1 && groups.reduce((sum, { size }) => sum + size, 0) > MAX_RESULTS) {
      throw this.error(`the input has more than the limit of ${MAX_RESULTS} results`);
    }
    return groups;
  }

  #parseResultGroup(): ResultGroup {
    const { position } = this;
    const name = this.#parseValueName();
    if (!this.accept(":")) return { name, size: 1, position };
    const size = this.lexer.kind === "integer literal" ? Number(this.lexer.spelling) : 0;
    if (size < 1 || size > MAX_RESULTS) throw this.expected(`a number of results from 1 to ${MAX_RESULTS}`);
    this.lexer.next();
    return { name, size, position };
  }

  #nameResults(op: Operation, groups: readonly ResultGroup[], start: number): void {
    let named = 0;
    for (let index = 0; index < groups.length; index++) named += groups[index].size;
    if (named !== op.resultCount) {
      throw this.error(`'${op.name}' op has ${count(op.resultCount, "result")}, but the text names ${named}`, start);
    }
    for (let index = 0, first = 0; index < groups.length; first += groups[index++].size) {
      const { name, position, size } = groups[index];
      this.defineValues(name, position, op.resultAt(first), size);
    }
  }

  protected defineValues(name: string, position: number, first: Value, count: number): void {
    this.values.define(name, position, first, count);
  }

  protected defineBlock(name: string, position: number): Block {
    return (this.#blocks ??= new BlockScope()).define(this, name, position);
  }

  #parseCustomForm(): OperationState {
    const outerDialect = this.#defaultDialect;
    const location = this.locationAt();
    const info = customOp(this.context, this.lexer.take(), outerDialect);
    if (!info.format) throw noCustomSyntax(info);
    const state = new OperationState(this.context, info, location);
    this.#defaultDialect = styleOf(info).defaultDialect;
    info.format.parse(this, state);
    this.#defaultDialect = outerDialect;
    return state;
  }

  // As in MLIR, the regions of a generic op keep the default dialect of their surroundings.
  #parseGenericForm(): OperationState {
    if (this.lexer.kind !== "string literal") throw this.expected("an operation");
    const location = this.locationAt();
    const state = new OperationState(this.context, genericOp(this.context, this.parseString()), location);
    parseGenericForm(this, state);
    return state;
  }

  #parseValueName(): string {
    if (this.lexer.kind !== "%id") throw this.expected("an SSA value such as '%name'");
    return this.lexer.take();
  }

  parseOperand(): UnresolvedOperand {
    const { lexer, position } = this;
    const name = this.#parseValueName();
    const isNumbered = lexer.kind === "#id" && /\d/.test(lexer.text[lexer.start + 1]);
    return { name, number: isNumbered ? Number(lexer.take().slice(1)) : 0, position };
  }

  parseOptionalOperand(): UnresolvedOperand | undefined {
    return this.lexer.kind === "%id" ? this.parseOperand() : undefined;
  }

  parseOperandList(): UnresolvedOperand[] {
    if (this.lexer.kind !== "%id") return [];
    const operands = [this.parseOperand()];
    while (this.accept(",")) operands.push(this.parseOperand());
    return operands;
  }

  resolveOperand(operand: UnresolvedOperand, type: Type): Value {
    return this.values.resolve(operand, type);
  }

  resolveOperands(operands: readonly UnresolvedOperand[], types: Type | readonly Type[]): Value[] {
    const isOneType = types instanceof Type;
    if (!isOneType && types.length !== operands.length) {
      const message = `found ${count(operands.length, "operand")}, but ${count(types.length, "type")}`;
      throw this.error(message, operands.at(0)?.position ?? this.lexer.previousEnd);
    }
    const values = new Array<Value>(operands.length);
    for (let n = 0; n < values.length; n++) values[n] = this.values.resolve(operands[n], isOneType ? types : types[n]);
    return values;
  }

  parseAffineMapOfOperands(open: string = "[", close: string = "]"): { map: AffineMap; operands: UnresolvedOperand[] } {
    const affine = new AffineOperandParser(this);
    const results = this.parseList(open, close, () => affine.parseExpr());
    const { dims, symbols } = affine;
    return { map: AffineMap.get(dims.length, symbols.length, results), operands: [...dims, ...symbols] };
  }

  parseAffineExprOfOperands(): { expr: AffineExpr; dims: UnresolvedOperand[]; symbols: UnresolvedOperand[] } {
    const affine = new AffineOperandParser(this);
    return { expr: affine.parseExpr(), dims: affine.dims, symbols: affine.symbols };
  }

  parseSuccessor(): Block {
    const { position } = this;
    if (this.lexer.kind !== "^id") throw this.expected("a block such as '^name'");
    return (this.#blocks ??= new BlockScope()).use(this.lexer.take(), position);
  }

  parseOptionalSuccessor(): Block | undefined {
    return this.lexer.kind === "^id" ? this.parseSuccessor() : undefined;
  }

  parseSuccessorAndOperands(): { block: Block; operands: Value[] } {
    const block = this.parseSuccessor();
    if (!this.accept("(")) return { block, operands: [] };
    const names = this.parseOperandList();
    if (names.length > 0) this.expect(":");
    const operands = this.resolveOperands(names, names.length > 0 ? this.parseTypeList() : NONE);
    this.expect(")");
    return { block, operands };
  }

  parseRegion(entryArguments: readonly RegionArgument[] = NONE): Region {
    if (this.#regionDepth >= MAX_REGION_NESTING) {
      throw this.error(`regions are nested deeper than the limit of ${MAX_REGION_NESTING}`);
    }
    this.expect("{");
    const region = new Region();
    const outerBlocks = this.#blocks;
    const mark = this.values.enter();
    this.#blocks = undefined;
    this.#regionDepth++;
    this.#parseBlocks(region, entryArguments);
    this.#regionDepth--;
    this.#blocks = outerBlocks;
    this.values.leave(mark);
    this.closeRegion();
    return region;
  }

  protected closeRegion(): void {
    if (!this.accept("}")) throw this.expected("an operation or '}'");
  }

  parseOptionalRegion(entryArguments?: readonly RegionArgument[]): Region | undefined {
    return this.at("{") ? this.parseRegion(entryArguments) : undefined;
  }

  #parseBlocks(region: Region, entryArguments: readonly RegionArgument[]): void {
    const { lexer } = this;
    let block: Block | undefined;
    if (entryArguments.length > 0) {
      if (this.at("^id")) throw this.error("the op names this region's arguments, so its first block takes no label");
      region.insert((block = new Block()));
      for (const argument of entryArguments) this.#addArgument(block, argument);
    }
    while (lexer.kind !== "}" && lexer.kind !== "end of input") {
      if (lexer.kind === "^id") region.insert((block = this.#parseLabel()));
      else if (block) this.parseOperation(block);
      else region.insert((block = new Block()));
    }
    this.#blocks?.reportUnresolved(this.#undefinedBlocks);
  }

  #parseLabel(): Block {
    const { position } = this;
    const block = this.defineBlock(this.lexer.take(), position);
    this.parseRestOfLabel(block);
    return block;
  }

  protected parseRestOfLabel(block: Block): void {
    if (this.at("(")) {
      this.parseList("(", ")", () => {
        const name = this.parseOperand();
        this.expect(":");
        this.#addArgument(block, { name, type: this.parseType(), location: this.parseOptionalLocation() });
      });
    }
    this.expect(":");
  }

  #addArgument(block: Block, { name: { name, number, position }, type, location }: RegionArgument): void {
    if (number !== 0) throw this.error("the name of a block argument cannot have a result number", position);
    this.defineValues(name, position, block.addArgument(type, location ?? this.locationAt(position)), 1);
  }

  parseOptionalLocation(): Location | undefined {
    if (!this.accept("loc")) return undefined;
    this.expect("(");
    const location = this.#locations.parse();
    this.expect(")");
    return location;
  }

  parseAttrDict(state: OperationState): void {
    if (this.lexer.kind === "{") addAttributes(state, this.parseAttributeDictionary());
  }

  parseAttrDictWithKeyword(state: OperationState): void {
    if (this.accept("attributes")) addAttributes(state, this.parseAttributeDictionary());
  }

  parsePropDict(state: OperationState): void {
    if (!this.accept("<")) return;
    addProperties(state, propertyEntries(state.info, this.parseAttribute()));
    this.expect(">");
  }
}
