// Neighbours that a parser could not tell apart. MLIR refuses some; the rest are warnings.
import { DiagnosticError } from "../../tablegen/index.js";
import type { Problems } from "../core/problems.js";
import type { DefinitionElement, Literal, Members, OpElement, ValueSyntax } from "./elements.js";
import { hasOptionalParser, mayBeAbsent, openingOf } from "./queries.js";

type AnyElement = OpElement | DefinitionElement;
type Visit = (element: AnyElement, next: readonly AnyElement[]) => void;

function mayReadNothing(element: AnyElement): boolean {
  switch (element.kind) {
    case "dictionary":
      return element.name !== "prop-dict";
    case "attribute":
      return mayBeAbsent(element.property);
    case "property":
      return mayBeAbsent(element.property) && hasOptionalParser(element.property);
    case "members":
      return element.group.arity !== "single";
    default:
      return false;
  }
}

/** Visits each element with those that may come right after it. Gives those that may come first. */
function visitNeighbours(
  elements: readonly AnyElement[],
  after: readonly AnyElement[],
  visit: Visit,
  anchor?: AnyElement,
): readonly AnyElement[] {
  return elements.reduceRight((next, element) => {
    visit(element, next);
    if (element.kind === "group") {
      const branches = [element.present, element.otherwise];
      return [...new Set(branches.flatMap((branch) => visitNeighbours(branch, next, visit, element.anchor)))];
    }
    if (element.kind === "oilist") {
      for (const clause of element.clauses) visitNeighbours(clause.elements, [], visit);
    }
    if (element.kind === "whitespace") return next;
    return element !== anchor && mayReadNothing(element) ? [element, ...next] : [element];
  }, after);
}

const literalIn = (next: readonly AnyElement[], text: string): Literal | undefined =>
  next.find((element): element is Literal => element.kind === "literal" && element.text === text);

function refuseColonAfterUntypedAttribute(element: AnyElement, next: readonly AnyElement[]): void {
  if (element.kind !== "attribute" || element.syntax.kind !== "full" || !element.syntax.takesType) return;
  const colon = element.property.valueType ? undefined : literalIn(next, ":");
  if (!colon) return;
  throw new DiagnosticError(colon.location, `this ':' would be read as the type of '${element.property.name}'`);
}

function refuseRegionAfterAttrDict(element: AnyElement, next: readonly AnyElement[]): void {
  if (element.kind !== "dictionary" || element.name !== "attr-dict") return;
  const region = next.find((it) => it.kind === "members" && it.group.kind === "region" && it.group.index !== "all");
  if (!region) return;
  const message = "this region would be read as the 'attr-dict' before it: use 'attr-dict-with-keyword'";
  throw new DiagnosticError(region.location, message);
}

function refuseKeywordAfterOilist(elements: readonly AnyElement[]): void {
  const taken = new Set<string>();
  for (const element of elements) {
    const keywords = element.kind === "oilist" ? element.clauses.map(({ keyword }) => keyword) : [element];
    for (const keyword of keywords) {
      if (keyword.kind !== "literal") continue;
      if (taken.has(keyword.text)) {
        throw new DiagnosticError(keyword.location, `\`${keyword.text}\` would be read as an earlier 'oilist' clause`);
      }
      if (element.kind === "oilist") taken.add(keyword.text);
    }
    if (element.kind !== "oilist") taken.clear();
  }
}

const isBareList = (syntax: ValueSyntax): boolean => syntax.kind === "list" && !syntax.bracketed;

function endsInOpenList(element: AnyElement): boolean {
  switch (element.kind) {
    case "members":
    case "types":
      return element.group.arity === "variadic" || element.group.arity === "nested";
    case "property":
    case "parameter":
      return isBareList(element.syntax);
    default:
      return false;
  }
}

const OPEN_LIST = "the format cannot be read back: this list would take the ',' that follows it";

function warnOfCommaAfterList(element: AnyElement, next: readonly AnyElement[], problems: Problems): void {
  if (endsInOpenList(element) && literalIn(next, ",")) problems.warning(element.location, OPEN_LIST);
  if (element.kind !== "params") return;
  for (const { value } of element.fields.slice(0, -1)) {
    if (endsInOpenList(value)) problems.warning(value.location, OPEN_LIST);
  }
}

function warnOfRepeatedOpening(element: AnyElement, next: readonly AnyElement[], problems: Problems): void {
  if (element.kind !== "group" || element.otherwise.some(({ kind }) => kind !== "whitespace")) return;
  const first = openingOf<AnyElement>(element.present);
  const repeated = first?.kind === "literal" ? literalIn(next, first.text) : undefined;
  if (!repeated) return;
  const message = `the format cannot be read back: this \`${repeated.text}\` would be taken to start an earlier group`;
  problems.warning(repeated.location, message, [{ message: "that group is here", location: element.location }]);
}

const isOperands = (element: AnyElement): element is Members =>
  element.kind === "members" && element.group.kind === "operand";

function warnOfOperandAfterAbsentOne(element: AnyElement, next: readonly AnyElement[], problems: Problems): void {
  const first = element.kind === "group" ? openingOf<AnyElement>(element.present) : element;
  if (!first || !isOperands(first) || first.group.arity === "single") return;
  const taken = next.find(isOperands);
  if (!taken) return;
  const message = `the format cannot be read back: without '${first.group.name}', this operand would be read as it`;
  problems.warning(taken.location, message);
}

export function checkAmbiguities(elements: readonly AnyElement[], problems: Problems): void {
  refuseKeywordAfterOilist(elements);
  // A group is visited before its anchor, which is there whenever it is read.
  const anchors = new Set<AnyElement>();
  visitNeighbours(elements, [], (element, next) => {
    if (element.kind === "group") anchors.add(element.anchor);
    refuseColonAfterUntypedAttribute(element, next);
    refuseRegionAfterAttrDict(element, next);
    warnOfCommaAfterList(element, next, problems);
    warnOfRepeatedOpening(element, next, problems);
    if (!anchors.has(element)) warnOfOperandAfterAbsentOne(element, next, problems);
  });
}
