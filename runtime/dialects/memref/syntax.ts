// The syntax that `assemblyFormat` cannot describe.
import {
  AffineMapAttr,
  i32,
  index,
  IntegerAttr,
  isElementsAttr,
  MemRefType,
  type OperationState,
  type OpParser,
  type OpPrinter,
  RankedTensorType,
  TensorType,
  type Type,
  UnitAttr,
  type UnresolvedOperand,
  type Value,
} from "ods-ts";
import {
  parseAffineMap,
  parseBody,
  parseMemRefType,
  parseOptionalResultTypes,
  parseSizedInteger,
  printAffineMap,
  printBody,
  printResultTuple,
  printTypesOf,
} from "ods-ts/authoring";
import type {
  AllocaScopeOp,
  DmaStartOp,
  GenericAtomicRMWOp,
  MemrefHooks,
  PrefetchOp,
  TransposeOp,
} from "../../../generated/dialects/memref.js";
import { dmaParts } from "./dma.js";

interface Syntax<Op> {
  parse(parser: OpParser, state: OperationState): void;
  print(op: Op, printer: OpPrinter): void;
}

/** `%buffer[%i, %j]`. */
interface Subscript {
  readonly memref: UnresolvedOperand;
  readonly indices: readonly UnresolvedOperand[];
}

const parseSubscript = (parser: OpParser): Subscript => ({
  memref: parser.parseOperand(),
  indices: parser.parseList("[", "]", () => parser.parseOperand()),
});

const resolveSubscript = (parser: OpParser, { memref, indices }: Subscript, type: Type): Value[] => [
  parser.resolveOperand(memref, type),
  ...parser.resolveOperands(indices, index),
];

function printSubscript(printer: OpPrinter, { memref, indices }: { memref: Value; indices: readonly Value[] }): void {
  printer.write(" ");
  printer.printOperand(memref);
  printer.write("[");
  printer.printOperands(indices);
  printer.write("]");
}

function parseTypeAfter(parser: OpParser, token: string): MemRefType {
  parser.expect(token);
  return parseMemRefType(parser);
}

export const allocaScopeSyntax: Syntax<AllocaScopeOp> = {
  parse(parser, state) {
    state.resultTypes = parseOptionalResultTypes(parser);
    state.regions = [parseBody(parser, state)];
    parser.parseAttrDict(state);
  },
  print({ operation, bodyRegion }, printer) {
    const { resultTypes } = operation;
    printer.write(" ");
    printResultTuple(printer, resultTypes);
    printBody(printer, bodyRegion, resultTypes.length > 0);
    printer.printAttrDict(operation);
  },
};

/** Reads `, read, locality<3>, data`. */
export function parsePrefetchHints(parser: OpParser, state: OperationState): void {
  parser.expect(",");
  state.setAttribute("isWrite", IntegerAttr.bool(parser.parseKeyword(["read", "write"]) === "write"));
  for (const token of [",", "locality", "<"]) parser.expect(token);
  state.setAttribute("localityHint", IntegerAttr.get(i32, parseSizedInteger(parser, 32, true)));
  for (const token of [">", ","]) parser.expect(token);
  state.setAttribute("isDataCache", IntegerAttr.bool(parser.parseKeyword(["data", "instr"]) === "data"));
}

export function printPrefetchHints(
  printer: OpPrinter,
  { isWrite, localityHint, isDataCache }: Pick<PrefetchOp, "isWrite" | "localityHint" | "isDataCache">,
): void {
  printer.write(`, ${isWrite ? "write" : "read"}, locality<${localityHint}>, ${isDataCache ? "data" : "instr"}`);
}

export const prefetchSyntax: Syntax<PrefetchOp> = {
  parse(parser, state) {
    const element = parseSubscript(parser);
    parsePrefetchHints(parser, state);
    parser.parseAttrDict(state);
    state.operands = resolveSubscript(parser, element, parseTypeAfter(parser, ":"));
  },
  print(op, printer) {
    printSubscript(printer, op);
    printPrefetchHints(printer, op);
    printer.printAttrDict(op.operation, ["isWrite", "localityHint", "isDataCache"]);
    printTypesOf(printer, [op.memref]);
  },
};

