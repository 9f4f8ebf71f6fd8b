// The IR that is printed around passes.
import type { Operation } from "../core/ir/operation.js";
import type { PassSpec } from "../core/ir/pass.js";
import { printOperation, type PrintOptions } from "../text/print.js";

export interface DumpOptions {
  /** The names of the passes before which the IR is printed, or "all". */
  readonly printBefore?: readonly string[] | "all";
  readonly printAfter?: readonly string[] | "all";
  /** Prints after a pass only if it changed the IR or failed. Where `printAfter` names no pass, this holds for all. */
  readonly printAfterChange?: boolean;
  /** Prints after any pass that fails, and after no other. */
  readonly printAfterFailure?: boolean;
  readonly printOptions?: PrintOptions;
  /** Receives what is printed, less its last line break. `console.error`, if absent. */
  readonly log?: (text: string) => void;
}

const includes = (chosen: DumpOptions["printAfter"], { name }: PassSpec): boolean =>
  chosen === "all" || chosen?.includes(name) === true;

/** Equal for two states of an op only if nothing in it differs. */
const fingerprintOf = (op: Operation): string =>
  printOperation(op, { generic: true, assumeVerified: true, debugInfo: true, localScope: op.block !== undefined });

function dump(heading: string, op: Operation, { log = console.error, printOptions }: DumpOptions): void {
  const text = printOperation(op, { ...printOptions, localScope: printOptions?.localScope || op.block !== undefined });
  log(`// -----// IR Dump ${heading} //----- //\n${text}\n`);
}

/** Runs `work`, which is the pass and the verification after it. */
export function withDumps(pass: PassSpec, op: Operation, options: DumpOptions, work: () => void): void {
  const { printBefore, printAfter, printAfterChange, printAfterFailure } = options;
  const { name, title } = pass;
  if (includes(printBefore, pass)) dump(`Before ${title} (${name})`, op, options);
  const isChosen = printAfterChange && !printAfter?.length ? true : includes(printAfter, pass);
  const printsSuccess = isChosen && !printAfterFailure;
  const before = printsSuccess && printAfterChange ? fingerprintOf(op) : undefined;
  try {
    work();
  } catch (error) {
    try {
      if (isChosen || printAfterFailure) dump(`After ${title} Failed (${name})`, op, options);
    } catch {
      // What the pass left may be unprintable, and its own error matters more.
    }
    throw error;
  }
  if (printsSuccess && (before === undefined || before !== fingerprintOf(op)))
    dump(`After ${title} (${name})`, op, options);
}
