// Neighbours that a parser could not tell apart. MLIR refuses some; for some we look further ahead; the
// rest are warnings.
import { DiagnosticError, type SourceLocation } from "../../tablegen/index.js";
import type { Problems } from "../core/problems.js";
import type { DefinitionElement, Literal, Members, OpElement, ValueSyntax } from "./elements.js";
import { hasOptionalParser, mayBeAbsent, openingOf } from "./queries.js";

/** How many literals a parser compares to find out whether a group is there. */
const MAX_LOOKAHEAD = 4;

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

/** Reports a place where the format may print what it cannot read. */
type Warn = (location: SourceLocation, reason: string, notes?: Parameters<Problems["warning"]>[2]) => void;

const OPEN_LIST = "this list would take the ',' that follows it";

function warnOfCommaAfterList(element: AnyElement, next: readonly AnyElement[], warn: Warn): void {
  if (endsInOpenList(element) && literalIn(next, ",")) warn(element.location, OPEN_LIST);
  if (element.kind !== "params") return;
  for (const { value } of element.fields.slice(0, -1)) {
    if (endsInOpenList(value)) warn(value.location, OPEN_LIST);
  }
}

/** For each literal, its text and that of the literals that always come right after it. */
function literalRuns(
  elements: readonly AnyElement[],
  runs = new Map<AnyElement, string[]>(),
): Map<AnyElement, string[]> {
  let run: string[] = [];
  for (const element of elements.toReversed()) {
    if (element.kind === "literal") runs.set(element, (run = [element.text, ...run.slice(0, MAX_LOOKAHEAD - 1)]));
    else if (element.kind !== "whitespace") run = [];
    if (element.kind === "group") for (const branch of [element.present, element.otherwise]) literalRuns(branch, runs);
    if (element.kind === "oilist") for (const clause of element.clauses) literalRuns(clause.elements, runs);
  }
  return runs;
}

/** A group that starts with a literal which may also come in its place. */
interface Contest {
  readonly group: AnyElement;
  /** The literals that the group starts with. */
  readonly opening: readonly string[];
  /** A rival that starts with all of those too. */
  readonly lookalike: Literal | undefined;
}

function contestedGroups(elements: readonly AnyElement[]): Contest[] {
  const runs = literalRuns(elements);
  const contests: Contest[] = [];
  visitNeighbours(elements, [], (group, next) => {
    if (group.kind !== "group") return;
    const first = openingOf<AnyElement>(group.present);
    const opening = first && runs.get(first);
    if (!opening) return;
    const rivals = visitNeighbours(group.otherwise, next, () => {}, group.anchor).filter(
      (element): element is Literal => element.kind === "literal" && element.text === opening[0],
    );
    const lookalike = rivals.find((rival) => opening.every((text, index) => runs.get(rival)?.[index] === text));
    if (rivals.length > 0) contests.push({ group, opening, lookalike });
  });
  return contests;
}

/** The groups whose first literal does not show that they are there, each with the literals that do. */
export const lookaheadsIn = (elements: readonly AnyElement[]): ReadonlyMap<object, readonly string[]> =>
  new Map(contestedGroups(elements).flatMap(({ group, opening }) => (opening.length > 1 ? [[group, opening]] : [])));

function warnOfRepeatedOpenings(elements: readonly AnyElement[], warn: Warn): void {
  for (const { group, lookalike } of contestedGroups(elements)) {
    if (!lookalike) continue;
    const notes = [{ message: "that group is here", location: group.location }];
    warn(lookalike.location, `this \`${lookalike.text}\` would be taken to start an earlier group`, notes);
  }
}

const isOperands = (element: AnyElement): element is Members =>
  element.kind === "members" && element.group.kind === "operand";

function warnOfOperandAfterAbsentOne(element: AnyElement, next: readonly AnyElement[], warn: Warn): void {
  const first = element.kind === "group" ? openingOf<AnyElement>(element.present) : element;
  if (!first || !isOperands(first) || first.group.arity === "single") return;
  const taken = next.find(isOperands);
  if (!taken) return;
  warn(taken.location, `without '${first.group.name}', this operand would be read as it`);
}

/** Tells whether it warned of any. */
export function checkAmbiguities(
  elements: readonly AnyElement[],
  of: "op" | "definition",
  problems: Problems,
): boolean {
  const outcome = of === "op" ? "such an op is printed in the generic form" : "printing such a value is an error";
  let hasWarned = false;
  const warn: Warn = (location, reason, notes) => {
    hasWarned = true;
    problems.warning(location, `the format cannot be read back: ${reason}; ${outcome}`, notes);
  };
  refuseKeywordAfterOilist(elements);
  warnOfRepeatedOpenings(elements, warn);
  // A group is visited before its anchor, which is there whenever it is read.
  const anchors = new Set<AnyElement>();
  visitNeighbours(elements, [], (element, next) => {
    if (element.kind === "group") anchors.add(element.anchor);
    refuseColonAfterUntypedAttribute(element, next);
    refuseRegionAfterAttrDict(element, next);
    warnOfCommaAfterList(element, next, warn);
    if (!anchors.has(element)) warnOfOperandAfterAbsentOne(element, next, warn);
  });
  return hasWarned;
}
