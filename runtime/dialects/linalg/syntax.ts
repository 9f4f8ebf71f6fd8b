// The syntax that structured ops share, and that of `generic` and the named ops.
import {
  ArrayAttr,
  type Attribute,
  Builder,
  DictionaryAttr,
  type Operation,
  type OperationState,
  type OpParser,
  type OpPrinter,
  StringAttr,
  type Value,
} from "ods-ts";
import { addParsedAttributes, parseOptionalResultTypes, printResultTypes, printTypesOf } from "ods-ts/authoring";
import { ContractOp, ElementwiseOp, type GenericOp, IteratorTypeAttr } from "../../../generated/dialects/linalg.js";
import { impliedBody } from "./bodies.js";
import { hasUnusualMaps, mapsAttr, MEMOIZED_MAPS, takesMaps, usualMaps } from "./named-maps.js";

export interface InsAndOuts {
  readonly inputs: readonly Value[];
  readonly outputs: readonly Value[];
}

function parseGroup(parser: OpParser, keyword: string): Value[] {
  if (!parser.accept(keyword)) return [];
  parser.expect("(");
  const operands = parser.parseOperandList();
  parser.expect(":");
  const values = parser.resolveOperands(operands, parser.parseTypeList());
  parser.expect(")");
  return values;
}

/** Reads `<{...}> {...} ins(...) outs(...)`, of which each part is optional. */
export function parseInsAndOuts(parser: OpParser, state: OperationState): InsAndOuts {
  parser.parsePropDict(state);
  parser.parseAttrDict(state);
  const [inputs, outputs] = [parseGroup(parser, "ins"), parseGroup(parser, "outs")];
  state.setOperandGroups([inputs, outputs]);
  return { inputs, outputs };
}

function printGroup(printer: OpPrinter, keyword: string, values: readonly Value[]): void {
  if (values.length === 0) return;
  printer.write(` ${keyword}(`);
  printer.printOperands(values);
  printTypesOf(printer, values);
  printer.write(")");
}

export function printInsAndOuts(printer: OpPrinter, { inputs, outputs }: InsAndOuts): void {
  printGroup(printer, "ins", inputs);
  printGroup(printer, "outs", outputs);
}

/** A builder for the parts of an op that its text leaves out. */
export function builderFor(parser: OpParser, state: OperationState): Builder {
  const builder = new Builder(parser.context);
  builder.location = state.location;
  return builder;
}

function parseSetting(parser: OpParser, state: OperationState, name: string): void {
  parser.expect(name);
  parser.expect("=");
  state.setAttribute(name, parser.parseAttribute());
}

export function parseNamed(parser: OpParser, state: OperationState): void {
  const { name } = state;
  if (name === ElementwiseOp.operationName) parseSetting(parser, state, "kind");
  if (name === ContractOp.operationName || (takesMaps(name) && parser.at("indexing_maps"))) {
    parseSetting(parser, state, "indexing_maps");
  }
  const { inputs, outputs } = parseInsAndOuts(parser, state);
  parser.parseAttrDict(state);
  state.resultTypes = parseOptionalResultTypes(parser);
  completeNamed(builderFor(parser, state), state, { inputs, outputs });
}

/** Gives a named op its body, and its usual maps if it stores them. */
export function completeNamed(builder: Builder, state: OperationState, { inputs, outputs }: InsAndOuts): void {
  state.regions = [impliedBody(builder, state, inputs, outputs)];
  if (takesMaps(state.name) && state.name !== ContractOp.operationName && !state.attribute("indexing_maps")) {
    state.setAttribute("indexing_maps", mapsAttr(usualMaps(state, state.operands)));
  }
}

function printSetting(printer: OpPrinter, text: string, value: Attribute | undefined): void {
  if (!value) return;
  printer.write(text);
  printer.printAttribute(value);
}

export function printNamed(op: InsAndOuts & { readonly operation: Operation }, printer: OpPrinter): void {
  const { operation } = op;
  const elided = ["operandSegmentSizes", MEMOIZED_MAPS];
  if (operation.is(ElementwiseOp)) {
    elided.push("kind");
    printSetting(printer, " kind=", operation.attribute("kind"));
  }
  if (takesMaps(operation.name)) {
    elided.push("indexing_maps");
    if (hasUnusualMaps(operation)) printSetting(printer, " indexing_maps = ", operation.attribute("indexing_maps"));
  }
  printer.printAttrDict(operation, elided);
  printInsAndOuts(printer, op);
  printResultTypes(printer, operation.resultTypes);
}

const GENERIC_SETTINGS = ["doc", "indexing_maps", "iterator_types", "library_call"];

export function parseGeneric(parser: OpParser, state: OperationState): void {
  const { position } = parser;
  const settings = parser.parseAttribute();
  const iterators = settings instanceof DictionaryAttr && settings.get("iterator_types");
  if (!(settings instanceof DictionaryAttr) || !(iterators instanceof ArrayAttr)) {
    throw parser.error("expected a dictionary with 'indexing_maps' and 'iterator_types'", position);
  }
  const kinds = iterators.elements.map((kind) => {
    if (kind instanceof IteratorTypeAttr) return kind;
    const value = kind instanceof StringAttr && kind.value;
    if (value === "parallel" || value === "reduction") return IteratorTypeAttr.get({ value });
    throw parser.error(`an iterator type must be "parallel" or "reduction", but one is ${kind}`, position);
  });
  addParsedAttributes(state, new Map(settings.entries).set("iterator_types", ArrayAttr.get(kinds)));
  parseInsAndOuts(parser, state);
  if (parser.accept("attrs")) {
    parser.expect("=");
    parser.parseAttrDict(state);
  }
  state.regions = [parser.parseRegion()];
  state.resultTypes = parseOptionalResultTypes(parser);
}

export function printGeneric(op: GenericOp, printer: OpPrinter): void {
  const { operation } = op;
  const { attributes } = operation;
  const settings = new Map([...attributes].filter(([name]) => GENERIC_SETTINGS.includes(name)));
  settings.set("iterator_types", ArrayAttr.get(op.iterator_types.map((kind) => StringAttr.get(kind))));
  printSetting(printer, " ", DictionaryAttr.get(settings));
  printInsAndOuts(printer, op);
  if (operation.discardableAttributes.size > 0) {
    printer.write(" attrs = ");
    printer.printAttrDict(operation, [...GENERIC_SETTINGS, "operandSegmentSizes"]);
  }
  printer.write(" ");
  printer.printRegion(op.region);
  printResultTypes(printer, operation.resultTypes);
}
