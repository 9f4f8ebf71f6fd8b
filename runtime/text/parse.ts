import type { ModuleOp } from "../../generated/dialects/builtin.js";
import { type Attribute, FileLineColLoc, type Location } from "../core/attributes/index.js";
import { Block } from "../core/ir/block.js";
import type { Context } from "../core/ir/context.js";
import { OperationState } from "../core/ir/operation-state.js";
import type { Operation } from "../core/ir/operation.js";
import { Region } from "../core/ir/region.js";
import { DiagnosticError, excerpt, Parser, type Source } from "../core/syntax/index.js";
import type { Lexer } from "../core/syntax/lexer.js";
import { sourceOf } from "../core/syntax/source.js";
import type { Type } from "../core/types/index.js";
import { verifyOrThrow } from "../verifier/index.js";
import { isRuleError, locatedError } from "./errors.js";
import { parseFileMetadata } from "./file-metadata.js";
import { withAllMissingHooks } from "./missing-hooks.js";
import { OperationParser } from "./operation-parser.js";

export interface ParseOptions {
  /** The name in locations and diagnostics. */
  readonly fileName?: string;
  /** True unless given. */
  readonly verify?: boolean;
  /** Makes values print with the names that they have in this text. */
  readonly keepValueNames?: boolean;
}

/** @internal */
export interface SourceOptions {
  /** The location of a module that is implied. */
  readonly start?: Location | undefined;
  readonly objection?: Lexer["objection"];
  /** If false, the text must have one op, which is the result. */
  readonly implicitModule?: boolean | undefined;
  readonly keepValueNames?: boolean | undefined;
}

const DEFAULT_FILE_NAME = "<input>";
const MODULE = "builtin.module";

/** Reads a file's text. Unless it is one module, its ops are put in a new one. Throws DiagnosticError. */
export function parseModule(context: Context, text: string | Uint8Array, options: ParseOptions = {}): ModuleOp {
  return parseAndVerify(context, text, options, true).view as ModuleOp;
}

/** Reads a file's text that has one op of any kind at the top, and puts no module around it. Throws DiagnosticError. */
export function parseOperation(context: Context, text: string | Uint8Array, options: ParseOptions = {}): Operation {
  return parseAndVerify(context, text, options, false);
}

function parseAndVerify(
  context: Context,
  text: string | Uint8Array,
  options: ParseOptions,
  implicitModule: boolean,
): Operation {
  const { fileName = DEFAULT_FILE_NAME, keepValueNames } = options;
  const root = parseSource(context, sourceOf(fileName, text), { implicitModule, keepValueNames });
  if (options.verify !== false) verifyOrThrow(root);
  return root;
}

/** Reads a text that is one type. Throws DiagnosticError. */
export function parseType(context: Context, text: string): Type {
  return parseWhole(new Parser(context, { name: DEFAULT_FILE_NAME, text }), (parser) => parser.parseType());
}

/** Reads a text that is one attribute. Throws DiagnosticError. */
export function parseAttribute(context: Context, text: string): Attribute {
  return parseWhole(new Parser(context, { name: DEFAULT_FILE_NAME, text }), (parser) => parser.parseAttribute());
}

/** @internal Gives the outermost op, which has not been verified. */
export function parseSource(
  context: Context,
  source: Source,
  { start, objection, implicitModule = true, keepValueNames }: SourceOptions = {},
): Operation {
  return parseWhole(new OperationParser(context, source), (parser) => {
    parser.lexer.objection = objection;
    if (keepValueNames) parser.keepValueNames();
    const body = new Block();
    while (!parser.atEnd) if (!parseOptionalDeclaration(parser)) parser.parseOperation(body);
    const location = start ?? new FileLineColLoc(source.name, 0, 0);
    const root = implicitModule ? asModule(context, body, location) : onlyOp(body, location);
    parser.finish(root);
    return root;
  });
}

/** @internal Reads an alias or the file's metadata, if one is next. */
export function parseOptionalDeclaration(parser: Parser): boolean {
  if (parser.at("#id")) parseAlias(parser, parser.attributeAliases, () => parser.parseAttribute());
  else if (parser.at("!id")) parseAlias(parser, parser.typeAliases, () => parser.parseType());
  else if (parser.at("{-#")) parseFileMetadata(parser);
  else return false;
  return true;
}

function parseWhole<Reader extends Parser, Result>(parser: Reader, parse: (parser: Reader) => Result): Result {
  try {
    const result = parse(parser);
    if (!parser.atEnd) throw parser.expected("the end of the input");
    return result;
  } catch (error) {
    throw withAllMissingHooks(parser, isRuleError(error) ? locatedError(parser, error) : error);
  }
}

function parseAlias<Aliased>(parser: Parser, aliases: Map<string, Aliased>, parseValue: () => Aliased): void {
  const { position } = parser;
  const spelling = parser.lexer.take();
  const name = spelling.slice(1);
  if (aliases.has(name)) throw parser.error(`redefinition of the alias '${excerpt(spelling)}'`, position);
  if (name.includes("."))
    throw parser.error("an alias cannot have a '.' in its name: those are for dialects", position);
  parser.expect("=");
  aliases.set(name, parseValue());
}

/** @internal */
export function onlyOp({ operations }: Block, location: Location): Operation {
  const { length } = operations;
  if (length !== 1)
    throw DiagnosticError.at(location, `the input must have a single top-level operation, but has ${length}`);
  operations[0].detach();
  return operations[0];
}

/** @internal */
export function asModule(context: Context, body: Block, location: Location): Operation {
  const { first } = body;
  if (first?.name === MODULE && first === body.last) {
    first.detach();
    return first;
  }
  const region = new Region();
  region.insert(body);
  const state = new OperationState(context, MODULE, location);
  state.regions = [region];
  return state.create();
}
