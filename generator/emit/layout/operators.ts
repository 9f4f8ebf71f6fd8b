// Binary and conditional expressions, and where any expression needs parentheses.
import { ts } from "ts-morph";
import { type Doc, group, ifBroken, indent, line, softline } from "./doc.js";
import { holds, inset, parentOf, type Print, tokenText, withoutParentheses } from "./common.js";

/** From the loosest to the tightest. Any other operator assigns. */
const LEVELS = [
  "??",
  "||",
  "&&",
  "|",
  "^",
  "&",
  "== != === !==",
  "< > <= >= in instanceof",
  "<< >> >>>",
  "+ -",
  "* / %",
  "**",
];
const PRECEDENCE = new Map(LEVELS.flatMap((level, index) => level.split(" ").map((operator) => [operator, index])));

export const operatorOf = (node: ts.BinaryExpression): string => tokenText(node.operatorToken.kind);

/** A binary expression that is no assignment. */
export const isOperation = (node: ts.Node): node is ts.BinaryExpression =>
  ts.isBinaryExpression(node) && PRECEDENCE.has(operatorOf(node));

export const isAssignment = (node: ts.Node): node is ts.BinaryExpression =>
  ts.isBinaryExpression(node) && !PRECEDENCE.has(operatorOf(node));

const isLogical = (node: ts.Node): boolean => isOperation(node) && /^(&&|\|\||\?\?)$/.test(operatorOf(node));

export const isAccess = (node: ts.Node): node is ts.AccessExpression =>
  ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);

/** Whether `a inner b outer c` reads well with no parentheses. */
function chainsWith(outer: string, inner: string): boolean {
  if (/^[+-]$/.test(outer)) return /^[+-]$/.test(inner);
  return outer === inner && !/^(\*\*|[=!]==?|%|<<|>>>?)$/.test(outer);
}

function needsParenthesesInOperation(node: ts.BinaryExpression, parent: ts.BinaryExpression): boolean {
  const [outer, inner] = [operatorOf(parent), operatorOf(node)];
  if (isLogical(node) && isLogical(parent)) return outer !== inner;
  const difference = (PRECEDENCE.get(inner) ?? 0) - (PRECEDENCE.get(outer) ?? 0);
  if (difference === 0) return holds(parent.right, node) || !chainsWith(outer, inner);
  return difference < 0 || /^([|^&]|<<|>>>?)$/.test(outer) || (inner === "%" && /^[+-]$/.test(outer));
}

/** Whether something is called on it, or taken from it. */
export function isReceiver(node: ts.Node, parent: ts.Node): boolean {
  const hasReceiver =
    isAccess(parent) || ts.isCallExpression(parent) || ts.isNewExpression(parent) || ts.isNonNullExpression(parent);
  return hasReceiver && holds(parent.expression, node);
}

/** An object at the start of a statement, or of an arrow function's body, would be taken for a block. */
function startsLikeBlock(object: ts.Node): boolean {
  let [node, parent] = [object, parentOf(object)];
  while (
    isReceiver(node, parent) ||
    (ts.isBinaryExpression(parent) && holds(parent.left, node)) ||
    (ts.isConditionalExpression(parent) && holds(parent.condition, node)) ||
    ts.isAsExpression(parent)
  )
    [node, parent] = [parent, parentOf(parent)];
  return ts.isExpressionStatement(parent) || ts.isArrowFunction(parent);
}

export function needsParentheses(node: ts.Node): boolean {
  const parent = parentOf(node);
  if (ts.isObjectLiteralExpression(node)) return startsLikeBlock(node);
  if (isReceiver(node, parent)) return true;
  if (ts.isNumericLiteral(node)) return false;
  if (ts.isPrefixUnaryExpression(node)) {
    if (ts.isPrefixUnaryExpression(parent))
      return /^[+-]/.test(tokenText(node.operator)) && /^[+-]/.test(tokenText(parent.operator));
    return isOperation(parent) && holds(parent.left, node) && /^(\*\*|in|instanceof)$/.test(operatorOf(parent));
  }
  if (isAssignment(node)) return !ts.isExpressionStatement(parent) && !ts.isForStatement(parent);
  if (ts.isPrefixUnaryExpression(parent) || ts.isTypeOfExpression(parent) || ts.isAsExpression(parent)) return true;
  if (ts.isSpreadElement(parent) || ts.isSpreadAssignment(parent)) return true;
  if (isOperation(parent)) return !isOperation(node) || needsParenthesesInOperation(node, parent);
  if (!ts.isConditionalExpression(parent)) return false;
  if (isOperation(node)) return operatorOf(node) === "??";
  return ts.isAsExpression(node) || holds(parent.condition, node);
}

