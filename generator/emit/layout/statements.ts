// Statements, and the declarations that have bodies.
import { ts } from "ts-morph";
import { type Doc, group, hardline, ifBroken, indent, join, line } from "./doc.js";
import { COMMA, inset, modifiersOf, type Print, SyntaxKind, TRAILING_COMMA } from "./common.js";
import { commentsAbove } from "./comments.js";
import { typeArguments } from "./types.js";

const NEW_LINE = /[ \t]*\n/y;
const BLANK_LINE = /[ \t]*\n[ \t]*\n/y;

/** Where the input has one, and before a documented statement of the module. A setter follows its getter directly. */
export function followsBlankLine(node: ts.Node, source: string): boolean {
  if (node.kind === SyntaxKind.SetAccessor) return false;
  BLANK_LINE.lastIndex = node.pos;
  return (
    BLANK_LINE.test(source) || (node.parent.kind === SyntaxKind.SourceFile && source.startsWith("\n/**", node.pos))
  );
}

/** Statements or members between braces, each on lines of its own. */
export function block(members: readonly ts.Node[], print: Print, end = ""): Doc {
  if (members.length === 0) return "{}";
  const source = members[0].getSourceFile().text;
  const lines = members.map((member, index) => [
    index > 0 && followsBlankLine(member, source) ? [hardline, hardline] : hardline,
    commentsAbove(member, source),
    print(member),
    end,
  ]);
  return ["{", indent(lines), hardline, "}"];
}

/** Members between braces. They stay on lines of their own if the input starts them on a new line. */
export function braces(members: ts.NodeArray<ts.Node>, separator: "," | ";", print: Print, source: string): Doc {
  if (members.length === 0) return "{}";
  NEW_LINE.lastIndex = members.pos;
  const shouldBreak = NEW_LINE.test(source);
  const content = members.map((member) => [commentsAbove(member, source), print(member)]);
  return group(["{", indent([line, join([separator, line], content)]), ifBroken(separator), line, "}"], shouldBreak);
}

/** The body of an `if`, an `else` or a loop. */
export const clause = (body: ts.Statement, print: Print): Doc =>
  ts.isBlock(body) ? [" ", print(body)] : indent([line, print(body)]);

export const condition = (test: ts.Expression, print: Print): Doc => ["(", group(inset(print(test))), ")"];

export function ifStatement({ expression, thenStatement, elseStatement }: ts.IfStatement, print: Print): Doc {
  const start = group(["if ", condition(expression, print), clause(thenStatement, print)]);
  if (!elseStatement) return start;
  const otherwise = ts.isIfStatement(elseStatement) ? [" ", print(elseStatement)] : clause(elseStatement, print);
  return [start, ts.isBlock(thenStatement) ? " " : hardline, "else", group(otherwise)];
}

export function forStatement({ initializer, condition, incrementor, statement }: ts.ForStatement, print: Print): Doc {
  const optional = (part: ts.Node | undefined): Doc => (part ? print(part) : "");
  const parts = [
    optional(initializer),
    ";",
    line,
    optional(condition),
    ";",
    incrementor ? [line, print(incrementor)] : "",
  ];
  const header = initializer || condition || incrementor ? group(inset(parts)) : ";;";
  return group(["for (", header, ")", clause(statement, print)]);
}

export function classOrInterface(node: ts.ClassDeclaration | ts.InterfaceDeclaration, print: Print): Doc {
  const isClass = ts.isClassDeclaration(node);
  const name = [
    modifiersOf(node),
    isClass ? "class " : "interface ",
    node.name?.text ?? "",
    typeArguments(node.typeParameters, print),
  ];
  const body = block(node.members, print, isClass ? "" : ";");
  const clauses = (node.heritageClauses ?? []).map(({ token, types }) => {
    const keyword = token === SyntaxKind.ExtendsKeyword ? "extends" : "implements";
    return types.length === 1
      ? [keyword, " ", print(types[0])]
      : [keyword, group(indent([line, join(COMMA, types.map(print))]))];
  });
  const parents = node.heritageClauses?.flatMap(({ types }) => types) ?? [];
  const mayBreak =
    parents.length > 1 || parents.some((each) => ts.isPropertyAccessExpression(each.expression) && !each.typeArguments);
  if (!mayBreak) return [name, clauses.map((each) => [" ", each]), " ", body];
  const beforeBody = isClass && node.members.length > 0 ? line : " ";
  return [group([name, indent(clauses.map((each) => [line, each])), beforeBody]), body];
}

export function nameList({ elements }: ts.NamedImports | ts.NamedExports): Doc {
  const names = elements.map((each) => each.getText());
  return names.length === 1
    ? `{ ${names[0]} }`
    : group(["{", indent([line, join(COMMA, names)]), TRAILING_COMMA, line, "}"]);
}
