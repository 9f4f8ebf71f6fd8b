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
import { verify } from "../verifier/index.js";
import { isRuleError } from "./errors.js";
import { parseFileMetadata } from "./file-metadata.js";
import { OperationParser } from "./operation-parser.js";

export interface ParseOptions {
  /** The name in locations and diagnostics. */
  readonly fileName?: string;
  /** True unless given. */
  readonly verify?: boolean;
}

const DEFAULT_FILE_NAME = "<input>";
const MODULE = "builtin.module";

/** Reads a file's text. Unless it is one module, its ops are put in a new one. Throws DiagnosticError. */
export function parseModule(context: Context, text: string | Uint8Array, options: ParseOptions = {}): ModuleOp {
  const name = options.fileName ?? DEFAULT_FILE_NAME;
  const module = parseSource(context, sourceOf(name, text));
  const diagnostics = options.verify === false ? [] : verify(module).diagnostics;
  if (diagnostics.some(({ severity }) => severity === "error")) throw new DiagnosticError(diagnostics);
  return module.view as ModuleOp;
}

/** Reads a text that is one type. Throws DiagnosticError. */
export function parseType(context: Context, text: string): Type {
  return parseWhole(new Parser(context, { name: DEFAULT_FILE_NAME, text }), (parser) => parser.parseType());
}

/** Reads a text that is one attribute. Throws DiagnosticError. */
export function parseAttribute(context: Context, text: string): Attribute {
  return parseWhole(new Parser(context, { name: DEFAULT_FILE_NAME, text }), (parser) => parser.parseAttribute());
}

/** @internal Gives the module, which has not been verified. `start` is the location of a module that is implied. */
export function parseSource(
  context: Context,
  source: Source,
  start?: Location,
  objection?: Lexer["objection"],
): Operation {
  return parseWhole(new OperationParser(context, source), (parser) => {
    parser.lexer.objection = objection;
    const body = new Block();
    while (!parser.atEnd) {
      if (parser.at("#id")) parseAlias(parser, parser.attributeAliases, () => parser.parseAttribute());
      else if (parser.at("!id")) parseAlias(parser, parser.typeAliases, () => parser.parseType());
      else if (parser.at("{-#")) parseFileMetadata(parser);
      else parser.parseOperation(body);
    }
    const module = asModule(context, body, start ?? new FileLineColLoc(source.name, 0, 0));
    parser.finish(module);
    return module;
  });
}

function parseWhole<Reader extends Parser, Result>(parser: Reader, parse: (parser: Reader) => Result): Result {
  try {
    const result = parse(parser);
    if (!parser.atEnd) throw parser.expected("the end of the input");
    return result;
  } catch (error) {
    throw isRuleError(error) ? parser.error(error.message) : error;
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

function asModule(context: Context, body: Block, location: Location): Operation {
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
