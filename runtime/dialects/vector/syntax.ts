// The syntax that no assembly format can express.
import {
  AffineMapAttr,
  ArrayAttr,
  type Attribute,
  Block,
  Builder,
  DictionaryAttr,
  i1,
  index,
  IntegerAttr,
  MemRefType,
  type OperationState,
  type OpParser,
  type OpPrinter,
  RankedTensorType,
  type Region,
  StringAttr,
  type Type,
  type UnresolvedOperand,
  type Value,
  VectorType,
} from "ods-ts";
import { addParsedAttributes, parseOptionalResultTypes, printResultTypes, printTypesOf } from "ods-ts/authoring";
import { CombiningKindAttr, IteratorTypeAttr, type VectorHooks, YieldOp } from "../../../generated/dialects/vector.js";
import { extentsOf, vectorOf } from "./shapes.js";
import {
  defaultTransferMap,
  isMinorIdentity,
  transferMaskType,
  type TransferOp,
  transferredVector,
} from "./transfers.js";

type Syntax<Op extends keyof VectorHooks> = Pick<VectorHooks[Op], ("parse" | "print") & keyof VectorHooks[Op]>;

/** `: first, second`. */
function parseTypePair(parser: OpParser): [Type, Type] {
  parser.expect(":");
  const first = parser.parseType();
  parser.expect(",");
  return [first, parser.parseType()];
}

function printOperands(printer: OpPrinter, values: readonly Value[]): void {
  printer.write(" ");
  printer.printOperands(values);
}

function parseNextOperand(parser: OpParser): UnresolvedOperand {
  parser.expect(",");
  return parser.parseOperand();
}

const parseOptionalNextOperand = (parser: OpParser): UnresolvedOperand | undefined =>
  parser.at(",") ? parseNextOperand(parser) : undefined;

export const outerProductSyntax: Syntax<"OuterProductOp"> = {
  parse(parser, state) {
    const [lhs, rhs, acc] = [parser.parseOperand(), parseNextOperand(parser), parseOptionalNextOperand(parser)];
    parser.parseAttrDict(state);
    const { position } = parser;
    const [left, right] = parseTypePair(parser);
    if (!(left instanceof VectorType)) throw parser.error(`expected a vector type first, but got '${left}'`, position);
    const result = vectorOf([...extentsOf(left).slice(0, 1), ...extentsOf(right).slice(0, 1)], left.elementType);
    const factors = parser.resolveOperands([lhs, rhs], [left, right]);
    state.operands = acc ? [...factors, parser.resolveOperand(acc, result)] : factors;
    state.resultTypes = [result];
  },
  print({ operation, lhs, rhs, acc }, printer) {
    printOperands(printer, operation.operands);
    // With nothing to combine the products with, the kind says nothing.
    printer.printAttrDict(operation, acc ? [] : ["kind"]);
    printTypesOf(printer, [lhs, rhs]);
  },
};

function parseContractionTraits(parser: OpParser, state: OperationState): void {
  const { position } = parser;
  const traits = parser.parseAttribute();
  if (!(traits instanceof DictionaryAttr)) throw parser.error("expected a dictionary with the maps", position);
  addParsedAttributes(state, new Map(traits.entries));
  const iterators = state.attribute("iterator_types");
  if (!(iterators instanceof ArrayAttr)) throw parser.error("expected a list named 'iterator_types'", position);
  const typed = iterators.elements.map((each: Attribute) => {
    const value = each instanceof StringAttr ? each.value : undefined;
    if (value === "parallel" || value === "reduction") return IteratorTypeAttr.get({ value });
    throw parser.error(`expected "parallel" or "reduction" as an iterator type, but got ${each}`, position);
  });
  state.setAttribute("iterator_types", ArrayAttr.get(typed));
}

export const contractionSyntax: Syntax<"ContractionOp"> = {
  parse(parser, state) {
    parseContractionTraits(parser, state);
    const operands = [parser.parseOperand(), parseNextOperand(parser), parseNextOperand(parser)];
    parser.parseAttrDict(state);
    const factors = parseTypePair(parser);
    parser.expect("into");
    state.resultTypes = [parser.parseType()];
    state.operands = parser.resolveOperands(operands, [...factors, ...state.resultTypes]);
  },
  print({ operation, lhs, rhs, result, indexing_maps, iterator_types, kind }, printer) {
    const traits = {
      indexing_maps: ArrayAttr.get(indexing_maps.map((map) => AffineMapAttr.get(map))),
      iterator_types: ArrayAttr.get(iterator_types.map((name) => StringAttr.get(name))),
      kind: CombiningKindAttr.get({ value: kind }),
    };
    printer.write(" ");
    printer.printAttributeDictionary(Object.entries(traits));
    printOperands(printer, operation.operands);
    printer.printAttrDict(operation, Object.keys(traits));
    printTypesOf(printer, [lhs, rhs]);
    printer.write(" into ");
    printer.printType(result.type);
  },
};

interface Transfer {
  readonly vector: VectorType;
  readonly base: Value<MemRefType | RankedTensorType>;
  readonly indices: Value[];
  readonly padding: Value[];
  readonly mask: Value[];
}

