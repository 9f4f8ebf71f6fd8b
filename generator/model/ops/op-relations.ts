// Relations between an op's types, and the result types that follow from them.
import type { TdRecord, TdString } from "../../tablegen/index.js";
import { type Expression, shapeIncludes, translateExpression, tryTranslateExpression } from "../cpp/index.js";
import type { CppScope } from "../core/declarations.js";
import { codeField, codesField, madeUpCode, traitsOf } from "../core/fields.js";
import { elementGroupsOf } from "./op-members.js";
import type { OpSignature, ResultInference, TypedMember, TypeRelation, ValueGroup } from "./op-model.js";
import { unknownName } from "./trait-names.js";
import { ANY_TYPE, type ValueType } from "../core/value-type.js";

const isVariadic = (member: TypedMember): boolean => member.kind !== "property" && member.arity === "variadic";
const typesOf = (member: TypedMember): ValueType =>
  isVariadic(member) ? { kind: "list", element: ANY_TYPE } : ANY_TYPE;

function equalities(members: readonly TypedMember[]): TypeRelation[] {
  return members.flatMap((source) =>
    members.flatMap((target) =>
      target === source || target.kind === "property" ? [] : { source, target, transform: undefined },
    ),
  );
}

export function readRelations(
  op: OpSignature,
  traits: readonly TdRecord[],
  nativeTraits: ReadonlySet<string>,
  scope: CppScope,
): TypeRelation[] {
  const members = new Map([...op.operands, ...op.properties, ...op.results].map((member) => [member.name, member]));
  const untyped = new Set([...op.regions, ...op.successors].map(({ name }) => name));
  const memberNamed = (code: TdString, trait: TdRecord): TypedMember => {
    const name = code.text.trim();
    const member = members.get(name);
    if (member) return member;
    throw unknownName(op.declaration.record, trait, { name, location: code.locationAt(0) }, members.keys());
  };

  const relations: TypeRelation[][] = [];
  if (nativeTraits.has("SameOperandsAndResultType")) relations.push(equalities([...op.operands, ...op.results]));
  else if (nativeTraits.has("SameTypeOperands")) relations.push(equalities(op.operands));
  for (const trait of traits) {
    if (trait.isA("AllMatchSameOperatorTrait")) {
      const typed = codesField(trait, "values").filter(({ text }) => !untyped.has(text.trim()));
      const named = typed.map((name) => memberNamed(name, trait));
      if (trait.isA("AllTypesMatch")) relations.push(equalities(named));
    } else if (trait.isA("TypesMatchWith")) {
      const [source, target] = ["lhs", "rhs"].map((side) =>
        memberNamed(codeField(trait, side) ?? madeUpCode("", trait.location), trait),
      );
      const code = codeField(trait, "transformer");
      if (!code || target.kind === "property") continue;
      const subject = { scope, self: typesOf(source), hookName: `${op.declaration.className}_${target.name}_type` };
      const transform = code.text.trim() === "$_self" ? undefined : translateExpression(code, subject, typesOf(target));
      relations.push([{ source, target, transform }]);
    }
  }
  return relations.flat();
}

/** Whether `source` always tells all the types of `target`, and how many there are. */
function determines({ source, target, transform }: TypeRelation): boolean {
  if (target.arity === "optional") return false;
  if (source.kind === "property") return !source.optional && target.arity === "single";
  return (
    source.arity !== "optional" && !source.innerSizes && (transform !== undefined || source.arity === target.arity)
  );
}

/** Results that are the elements of a shaped value. Formats and the verifier have their own ways to this relation. */
function elementRelations(op: OpSignature, scope: CppScope): TypeRelation[] {
  return elementGroupsOf(op).flatMap(({ source, target }) => {
    if (source.arity !== "single" || target.kind !== "result") return [];
    const shaped = "cast<::mlir::ShapedType>($_self)";
    const code = `SmallVector<::mlir::Type>(${shaped}.getNumElements(), ${shaped}.getElementType())`;
    const subject = { scope, self: ANY_TYPE, hookName: op.declaration.className };
    return { source, target, transform: translateExpression({ text: code }, subject, typesOf(target)) };
  });
}

/** With `FirstAttrDerivedResultType`: the type that the first attribute is, or has. */
function typeOfFirstAttribute(op: OpSignature, scope: CppScope): Expression | undefined {
  const { record, className } = op.declaration;
  const first = op.properties.find(({ native }) => !native);
  if (!first || first.optional || !traitsOf(record).some(({ name }) => name === "FirstAttrDerivedResultType"))
    return undefined;
  const stored = `getProperties().${first.name}`;
  const isType = shapeIncludes({ kind: "builtin", name: "TypeAttr", arguments: [] }, first.constraint.shape);
  const text = isType ? `cast<::mlir::TypeAttr>(${stored}).getValue()` : `cast<::mlir::TypedAttr>(${stored}).getType()`;
  return tryTranslateExpression({ text }, { scope, op, hookName: className }, ANY_TYPE);
}

/** A result with no entry is given by the caller, or by a hook. It may be the source of others. */
export function inferResults(
  op: OpSignature,
  relations: readonly TypeRelation[],
  scope: CppScope,
): Map<ValueGroup, ResultInference> {
  const inference = new Map<ValueGroup, ResultInference>();
  const unknown = new Set<TypedMember>(op.results);
  for (const result of op.results) {
    if (result.arity !== "single" || !result.buildable) continue;
    inference.set(result, { kind: "buildable", type: result.buildable });
    unknown.delete(result);
  }
  const fallback = typeOfFirstAttribute(op, scope);
  const usable = [...relations, ...elementRelations(op, scope)].filter(
    (relation) => unknown.has(relation.target) && determines(relation),
  );
  while (unknown.size > 0) {
    const relation = usable.find(({ source, target }) => unknown.has(target) && !unknown.has(source));
    const [first] = unknown;
    if (relation) inference.set(relation.target, { kind: "relation", ...relation });
    else if (fallback && first.kind === "result" && first.arity === "single")
      inference.set(first, { kind: "default", type: fallback });
    unknown.delete(relation?.target ?? first);
  }
  return inference;
}
