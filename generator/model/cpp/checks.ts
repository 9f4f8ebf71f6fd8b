// Makes a condition safe to ask of any IR, valid or not.
import { BOOL } from "../core/value-type.js";
import { type Expression, mayBeUndecided, nodesOf } from "./expression.js";
import * as n from "./nodes.js";

/**
 * Each smallest test is false where it fails. Those that a missing hook may leave undecided come last, so that the
 * others decide first. `wanted` is the result that lets the IR pass.
 */
export function asCheck(test: Expression, wanted = true): Expression {
  if (test.kind === "literal") return test;
  if (test.kind === "not") {
    const [operand] = test.operands;
    // `cast<T>(x).size() != 1` is one test, which a failed cast makes false.
    const isLeaf = !["and", "or"].includes(operand.kind) && !isSearch(operand);
    return isLeaf ? guarded(test, wanted) : n.not(asCheck(operand, !wanted));
  }
  if (test.kind === "and" || test.kind === "or") {
    const parts = test.operands.map((part) => asCheck(part, wanted));
    return n.logical(test.kind, [...parts.filter((part) => !mayBeUndecided(part)), ...parts.filter(mayBeUndecided)]);
  }
  if (test.kind === "call" && isSearch(test)) {
    const [items, each] = test.operands;
    if (each.kind === "lambda")
      return guarded(
        { ...test, operands: [items, { ...each, operands: [asCheck(each.operands[0], wanted)] }] },
        wanted,
      );
  }
  return guarded(test, wanted);
}

const isSearch = (test: Expression): boolean => test.kind === "call" && (test.name === "every" || test.name === "some");

/** A test of an optional operand or result passes where that is absent. */
function guarded(test: Expression, wanted: boolean): Expression {
  const optional = new Map(
    nodesOf(test).flatMap((node) => {
      const read = node.kind === "call" && node.name === "present" ? node.operands[0] : undefined;
      return read?.kind === "opMember" && read.member.kind !== "property"
        ? [[read.member, n.isPresent(read)] as const]
        : [];
    }),
  );
  const guard: Expression = { kind: "guard", type: BOOL, operands: [test] };
  const present = [...optional.values()];
  return wanted ? n.logical("or", [...present.map(n.not), guard]) : n.logical("and", [...present, guard]);
}
