// Calls, their arguments, chains of methods, and the arrow functions that are passed to them.
import { ts } from "ts-morph";
import {
  choice,
  type Doc,
  filled,
  group,
  hardline,
  ifBroken,
  indent,
  INDENT_WIDTH,
  join,
  line,
  mustBreak,
  onOneLine,
  softline,
} from "./doc.js";
import {
  COMMA,
  inset,
  modifiersOf,
  parentOf,
  type Print,
  SyntaxKind,
  TRAILING_COMMA,
  withoutParentheses,
} from "./common.js";
import { isAccess, isAssignment, isOperation } from "./operators.js";
import { signature, typeArguments } from "./types.js";

type Call = ts.CallExpression | ts.NewExpression;

const argumentsOf = (call: Call): ts.Node[] => call.arguments?.map(withoutParentheses) ?? [];

/** How many members an array or an object has; undefined for any other node. */
const sizeOf = (node: ts.Node): number | undefined =>
  ts.isArrayLiteralExpression(node)
    ? node.elements.length
    : ts.isObjectLiteralExpression(node)
      ? node.properties.length
      : undefined;

const isNumber = (node: ts.Node): boolean =>
  ts.isNumericLiteral(ts.isPrefixUnaryExpression(node) ? node.operand : node);

const isListOfNumbers = (node: ts.Node): boolean => ts.isArrayLiteralExpression(node) && node.elements.every(isNumber);

/** An array, or a tuple type. Numbers fill their lines, and a table has a line for each row. */
export function list(elements: readonly ts.Node[], print: Print): Doc {
  if (elements.length === 0) return "[]";
  const items = elements.map(withoutParentheses);
  if (items.every(isNumber)) return group(["[", inset(filled(items.map(print))), "]"]);
  const isTable = items.length > 1 && items.every((item) => item.kind === items[0].kind && (sizeOf(item) ?? 0) > 1);
  return group(["[", inset(join(COMMA, items.map(print)), TRAILING_COMMA), "]"], isTable);
}

/** As the last argument, the function starts on the line of its call, and the call's `)` follows its body. */
export function arrowFunction(node: ts.ArrowFunction, print: Print, isLastArgument = false): Doc {
  const whole = [modifiersOf(node), signature(node, print)];
  const head = isLastArgument ? (onOneLine(whole) ?? whole) : whole;
  const body = withoutParentheses(node.body);
  const end = isLastArgument ? [TRAILING_COMMA, softline] : "";
  if (sizeOf(body) !== undefined || ts.isBlock(body) || ts.isArrowFunction(body))
    return group([head, " => ", group(print(node.body))]);
  if (ts.isConditionalExpression(body))
    return group([
      head,
      " => ",
      group([ifBroken("", "("), indent([softline, print(node.body)]), ifBroken("", ")"), end]),
    ]);
  return group([head, " =>", group([indent([line, print(node.body)]), end])]);
}

/** Whether an argument can open on the line of its call and close before the `)`. */
function canBeHugged(node: ts.Node): boolean {
  if (!ts.isArrowFunction(node)) return (sizeOf(node) ?? 0) > 0;
  const body = withoutParentheses(node.body);
  if (ts.isBlock(body)) return true;
  if (node.type && ts.isTypeReferenceNode(node.type)) return false;
  return sizeOf(body) !== undefined || ts.isCallExpression(body) || ts.isConditionalExpression(body);
}

/** Several functions in one call are easier to tell apart on lines of their own. */
function composesFunctions(args: readonly ts.Node[]): boolean {
  const passesFunction = (arg: ts.Node): boolean =>
    ts.isCallExpression(arg) && argumentsOf(arg).some(ts.isArrowFunction);
  return args.length > 1 && (args.filter(ts.isArrowFunction).length > 1 || args.some(passesFunction));
}

function argumentList(call: Call, print: Print): Doc {
  const args = argumentsOf(call);
  const last = args.at(-1);
  if (!last) return "()";
  const printed = args.map(print);
  const ownLines = (shouldBreak: boolean): Doc =>
    group(["(", inset(join(COMMA, printed), TRAILING_COMMA), ")"], shouldBreak);
  if (composesFunctions(args)) return ownLines(true);
  const isLikeOthers = args.length > 1 && (args[args.length - 2].kind === last.kind || isListOfNumbers(last));
  if (isLikeOthers || !canBeHugged(last)) return ownLines(false);

  const others = printed.slice(0, -1).map((each) => [each, ", "]);
  if (mustBreak(others)) return ownLines(true);
  const hugged = ts.isArrowFunction(last) ? arrowFunction(last, print, true) : printed[printed.length - 1];
  const opened = ["(", others, group(hugged, true), ")"];
  return choice(...(mustBreak(hugged) ? [] : [["(", others, hugged, ")"]]), opened, ownLines(true));
}

/** What a call or an access adds to its receiver. */
function step(node: Call | ts.AccessExpression, print: Print): Doc {
  const optional = !ts.isNewExpression(node) && node.questionDotToken ? "?." : "";
  if (ts.isPropertyAccessExpression(node)) return (optional || ".") + node.name.text;
  if (!ts.isElementAccessExpression(node))
    return [optional, typeArguments(node.typeArguments, print), argumentList(node, print)];
  const index = print(node.argumentExpression);
  return [optional, "[", ts.isNumericLiteral(node.argumentExpression) ? index : group(inset(index)), "]"];
}

