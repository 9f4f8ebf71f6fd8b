// What the custom syntax of an op, generated or written by hand, reads and writes through.
import type { AffineExpr, AffineMap, Attribute, Location } from "../attributes/index.js";
import type { Parser, Printer } from "../syntax/index.js";
import type { Type } from "../types/index.js";
import type { Block } from "./block.js";
import type { Context } from "./context.js";
import type { OperationState } from "./operation-state.js";
import type { Operation } from "./operation.js";
import type { Region } from "./region.js";
import type { Value } from "./value.js";

/** A `%name` or `%name#number` whose type is not known yet. */
export interface UnresolvedOperand {
  readonly name: string;
  readonly number: number;
  readonly position: number;
}

/** An argument of a region's entry block that the op's own syntax declares. */
export interface RegionArgument {
  readonly name: UnresolvedOperand;
  readonly type: Type;
  readonly location?: Location;
}

export interface OpParser extends Parser {
  /** The name of each result of the op that is being read, without the `%`. `%pair:2` gives "pair" twice. */
  readonly resultNames: readonly string[];
  parseOperand(): UnresolvedOperand;
  parseOptionalOperand(): UnresolvedOperand | undefined;
  /** Operands between commas, or none. */
  parseOperandList(): UnresolvedOperand[];
  resolveOperand(operand: UnresolvedOperand, type: Type): Value;
  /** Takes one type for all, or one for each. */
  resolveOperands(operands: readonly UnresolvedOperand[], types: Type | readonly Type[]): Value[];
  /** `[%i + 1, symbol(%n)]`, or the same in other brackets. The operands are the map's dimensions, then its symbols. */
  parseAffineMapOfOperands(open?: string, close?: string): { map: AffineMap; operands: UnresolvedOperand[] };
  /** `%i + symbol(%n)`. */
  parseAffineExprOfOperands(): { expr: AffineExpr; dims: UnresolvedOperand[]; symbols: UnresolvedOperand[] };
  parseSuccessor(): Block;
  parseOptionalSuccessor(): Block | undefined;
  /** `^block` or `^block(%a, %b : type, type)`. */
  parseSuccessorAndOperands(): { block: Block; operands: Value[] };
  parseRegion(entryArguments?: readonly RegionArgument[]): Region;
  parseOptionalRegion(entryArguments?: readonly RegionArgument[]): Region | undefined;
  /** `loc(...)`, as may follow an argument. */
  parseOptionalLocation(): Location | undefined;
  /** An optional `{...}`, whose entries go to `state`. */
  parseAttrDict(state: OperationState): void;
  /** An optional `attributes {...}`, whose entries go to `state`. */
  parseAttrDictWithKeyword(state: OperationState): void;
  /** An optional `<{...}>`, whose entries go to `state`. */
  parsePropDict(state: OperationState): void;
}

export interface RegionPrintOptions {
  /** True unless given. */
  readonly entryArguments?: boolean;
  /** True unless given. */
  readonly terminators?: boolean;
  /** Whether an empty entry block keeps its label. */
  readonly emptyBlock?: boolean;
}

export interface OpPrinter extends Printer {
  readonly context: Context;
  printOperand(value: Value): void;
  /** Between commas. */
  printOperands(values: readonly Value[]): void;
  /** The name that a value has in this text, in the form of the parser's `resultNames`. */
  nameOf(value: Value): string;
  /** `[%i + 1, symbol(%n)]`, or the same in other brackets. The operands are the map's dimensions, then its symbols. */
  printAffineMapOfOperands(map: AffineMap, operands: readonly Value[], open?: string, close?: string): void;
  printAffineExprOfOperands(expr: AffineExpr, dims: readonly Value[], symbols: readonly Value[]): void;
  printSuccessor(block: Block): void;
  printSuccessorAndOperands(block: Block, operands: readonly Value[]): void;
  printRegion(region: Region, options?: RegionPrintOptions): void;
  /** An op of one of this op's regions, on the current line, without the names of its results and its location. */
  printInlineOperation(op: Operation): void;
  /** `%name: type {attributes} loc(...)`, the location only with debug info. */
  printRegionArgument(
    argument: Value,
    options?: { attributes?: Iterable<readonly [string, Attribute]>; omitType?: boolean },
  ): void;
  /** A line break and the current indentation. */
  printNewline(): void;
  /** Runs `print` with the indentation one step deeper. */
  indented(print: () => void): void;
  /** ` {...}` with the op's attributes, less `elided` and its native properties; nothing if none is left. */
  printAttrDict(op: Operation, elided?: readonly string[]): void;
  printAttrDictWithKeyword(op: Operation, elided?: readonly string[]): void;
  /** ` <{...}>` with the op's declared attributes and properties, less `elided`; as in MLIR, a space if none is left. */
  printPropDict(op: Operation, elided?: readonly string[]): void;
}
