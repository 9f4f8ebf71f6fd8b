import { expect } from "chai";
import { Context } from "../../../runtime/core/ir/context.js";
import { DiagnosticError, Parser } from "../../../runtime/core/syntax/index.js";

export function parserOf(text: string, context = new Context([], { allowUnregistered: true })) {
  return new Parser(context, { name: "input", text });
}

export function parseAttribute(text: string) {
  const parser = parserOf(text);
  const attribute = parser.parseAttribute();
  if (!parser.atEnd) throw parser.expected("the end");
  return attribute;
}

export function parseType(text: string) {
  return parserOf(text).parseType();
}

/** The text of the located error that `action` throws. */
export function refusal(action: () => unknown): string {
  try {
    action();
  } catch (error) {
    if (error instanceof DiagnosticError) return error.message;
    throw error;
  }
  return expect.fail("expected an error");
}
