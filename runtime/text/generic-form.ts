import type { NamedAttribute } from "../core/attributes/index.js";
import type { OpParser, UnresolvedOperand } from "../core/ir/op-syntax.js";
import type { OperationState } from "../core/ir/operation-state.js";
import { FunctionType } from "../core/types/index.js";
import { count } from "./errors.js";
import { addAttributes, addMissingSegmentSizes, addProperties, propertyEntries } from "./op-attributes.js";

/** Reads all that follows the quoted name: `(operands)[successors] <properties> (regions) {attributes} : type`. */
export function parseGenericForm(parser: OpParser, state: OperationState): void {
  const { info } = state;
  parser.expect("(");
  const operands: UnresolvedOperand[] = parser.parseOperandList();
  if (!parser.accept(")")) throw parser.expected(operands.length > 0 ? "',' or ')'" : "an operand or ')'");

  if (parser.at("[")) {
    if (!info.mayBeTerminator) throw parser.error(`'${info.name}' op is no terminator, so it cannot have successors`);
    parser.expect("[");
    state.successors = parser.parseSeparated(() => parser.parseSuccessor());
    parser.expect("]");
  }

  let properties: Iterable<NamedAttribute> | undefined;
  if (parser.accept("<")) {
    if (!info.isRegistered) state.slots[0] = parser.parseAttribute();
    else properties = parser.parseOptionalAttributeDictionary() ?? propertyEntries(info, parser.parseAttribute());
    parser.expect(">");
  }

  if (parser.accept("(")) {
    state.regions = parser.parseSeparated(() => parser.parseRegion());
    parser.expect(")");
  }

  const attributes = parser.parseOptionalAttributeDictionary();
  if (attributes) addAttributes(state, attributes);
  if (properties) addProperties(state, properties);
  addMissingSegmentSizes(state);

  parser.expect(":");
  const { position } = parser;
  const { inputs, results } = parseSignature(parser);
  if (inputs.length !== operands.length) {
    throw parser.error(`the op has ${count(operands.length, "operand")}, but its type has ${inputs.length}`, position);
  }
  state.operands = parser.resolveOperands(operands, inputs);
  state.resultTypes = results;
}

/** Spares interning a function type for each op. */
function parseSignature(parser: OpParser): Pick<FunctionType, "inputs" | "results"> {
  if (parser.at("(")) {
    const inputs = parser.parseList("(", ")", () => parser.parseType());
    parser.expect("->");
    return { inputs, results: parser.parseFunctionResultTypes() };
  }
  const { position } = parser;
  const type = parser.parseType();
  if (type instanceof FunctionType) return type;
  throw parser.error(`expected a function type, but found '${type}'`, position);
}
