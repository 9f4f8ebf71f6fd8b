// The text of llvm.call, llvm.invoke and llvm.call_intrinsic, and of operand bundles.
import {
  ArrayAttr,
  type Attribute,
  DenseArrayAttr,
  i32,
  type OperationState,
  type OpParser,
  type OpPrinter,
  StringAttr,
  SymbolRefAttr,
  TypeAttr,
  type UnresolvedOperand,
  type Value,
} from "ods-ts";
import { parseOperandTuple, parseSignature, printOperandTuple, printSignature, typesOf } from "ods-ts/authoring";
import {
  type CallIntrinsicOp,
  type CallOp,
  type InvokeOp,
  type LlvmHooks,
  LLVMVoidType,
  TailCallKind,
  TailCallKindAttr,
} from "../../../generated/dialects/llvm.js";
import {
  NO_OPERANDS,
  parseConvention,
  parseOptionalCase,
  parseOtherAttributes,
  parseTypedOperands,
  printKeywords,
  printTypedOperands,
  type TypedOperands,
} from "./op-syntax.js";

interface Bundle extends TypedOperands {
  readonly tag: StringAttr;
}

/** `@name(%a)` or `%pointer(%a)`. */
interface CalleeAndArguments {
  readonly pointer?: UnresolvedOperand;
  readonly args: readonly UnresolvedOperand[];
}

const TAIL_ATTRIBUTES = ["operandSegmentSizes", "op_bundle_sizes", "op_bundle_tags", "arg_attrs", "res_attrs"];
const INVOKE_ATTRIBUTES = [...TAIL_ATTRIBUTES, "callee", "var_callee_type", "CConv"];
const CALL_ATTRIBUTES = [...INVOKE_ATTRIBUTES, "TailCallKind"];
const INTRINSIC_ATTRIBUTES = [...TAIL_ATTRIBUTES, "intrin"];

/** The arguments of a call, without the address that an indirect one starts with. */
export const argumentsOf = (op: CallOp | InvokeOp): readonly Value[] =>
  op.callee === undefined ? op.callee_operands.slice(1) : op.callee_operands;

function parseBundles(parser: OpParser): Bundle[] {
  return parser.parseList("[", "]", () => {
    const tag = StringAttr.get(parser.parseString());
    parser.expect("(");
    const inputs = parser.at(")") ? NO_OPERANDS : parseTypedOperands(parser);
    parser.expect(")");
    return { tag, ...inputs };
  });
}

function printBundles(
  printer: OpPrinter,
  bundles: readonly (readonly Value[])[],
  tags: readonly Attribute[] = [],
): void {
  printer.write("[");
  printer.printList(bundles, (values, index) => {
    printer.printAttributeWithoutType(tags[index]);
    printer.write("(");
    if (values.length > 0) printTypedOperands(printer, values);
    printer.write(")");
  });
  printer.write("]");
}

function parseCalleeAndArguments(parser: OpParser, state: OperationState): CalleeAndArguments {
  const pointer = parser.parseOptionalOperand();
  if (!pointer) state.setAttribute("callee", SymbolRefAttr.get(parser.parseSymbolName()));
  return { pointer, args: parseOperandTuple(parser) };
}

/** Gives the function's address, if the call is indirect. */
function printCalleeAndArguments(op: CallOp | InvokeOp, printer: OpPrinter): Value | undefined {
  const { callee } = op;
  const pointer = callee === undefined ? op.callee_operands[0] : undefined;
  if (pointer) printer.printOperand(pointer);
  else if (callee !== undefined) printer.printSymbolName(callee);
  printOperandTuple(printer, "", argumentsOf(op));
  return pointer;
}

function parseVararg(parser: OpParser, state: OperationState): void {
  if (!parser.accept("vararg")) return;
  parser.expect("(");
  state.setAttribute("var_callee_type", TypeAttr.get(parser.parseType()));
  parser.expect(")");
}

function printVararg({ var_callee_type: type }: CallOp | InvokeOp, printer: OpPrinter): void {
  if (!type) return;
  printer.write(" vararg(");
  printer.printType(type);
  printer.write(")");
}

function parseAddress(parser: OpParser, pointer: UnresolvedOperand): Value {
  const type = parser.parseType();
  if (!parser.accept(",")) throw parser.expected("two types for an indirect call: the address's, and the signature");
  return parser.resolveOperand(pointer, type);
}

