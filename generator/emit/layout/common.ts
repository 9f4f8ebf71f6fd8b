// What the rules of the layout have in common.
import { ts } from "ts-morph";
import { type Doc, ifBroken, indent, line, softline } from "./doc.js";

/** Lays out a part of the node that a rule is working on. */
export type Print = (node: ts.Node) => Doc;

export const { SyntaxKind } = ts;

export const TRAILING_COMMA: Doc = ifBroken(",");
export const COMMA: Doc = [",", line];

/** Stays where it is if it fits, and otherwise takes indented lines of its own. */
export const inset = (content: Doc, last: Doc = ""): Doc => [indent([softline, content]), last, softline];

/** Parentheses are written where they are needed, whatever the input has, so the rules look through them. */
export function withoutParentheses(node: ts.Node): ts.Node {
  let inner = node;
  while (ts.isParenthesizedExpression(inner) || ts.isParenthesizedTypeNode(inner))
    inner = ts.isParenthesizedExpression(inner) ? inner.expression : inner.type;
  return inner;
}

export function parentOf(node: ts.Node): ts.Node {
  let { parent } = node;
  while (parent.kind === SyntaxKind.ParenthesizedExpression || parent.kind === SyntaxKind.ParenthesizedType)
    parent = parent.parent;
  return parent;
}

/** Whether `part`, which is some field of a node, is `node`. */
export const holds = (part: ts.Node | undefined, node: ts.Node): boolean =>
  part !== undefined && withoutParentheses(part) === node;

export const tokenText = (kind: ts.SyntaxKind): string => ts.tokenToString(kind) ?? "";

export const modifiersOf = ({ modifiers }: { readonly modifiers?: readonly ts.Node[] }): string =>
  modifiers?.map(({ kind }) => `${tokenText(kind)} `).join("") ?? "";
