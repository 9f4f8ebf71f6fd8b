// Where the line breaks in `name = value` and in `key: value`.
import { ts } from "ts-morph";
import { canBreak, type Doc, group, hanging, indent, line, LINE_WIDTH } from "./doc.js";
import { type Print, SyntaxKind, withoutParentheses } from "./common.js";
import { isLongChain } from "./calls.js";
import { endsInLiteral, isAccess, isOperation } from "./operators.js";

/** After a key this short, a break would win no room. */
const SHORT_KEY = 4;
const SHORT_ARGUMENT = LINE_WIDTH / 4;

function isShortArgument(node: ts.Node): boolean {
  if (ts.isPrefixUnaryExpression(node)) return isShortArgument(node.operand);
  return ts.isToken(node) && node.getWidth() <= SHORT_ARGUMENT;
}

/** A run of accesses, and of calls with so little between their brackets that a break there would look odd. */
function hasNowhereToBreak(value: ts.Node, allowsCalls: boolean): boolean {
  let node = value;
  while (isAccess(node) || (allowsCalls && ts.isCallExpression(node))) {
    if (ts.isCallExpression(node)) {
      const { arguments: args, typeArguments = [] } = node;
      const hasLongTypes =
        typeArguments.length > 1 ||
        typeArguments.some((type) => ts.isUnionTypeNode(type) || ts.isTypeLiteralNode(type));
      if (args.length > 1 || !args.every(isShortArgument) || hasLongTypes || isLongChain(node)) return false;
    }
    node = withoutParentheses(node.expression);
  }
  return node !== value && (ts.isIdentifier(node) || node.kind === SyntaxKind.ThisKeyword);
}

function movesAsWhole(value: ts.Node, hasShortKey: boolean): boolean {
  const operation = ts.isConditionalExpression(value) ? withoutParentheses(value.condition) : value;
  if (isOperation(operation) && !endsInLiteral(operation)) return true;
  if (hasShortKey) return false;
  const operand = ts.isPrefixUnaryExpression(value) ? withoutParentheses(value.operand) : value;
  return ts.isStringLiteral(operand) || hasNowhereToBreak(operand, true);
}

/** As in `const name: Outer<A, Inner<B>> = value`, which has more to break before the `=` than after it. */
function breaksInItsType(node: ts.Node, target: Doc): boolean {
  if (!ts.isVariableDeclaration(node) || !node.type) return false;
  if (node.initializer && ts.isArrowFunction(node.initializer)) return canBreak(target);
  const argumentsOf = (type: ts.Node): readonly ts.Node[] => (ts.isTypeReferenceNode(type) && type.typeArguments) || [];
  return argumentsOf(node.type).length > 1 && argumentsOf(node.type).some((each) => argumentsOf(each).length > 0);
}

/** `operator` is ` =` or `:`. */
export function assignment(target: Doc, operator: string, assigned: ts.Node | undefined, print: Print): Doc {
  if (!assigned) return target;
  const value = withoutParentheses(assigned);
  const hasShortKey = operator === ":" && typeof target === "string" && target.length <= SHORT_KEY;
  if (movesAsWhole(value, hasShortKey)) return group([group(target), operator, group(indent([line, print(value)]))]);
  if (breaksInItsType(assigned.parent, target)) return group([target, operator, " ", group(print(value))]);
  const isTiny =
    ts.isNumericLiteral(value) || value.kind === SyntaxKind.TrueKeyword || value.kind === SyntaxKind.FalseKeyword;
  if (hasShortKey || (isTiny && !canBreak(target))) return [target, operator, " ", print(value)];
  return group([group(target), operator, hanging(print(value))]);
}
