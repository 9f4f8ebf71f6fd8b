import {
  type Block,
  IntegerAttr,
  IntegerType,
  OperandRange,
  type OpParser,
  type OpPrinter,
  type Type,
  type UnresolvedOperand,
} from "ods-ts";
import { caseValuesAttr, caseValuesIn, chooseByCondition, parseSizedInteger } from "ods-ts/authoring";
import type { IndirectBrOp, LlvmHooks, SwitchOp } from "../../../generated/dialects/llvm.js";
import { unsignedConstant } from "./constants.js";
import { NO_OPERANDS, parseTypedOperands, type TypedOperands } from "./op-syntax.js";

interface Target extends TypedOperands {
  readonly block: Block;
}

type Columns = readonly [blocks: Block[], operands: (readonly UnresolvedOperand[])[], types: (readonly Type[])[]];

function parseTarget(parser: OpParser): Target {
  const block = parser.parseSuccessor();
  if (!parser.accept("(")) return { block, ...NO_OPERANDS };
  const passed = parseTypedOperands(parser);
  parser.expect(")");
  return { block, ...passed };
}

const columnsOf = (targets: readonly Target[]): Columns => [
  targets.map(({ block }) => block),
  targets.map(({ operands }) => operands),
  targets.map(({ types }) => types),
];

/** In brackets, with each target on a line of its own. */
function printTargets(
  printer: OpPrinter,
  blocks: readonly Block[],
  printTarget: (block: Block, index: number) => void,
): void {
  printer.write("[");
  printer.printList(
    blocks,
    (block, index) => {
      printer.printNewline();
      printTarget(block, index);
    },
    ",",
  );
  printer.printNewline();
  printer.write("]");
}

function checkOperandLists({ operation }: SwitchOp | IndirectBrOp, lists: number, index: number): void {
  if (index >= lists) throw operation.error(`has only ${lists} list(s) of operands, but needs one for each target`);
}

function verifySwitch({ operation, value, case_values: values, caseDestinations: blocks }: SwitchOp): void {
  const count = values?.elementCount ?? 0;
  if (count !== blocks.length)
    throw operation.error(`has ${count} case value(s), but ${blocks.length} case destination(s)`);
  if (values && values.type.elementType !== value.type) {
    throw operation.error(`switches on '${value.type}', but its case values are of type '${values.type.elementType}'`);
  }
}

export const branchHooks: Pick<LlvmHooks, "BrOp" | "CondBrOp" | "SwitchOp" | "IndirectBrOp"> = {
  BrOp: { getSuccessorOperands: (op) => ({ forwarded: OperandRange.of(op, "destOperands") }) },
  CondBrOp: {
    getSuccessorForOperands: (op, [condition]) => chooseByCondition(condition, op.trueDest, op.falseDest),
    getSuccessorOperands: (op, index) => ({
      forwarded: OperandRange.of(op, index === 0 ? "trueDestOperands" : "falseDestOperands"),
    }),
  },
  SwitchOp: {
    verify: verifySwitch,
    getSuccessorForOperands(op, [constant]) {
      const bits = unsignedConstant(op.value, () => constant);
      if (bits === undefined) return undefined;
      const position = caseValuesIn(op.case_values).indexOf(bits);
      return position < 0 ? op.defaultDestination : op.caseDestinations[position];
    },
    getSuccessorOperands(op, index) {
      if (index === 0) return { forwarded: OperandRange.of(op, "defaultOperands") };
      checkOperandLists(op, op.case_operand_segments.length, index - 1);
      return { forwarded: OperandRange.of(op, "caseOperands", index - 1) };
    },
  },
  IndirectBrOp: {
    getSuccessorOperands(op, index) {
      checkOperandLists(op, op.indbr_operand_segments.length, index);
      return { forwarded: OperandRange.of(op, "succOperands", index) };
    },
  },
};

export const branchDirectives: Pick<LlvmHooks["directives"], "SwitchOpCases" | "IndirectBrOpSucessors"> = {
  SwitchOpCases: {
    parse(parser, type) {
      if (!(type instanceof IntegerType)) throw parser.error(`a switch needs an integer, but got '${type}'`);
      const values: bigint[] = [];
      const targets = parser.parseList("[", "]", () => {
        values.push(parseSizedInteger(parser, Math.max(64, type.width), true));
        parser.expect(":");
        return parseTarget(parser);
      });
      return [caseValuesAttr(type, values), ...columnsOf(targets)];
    },
    print: (printer, _op, _type, values, blocks, operands) =>
      printTargets(printer, blocks, (block, index) => {
        const value = values?.elementAt(index);
        if (value instanceof IntegerAttr) printer.write(`  ${value.signedValue}: `);
        printer.printSuccessorAndOperands(block, operands[index]);
      }),
  },
  IndirectBrOpSucessors: {
    parse: (parser) => columnsOf(parser.parseList("[", "]", () => parseTarget(parser))),
    print(printer, _op, _type, blocks, operands) {
      if (blocks.length === 0) return printer.write("[]");
      printTargets(printer, blocks, (block, index) => printer.printSuccessorAndOperands(block, operands[index]));
    },
  },
};