export const genericAtomicSyntax: Syntax<GenericAtomicRMWOp> = {
  parse(parser, state) {
    const element = parseSubscript(parser);
    const type = parseTypeAfter(parser, ":");
    state.operands = resolveSubscript(parser, element, type);
    state.resultTypes = [type.elementType];
    state.regions = [parser.parseRegion()];
    parser.parseAttrDict(state);
  },
  print(op, printer) {
    printSubscript(printer, op);
    printTypesOf(printer, [op.memref]);
    printer.write(" ");
    printer.printRegion(op.atomic_body);
    printer.printAttrDict(op.operation);
  },
};

export const dmaStartSyntax: Syntax<DmaStartOp> = {
  parse(parser, state) {
    const source = parseSubscript(parser);
    parser.expect(",");
    const target = parseSubscript(parser);
    parser.expect(",");
    const count = parser.parseOperand();
    parser.expect(",");
    const tag = parseSubscript(parser);
    const striding = parser.accept(",") ? parser.parseSeparated(() => parser.parseOperand()) : [];
    parser.parseAttrDict(state);
    state.operands = [
      ...resolveSubscript(parser, source, parseTypeAfter(parser, ":")),
      ...resolveSubscript(parser, target, parseTypeAfter(parser, ",")),
      parser.resolveOperand(count, index),
      ...resolveSubscript(parser, tag, parseTypeAfter(parser, ",")),
      ...parser.resolveOperands(striding, index),
    ];
  },
  print(op, printer) {
    const { source, target, count, tag, striding } = dmaParts(op);
    printSubscript(printer, source);
    printer.write(",");
    printSubscript(printer, target);
    printer.write(", ");
    printer.printOperand(count);
    printer.write(",");
    printSubscript(printer, tag);
    if (striding.length > 0) printer.write(", ");
    printer.printOperands(striding);
    printer.printAttrDict(op.operation);
    printTypesOf(printer, [source.memref, target.memref, tag.memref]);
  },
};

export const transposeSyntax: Syntax<TransposeOp> = {
  parse(parser, state) {
    const source = parser.parseOperand();
    state.setAttribute("permutation", AffineMapAttr.get(parseAffineMap(parser)));
    parser.parseAttrDict(state);
    state.operands = [parser.resolveOperand(source, parseTypeAfter(parser, ":"))];
    state.resultTypes = [parseTypeAfter(parser, "to")];
  },
  print(op, printer) {
    printer.write(" ");
    printer.printOperand(op.in);
    printer.write(" ");
    printAffineMap(printer, op.permutation);
    printer.printAttrDict(op.operation, ["permutation"]);
    printTypesOf(printer, [op.in]);
    printer.write(" to ");
    printer.printType(op.result.type);
  },
};

export const globalValueDirective: MemrefHooks["directives"]["GlobalMemrefOpTypeAndInitialValue"] = {
  parse(parser) {
    const start = parser.position;
    const type = parseMemRefType(parser);
    if (!type.hasStaticShape) throw parser.error(`a global needs a static shape, but got '${type}'`, start);
    if (!parser.accept("=")) return [type, undefined];
    if (parser.accept("uninitialized")) return [type, UnitAttr.get()];
    const { position } = parser;
    const value = TensorType.isValidElementType(type.elementType)
      ? parser.parseAttribute(RankedTensorType.get(type.shape, type.elementType))
      : undefined;
    if (value && isElementsAttr(value)) return [type, value];
    throw parser.error(`expected 'uninitialized' or the elements of '${type}'`, position);
  },
  print(printer, _op, type, value) {
    printer.printType(type);
    if (!value) return;
    printer.write(" = ");
    if (value instanceof UnitAttr) printer.write("uninitialized");
    else printer.printAttributeWithoutType(value);
  },
};
