// Which overflow flags survive when two ops with a constant each become one. The merged constant may have wrapped,
// and the new op could then overflow on an input for which neither of the old ones did.
import { elementTypeOrSelf, index, integerConstantOf, type Value } from "ods-ts";
import { AddIOp, type IntegerOverflowFlags, MulIOp, SubIOp } from "../../../generated/dialects/arith.js";
import { elementWidthOf } from "./folds/elementwise.js";

/** The integers of one width, read as signed or as unsigned. */
interface Domain {
  readonly least: bigint;
  readonly most: bigint;
  readonly read: (bits: bigint) => bigint;
}

function domainOf(flag: IntegerOverflowFlags, width: number): Domain {
  const count = 1n << BigInt(width);
  const least = flag === "nsw" ? -count / 2n : 0n;
  const wrap = flag === "nsw" ? BigInt.asIntN : BigInt.asUintN;
  return { least, most: least + count - 1n, read: (bits) => wrap(width, bits) };
}

/** An op that computes `input * factor + offset`. */
interface Step {
  readonly input: Value;
  readonly flags: readonly IntegerOverflowFlags[];
  readonly termsIn: (domain: Domain) => { readonly factor: bigint; readonly offset: bigint };
}

function stepOf(result: Value): Step | undefined {
  const op = result.definingOp?.tryAs(AddIOp) ?? result.definingOp?.tryAs(SubIOp) ?? result.definingOp?.tryAs(MulIOp);
  if (!op) return undefined;
  const [first, second] = [integerConstantOf(op.lhs), integerConstantOf(op.rhs)];
  const constant = first ?? second;
  // Of two constants, either could be the one that was merged.
  if (!constant || (first && second)) return undefined;
  return {
    input: first ? op.rhs : op.lhs,
    flags: op.overflowFlags,
    termsIn({ read }) {
      const number = read(constant.value);
      if (op instanceof MulIOp) return { factor: number, offset: 0n };
      if (op instanceof AddIOp) return { factor: 1n, offset: number };
      return first ? { factor: -1n, offset: number } : { factor: 1n, offset: -number };
    },
  };
}

/** The flags of both ops for which `isSafe` holds. The width of `index` is up to the target, so both usual ones count. */
function sharedFlags(
  result: Value,
  isSafe: (domain: Domain, inner: Step, outer: Step) => boolean,
): IntegerOverflowFlags[] {
  const outer = stepOf(result);
  const inner = outer && stepOf(outer.input);
  if (!outer || !inner) return [];
  const widths = [elementWidthOf(result), ...(elementTypeOrSelf(result.type) === index ? [32, 64] : [])];
  return outer.flags.filter(
    (flag) => inner.flags.includes(flag) && widths.every((width) => isSafe(domainOf(flag, width), inner, outer)),
  );
}

/** Whether one of the steps overflows, whatever the input. */
function alwaysOverflows(domain: Domain, steps: readonly Step[]): boolean {
  let { least, most } = domain;
  for (const step of steps) {
    const { factor, offset } = step.termsIn(domain);
    [least, most] = factor > 0n ? [least + offset, most + offset] : [offset - most, offset - least];
    if (least < domain.least) least = domain.least;
    if (most > domain.most) most = domain.most;
    if (least > most) return true;
  }
  return false;
}

/** The flags of the op that replaces two sums or differences. `sign` is -1 if it subtracts its constant. */
export function flagsOfMergedOffset(result: Value, sign: 1n | -1n): IntegerOverflowFlags[] {
  return sharedFlags(result, (domain, inner, outer) => {
    const { factor, offset } = outer.termsIn(domain);
    const constant = sign * (inner.termsIn(domain).offset * factor + offset);
    return domain.read(constant) === constant || alwaysOverflows(domain, [inner, outer]);
  });
}

/**
 * The flags of the op that replaces two products. If the merged factor wraps, only the input 0 gets through the old
 * ops, with one exception: -1 does when the factor is just past the largest signed integer.
 */
export function flagsOfMergedFactor(result: Value): IntegerOverflowFlags[] {
  return sharedFlags(
    result,
    (domain, inner, outer) =>
      domain.least === 0n || inner.termsIn(domain).factor * outer.termsIn(domain).factor !== -domain.least,
  );
}
