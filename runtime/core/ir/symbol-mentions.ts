// Every place where an op may name a symbol. What erases or renames symbols must miss none.
import { type Attribute, OpaqueAttr, SymbolRefAttr } from "../attributes/index.js";
import { OpaqueType, type Type } from "../types/index.js";
import { keptTextOf } from "./kept-text.js";
import type { Operation } from "./operation.js";
import { subElements } from "./sub-elements.js";

type Element = Type | Attribute;

const NAME = String.raw`@(?:"((?:\\.|[^"\\])*)"|([\w$.]+))`;
const NAMES = new RegExp(NAME, "g");
const REFERENCES = new RegExp(String.raw`${NAME}(?:\s*::\s*${NAME})*`, "g");

/** The references in the text of a type or an attribute whose syntax is not known. */
export function referencesInText(element: Element): SymbolRefAttr[] {
  const isOpaque = element instanceof OpaqueAttr || element instanceof OpaqueType;
  const text = isOpaque
    ? element.data
    : keptTextOf(element)
        ?.filter((piece) => typeof piece === "string")
        .join(" ");
  return Array.from(text?.matchAll(REFERENCES) ?? [], ([reference]) => {
    const [root, ...nested] = Array.from(reference.matchAll(NAMES), ([, quoted, bare]) => bare ?? quoted);
    return SymbolRefAttr.get(root, nested);
  });
}

const known = new WeakMap<Element, readonly SymbolRefAttr[]>();

/** The distinct references in a type or an attribute, at any depth. */
export function referencesIn(root: Element): readonly SymbolRefAttr[] {
  let references = known.get(root);
  if (references) return references;
  const reached = new Set([root]);
  for (const element of reached) {
    const inside = known.get(element) ?? [...subElements(element), ...referencesInText(element)];
    for (const inner of inside) reached.add(inner);
  }
  references = [...reached].filter((element) => element instanceof SymbolRefAttr);
  known.set(root, references);
  // Debug information is a large graph that many ops point into.
  if (references.length === 0) for (const element of reached) known.set(element, references);
  return references;
}

/** The types of the values that `op` defines: its results, and the arguments of its blocks. */
export function definedTypes(op: Operation): Type[] {
  const types = op.resultTypes;
  for (const region of op.regions) {
    for (let block = region.first; block; block = block.next) for (const { type } of block.arguments) types.push(type);
  }
  return types;
}

/** The distinct symbol references in the attributes of `op` and in the types of the values that it defines. */
export function symbolReferences(op: Operation): SymbolRefAttr[] {
  const found: SymbolRefAttr[] = [];
  const add = (element: Element | undefined): void => {
    if (element) for (const reference of referencesIn(element)) found.push(reference);
  };
  op.discardableAttributes.forEach(add);
  op.slots.forEach(add);
  definedTypes(op).forEach(add);
  return found.length > 1 ? [...new Set(found)] : found;
}
