// Expands a `Pred` into a tree of `and`, `or` and `not` over whole C++ expressions.
import { DiagnosticError, type TdRecord } from "../../tablegen/index.js";
import { optionalString, recordField, recordsField } from "../core/fields.js";
import { MAX_DEPTH, MAX_PREDICATE_LENGTH, MAX_PREDICATE_PARTS } from "./limits.js";

export type Condition = string | { readonly kind: "and" | "or" | "not"; readonly parts: readonly Condition[] };

type Substitution = readonly [pattern: string, replacement: string];

export function conditionText(condition: Condition): string {
  if (typeof condition === "string") return condition;
  const parts = condition.parts.map((part) => `(${conditionText(part)})`);
  if (condition.kind === "not") return `!${parts[0]}`;
  if (parts.length === 0) return String(condition.kind === "and");
  return parts.length === 1 ? parts[0] : `(${parts.join(condition.kind === "and" ? " && " : " || ")})`;
}

const expansions = new WeakMap<TdRecord, Condition>();

export function expandPredicate(root: TdRecord): Condition {
  let length = 0;
  let count = 0;

  function limit(exceeded: boolean, what: string): void {
    if (exceeded) throw new DiagnosticError(root.location, `this predicate expands to more than ${what}`);
  }

  /** The innermost substitution comes first. */
  function textOf(record: TdRecord, field: string, substitutions: readonly Substitution[]): string {
    let text = optionalString(record, field) ?? "";
    for (const [pattern, replacement] of substitutions) {
      const pieces = pattern === "" ? [text] : text.split(pattern);
      const grown = text.length + (pieces.length - 1) * (replacement.length - pattern.length);
      limit(grown > MAX_PREDICATE_LENGTH, `${MAX_PREDICATE_LENGTH} characters`);
      text = pieces.join(replacement);
    }
    limit((length += text.length) > MAX_PREDICATE_LENGTH, `${MAX_PREDICATE_LENGTH} characters`);
    return text;
  }

  function expand(record: TdRecord, substitutions: readonly Substitution[], depth: number): Condition {
    limit(depth > MAX_DEPTH, `${MAX_DEPTH} levels`);
    limit(++count > MAX_PREDICATE_PARTS, `${MAX_PREDICATE_PARTS} parts`);
    if (!record.isA("CombinedPred")) {
      if (record.isA("CPred")) return textOf(record, "predExpr", substitutions);
      throw new DiagnosticError(record.location, `'${record.name}' must be a CPred or a combination of predicates`);
    }
    const combiner = recordField(record, "kind")?.name;
    const own: Substitution = [optionalString(record, "pattern") ?? "", optionalString(record, "replacement") ?? ""];
    const inner = combiner === "PredCombinerSubstLeaves" ? [own, ...substitutions] : substitutions;
    const parts = recordsField(record, "children").map((child) => expand(child, inner, depth + 1));
    if (combiner === "PredCombinerAnd") return { kind: "and", parts };
    if (combiner === "PredCombinerOr") return { kind: "or", parts };
    if (parts.length !== 1) throw new DiagnosticError(record.location, `'${record.name}' must have exactly one child`);
    if (combiner === "PredCombinerNot") return { kind: "not", parts };
    if (combiner === "PredCombinerSubstLeaves") return parts[0];
    if (combiner !== "PredCombinerConcat")
      throw new DiagnosticError(record.location, `'${record.name}' has an unknown kind of combiner`);
    return textOf(record, "prefix", substitutions) + conditionText(parts[0]) + textOf(record, "suffix", substitutions);
  }

  const condition = expansions.get(root) ?? expand(root, [], 0);
  expansions.set(root, condition);
  return condition;
}