/** As in `a ?? [`, where the last operand opens on the operator's line. */
export function endsInLiteral(node: ts.BinaryExpression): boolean {
  const right = withoutParentheses(node.right);
  if (!isLogical(node)) return false;
  return ts.isObjectLiteralExpression(right)
    ? right.properties.length > 0
    : ts.isArrayLiteralExpression(right) && right.elements.length > 0;
}

/** The operands of a run of like operators, each with the operation that brings it in. */
function runOf(node: ts.BinaryExpression): { readonly operand: ts.Node; readonly by: ts.BinaryExpression }[] {
  const run = [];
  const pending = [{ operand: node as ts.Node, by: node, isOpen: true }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const operand = withoutParentheses(next.operand);
    if (
      next.isOpen &&
      isOperation(operand) &&
      (operand === node || chainsWith(operatorOf(node), operatorOf(operand)))
    ) {
      // Only logical operators may be grouped again without a change of meaning.
      pending.push({ operand: operand.right, by: operand, isOpen: isLogical(operand) });
      pending.push({ operand: operand.left, by: next.by, isOpen: true });
    } else run.push({ operand, by: next.by });
  }
  return run;
}

export function operation(node: ts.BinaryExpression, print: Print): Doc {
  const parent = parentOf(node);
  const [{ operand: first }, ...others] = runOf(node);
  const isCondition = ts.isIfStatement(parent) || ts.isWhileStatement(parent) || ts.isDoStatement(parent);
  const isAlike = (other: ts.Node): boolean => isOperation(other) && isLogical(other) === isLogical(node);
  const breaksAlone =
    others.length === 1 && !(isCondition && isLogical(node)) && ![parent, first, others[0].operand].some(isAlike);
  const head = group(print(first));
  const tail = others.map(({ operand, by }) => {
    const part = [operatorOf(by), endsInLiteral(by) ? " " : line, print(operand)];
    return [" ", breaksAlone ? group(part) : part];
  });

  if (isCondition) return [head, tail];
  if (ts.isPrefixUnaryExpression(parent) || (isReceiver(node, parent) && !ts.isElementAccessExpression(parent)))
    return group(inset([head, tail]));
  const isAssigned =
    isAssignment(parent) ||
    ts.isVariableDeclaration(parent) ||
    ts.isPropertyAssignment(parent) ||
    ts.isPropertyDeclaration(parent);
  const isIndented = isIndentedBy(parent) || (endsInLiteral(node) ? others.length === 1 : isAssigned);
  return group([head, isIndented ? tail : indent(tail)]);
}

/** Whether the parent already gives an operation indented lines of its own. */
function isIndentedBy(parent: ts.Node): boolean {
  if (ts.isCallExpression(parent)) return ts.isIdentifier(parent.expression) && parent.expression.text === "Boolean";
  if (!ts.isConditionalExpression(parent))
    return ts.isReturnStatement(parent) || ts.isArrowFunction(parent) || ts.isForStatement(parent);
  const outer = parentOf(parent);
  return !ts.isReturnStatement(outer) && !ts.isCallExpression(outer) && !ts.isNewExpression(outer);
}

export function conditional(node: ts.ConditionalExpression, print: Print): Doc {
  const parent = parentOf(node);
  const isNested = ts.isConditionalExpression(parent) && !holds(parent.condition, node);
  const nests = (part: ts.Node): boolean => ts.isConditionalExpression(withoutParentheses(part));
  const whenTrue = indent(print(node.whenTrue));
  const branches = [
    [line, "? ", nests(node.whenTrue) ? [ifBroken("", "("), whenTrue, ifBroken("", ")")] : whenTrue],
    [line, ": ", indent(print(node.whenFalse))],
  ];
  const whole = [
    isNested && holds(parent.whenFalse, node) ? indent(print(node.condition)) : print(node.condition),
    isNested ? branches : indent(branches),
    ts.isPropertyAccessExpression(parent) ? softline : "",
  ];
  if (isNested) return whole;
  const grouped = group(whole);
  return ts.isConditionalExpression(parent) ? group(inset(grouped)) : grouped;
}
