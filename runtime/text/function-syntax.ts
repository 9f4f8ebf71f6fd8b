// The syntax that functions and calls of every dialect share.
import { ArrayAttr, type Attribute, DictionaryAttr, StringAttr, TypeAttr } from "../core/attributes/index.js";
import type { OpParser, OpPrinter, RegionArgument } from "../core/ir/op-syntax.js";
import type { OpView } from "../core/ir/op-view.js";
import type { OperationState } from "../core/ir/operation-state.js";
import type { Operation } from "../core/ir/operation.js";
import { Region } from "../core/ir/region.js";
import { SYMBOL_NAME, SYMBOL_VISIBILITY } from "../core/ir/symbol-table.js";
import { FunctionType, type Type } from "../core/types/index.js";

export interface Signature {
  readonly inputs: readonly Type[];
  readonly results: readonly Type[];
  /** Whether the inputs end in `...`. */
  readonly isVariadic?: boolean;
}

export interface ParsedSignature extends Signature {
  /** Empty where the inputs have no names. */
  readonly entryArguments: readonly RegionArgument[];
}

interface Entry {
  readonly type: Type;
  readonly attributes?: ReadonlyMap<string, Attribute>;
}

const ARG_ATTRS = "arg_attrs";
const RES_ATTRS = "res_attrs";
const FUNCTION_TYPE = "function_type";
const FUNCTION_ATTRIBUTES = [SYMBOL_NAME, SYMBOL_VISIBILITY, FUNCTION_TYPE, ARG_ATTRS, RES_ATTRS];

const parseEntry = (parser: OpParser): Entry => ({
  type: parser.parseType(),
  attributes: parser.parseOptionalAttributeDictionary(),
});

function storeAttributes(state: OperationState, name: string, entries: readonly Entry[]): void {
  if (entries.every(({ attributes }) => !attributes?.size)) return;
  state.setAttribute(name, ArrayAttr.get(entries.map(({ attributes }) => DictionaryAttr.get(attributes))));
}

/**
 * `(%a: i32 {...}, ...) -> (f32 {...})`, with or without the names. The attributes go to the state's `arg_attrs` and
 * `res_attrs`. That of a call has no names, and always has the arrow.
 */
export function parseSignature(
  parser: OpParser,
  state: OperationState,
  options: { allowVariadic?: boolean; isCall?: boolean } = {},
): ParsedSignature {
  const inputs: Entry[] = [];
  const entryArguments: RegionArgument[] = [];
  let isVariadic = false;
  parser.parseList("(", ")", () => {
    const start = parser.position;
    if (isVariadic) throw parser.error("'...' must come last");
    if (options.allowVariadic && parser.accept("...")) {
      isVariadic = true;
      return;
    }
    const name = options.isCall ? undefined : parser.parseOptionalOperand();
    if (inputs.length > 0 && (name !== undefined) !== entryArguments.length > 0) {
      throw parser.error("either every argument has a name, or none has", start);
    }
    if (name) parser.expect(":");
    const entry = parseEntry(parser);
    const location = parser.parseOptionalLocation();
    inputs.push(entry);
    if (name) entryArguments.push({ name, type: entry.type, location });
  });

  let results: Entry[] = [];
  if (options.isCall && !parser.at("->")) throw parser.expected("'->'");
  if (parser.accept("->")) {
    results = parser.at("(") ? parser.parseList("(", ")", () => parseEntry(parser)) : [{ type: parser.parseType() }];
  }
  storeAttributes(state, ARG_ATTRS, inputs);
  storeAttributes(state, RES_ATTRS, results);
  const typesOf = (entries: readonly Entry[]): Type[] => entries.map(({ type }) => type);
  return { inputs: typesOf(inputs), results: typesOf(results), isVariadic, entryArguments };
}

