// The rule for each kind of node that generated code has.
import { ts } from "ts-morph";
import { type Doc, group, hanging, hardline, join } from "./doc.js";
import { inset, modifiersOf, parentOf, type Print, SyntaxKind, tokenText } from "./common.js";
import { assignment } from "./assignments.js";
import { access, arrowFunction, call, list, returned } from "./calls.js";
import { markBefore } from "./comments.js";
import { conditional, isOperation, isReceiver, needsParentheses, operation, operatorOf } from "./operators.js";
import {
  block,
  braces,
  classOrInterface,
  clause,
  condition,
  forStatement,
  ifStatement,
  nameList,
} from "./statements.js";
import {
  annotation,
  intersection,
  mappedType,
  signature,
  typeArguments,
  typeNeedsParentheses,
  union,
} from "./types.js";

/** In the quotes that need fewer escapes. */
function quoted(literal: string): string {
  const content = literal.slice(1, -1);
  if (!/["']/.test(content)) return `"${content}"`;
  const quote = content.split('"').length > content.split("'").length ? "'" : '"';
  const escaped = content.replace(/\\?(["'])|\\./gs, (escape, mark?: string) =>
    mark === quote ? `\\${mark}` : (mark ?? escape),
  );
  return quote + escaped + quote;
}

const enclosed = (node: ts.Node, doc: Doc): Doc => (needsParentheses(node) ? ["(", doc, ")"] : doc);
const enclosedType = (node: ts.Node, doc: Doc): Doc => (typeNeedsParentheses(node) ? ["(", doc, ")"] : doc);

type Rule<Node> = (node: Node, print: Print, source: string) => Doc;

/** By the kind of node. */
const RULES: (Rule<never> | undefined)[] = [];

function rule<Node extends ts.Node>(kinds: Node["kind"] | readonly Node["kind"][], layOut: Rule<Node>): void {
  for (const kind of [kinds].flat()) RULES[kind] = layOut;
}

// Expressions.
rule<ts.Identifier>(SyntaxKind.Identifier, (node) => node.text);
rule<ts.StringLiteral>(SyntaxKind.StringLiteral, (node) => quoted(node.getText()));
rule<ts.NumericLiteral>(SyntaxKind.NumericLiteral, (node) => enclosed(node, node.getText().replace("e+", "e")));
rule<ts.ParenthesizedExpression>(SyntaxKind.ParenthesizedExpression, (node, print) => print(node.expression));
rule<ts.AccessExpression>([SyntaxKind.PropertyAccessExpression, SyntaxKind.ElementAccessExpression], access);
rule<ts.CallExpression | ts.NewExpression>(
  [SyntaxKind.CallExpression, SyntaxKind.NewExpression],
  (node, print, source) => [markBefore(node, source), call(node, print)],
);
rule<ts.ArrowFunction>(SyntaxKind.ArrowFunction, (node, print) => enclosed(node, arrowFunction(node, print)));
rule<ts.ConditionalExpression>(SyntaxKind.ConditionalExpression, (node, print) =>
  enclosed(node, conditional(node, print)),
);
rule<ts.BinaryExpression>(SyntaxKind.BinaryExpression, (node, print) => {
  const { left, right } = node;
  const operator = operatorOf(node);
  return enclosed(
    node,
    isOperation(node) ? operation(node, print) : assignment(print(left), ` ${operator}`, right, print),
  );
});
rule<ts.PrefixUnaryExpression>(SyntaxKind.PrefixUnaryExpression, (node, print) =>
  enclosed(node, [tokenText(node.operator), print(node.operand)]),
);
rule<ts.AwaitExpression>(SyntaxKind.AwaitExpression, (node, print) => {
  const awaited = ["await ", print(node.expression)];
  return isReceiver(node, parentOf(node)) ? ["(", group(inset(awaited)), ")"] : awaited;
});
rule<ts.AsExpression>(SyntaxKind.AsExpression, (node, print) =>
  enclosed(node, [print(node.expression), " as ", print(node.type)]),
);
rule<ts.SpreadElement | ts.SpreadAssignment>([SyntaxKind.SpreadElement, SyntaxKind.SpreadAssignment], (node, print) => [
  "...",
  print(node.expression),
]);
rule<ts.ArrayLiteralExpression | ts.TupleTypeNode | ts.ArrayBindingPattern>(
  [SyntaxKind.ArrayLiteralExpression, SyntaxKind.TupleType, SyntaxKind.ArrayBindingPattern],
  (node, print) => list(node.elements, print),
);
rule<ts.ObjectLiteralExpression>(SyntaxKind.ObjectLiteralExpression, (node, print, source) =>
  enclosed(node, braces(node.properties, ",", print, source)),
);
rule<ts.PropertyAssignment>(SyntaxKind.PropertyAssignment, (node, print) =>
  assignment(print(node.name), ":", node.initializer, print),
);

// Types.
rule<ts.QualifiedName>(
  SyntaxKind.QualifiedName,
  ({ left, right }) => `${ts.isIdentifier(left) ? left.text : left.getText()}.${right.text}`,
);
rule<ts.TypeReferenceNode>(SyntaxKind.TypeReference, (node, print) => [
  print(node.typeName),
  typeArguments(node.typeArguments, print),
]);
rule<ts.ExpressionWithTypeArguments>(SyntaxKind.ExpressionWithTypeArguments, (node, print) => [
  print(node.expression),
  typeArguments(node.typeArguments, print),
]);
rule<ts.LiteralTypeNode>(SyntaxKind.LiteralType, (node, print) => print(node.literal));
rule<ts.ParenthesizedTypeNode>(SyntaxKind.ParenthesizedType, (node, print) => print(node.type));
rule<ts.ArrayTypeNode>(SyntaxKind.ArrayType, (node, print) => [print(node.elementType), "[]"]);
rule<ts.TypeOperatorNode>(SyntaxKind.TypeOperator, (node, print) =>
  enclosedType(node, [tokenText(node.operator), " ", print(node.type)]),
);
rule<ts.UnionTypeNode>(SyntaxKind.UnionType, (node, print) => enclosedType(node, union(node, print)));
rule<ts.IntersectionTypeNode>(SyntaxKind.IntersectionType, (node, print) =>
  enclosedType(node, intersection(node, print)),
);
rule<ts.FunctionTypeNode>(SyntaxKind.FunctionType, (node, print) => enclosedType(node, signature(node, print)));
rule<ts.TypeLiteralNode>(SyntaxKind.TypeLiteral, (node, print, source) => braces(node.members, ";", print, source));
rule<ts.MappedTypeNode>(SyntaxKind.MappedType, mappedType);
rule<ts.TypeParameterDeclaration>(SyntaxKind.TypeParameter, (node, print) =>
  group([
    modifiersOf(node) + node.name.text,
    node.constraint ? [" extends", hanging(print(node.constraint))] : "",
    node.default ? [" =", hanging(print(node.default))] : "",
  ]),
);

// Members and declarations.
type Variable =
  | ts.ParameterDeclaration
  | ts.NamedTupleMember
  | ts.PropertySignature
  | ts.PropertyDeclaration
  | ts.VariableDeclaration;

const declared = (node: Variable, print: Print): Doc => [
  "modifiers" in node ? modifiersOf(node) : "",
  "dotDotDotToken" in node && node.dotDotDotToken ? "..." : "",
  print(node.name),
  "questionToken" in node && node.questionToken ? "?" : "",
  "exclamationToken" in node && node.exclamationToken ? "!" : "",
  annotation(node, print),
];

rule<ts.NamedTupleMember | ts.PropertySignature>([SyntaxKind.NamedTupleMember, SyntaxKind.PropertySignature], declared);
rule<ts.ParameterDeclaration>(SyntaxKind.Parameter, (node, print) => [
  declared(node, print),
  node.initializer ? [" = ", print(node.initializer)] : "",
]);
rule<ts.VariableDeclaration>(SyntaxKind.VariableDeclaration, (node, print) =>
  assignment(declared(node, print), " =", node.initializer, print),
);
rule<ts.PropertyDeclaration>(SyntaxKind.PropertyDeclaration, (node, print) => [
  assignment(declared(node, print), " =", node.initializer, print),
  ";",
]);
rule<ts.MethodSignature>(SyntaxKind.MethodSignature, (node, print) => [
  print(node.name),
  node.questionToken ? "?" : "",
  signature(node, print),
]);

const KEYWORDS = {
  [SyntaxKind.FunctionDeclaration]: "function ",
  [SyntaxKind.MethodDeclaration]: "",
  [SyntaxKind.Constructor]: "constructor",
  [SyntaxKind.GetAccessor]: "get ",
  [SyntaxKind.SetAccessor]: "set ",
};
rule<ts.FunctionDeclaration | ts.MethodDeclaration | ts.ConstructorDeclaration | ts.AccessorDeclaration>(
  [
    SyntaxKind.FunctionDeclaration,
    SyntaxKind.MethodDeclaration,
    SyntaxKind.Constructor,
    SyntaxKind.GetAccessor,
    SyntaxKind.SetAccessor,
  ],
  (node, print) => [
    modifiersOf(node) + KEYWORDS[node.kind],
    node.name ? print(node.name) : "",
    signature(node, print),
    node.body ? [" ", print(node.body)] : ";",
  ],
);
rule<ts.ClassDeclaration | ts.InterfaceDeclaration>(
  [SyntaxKind.ClassDeclaration, SyntaxKind.InterfaceDeclaration],
  classOrInterface,
);
rule<ts.TypeAliasDeclaration>(SyntaxKind.TypeAliasDeclaration, (node, print) => [
  assignment(
    [modifiersOf(node), "type ", node.name.text, typeArguments(node.typeParameters, print)],
    " =",
    node.type,
    print,
  ),
  ";",
]);
rule<ts.VariableDeclarationList>(SyntaxKind.VariableDeclarationList, (node, print) => [
  node.flags & ts.NodeFlags.Const ? "const " : "let ",
  join(", ", node.declarations.map(print)),
]);

// Statements.
rule<ts.VariableStatement>(SyntaxKind.VariableStatement, (node, print) => [
  modifiersOf(node),
  print(node.declarationList),
  ";",
]);
rule<ts.ExpressionStatement>(SyntaxKind.ExpressionStatement, (node, print) => [print(node.expression), ";"]);
rule<ts.ReturnStatement>(SyntaxKind.ReturnStatement, (node, print) =>
  node.expression ? ["return ", returned(node.expression, print), ";"] : "return;",
);
rule<ts.ThrowStatement>(SyntaxKind.ThrowStatement, (node, print) => ["throw ", returned(node.expression, print), ";"]);
rule<ts.Block>(SyntaxKind.Block, (node, print) => block(node.statements, print));
rule<ts.IfStatement>(SyntaxKind.IfStatement, ifStatement);
rule<ts.ForStatement>(SyntaxKind.ForStatement, forStatement);
rule<ts.ForOfStatement>(SyntaxKind.ForOfStatement, (node, print) =>
  group(["for (", print(node.initializer), " of ", print(node.expression), ")", clause(node.statement, print)]),
);
rule<ts.WhileStatement>(SyntaxKind.WhileStatement, (node, print) =>
  group(["while ", condition(node.expression, print), clause(node.statement, print)]),
);
rule<ts.DoStatement>(SyntaxKind.DoStatement, ({ statement, expression }, print) => [
  group(["do", clause(statement, print)]),
  ts.isBlock(statement) ? " " : hardline,
  ["while ", condition(expression, print), ";"],
]);
rule<ts.ImportDeclaration | ts.ExportDeclaration>(
  [SyntaxKind.ImportDeclaration, SyntaxKind.ExportDeclaration],
  (node, _print, source) => {
    const names = ts.isImportDeclaration(node) ? node.importClause?.namedBindings : node.exportClause;
    if (!names || !("elements" in names)) return node.getText();
    return [source.slice(node.getStart(), names.getStart()), nameList(names), source.slice(names.end, node.end)];
  },
);
rule<ts.ExportAssignment>(SyntaxKind.ExportAssignment, (node, print) => [
  "export default ",
  print(node.expression),
  ";",
]);

/** A node of any other kind stays as it was written, with the parentheses around it. */
function asWritten(node: ts.Node): Doc {
  if (ts.isToken(node)) return ts.tokenToString(node.kind) ?? node.getText();
  const text = ts.isTypeElement(node) ? node.getText().replace(/[;,]$/, "") : node.getText();
  return ts.isParenthesizedExpression(node.parent) || ts.isParenthesizedTypeNode(node.parent) ? `(${text})` : text;
}

/** Lays out the nodes of one source. */
export function printerFor(source: string): Print {
  // Many ops have the same accessors. And the body of a last argument is asked for twice, which would double the work at
  // each level of nesting.
  const made = new Map<ts.Node | string, Doc>();
  const print: Print = (node) => {
    const layOut = (RULES[node.kind] ?? asWritten) as Rule<ts.Node>;
    const { kind } = node.parent;
    const isMember = kind === SyntaxKind.ClassDeclaration && ts.isClassElement(node);
    if (!isMember && kind !== SyntaxKind.ArrowFunction) return layOut(node, print, source);
    const key = isMember ? source.slice(node.pos, node.end) : node;
    const doc = made.get(key) ?? layOut(node, print, source);
    made.set(key, doc);
    return doc;
  };
  return print;
}
