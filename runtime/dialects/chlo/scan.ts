import { DYNAMIC, FunctionType, i64, RankedTensorType, type Type } from "ods-ts";
import { formatTypeList, parseOperandTuple, printOperandTuple, typesOf } from "ods-ts/authoring";
import { areAllCompatible } from "ods-ts/dialects/stablehlo";
import type { ChloHooks, ScanOp } from "../../../generated/dialects/chlo.js";

function inferReturnTypes({ operation, inputs, inits, dimension, scan_dim_size, body: { entry } }: ScanOp): Type[] {
  const dim = Number(dimension);
  let steps = scan_dim_size === undefined ? DYNAMIC : Number(scan_dim_size);
  const slices = inputs.map(({ type }) => {
    if (!type.hasRank) return type;
    const size = type.shape.at(dim);
    if (size === undefined || (size !== DYNAMIC && steps !== DYNAMIC && size !== steps))
      throw operation.error(`cannot walk along dimension ${dim} of '${type}' in step with the rest`);
    if (size !== DYNAMIC) steps = size;
    return type.withShape(type.shape.toSpliced(dim, 1));
  });
  const taken = [...slices, ...typesOf(inits)];
  if (!areAllCompatible(taken, typesOf(entry.arguments)))
    throw operation.error(`needs a body that takes ${formatTypeList(taken)}`);
  const given = typesOf(entry.terminator?.operands ?? []);
  const outputCount = given.length - inits.length;
  if (outputCount < 0 || !areAllCompatible(given.slice(outputCount), typesOf(inits)))
    throw operation.error(`needs a body whose last results are ${formatTypeList(typesOf(inits))}`);
  return given.map((type, n) => {
    if (n >= outputCount || !(type instanceof RankedTensorType)) return type;
    if (dim > type.rank) throw operation.error(`cannot stack '${type}' along dimension ${dim}`);
    return type.withShape(type.shape.toSpliced(dim, 0, steps));
  });
}

export const scanHooks: ChloHooks["ScanOp"] = {
  inferReturnTypes,
  isCompatibleReturnTypes: areAllCompatible,
  parse(parser, state) {
    const inputs = parseOperandTuple(parser);
    parser.expect("inits");
    const inits = parseOperandTuple(parser);
    parser.expect("dimension");
    parser.expect("=");
    state.setAttribute("dimension", parser.parseAttribute(i64));
    parser.parseAttrDictWithKeyword(state);
    state.regions = [parser.parseRegion()];
    parser.expect(":");
    const { position } = parser;
    const type = parser.parseType();
    if (!(type instanceof FunctionType) || type.results.length < inits.length)
      throw parser.error("expected a function type with a result for each carried value", position);
    const operands = parser.resolveOperands([...inputs, ...inits], type.inputs);
    const outputCount = type.results.length - inits.length;
    state.setOperandGroups([operands.slice(0, inputs.length), operands.slice(inputs.length)]);
    state.setResultGroups([type.results.slice(0, outputCount), type.results.slice(outputCount)]);
  },
  print({ operation, inputs, inits, dimension, body }, printer) {
    printOperandTuple(printer, "", inputs);
    printOperandTuple(printer, " inits ", inits);
    printer.write(` dimension=${dimension} `);
    printer.printAttrDictWithKeyword(operation, ["dimension", "operandSegmentSizes", "resultSegmentSizes"]);
    printer.write(" ");
    printer.printRegion(body);
    printer.write(" : ");
    printer.printFunctionType(typesOf(operation.operands), operation.resultTypes);
  },
  getAsmBlockArgumentNames({ inputs }, region, setName) {
    region.first?.arguments.forEach((argument, n) => setName(argument, n < inputs.length ? "input" : "carry"));
  },
};
