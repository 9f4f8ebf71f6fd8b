// How much of the IR a predicate on an op looks at.
import type { ValueType } from "../core/value-type.js";
import { type Expression, operandsOf, someNode } from "./expression.js";

const DATA_KINDS: readonly ValueType["kind"][] = [
  "bool",
  "int",
  "apint",
  "size",
  "float",
  "string",
  "enum",
  "type",
  "attribute",
];

/** Whether nothing leads from such a value to an op, a value or a region. */
const isData = (type: ValueType): boolean =>
  type.kind === "list" || type.kind === "optional" ? isData(type.element) : DATA_KINDS.includes(type.kind);

function staysInSignature(node: Expression): boolean {
  if (node.kind === "hook") return false;
  if (node.kind === "opMember") return node.operands[0].kind === "binding";
  if (node.kind === "field" && node.name === "length" && node.operands[0].kind === "opMember") return true;
  return (node.kind === "field" && node.name === "type") || operandsOf(node).every(({ type }) => isData(type));
}

/** Whether it is sure to depend on nothing but the op's types, attributes and counts. */
export const seesOnlySignature = (test: Expression): boolean => !someNode(test, (node) => !staysInSignature(node));
