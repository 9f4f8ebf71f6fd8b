// The list between the brackets of `cf.switch`.
import { type Block, IntegerType, type OpParser, type Type, type UnresolvedOperand } from "ods-ts";
import { caseValuesAttr, caseValuesIn, fitsSigned, fitsUnsigned } from "ods-ts/authoring";
import type { CfHooks } from "../../../generated/dialects/cf.js";

interface UnresolvedTarget {
  readonly block: Block;
  readonly operands: readonly UnresolvedOperand[];
  readonly types: readonly Type[];
}

function parseTarget(parser: OpParser): UnresolvedTarget {
  parser.expect(":");
  const block = parser.parseSuccessor();
  if (!parser.accept("(")) return { block, operands: [], types: [] };
  const { position } = parser;
  const operands = parser.parseOperandList();
  parser.expect(":");
  const types = parser.parseTypeList();
  if (operands.length !== types.length) {
    throw parser.error(`the target has ${operands.length} operand(s), but ${types.length} type(s)`, position);
  }
  parser.expect(")");
  return { block, operands, types };
}

/** As in MLIR, a value of up to 64 bits is cut to the width of the flag. */
function parseCaseValue(parser: OpParser, flagType: IntegerType): bigint {
  const { position } = parser;
  const value = parser.parseInteger();
  const width = Math.max(flagType.width, 64);
  if (fitsSigned(width, value) || fitsUnsigned(width, value)) return value;
  throw parser.error(`the case value is out of range for '${flagType}'`, position);
}

export const switchCasesDirective: CfHooks["directives"]["SwitchOpCases"] = {
  parse(parser, flagType) {
    if (!(flagType instanceof IntegerType)) throw parser.error(`a switch needs an integer flag, but got '${flagType}'`);
    parser.expect("default");
    const fallback = parseTarget(parser);
    const values: bigint[] = [];
    const targets: UnresolvedTarget[] = [];
    while (parser.accept(",")) {
      values.push(parseCaseValue(parser, flagType));
      targets.push(parseTarget(parser));
    }
    return [
      fallback.block,
      fallback.operands,
      fallback.types,
      caseValuesAttr(flagType, values),
      targets.map(({ block }) => block),
      targets.map(({ operands }) => operands),
      targets.map(({ types }) => types),
    ];
  },
  print(printer, _op, _flagType, fallback, fallbackOperands, _fallbackTypes, values, destinations, operands) {
    printer.write("  default: ");
    printer.printSuccessorAndOperands(fallback, fallbackOperands);
    if (!values) return;
    caseValuesIn(values).forEach((value, index) => {
      printer.write(",");
      printer.printNewline();
      printer.write(`  ${value}: `);
      printer.printSuccessorAndOperands(destinations[index], operands[index]);
    });
    printer.printNewline();
  },
};