/** Reads from the base to the end, and fills in the attributes that the text leaves out. */
function parseTransfer(parser: OpParser, state: OperationState, isRead: boolean): Transfer {
  const base = parser.parseOperand();
  const indices = parser.parseList("[", "]", () => parser.parseOperand());
  const padding = isRead ? [parseNextOperand(parser)] : [];
  const mask = parseOptionalNextOperand(parser);
  parser.parseAttrDict(state);
  const { position } = parser;
  const types = parseTypePair(parser);
  const [shaped, vector] = isRead ? types : types.reverse();
  if (!(shaped instanceof MemRefType || shaped instanceof RankedTensorType)) {
    throw parser.error(`expected a ranked memref or tensor type, but got '${shaped}'`, position);
  }
  if (!(vector instanceof VectorType)) throw parser.error(`expected a vector type, but got '${vector}'`, position);

  const stated = state.attribute("permutation_map");
  if (stated && !(stated instanceof AffineMapAttr)) throw parser.error("'permutation_map' must be a map", position);
  const map = stated?.value ?? defaultTransferMap(shaped, vector);
  if (!map) throw parser.error(`a transfer between '${shaped}' and '${vector}' needs a 'permutation_map'`, position);
  state.setAttribute("permutation_map", AffineMapAttr.get(map));
  if (!state.attribute("in_bounds")) {
    state.setAttribute("in_bounds", ArrayAttr.get(map.results.map(() => IntegerAttr.get(i1, false))));
  }
  if (mask && map.results.length !== vector.rank) {
    throw parser.error("a transfer with a mask needs a map with a result for each dimension of the vector", position);
  }
  return {
    vector,
    base: parser.resolveOperand(base, shaped).as(shaped),
    indices: parser.resolveOperands(indices, index),
    padding: parser.resolveOperands(padding, shaped.elementType),
    mask: mask ? [parser.resolveOperand(mask, transferMaskType(vector, map))] : [],
  };
}

function printTransfer(op: TransferOp, printer: OpPrinter, padding: Value | undefined): void {
  const { base, mask } = op;
  printOperands(printer, [base]);
  printer.write("[");
  printer.printOperands(op.indices);
  printer.write("]");
  for (const value of [padding, mask]) {
    if (!value) continue;
    printer.write(", ");
    printer.printOperand(value);
  }
  const elided = ["operandSegmentSizes"];
  if (isMinorIdentity(op.permutation_map)) elided.push("permutation_map");
  if (!op.in_bounds.includes(true)) elided.push("in_bounds");
  printer.printAttrDict(op.operation, elided);
  const vector = transferredVector(op);
  printTypesOf(printer, padding ? [base, vector] : [vector, base]);
}

export const transferReadSyntax: Syntax<"TransferReadOp"> = {
  parse(parser, state) {
    const { vector, base, indices, padding, mask } = parseTransfer(parser, state, true);
    state.setOperandGroups([[base], indices, padding, mask]);
    state.resultTypes = [vector];
  },
  print: (op, printer) => printTransfer(op, printer, op.padding),
};

export const transferWriteSyntax: Syntax<"TransferWriteOp"> = {
  parse(parser, state) {
    const stored = parser.parseOperand();
    parser.expect(",");
    const { vector, base, indices, mask } = parseTransfer(parser, state, false);
    state.setOperandGroups([[parser.resolveOperand(stored, vector)], [base], indices, mask]);
    state.resultTypes = base.type instanceof RankedTensorType ? [base.type] : [];
  },
  print(op, printer) {
    printOperands(printer, [op.valueToStore]);
    printer.write(",");
    printTransfer(op, printer, undefined);
  },
};

/** The terminator that the text leaves out passes on the results of the one op before it. */
function addYield(parser: OpParser, state: OperationState, region: Region): void {
  if (region.isEmpty) region.insert(new Block());
  const { first, last, terminator } = region.entry;
  if (terminator) return;
  const builder = new Builder(parser.context);
  builder.location = state.location;
  builder.setInsertionPointToEnd(region.entry);
  YieldOp.create(builder, { operands: first === last ? first?.results : [] });
}

export const maskSyntax: Syntax<"MaskOp"> = {
  parse(parser, state) {
    const [mask, passthru] = [parser.parseOperand(), parseOptionalNextOperand(parser)];
    const region = parser.parseRegion();
    addYield(parser, state, region);
    state.regions = [region];
    parser.parseAttrDict(state);
    parser.expect(":");
    const operands = [parser.resolveOperand(mask, parser.parseType())];
    const results = parseOptionalResultTypes(parser);
    if (passthru && results.length === 0) throw parser.error("a passthru value needs a result", passthru.position);
    state.operands = passthru ? [...operands, parser.resolveOperand(passthru, results[0])] : operands;
    state.resultTypes = results;
  },
  print({ operation, mask, maskRegion }, printer) {
    printOperands(printer, operation.operands);
    printer.write(" { ");
    const inner = maskRegion.first?.first;
    if (inner) printer.printInlineOperation(inner);
    printer.write(" }");
    printer.printAttrDict(operation);
    printTypesOf(printer, [mask]);
    printResultTypes(printer, operation.resultTypes);
  },
};
