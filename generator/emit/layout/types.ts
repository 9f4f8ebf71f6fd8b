// Types, and the signatures of functions.
import { ts } from "ts-morph";
import { type Doc, group, ifBroken, indent, join, line, mustBreak, softline } from "./doc.js";
import { COMMA, holds, inset, parentOf, type Print, SyntaxKind, TRAILING_COMMA, withoutParentheses } from "./common.js";

export function typeNeedsParentheses(node: ts.Node): boolean {
  const parent = parentOf(node);
  const isOperand = ts.isArrayTypeNode(parent) || ts.isTypeOperatorNode(parent) || ts.isOptionalTypeNode(parent);
  const isIndexed = ts.isIndexedAccessTypeNode(parent) && holds(parent.objectType, node);
  if (ts.isTypeQueryNode(node)) return isIndexed || ts.isArrayTypeNode(parent);
  if (ts.isTypeOperatorNode(node)) return isOperand || isIndexed;
  const isMember = ts.isUnionTypeNode(parent) || ts.isIntersectionTypeNode(parent);
  const isReturnedByArrow = ts.isFunctionTypeNode(node) && ts.isArrowFunction(parent);
  return isOperand || isIndexed || isMember || isReturnedByArrow;
}

/** Whether a type stays on the line of the `<` and `>` around it. */
function isHugged(type: ts.Node): boolean {
  if (ts.isTypeReferenceNode(type)) return type.typeArguments === undefined;
  return ts.isToken(type) || ts.isLiteralTypeNode(type) || ts.isTypeLiteralNode(type);
}

export function typeArguments(types: readonly ts.Node[] | undefined, print: Print): Doc {
  if (!types) return "";
  if (types.length === 1 && isHugged(withoutParentheses(types[0]))) return ["<", print(types[0]), ">"];
  const last = ts.isTypeParameterDeclaration(types[0]) ? TRAILING_COMMA : "";
  return group(["<", inset(join(COMMA, types.map(print)), last), ">"]);
}

export function union(node: ts.UnionTypeNode, print: Print): Doc {
  const parent = parentOf(node);
  const members = join(
    [line, "| "],
    node.types.map((type) => indent(print(type))),
  );
  const listed = group([ifBroken("| "), members]);
  if (typeNeedsParentheses(node)) return group(inset(listed));
  if (ts.isTupleTypeNode(parent) && parent.elements.length > 1)
    return group([indent([ifBroken(["(", softline]), listed]), softline, ifBroken(")")]);
  const isArgument = ts.isTypeReferenceNode(parent) || ts.isCallExpression(parent) || ts.isTupleTypeNode(parent);
  return isArgument ? listed : group(indent([softline, listed]));
}

export function intersection({ types }: ts.IntersectionTypeNode, print: Print): Doc {
  const isObject = (index: number): boolean =>
    [ts.isTypeLiteralNode, ts.isMappedTypeNode].some((test) => test(withoutParentheses(types[index])));
  return group(
    types.map((type, index) => {
      if (index === 0) return print(type);
      return isObject(index) || isObject(index - 1) ? [" & ", print(type)] : indent([" &", line, print(type)]);
    }),
  );
}

export const annotation = ({ type }: { readonly type?: ts.TypeNode }, print: Print): Doc =>
  type ? [": ", print(type)] : "";

function parameterList({ parameters }: ts.SignatureDeclarationBase, print: Print): Doc {
  const last = parameters.at(-1);
  if (!last) return "()";
  const takesOneObject = parameters.length === 1 && last.type && ts.isTypeLiteralNode(last.type) && !last.initializer;
  if (takesOneObject) return ["(", print(last), ")"];
  return ["(", inset(join(COMMA, parameters.map(print)), last.dotDotDotToken ? "" : TRAILING_COMMA), ")"];
}

/** The type parameters, the parameters and the result. The parameters break first, unless there is one and the result is an object. */
export function signature(node: ts.SignatureDeclarationBase, print: Print): Doc {
  const { type, typeParameters = [] } = node;
  const result = node.kind === SyntaxKind.FunctionType && type ? [" => ", print(type)] : annotation(node, print);
  const hasPlainGenerics =
    typeParameters.length <= 1 && typeParameters.every((each) => !each.constraint && !each.default);
  const resultBreaksFirst =
    node.parameters.length === 1 && hasPlainGenerics && type && (ts.isTypeLiteralNode(type) || mustBreak(result));
  const parameters = parameterList(node, print);
  return [
    typeArguments(node.typeParameters, print),
    group([resultBreaksFirst ? group(parameters) : parameters, result]),
  ];
}

/** One without modifiers or a renaming clause, as generated code has. */
export function mappedType({ typeParameter: { name, constraint }, type }: ts.MappedTypeNode, print: Print): Doc {
  const key = group(["[", inset([`${name.text} in `, constraint ? print(constraint) : ""]), "]"]);
  return group(["{", indent([line, key, annotation({ type }, print), ifBroken(";")]), line, "}"]);
}
