// Finds the types that an op's format leaves out.
import { DiagnosticError, type SourceLocation } from "../../tablegen/index.js";
import { type Expression, hooksIn } from "../cpp/index.js";
import { elementGroupsOf } from "../ops/op-members.js";
import type { OpSignature, OpTraits, TypeRelation, ValueGroup } from "../ops/op-model.js";
import type { OpFormat, TypeSource } from "./elements.js";
import type { OpFormatReader } from "./op-reader.js";
import { allOf, groupOf } from "./queries.js";

export type FormattedOp = OpSignature & {
  readonly traits: OpTraits;
  /** Whether it has InferTypeOpInterface with an `inferReturnTypes` hook. */
  readonly infersByHook: boolean;
};

/** One way to work out the types of `target`. */
interface Derivation {
  readonly target: ValueGroup;
  readonly source: TypeRelation["source"] | undefined;
  readonly from: TypeSource;
  readonly cost: number;
}

// The cheapest derivation wins. An equality costs 0, a transform 1 and a buildable type 2. A source that may be absent,
// and a hook, each add more than any of those.
const SOURCE_MAY_BE_ABSENT = 4;
const NEEDS_HOOK = 8;

export const expressionOf = (from: TypeSource): Expression | undefined =>
  from.kind === "buildable" ? from.type : from.kind === "relation" ? from.transform : undefined;

const hookCost = (expression: Expression | undefined): number =>
  expression && hooksIn(expression).length > 0 ? NEEDS_HOOK : 0;

function byRelation({ source, target, transform }: TypeRelation): Derivation {
  const mayBeMissing = source.kind === "property" ? source.optional : source.arity !== "single";
  const from: TypeSource = {
    kind: "relation",
    source: source.kind === "property" ? source : groupOf(source),
    transform,
  };
  // A list of types is the natural source for another list.
  const listForList = source.kind !== "property" && source.arity === "variadic" && target.arity === "variadic";
  return {
    target,
    source,
    from,
    cost: (transform ? 1 : 0) + (mayBeMissing && !listForList ? SOURCE_MAY_BE_ABSENT : 0) + hookCost(transform),
  };
}

function byBuilding(target: ValueGroup, operandsAreOneList: boolean): Derivation[] {
  // The type alone does not say how many results there are, nor where a group ends in one list of operands.
  const countIsKnown = target.arity === "single" || (target.kind === "operand" && !operandsAreOneList);
  const type = countIsKnown ? target.buildable : undefined;
  return type ? [{ target, source: undefined, from: { kind: "buildable", type }, cost: 2 + hookCost(type) }] : [];
}

const byElements = (op: OpSignature): Derivation[] =>
  elementGroupsOf(op).map(({ source, target }) => ({
    target,
    source,
    from: { kind: "elements", source: groupOf(source) },
    cost: 1,
  }));

export function findImpliedTypes(
  op: FormattedOp,
  reader: OpFormatReader,
  location: SourceLocation,
): Pick<OpFormat, "impliedTypes" | "infersResults"> {
  const groups = [...op.operands, ...op.results];
  const missing = new Set(groups.filter((group) => !reader.hasTypes(groupOf(group))));
  const mayInfer = op.infersByHook && op.results.length > 0 && op.results.every((result) => missing.has(result));
  const derivations = [
    ...op.traits.relations.map(byRelation),
    ...byElements(op),
    ...groups.flatMap((group) => byBuilding(group, reader.isBound("operands"))),
  ].sort((a, b) => a.cost - b.cost);

  const found: Derivation[] = [];
  const isKnown = (source: Derivation["source"]): boolean => {
    if (source === undefined || source.kind === "property") return true;
    if (missing.has(source)) return false;
    if (!reader.hasTypes(groupOf(source))) return source.arity === "single";
    const inOneList = reader.isBound(`type(${allOf(source.kind).name})`);
    return !inOneList || op[`${source.kind}s`].filter(({ arity }) => arity !== "single").length <= 1;
  };
  const isUsable = ({ target, source, from, cost }: Derivation): boolean => {
    const givesCount =
      target.arity === "single" || from.kind === "elements" || expressionOf(from)?.type.kind === "list";
    const leftToHook = mayInfer && target.kind === "result" && (cost >= SOURCE_MAY_BE_ABSENT || !givesCount);
    return missing.has(target) && !leftToHook && isKnown(source);
  };
  for (let derivation = derivations.find(isUsable); derivation; derivation = derivations.find(isUsable)) {
    found.push(derivation);
    missing.delete(derivation.target);
  }

  const infersResults = mayInfer && op.results.some((result) => missing.has(result));
  for (const { kind, name } of missing) {
    if (kind === "result" && infersResults) continue;
    const message = `the type of the ${kind} '${name}' is neither in the format nor implied: add type($${name})`;
    throw new DiagnosticError(location, message);
  }
  const needed = found.filter(
    ({ target }) => !infersResults || target.kind === "operand" || found.some(({ source }) => source === target),
  );
  return { impliedTypes: needed.map(({ target, from }) => ({ group: groupOf(target), from })), infersResults };
}