/** What follows a function's signature: `attributes {...}` and the body, both optional. */
function parseFunctionBody(parser: OpParser, state: OperationState, { entryArguments }: ParsedSignature): void {
  const attributesStart = parser.position;
  const attributes = parser.accept("attributes") ? parser.parseAttributeDictionary() : [];
  for (const [name, value] of attributes) {
    if (state.attribute(name) || name === SYMBOL_VISIBILITY) {
      throw parser.error(`'${name}' follows from the function's own syntax, and cannot be given here`, attributesStart);
    }
    state.setAttribute(name, value);
  }
  const bodyStart = parser.position;
  const body = parser.parseOptionalRegion(entryArguments);
  if (body?.isEmpty)
    throw parser.error("a function's body cannot be empty; leave it out to declare the function", bodyStart);
  state.regions = [body ?? new Region()];
}

/**
 * The `parse` hook for the syntax of `func.func`. It suits an op with one region, a `sym_name`, and a `function_type`
 * that holds a `FunctionType`.
 */
export function parseFunctionOp(parser: OpParser, state: OperationState): void {
  const visibility = parser.parseOptionalKeyword(["public", "private", "nested"]);
  if (visibility) state.setAttribute(SYMBOL_VISIBILITY, StringAttr.get(visibility));
  state.setAttribute(SYMBOL_NAME, StringAttr.get(parser.parseSymbolName()));
  const signature = parseSignature(parser, state);
  state.setAttribute(FUNCTION_TYPE, TypeAttr.get(FunctionType.get(signature.inputs, signature.results)));
  parseFunctionBody(parser, state, signature);
}

function attributesAt(list: Attribute | undefined, index: number): DictionaryAttr["entries"] {
  const dictionary = list instanceof ArrayAttr ? list.elements[index] : undefined;
  return dictionary instanceof DictionaryAttr ? dictionary.entries : [];
}

/**
 * The counterpart of `parseSignature`. The inputs are named after the arguments of `body`, if that has a block. A call
 * sets `alwaysArrow`, and gets `-> ()` where it has no results.
 */
export function printSignature(
  printer: OpPrinter,
  op: Operation,
  { inputs, results, isVariadic }: Signature,
  options: { body?: Region; alwaysArrow?: boolean } = {},
): void {
  const [argAttrs, resAttrs] = [op.attribute(ARG_ATTRS), op.attribute(RES_ATTRS)];
  const printEntry = (type: Type, attributes: DictionaryAttr["entries"]): void => {
    printer.printType(type);
    if (attributes.length === 0) return;
    printer.write(" ");
    printer.printAttributeDictionary(attributes);
  };
  const entry = options.body?.first;
  printer.write("(");
  printer.printList(inputs, (type, index) => {
    const attributes = attributesAt(argAttrs, index);
    if (entry) printer.printRegionArgument(entry.arguments[index], { attributes });
    else printEntry(type, attributes);
  });
  if (isVariadic) printer.write(inputs.length > 0 ? ", ..." : "...");
  printer.write(")");

  if (results.length === 0 && !options.alwaysArrow) return;
  const isBare =
    results.length === 1 && !(results[0] instanceof FunctionType) && attributesAt(resAttrs, 0).length === 0;
  printer.write(isBare ? " -> " : " -> (");
  printer.printList(results, (type, index) => printEntry(type, attributesAt(resAttrs, index)));
  if (!isBare) printer.write(")");
}

/** The `print` hook that goes with `parseFunctionOp`. */
export function printFunctionOp({ operation: op }: OpView, printer: OpPrinter): void {
  const name = op.attribute(SYMBOL_NAME);
  const type = op.attribute(FUNCTION_TYPE);
  const body = op.regions.at(0);
  if (!(name instanceof StringAttr && type instanceof TypeAttr && type.value instanceof FunctionType && body)) {
    throw op.error(`needs a '${SYMBOL_NAME}', a '${FUNCTION_TYPE}' and a region to be printed as a function`);
  }
  const visibility = op.attribute(SYMBOL_VISIBILITY);
  printer.write(visibility instanceof StringAttr ? ` ${visibility.value} ` : " ");
  printer.printSymbolName(name.value);
  printSignature(printer, op, type.value, { body });
  printer.printAttrDictWithKeyword(op, FUNCTION_ATTRIBUTES);
  if (body.isEmpty) return;
  printer.write(" ");
  printer.printRegion(body, { entryArguments: false });
}
