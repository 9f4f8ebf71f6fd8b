// Predicates that name an operand or a result by its position, as `TCopVTEtIsSameAs<0, 1>` does.
import { DiagnosticError, type TdRecord } from "../../tablegen/index.js";
import { type Expression, operandsOf } from "../cpp/index.js";
import type { OpSignature } from "./op-model.js";
import { placeOfTrait } from "../core/places.js";

/** The parts that must all be evaluated for the test to hold. Under an alternative, a test of the count may guard one. */
function certainParts(test: Expression): Expression[] {
  const isAlternative =
    ["or", "conditional", "lambda"].includes(test.kind) || (test.kind === "not" && test.operands[0].kind === "and");
  return isAlternative ? [] : [test, ...operandsOf(test).flatMap(certainParts)];
}

function positionRead(part: Expression): { list: "operands" | "results"; index: bigint } | undefined {
  if (part.kind !== "call" || part.name !== "at") return undefined;
  const [items, index] = part.operands;
  if (items.kind !== "field" || (items.name !== "operands" && items.name !== "results")) return undefined;
  const [owner] = items.operands;
  const isOwn = owner.kind === "binding" && owner.name === "op";
  return isOwn && index.kind === "literal" && typeof index.value === "bigint"
    ? { list: items.name, index: index.value }
    : undefined;
}

/** Refuses a trait that no op could satisfy, since it reads past the last operand or result. */
export function checkPositions(op: OpSignature, trait: TdRecord, test: Expression): void {
  const { record } = op.declaration;
  for (const { list, index } of certainParts(test).flatMap((part) => positionRead(part) ?? [])) {
    const groups = op[list];
    if (index < groups.length || groups.some(({ arity }) => arity === "variadic")) continue;
    const noun = list.slice(0, -1);
    const last = groups.length === 0 ? `has no ${list}` : `has none after #${groups.length - 1}`;
    throw new DiagnosticError(
      placeOfTrait(record, trait),
      `the trait reads ${noun} #${index}, but '${record.name}' ${last}`,
    );
  }
}
