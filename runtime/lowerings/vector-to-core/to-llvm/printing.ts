// `vector.print` of scalars, punctuation and strings, through MLIR's runner utilities.
import {
  bf16,
  type Builder,
  conversionPattern,
  f16,
  f32,
  f64,
  FunctionType,
  i16,
  i64,
  index,
  IntegerType,
  type RewritePattern,
  SymbolTableCache,
  type Type,
  type Value,
} from "ods-ts";
import { nearestSymbolTable, typesOf } from "ods-ts/authoring";
import * as func from "ods-ts/dialects/func";
import * as llvm from "ods-ts/dialects/llvm";
import { PrintOp, type PrintPunctuation } from "ods-ts/dialects/vector";
import { buildCString, declareFunction, isInteger } from "ods-ts/to-llvm";

const PUNCTUATION: Readonly<Record<PrintPunctuation, string | undefined>> = {
  no_punctuation: undefined,
  newline: "printNewline",
  comma: "printComma",
  open: "printOpen",
  close: "printClose",
};

const FLOATS: ReadonlyMap<Type, string> = new Map<Type, string>([
  [f16, "printF16"],
  [bf16, "printBF16"],
  [f32, "printF32"],
  [f64, "printF64"],
]);

function functionFor(type: Type): string | undefined {
  if (!(type instanceof IntegerType)) return type === index ? "printU64" : FLOATS.get(type);
  if (type.width > 64) return undefined;
  return type.width === 1 || type.signedness === "unsigned" ? "printU64" : "printI64";
}

function argumentFor(b: Builder, name: string, arg: Value): Value {
  if (arg.type === f16 || arg.type === bf16) return llvm.BitcastOp.create(b, { arg, res: i16 }).res;
  if (!arg.is(isInteger) || arg.type === i64) return arg;
  return (name === "printU64" ? llvm.ZExtOp.create(b, { arg, res: i64 }) : llvm.SExtOp.create(b, { arg, res: i64 }))
    .res;
}

export function printPattern(): RewritePattern {
  const symbols = new SymbolTableCache();
  return conversionPattern(PrintOp, (op, { source }, b) => {
    function call(callee: string, ...args: Value[]): void {
      // The program may declare the same function, in a form that a later pass converts.
      const module = nearestSymbolTable(op.operation);
      const own = module && symbols.lookupIn(module, callee)?.tryAs(func.FuncOp);
      if (own?.function_type === FunctionType.get(typesOf(args), [])) func.CallOp.create(b, { callee, operands: args });
      else llvm.buildCall(b, declareFunction(b, symbols, callee, typesOf(args)), ...args);
    }

    const name = op.source && functionFor(op.source.type);
    if (op.source && !name) return b.refuse(`there is no function that prints '${op.source.type}'`);
    if (source && name) call(name, argumentFor(b, name, source));
    const mark = PUNCTUATION[op.punctuation];
    if (op.stringLiteral !== undefined)
      call("printString", buildCString(b, symbols, "vector_print_str", op.stringLiteral));
    else if (mark) call(mark);
    b.eraseOp(op);
    return true;
  });
}