export function access(node: ts.AccessExpression, print: Print): Doc {
  const receiver = withoutParentheses(node.expression);
  const parent = parentOf(node);
  const whole = [print(receiver), step(node, print)];
  if (ts.isElementAccessExpression(node) || (ts.isIdentifier(receiver) && !isAccess(parent))) return whole;
  let user = parent;
  while (isAccess(user)) user = parentOf(user);
  const isAssigned = isAssignment(parent) || ts.isVariableDeclaration(parent);
  const staysAttached =
    ts.isNewExpression(user) ||
    (isAssignment(user) && !ts.isIdentifier(user.left)) ||
    (isAssigned && ts.isCallExpression(receiver) && (receiver.arguments.length > 0 || isLongChain(receiver)));
  return staysAttached ? whole : [whole[0], group(indent([softline, whole[1]]))];
}

type Step = ts.CallExpression | ts.AccessExpression;

/** `a.b.c(d).e(f)` has the start `a`, and the links `.b`, `.c(d)` and `.e(f)`. */
interface Chain {
  readonly start: ts.Node;
  /** The first link always stays on the line of the start. */
  readonly links: readonly (readonly Step[])[];
}

function chainOf(call: ts.CallExpression): Chain {
  const steps: Step[] = [];
  let start: ts.Node = call;
  for (; isAccess(start) || ts.isCallExpression(start); start = withoutParentheses(start.expression))
    steps.unshift(start);

  let count = 0;
  while (count < steps.length && !ts.isPropertyAccessExpression(steps[count])) count++;
  while (
    count + 1 < steps.length &&
    isAccess(steps[count]) &&
    isAccess(steps[count + 1]) &&
    !ts.isCallExpression(steps[0])
  )
    count++;
  const links = [steps.slice(0, count)];
  for (const each of steps.slice(count)) {
    const open = links[links.length - 1];
    if (links.length === 1 || (ts.isPropertyAccessExpression(each) && open.some(ts.isCallExpression)))
      links.push([each]);
    else open.push(each);
  }
  // A class, `this` or a very short name does not get a line to itself.
  const last = links[0].at(-1) ?? start;
  const name = ts.isPropertyAccessExpression(last) ? last.name.text : ts.isIdentifier(last) ? last.text : "";
  const isShort =
    last === start && name !== "" && name.length <= INDENT_WIDTH && ts.isExpressionStatement(parentOf(call));
  const joinsFirst = links.length > 1 && (/^[A-Z]/.test(name) || last.kind === SyntaxKind.ThisKeyword || isShort);
  return { start, links: joinsFirst ? [[...links[0], ...links[1]], ...links.slice(2)] : links };
}

/** Whether it may be written with a line for each method. */
export const isLongChain = (call: ts.CallExpression): boolean => chainOf(call).links.length > 2;

/** Whether an argument can be taken in at a glance. Calls in it may have fewer arguments the deeper they are. */
function isSimple(argument: ts.Node, depth = 0): boolean {
  const node = withoutParentheses(argument);
  const isSimplePart = (part: ts.Node): boolean => isSimple(part, depth + 1);
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
    const args = argumentsOf(node);
    return isSimple(node.expression, depth) && args.length <= depth && args.every(isSimplePart);
  }
  if (ts.isArrayLiteralExpression(node)) return node.elements.every(isSimplePart);
  if (ts.isObjectLiteralExpression(node))
    return node.properties.every((each) => !ts.isPropertyAssignment(each) || isSimplePart(each.initializer));
  if (isAccess(node)) return isSimple(node.expression, depth);
  return ts.isPrefixUnaryExpression(node) ? isSimple(node.operand, depth) : ts.isToken(node);
}

export function call(node: Call, print: Print): Doc {
  const callee = withoutParentheses(node.expression);
  if (ts.isNewExpression(node)) return ["new ", print(callee), step(node, print)];
  if (callee.kind === SyntaxKind.ImportKeyword) return ["import(", join(", ", node.arguments.map(print)), ")"];
  if (!isAccess(callee)) return [print(callee), step(node, print)];
  // Most calls are of the form `gen.name(...)`.
  if (ts.isIdentifier(callee.expression)) return [print(callee.expression), step(callee, print), step(node, print)];

  const { start, links } = chainOf(node);
  const [first, ...others] = links.map((link) => link.map((each) => step(each, print)));
  const head = [print(start), first];
  if (others.length < 2) return group([head, others]);
  const calls = links.flat().filter(ts.isCallExpression);
  const ownLines = [head, indent([hardline, join(hardline, others)])];
  const isInvolved = calls.length > 2 && calls.some((each) => !each.arguments.every((arg) => isSimple(arg)));
  if (isInvolved || mustBreak([head, others.slice(0, -1)])) return group(ownLines);
  return choice([head, others], ownLines);
}

/** The value of a `return`. */
export function returned(value: ts.Node, print: Print): Doc {
  return isOperation(withoutParentheses(value))
    ? group([ifBroken("("), inset(print(value)), ifBroken(")")])
    : print(value);
}