/** Reads bundles, attributes and types. The op's operands are the callee's address and the arguments, then `forwarded`, then the bundles'. */
function parseTail(
  parser: OpParser,
  state: OperationState,
  { pointer, args }: CalleeAndArguments,
  forwarded: readonly Value[][] = [],
): void {
  const bundles = parser.at("[") ? parseBundles(parser) : [];
  state.setAttribute(
    "op_bundle_sizes",
    DenseArrayAttr.get(
      i32,
      bundles.map(({ operands }) => operands.length),
    ),
  );
  if (bundles.length > 0) state.setAttribute("op_bundle_tags", ArrayAttr.get(bundles.map(({ tag }) => tag)));
  parseOtherAttributes(parser, state);
  parser.expect(":");
  const address = pointer ? [parseAddress(parser, pointer)] : [];
  const { position } = parser;
  const { inputs, results } = parseSignature(parser, state, { isCall: true });
  if (results.length > 1) throw parser.error(`a call has at most one result, but got ${results.length}`, position);
  if (results[0] instanceof LLVMVoidType)
    throw parser.error("a call to a void function has no result: write '-> ()'", position);
  state.resultTypes = results;
  state.setOperandGroups([
    [...address, ...parser.resolveOperands(args, inputs)],
    ...forwarded,
    bundles.flatMap(({ operands, types }) => parser.resolveOperands(operands, types)),
  ]);
}

function printTail(
  op: CallOp | InvokeOp | CallIntrinsicOp,
  printer: OpPrinter,
  elided: readonly string[],
  args: readonly Value[],
  pointer?: Value,
): void {
  const { operation, op_bundle_operands: bundles } = op;
  if (bundles.length > 0) {
    printer.write(" ");
    printBundles(printer, bundles, op.op_bundle_tags);
  }
  printer.printAttrDict(
    operation,
    "fastmathFlags" in op && op.fastmathFlags.length === 0 ? [...elided, "fastmathFlags"] : elided,
  );
  printer.write(" : ");
  if (pointer) {
    printer.printType(pointer.type);
    printer.write(", ");
  }
  printSignature(printer, operation, { inputs: typesOf(args), results: operation.resultTypes }, { alwaysArrow: true });
}

export const callSyntax: Pick<LlvmHooks["CallOp"], "parse" | "print"> = {
  parse(parser, state) {
    parseConvention(parser, state);
    state.setAttribute(
      "TailCallKind",
      TailCallKindAttr.get({ tailCallKind: parseOptionalCase(parser, TailCallKind) ?? "none" }),
    );
    const call = parseCalleeAndArguments(parser, state);
    parseVararg(parser, state);
    parseTail(parser, state, call);
  },
  print(op, printer) {
    printKeywords(printer, op.CConv !== "ccc" && op.CConv, op.TailCallKind !== "none" && op.TailCallKind);
    const pointer = printCalleeAndArguments(op, printer);
    printVararg(op, printer);
    printTail(op, printer, CALL_ATTRIBUTES, argumentsOf(op), pointer);
  },
};

export const invokeSyntax: Pick<LlvmHooks["InvokeOp"], "parse" | "print"> = {
  parse(parser, state) {
    parseConvention(parser, state);
    const call = parseCalleeAndArguments(parser, state);
    const edges = ["to", "unwind"].map((keyword) => {
      parser.expect(keyword);
      return parser.parseSuccessorAndOperands();
    });
    state.successors = edges.map(({ block }) => block);
    parseVararg(parser, state);
    parseTail(
      parser,
      state,
      call,
      edges.map(({ operands }) => operands),
    );
  },
  print(op, printer) {
    printKeywords(printer, op.CConv !== "ccc" && op.CConv);
    const pointer = printCalleeAndArguments(op, printer);
    printer.write(" to ");
    printer.printSuccessorAndOperands(op.normalDest, op.normalDestOperands);
    printer.write(" unwind ");
    printer.printSuccessorAndOperands(op.unwindDest, op.unwindDestOperands);
    printVararg(op, printer);
    printTail(op, printer, INVOKE_ATTRIBUTES, argumentsOf(op), pointer);
  },
};

export const intrinsicCallSyntax: Pick<LlvmHooks["CallIntrinsicOp"], "parse" | "print"> = {
  parse(parser, state) {
    state.setAttribute("intrin", StringAttr.get(parser.parseString()));
    parseTail(parser, state, { args: parseOperandTuple(parser) });
  },
  print(op, printer) {
    printer.write(" ");
    printer.printString(op.intrin);
    printOperandTuple(printer, "", op.args);
    printTail(op, printer, INTRINSIC_ATTRIBUTES, op.args);
  },
};

export const bundlesDirective: LlvmHooks["directives"]["OpBundles"] = {
  parse(parser) {
    if (!parser.at("[")) return undefined;
    const bundles = parseBundles(parser);
    const tags = bundles.length > 0 ? bundles.map(({ tag }) => tag) : undefined;
    return [bundles.map(({ operands }) => operands), bundles.map(({ types }) => types), tags];
  },
  print: (printer, _op, bundles, _types, tags) => printBundles(printer, bundles, tags),
};
