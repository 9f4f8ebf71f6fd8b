// Matches directives against the input.
import type { Source } from "../core/syntax/source.js";
import { type Directive, implicitDirectives, isUnordered, readDirectives } from "./directives.js";
import { describeAt, linesOf, type Place, reportingAt, TestFailure } from "./errors.js";
import { evenSpaces, type FileCheckOptions } from "./options.js";
import { describeUses, findPattern, type Span, type Variables } from "./pattern.js";

const CONTEXT_LINES = 8;
const MAX_CONTEXT_WIDTH = 200;

/** An ordered directive, and the `-DAG` and `-NOT` ones before it. The last step stands for the end of the input. */
interface Step {
  readonly before: Directive[];
  ordered?: Directive;
}

function stepsOf(directives: readonly Directive[], implicit: readonly Directive[]): Step[] {
  const steps: Step[] = [{ before: [...implicit] }];
  for (const directive of directives) {
    const step = steps[steps.length - 1];
    if (isUnordered(directive)) step.before.push(directive);
    else {
      step.ordered = directive;
      steps.push({ before: [...implicit] });
    }
  }
  return steps;
}

class Matcher {
  readonly #input: Source;
  readonly #options: FileCheckOptions;
  readonly #text: string;
  readonly #variables: Variables;

  constructor(input: Source, options: FileCheckOptions) {
    this.#input = input;
    this.#options = options;
    this.#text = evenSpaces(linesOf(input.text).join("\n"), options);
    this.#variables = new Map(Object.entries(options.variables ?? {}));
  }

  /** Labels are found first. They cut the input into parts, and the steps between two labels see only their part. */
  run(steps: readonly Step[]): void {
    const { length } = this.#text;
    let [start, first] = [0, 0];
    for (const [index, { ordered }] of steps.entries()) {
      if (ordered && ordered.suffix !== "-LABEL") continue;
      const end = ordered ? this.#require(ordered, { start, end: length }).end : length;
      if (first > 0 && this.#options.enableVarScope) this.#forgetLocalVariables();
      for (const step of steps.slice(first, index + 1)) start = this.#matchStep(step, { start, end });
      [start, first] = [end, index + 1];
    }
  }

  #forgetLocalVariables(): void {
    for (const name of this.#variables.keys()) if (!name.startsWith("$")) this.#variables.delete(name);
  }

  /** Gives the offset at which the next step starts. */
  #matchStep({ before, ordered }: Step, span: Span): number {
    let { start } = span;
    let excluded: Directive[] = [];
    let group: Span[] = [];
    for (const [index, directive] of before.entries()) {
      if (directive.suffix === "-NOT") {
        excluded.push(directive);
        continue;
      }
      group.push(this.#findApart(directive, { start, end: span.end }, group));
      group.sort((a, b) => a.start - b.start);
      if (before[index + 1]?.suffix === "-DAG") continue;
      this.#exclude(excluded, { start, end: group[0].start });
      start = group[group.length - 1].end;
      [excluded, group] = [[], []];
    }
    const match = ordered ? this.#matchOrdered(ordered, { start, end: span.end }) : { start: span.end, end: span.end };
    this.#exclude(excluded, { start, end: match.start });
    return match.end;
  }

  #matchOrdered(directive: Directive, span: Span): Span {
    const { suffix, count } = directive;
    const first = this.#require(directive, span, count > 1 ? ` (match 1 of ${count})` : "");
    let { end } = first;
    for (let found = 1; found < count; found++)
      end = this.#require(directive, { start: end, end: span.end }, ` (match ${found + 1} of ${count})`).end;
    // The match of an empty line includes the line end before it.
    const start = suffix === "-EMPTY" ? first.start + 1 : first.start;
    if (suffix === "-NEXT" || suffix === "-SAME" || suffix === "-EMPTY") {
      const distance = this.#text.slice(span.start, start).split("\n").length - 1;
      if (distance !== (suffix === "-SAME" ? 0 : 1)) {
        const where = distance === 0 ? "on the same line as" : `${distance} line${distance > 1 ? "s" : ""} after`;
        this.#fail(directive, `matches ${where} the previous match`, span.start, "the previous match ends here");
      }
    }
    return { start, end };
  }

  /** The first match that overlaps none of `taken`. */
  #findApart(directive: Directive, span: Span, taken: readonly Span[]): Span {
    for (let { start } = span; ;) {
      const match = this.#require(directive, { start, end: span.end });
      const overlapped = taken.find((other) => match.start < other.end && other.start < match.end);
      if (!overlapped) return match;
      start = overlapped.end;
    }
  }

  #exclude(directives: readonly Directive[], span: Span): void {
    for (const directive of directives) {
      const match = this.#find(directive, span);
      if (match) this.#fail(directive, "matches", match.start, "the match is here");
    }
  }

  #find({ pieces, place }: Directive, span: Span): Span | undefined {
    const { ignoreCase = false } = this.#options;
    return reportingAt(place, () => findPattern(pieces, this.#text, span, this.#variables, ignoreCase));
  }

  #require(directive: Directive, span: Span, detail: string = ""): Span {
    return (
      this.#find(directive, span) ?? this.#fail(directive, `finds no match${detail}`, span.start, "searched from here")
    );
  }

  /** The place in the input as it was given, before its spaces were evened. */
  #placeOf(offset: number): Place {
    const lines = this.#text.slice(0, offset).split("\n");
    const units = linesOf(this.#input.text)[lines.length - 1].match(
      this.#options.strictWhitespace ? /[^]/g : /[ \t]+|[^]/g,
    );
    const before = units?.slice(0, lines[lines.length - 1].length).join("") ?? "";
    return { source: this.#input, line: lines.length, before };
  }

  #fail({ name, pieces, place }: Directive, problem: string, offset: number, note: string): never {
    const found = this.#placeOf(offset);
    const message = describeAt(place, `${name} ${problem}${describeUses(pieces, this.#variables)}`, [[found, note]]);
    const following = linesOf(this.#input.text.trimEnd())
      .slice(found.line, found.line + CONTEXT_LINES)
      .map((text, index) => `${String(found.line + index + 1).padStart(5)} | ${text.slice(0, MAX_CONTEXT_WIDTH)}`);
    throw new TestFailure([message, ...following].join("\n"));
  }
}

/**
 * Checks `input` against the `CHECK` directives in `checks`, as LLVM's FileCheck does.
 * Throws `TestFailure` if it does not match, and `InvalidTestError` if the directives are at fault.
 */
export function fileCheck(checks: string | Source, input: string | Source, options: FileCheckOptions = {}): void {
  const checkSource = typeof checks === "string" ? { name: "<checks>", text: checks } : checks;
  const inputSource = typeof input === "string" ? { name: "<input>", text: input } : input;
  const steps = stepsOf(readDirectives(checkSource, options), implicitDirectives(options));
  if (inputSource.text === "" && !options.allowEmpty)
    throw new TestFailure(`${checkSource.name}: error: the input to check is empty`);
  new Matcher(inputSource, options).run(steps);
}
