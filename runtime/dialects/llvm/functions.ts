// llvm.func, and the ops whose rules depend on the function around them.
import {
  i32,
  IntegerAttr,
  InvalidIRError,
  note,
  type OperationState,
  type OpParser,
  type OpPrinter,
  Region,
  StringAttr,
  type Type,
  TypeAttr,
} from "ods-ts";
import { parseSignature, printSignature } from "ods-ts/authoring";
import {
  BlockTagOp,
  LandingpadOp,
  LLVMFuncOp,
  LLVMFunctionType,
  type LlvmHooks,
  LLVMVoidType,
  ResumeOp,
  type ReturnOp,
  VScaleRangeAttr,
} from "../../../generated/dialects/llvm.js";
import { isCompatibleType } from "./compatibility.js";
import { verifyComdat } from "./linking.js";
import {
  parseConvention,
  parseOptionalComdat,
  parseOtherAttributes,
  parseSymbolKeywords,
  printKeywords,
  printOptionalComdat,
} from "./op-syntax.js";
import { resultTypesOf } from "./types.js";

const WRITTEN_ATTRIBUTES = [
  "sym_name",
  "function_type",
  "arg_attrs",
  "res_attrs",
  "linkage",
  "visibility_",
  "unnamed_addr",
  "CConv",
  "vscale_range",
  "comdat",
];

function functionType(params: readonly Type[], results: readonly Type[], varArg: boolean): LLVMFunctionType {
  if (results.length > 1)
    throw new InvalidIRError(`an llvm function has at most one result, but got ${results.length}`);
  return LLVMFunctionType.get({ returnType: results.at(0) ?? LLVMVoidType.get(), params, varArg });
}

function parseVScaleRange(parser: OpParser): VScaleRangeAttr {
  parser.expect("(");
  const minRange = IntegerAttr.wrap(i32, parser.parseInteger());
  parser.expect(",");
  const maxRange = IntegerAttr.wrap(i32, parser.parseInteger());
  parser.expect(")");
  return VScaleRangeAttr.get({ minRange, maxRange });
}

function parseFunction(parser: OpParser, state: OperationState): void {
  parseSymbolKeywords(parser, state);
  parseConvention(parser, state);
  state.setAttribute("sym_name", StringAttr.get(parser.parseSymbolName()));
  const { position } = parser;
  const {
    inputs,
    results,
    isVariadic = false,
    entryArguments,
  } = parseSignature(parser, state, { allowVariadic: true });
  const foreign = [...inputs, ...results].find((type) => !isCompatibleType(type));
  if (foreign)
    throw parser.error(`an llvm function takes and returns only LLVM-compatible types, but got '${foreign}'`, position);
  if (results.length > 1)
    throw parser.error(`an llvm function cannot have ${results.length} results; return a struct`, position);
  state.setAttribute("function_type", TypeAttr.get(functionType(inputs, results, isVariadic)));
  if (parser.accept("vscale_range")) state.setAttribute("vscale_range", parseVScaleRange(parser));
  parseOptionalComdat(parser, state);
  if (parser.accept("attributes")) {
    if (!parser.at("{")) throw parser.expected("'{'");
    parseOtherAttributes(parser, state);
  }
  state.regions = [parser.parseOptionalRegion(entryArguments) ?? new Region()];
}

function printFunction(op: LLVMFuncOp, printer: OpPrinter): void {
  const { operation, linkage, CConv, function_type: type, vscale_range: range, body } = op;
  printKeywords(printer, linkage !== "external" && linkage, op.visibility_, op.unnamed_addr, CConv !== "ccc" && CConv);
  printer.printSymbolName(op.sym_name);
  printSignature(
    printer,
    operation,
    { inputs: type.params, results: resultTypesOf(type), isVariadic: type.varArg },
    { body },
  );
  if (range) printer.write(` vscale_range(${range.minRange.signedValue}, ${range.maxRange.signedValue})`);
  printOptionalComdat(printer, op.comdat);
  printer.printAttrDictWithKeyword(operation, WRITTEN_ATTRIBUTES);
  if (body.isEmpty) return;
  printer.write(" ");
  printer.printRegion(body, { entryArguments: false });
}

function verifyFunction(op: LLVMFuncOp): void {
  const { operation, linkage } = op;
  if (linkage === "common") throw operation.error("cannot have 'common' linkage");
  if (op.body.isEmpty) {
    if (linkage === "external" || linkage === "extern_weak") return;
    throw operation.error(`has no body, so its linkage must be 'external' or 'extern_weak', but is '${linkage}'`);
  }
  if (op.no_inline && op.always_inline) throw operation.error("cannot be both 'no_inline' and 'always_inline'");
  if (op.optimize_none && !op.no_inline) throw operation.error("is 'optimize_none', so it must be 'no_inline' too");
}

function verifyBody({ operation, body }: LLVMFuncOp): void {
  if (body.isEmpty) return;
  const foreign = body.entry.arguments.find(({ type }) => !isCompatibleType(type));
  if (foreign)
    throw operation.error(`argument #${foreign.index} must have an LLVM-compatible type, but is '${foreign.type}'`);
  let exceptionType: Type | undefined;
  const tags = new Set<number>();
  operation.walk((op) => {
    const type = op.tryAs(LandingpadOp)?.res.type ?? op.tryAs(ResumeOp)?.value.type;
    if (type && type !== (exceptionType ??= type)) {
      throw op.error(`has an exception of type '${type}', but the function's first is of type '${exceptionType}'`);
    }
    const tag = op.tryAs(BlockTagOp)?.tag.id;
    if (tag === undefined) return;
    if (tags.has(tag)) throw op.error(`repeats the tag ${tag} within one function`);
    tags.add(tag);
  });
}

function verifyReturn({ operation, arg }: ReturnOp): void {
  const parent = operation.findParent(LLVMFuncOp);
  if (!parent) return;
  const expected = resultTypesOf(parent.function_type).at(0);
  if (arg?.type === expected) return;
  const describe = (type: Type | undefined): string => (type ? `'${type}'` : "nothing");
  throw operation.error(`returns ${describe(arg?.type)}, but '@${parent.sym_name}' returns ${describe(expected)}`, [
    note(parent.operation.location, "the function is here"),
  ]);
}

export const functionHooks: Pick<LlvmHooks, "LLVMFuncOp" | "ReturnOp"> = {
  LLVMFuncOp: {
    parse: parseFunction,
    print: printFunction,
    verify: verifyFunction,
    verifyRegions: verifyBody,
    verifySymbolUses: verifyComdat,
    getCallableRegion: ({ body }) => (body.isEmpty ? undefined : body),
    getArgumentTypes: (op) => op.function_type.params,
    getResultTypes: (op) => resultTypesOf(op.function_type),
    cloneTypeWith: (op, inputs, results) => functionType(inputs, results, op.function_type.varArg),
  },
  ReturnOp: { verify: verifyReturn },
};
