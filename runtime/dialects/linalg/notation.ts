// Indexing maps as short text, such as "mk, kn -> mn" or "n[2h+p]c, pcf -> nhf".
import { affineAdd, affineConstant, affineDim, type AffineExpr, AffineMap, affineMul, InvalidIRError } from "ods-ts";

/** A multiple of a loop's counter, or a number if there is no loop. */
interface Term {
  readonly factor: bigint;
  readonly loop: string | undefined;
}

type Index = readonly Term[];

export interface Notation {
  /** Their letters, from the outermost. */
  readonly loops: readonly string[];
  /** The indices of each input, and then of each output. */
  readonly operands: readonly (readonly Index[])[];
  readonly outputCount: number;
}

const WHOLE = /^(?:([a-zA-Z]*):)?(?:([^>]*)->)?([^>]*)$/;
const INDEX = /\[([^[\]]*)\]|(.)/gsu;
const TERM = /^([+-]?)(\d*)([a-zA-Z]?)$/;

/** Without an arrow, there are only outputs. Unless `ijk:` gives their order, the outputs' loops come first. */
export function parseNotation(text: string): Notation {
  const fail = (problem: string): InvalidIRError => new InvalidIRError(`the indexing maps "${text}" ${problem}`);
  const parts = WHOLE.exec(text.replace(/\s/g, ""));
  if (!parts) throw fail(`must look like "mk, kn -> mn"`);

  const parseTerm = (term: string): Term => {
    const [, sign = "", digits = "", loop = ""] = TERM.exec(term) ?? [];
    if (digits === "" && loop === "") throw fail(`have '${term}' where a letter or a number should be`);
    return { factor: BigInt(sign + (digits || "1")), loop: loop || undefined };
  };
  const parseOperands = (list: string | undefined): Index[][] =>
    (list?.split(",") ?? []).map((operand) =>
      [...operand.matchAll(INDEX)].map((match) => (match.at(1) ?? match[2]).split(/(?=[+-])/).map(parseTerm)),
    );
  const [inputs, outputs] = [parseOperands(parts.at(2)), parseOperands(parts[3])];
  const used = [...new Set([...outputs, ...inputs].flat(2).flatMap(({ loop }) => loop ?? []))];
  const loops = [...(parts.at(1) ?? used)];
  if (loops.length !== used.length || !used.every((loop) => loops.includes(loop))) {
    throw fail("must list each of their loops once before the colon");
  }
  return { loops, operands: [...inputs, ...outputs], outputCount: outputs.length };
}

/** `scale` gives a further factor for a term of a sum. It is told which sum of the operand it is, and which term. */
export function mapsOf(
  { loops, operands }: Notation,
  scale: (sum: number, term: number) => bigint = () => 1n,
): AffineMap[] {
  const termOf = ({ factor, loop }: Term, extra: bigint): AffineExpr =>
    affineMul(loop === undefined ? affineConstant(1) : affineDim(loops.indexOf(loop)), affineConstant(factor * extra));
  return operands.map((indices) => {
    const sums = indices.filter(({ length }) => length > 1);
    const results = indices.map((index) =>
      index
        .map((term, position) => termOf(term, index.length > 1 ? scale(sums.indexOf(index), position) : 1n))
        .reduce((sum, term) => affineAdd(sum, term)),
    );
    return AffineMap.get(loops.length, 0, results);
  });
}

/** The map that gives the counters of some of `loopCount` loops. */
export const projection = (loopCount: number, loops: readonly number[]): AffineMap =>
  AffineMap.get(loopCount, 0, loops.map(affineDim));

/** The loop that each result is, if the map only picks loops, each at most once. */
export function projectedLoops({ results, symbolCount }: AffineMap): number[] | undefined {
  const loops = results.flatMap((expr) => (expr.kind === "dim" ? [expr.position] : []));
  return symbolCount === 0 && new Set(loops).size === results.length ? loops : undefined;
}

export function loopsIn(expr: AffineExpr): number[] {
  if ("lhs" in expr) return [...loopsIn(expr.lhs), ...loopsIn(expr.rhs)];
  return expr.kind === "dim" ? [expr.position] : [];
}
