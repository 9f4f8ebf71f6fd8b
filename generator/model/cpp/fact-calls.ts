// Calls of the functions and methods for which the facts about a project's C++ give an equivalent expression.
import { type Equivalent, factIn } from "../core/cpp-facts.js";
import type { CppScope } from "../core/declarations.js";
import { ANY_TYPE, STRING } from "../core/value-type.js";
import { declarationNamed } from "./classes.js";
import { conditional, construct, convert } from "./convert.js";
import { attempt, type Expression, giveUp } from "./expression.js";
import { classFactOf, factSupport, isNamed, lookUpFact } from "./fact-classes.js";
import { askOtherProjects } from "./fact-interfaces.js";
import * as n from "./nodes.js";
import { parseExpression } from "./parser.js";
import { definitionOf, type Subject } from "./subject.js";
import { lastSegment, type Name, qualifierOf, type Syntax } from "./syntax.js";
import { parseCppType } from "./types.js";

/** An equivalent, ready to be translated in the namespace of the function or the class that it is about. */
export interface FactCall {
  readonly syntax: Syntax;
  readonly scope: CppScope;
  /** By their names with the `$`. */
  readonly placeholders: ReadonlyMap<string, Expression>;
}

const argumentCount = (code: string): number =>
  Math.max(0, ...[...code.matchAll(/\$(\d+)/g)].map(([, index]) => Number(index) + 1));

function factCall(
  equivalent: Equivalent | undefined,
  scope: CppScope,
  allArgs: readonly Expression[],
  receiver?: Expression,
): FactCall | undefined {
  const args = n.withoutContext(allArgs);
  const code = [equivalent ?? []].flat().find((each) => argumentCount(each) === args.length);
  const syntax = code === undefined ? undefined : parseExpression(code);
  const placeholders = new Map(args.map((arg, index) => [`$${index}`, arg]));
  if (receiver) placeholders.set("$_self", receiver);
  return syntax && { syntax, scope, placeholders };
}

export function functionFromFacts(name: Name, args: readonly Expression[], scope: CppScope): FactCall | undefined {
  const found = lookUpFact(scope.facts.functions, name, scope);
  if (!found) return undefined;
  const [cppName, equivalent] = found;
  // Where the .td of the class is included, its generated `get` is better, since it gives the result a static type.
  const owner = lastSegment(name).name === "get" ? declarationNamed(qualifierOf(name), scope) : undefined;
  const isGenerated = owner && "parameters" in owner && attempt(() => construct(owner, n.withoutContext(args)));
  return isGenerated ? undefined : factCall(equivalent, scope.scopeOf(cppName), args);
}

export function methodFromFacts(
  receiver: Expression,
  method: string,
  args: readonly Expression[],
  { scope, op }: Subject,
): FactCall | undefined {
  const isOp = receiver.kind === "binding" && receiver.name === "op";
  const className = (isOp ? op?.declaration : definitionOf(receiver))?.cppName ?? receiver.seenAs;
  if (typeof className !== "string") return undefined;
  const methods = factIn(scope.facts.classes, className)?.methods;
  return methods && factCall(factIn(methods, method), scope.scopeOf(className), args, receiver);
}

/** Whether the text can stand as an equivalent. */
export const isCppExpression = (text: string): boolean => parseExpression(text) !== undefined;

/** `ods::name<Class>(args)`, which only an equivalent may call. */
export function odsCall(name: Name, args: readonly Expression[], scope: CppScope): Expression {
  const { name: callee, templateArguments } = lastSegment(name);
  const irClass = templateArguments.at(0)?.name;
  const at = (index: number): Expression => args.at(index) ?? giveUp();
  const irName = (): Expression => n.text(classFactOf(at(0), scope)?.type ?? giveUp());
  switch (callee) {
    case "isNamed":
      return isNamed(typeOrAttribute(at(0)), ...args.slice(1).map((each) => convert(each, STRING)));
    case "parseType":
      return factSupport("typeFromText", true, ANY_TYPE, n.CONTEXT, convert(at(0), STRING));
    case "typeInText":
      return factSupport("typeInText", true, ANY_TYPE, n.CONTEXT, at(0), irName());
    case "enumInText": {
      const definition = irClass && declarationNamed(irClass, scope);
      if (definition?.kind !== "enum") giveUp();
      const word = factSupport("wordInText", true, STRING, at(0), irName(), convert(at(1), n.SIZE));
      return { kind: "assume", type: { kind: "enum", definition }, operands: [word] };
    }
    case "seenAs":
      return { ...at(0), seenAs: (irClass && lookUpFact(scope.facts.classes, irClass, scope))?.[0] ?? giveUp() };
    case "shapeOrEmpty": {
      const type = convert(at(0), n.irType("ShapedType"));
      const hasRank = n.field(type, "hasRank", { kind: "bool" });
      return conditional(hasRank, n.field(type, "shape", n.SIZES), n.list([], n.SIZE), n.SIZES);
    }
    case "withElementType":
      return n.fallibleSupport("withElementType", ANY_TYPE, convert(at(0), ANY_TYPE), convert(at(1), ANY_TYPE));
    case "askOtherProjects": {
      const hookName = at(0);
      const { kind } = typeOrAttribute(at(1)).type;
      if (hookName.kind !== "literal") giveUp();
      return askOtherProjects(String(hookName.value), kind === "type" ? kind : "attribute", args.slice(1), scope);
    }
    default:
      return runtimeFunctionCall(callee, args, scope);
  }
}

function typeOrAttribute(value: Expression): Expression {
  const content = n.present(value);
  return content.type.kind === "attribute" ? content : convert(content, ANY_TYPE);
}

function runtimeFunctionCall(name: string, args: readonly Expression[], scope: CppScope): Expression {
  const { signature, mayFail = false } = factIn(scope.facts.runtimeFunctions, name) ?? giveUp();
  const type = parseCppType(`std::function<${signature}>`, scope.scopeOf("mlir::"));
  if (type.kind !== "function") giveUp();
  const takesContext = type.parameters.length > 0 && n.isRuntime(type.parameters[0], "Context");
  const all = takesContext ? [n.CONTEXT, ...args] : args;
  if (all.length !== type.parameters.length) giveUp();
  return factSupport(name, mayFail, type.result, ...all.map((arg, index) => convert(arg, type.parameters[index])));
}
