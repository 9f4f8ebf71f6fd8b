// The text of llvm types. Inside one of them, another may go without its `!llvm.`.
import type { Parser, Printer, Type } from "ods-ts";
import { atNumber, parseSizedInteger, parseUnprefixedType, printUnprefixedType, quoteString } from "ods-ts/authoring";
import { type LlvmHooks, LLVMPPCFP128Type, type LLVMStructType } from "../../../generated/dialects/llvm.js";
import { isCompatibleType, isLLVMDialectType } from "./compatibility.js";
import {
  isOpaqueStruct,
  isPackedStruct,
  literalStruct,
  namedStruct,
  opaqueStruct,
  setStructBody,
  structFields,
  structName,
} from "./structs.js";

/** The named structs whose fields are being read or written. Inside those fields, the name alone stands for them. */
const beingRead = new Set<LLVMStructType>();
const beingPrinted = new Set<LLVMStructType>();

const parseInnerType = (parser: Parser): Type => parseUnprefixedType(parser, "llvm");

function printInnerType(printer: Printer, type: Type): void {
  const dropsPrefix = isLLVMDialectType(type) && !(type instanceof LLVMPPCFP128Type) && isCompatibleType(type);
  if (dropsPrefix) printUnprefixedType(printer, "llvm", type);
  else printer.printType(type);
}

const printInnerTypes = (printer: Printer, types: readonly Type[]): void =>
  printer.printList(types, (type) => printInnerType(printer, type));

function parseStructBody(parser: Parser): [fields: Type[], options: { packed: boolean }] {
  const packed = parser.accept("packed");
  return [parser.parseList("(", ")", () => parseInnerType(parser)), { packed }];
}

function parseNamedStruct(parser: Parser, name: string): LLVMStructType {
  const type = namedStruct(parser.context, name);
  const isInsideItself = beingRead.has(type);
  if (isInsideItself !== parser.at(">")) {
    const rule = isInsideItself ? "must be written by its name alone inside itself" : "needs a body, or 'opaque'";
    throw parser.error(`the struct ${quoteString(name)} ${rule}`);
  }
  if (isInsideItself) return type;
  parser.expect(",");
  if (parser.accept("opaque")) return opaqueStruct(parser.context, name);
  beingRead.add(type);
  try {
    setStructBody(type, ...parseStructBody(parser));
    return type;
  } finally {
    beingRead.delete(type);
  }
}

export function parseStruct(parser: Parser): LLVMStructType {
  parser.expect("<");
  if (parser.at("opaque")) throw parser.error("only a named struct can be opaque");
  const name = parser.parseOptionalString();
  const type = name === undefined ? literalStruct(...parseStructBody(parser)) : parseNamedStruct(parser, name);
  parser.expect(">");
  return type;
}

export function printStruct(type: LLVMStructType, printer: Printer): void {
  const name = structName(type);
  printer.write("<");
  if (name !== undefined) {
    printer.printString(name);
    if (beingPrinted.has(type)) return printer.write(">");
    if (isOpaqueStruct(type)) return printer.write(", opaque>");
    printer.write(", ");
  }
  printer.write(isPackedStruct(type) ? "packed (" : "(");
  if (name !== undefined) beingPrinted.add(type);
  try {
    printInnerTypes(printer, structFields(type));
  } finally {
    beingPrinted.delete(type);
  }
  printer.write(")>");
}

export const typeDirectives: Pick<LlvmHooks["directives"], "PrettyLLVMType" | "FunctionTypes" | "ExtTypeParams"> = {
  PrettyLLVMType: { parse: (parser) => [parseInnerType(parser)], print: printInnerType },
  FunctionTypes: {
    parse(parser) {
      const params: Type[] = [];
      if (parser.accept(")")) return [params, false];
      let isVariadic: boolean;
      do {
        isVariadic = parser.accept("...");
        if (!isVariadic) params.push(parseInnerType(parser));
      } while (!isVariadic && parser.accept(","));
      parser.expect(")");
      return [params, isVariadic];
    },
    print(printer, params, isVariadic) {
      printInnerTypes(printer, params);
      if (isVariadic) printer.write(params.length > 0 ? ", ..." : "...");
      printer.write(")");
    },
  },
  ExtTypeParams: {
    parse(parser) {
      const types: Type[] = [];
      const integers: number[] = [];
      do {
        if (integers.length === 0 && !atNumber(parser)) types.push(parseInnerType(parser));
        else integers.push(Number(parseSizedInteger(parser, 32, parser.at("-"))));
      } while (parser.accept(","));
      return [types, integers];
    },
    print(printer, types, integers) {
      printer.printTypeList(types);
      if (types.length > 0 && integers.length > 0) printer.write(", ");
      printer.write(integers.join(", "));
    },
  },
};
