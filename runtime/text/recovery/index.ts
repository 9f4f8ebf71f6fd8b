import type { ModuleOp } from "../../../generated/dialects/builtin.js";
import { FileLineColLoc } from "../../core/attributes/index.js";
import { Block } from "../../core/ir/block.js";
import type { Context } from "../../core/ir/context.js";
import { diagnosedOp } from "../../core/ir/diagnosed-ops.js";
import type { Operation } from "../../core/ir/operation.js";
import { symbolReferences } from "../../core/ir/symbol-mentions.js";
import { symbolName } from "../../core/ir/symbol-table.js";
import type { Diagnostic, Source } from "../../core/syntax/index.js";
import { none } from "../../core/types/index.js";
import { verifyUpTo } from "../../verifier/index.js";
import { MAX_RECOVERED_ERRORS } from "../limits.js";
import { asModule } from "../parse.js";
import type { OpPlace, TextScope } from "./places.js";
import { RecoveringParser } from "./recovering-parser.js";

export type { OpPlace, TextScope };

/** As much of a text as can be read, and where each part of it stands. */
export interface RecoveredModule {
  /** For looking at, not for passes: with errors, it need not be valid. */
  readonly module: ModuleOp;
  /** The parser's errors, then the verifier's, less those that only follow from others. */
  readonly diagnostics: readonly Diagnostic[];
  /** It lacks the ops that the text only implies. */
  readonly places: ReadonlyMap<Operation, OpPlace>;
  /**
   * The unregistered ops that stand in for those that could not be read, with the same names, and with the operands,
   * results and regions that could be made out. A result has the type that it is used as, or else `none`.
   */
  readonly unparsed: ReadonlySet<Operation>;
  readonly scope: TextScope;
  /** @internal The diagnostics that are about a hook that is not supplied. */
  readonly forWantOfHooks: ReadonlySet<Diagnostic>;
}

/** Tells the ops that may seem invalid only because something around them could not be read. */
function suspectsOf(root: Operation, { unparsed, places }: RecoveringParser): (op: Operation) => boolean {
  const lostSymbols = new Set([...unparsed].map(symbolName));
  const isLost = (op: Operation | undefined): boolean => op !== undefined && (unparsed.has(op) || !root.contains(op));
  // Some ops ask what defines an operand. One that names a symbol is more likely to be wrong about that.
  const isCall = (op: Operation): boolean => symbolReferences(op).length > 0;
  // A terminator that cannot be read is followed by the one that its region implies.
  const isImpliedAfterLost = (op: Operation): boolean => !places.has(op) && isLost(op.previous);
  const endsUnread = ({ last }: Block): boolean => last !== undefined && (isLost(last) || isImpliedAfterLost(last));
  // The verifier looks for no symbol beyond an unregistered op, since that may be a table of its own.
  const symbols = new Set([...places.keys()].map(symbolName));
  const isInsideLost = ({ parentOp }: Operation): boolean =>
    parentOp !== undefined && (unparsed.has(parentOp) || isInsideLost(parentOp));
  return (op) =>
    isLost(op) ||
    (op.hasTrait("IsTerminator") && isLost(op.next)) ||
    (symbolReferences(op).some(({ root }) => symbols.has(root)) && isInsideLost(op)) ||
    (isLost(op.parentOp) && (op.hasTrait("IsTerminator") || symbolName(op) !== undefined)) ||
    isImpliedAfterLost(op) ||
    op.operands.some(
      ({ region, definingOp, type }) => !region || type === none || (isLost(definingOp) && !isCall(op)),
    ) ||
    op.successors.some((block) => !block.region || block.arguments.some(({ type }) => type === none)) ||
    op.regions.some((region) => region.blocks.some(endsUnread)) ||
    symbolReferences(op).some(({ root, nested }) => [root, ...nested].some((name) => lostSymbols.has(name)));
}

/** @internal */
export function recoverSource(context: Context, source: Source): RecoveredModule {
  const parser = new RecoveringParser(context, { ...source, keepsBadTokens: true });
  const body = new Block();
  parser.parseFile(body);
  const root = asModule(context, body, new FileLineColLoc(source.name, source.firstLine ?? 1, 1));
  try {
    parser.finish(root);
  } catch (error) {
    parser.report(error, 0);
  }
  const { places, unparsed, outermost: scope, forWantOfHooks } = parser;
  const isSuspect = parser.diagnostics.length > 0 ? suspectsOf(root, parser) : () => false;
  const invalid = verifyUpTo(MAX_RECOVERED_ERRORS, root).diagnostics.filter((diagnostic) => {
    const op = diagnosedOp(diagnostic);
    return !op || !isSuspect(op);
  });
  const diagnostics = [...parser.diagnostics, ...invalid];
  return { module: root.view as ModuleOp, diagnostics, places, unparsed, scope, forWantOfHooks };
}

/** Reads and verifies a text, and goes on after each error. It throws a DiagnosticError only for what is not text. */
export const parseWithRecovery = (
  context: Context,
  text: string,
  options: { fileName?: string } = {},
): RecoveredModule => recoverSource(context, { name: options.fileName ?? "<input>", text });
