// The back end's own passes. None changes a result: sums of floats keep their order unless `fastmath` allows another.
import { isSpeculatable, isTriviallyDead, type Operation, PassManager, Rewriter, tryFold } from "ods-ts";
import { findOps } from "ods-ts/authoring";
import { arith } from "ods-ts/dialects/arith";
import { AllocaOp, memref } from "ods-ts/dialects/memref";
import { ForOp, scf } from "ods-ts/dialects/scf";
import { vector } from "ods-ts/dialects/vector";
import { cse } from "../../transforms/cse.js";
import { mem2reg } from "../../transforms/mem2reg/index.js";
import { expandMath, isExpanded } from "../math/index.js";
import { hoistInvariants, promoteElements } from "./hoist.js";
import { loopsDirectlyIn, loopsIn, countOpsIn, tripCountOf } from "./loop-facts.js";
import { findNests, improveNest, type Nest, runsAtLeastOnce } from "./nests.js";
import { serializeParallelLoops } from "./parallel.js";
import { perfectNestFrom, reorderLoops } from "./reorder.js";
import { inlineSmallFunctions } from "./small-functions.js";
import { unrollFully } from "./unroll.js";
import { Vectorizer } from "./vectorize.js";

/** The most ops that the copies of an unrolled body may have. */
const MAX_UNROLLED_SIZE = 100;
const MAX_UNROLLED_TURNS = 9;

/** A division that may fail is left alone, since folding would turn its error into an arbitrary result. */
function foldConstants(module: Operation): void {
  const rewriter = new Rewriter(module.context);
  const ops = findOps(module, (op) => op.regions.length === 0 && op.operands.length > 0 && isSpeculatable(op), "pre");
  for (const op of ops) if (op.dialectName === "arith" || op.name === "memref.dim") tryFold(rewriter, op);
}

/** Users come after what they use, so one pass backwards finds whole chains. */
function eraseDeadOps(module: Operation): void {
  const ops = findOps(module, (op) => op.regions.length === 0 && op.results.length > 0 && isSpeculatable(op), "pre");
  for (const op of ops.reverse()) if (isTriviallyDead(op)) op.erase();
}

function unrollShortLoops(scope: Operation, isShort: (loop: ForOp, count: number) => boolean): void {
  for (const loop of loopsIn(scope, "post")) {
    const count = tripCountOf(loop);
    if (count !== undefined && isShort(loop, count)) unrollFully(loop, count);
  }
}

const isWorthUnrolling = (loop: ForOp, count: number): boolean =>
  count <= MAX_UNROLLED_TURNS && count * countOpsIn(loop) <= MAX_UNROLLED_SIZE && loopsDirectlyIn(loop).length === 0;

function hoistAll(scope: Operation, checked: boolean): void {
  for (const loop of loopsIn(scope, "post")) hoistInvariants(loop, checked);
}

/** False if nothing changed that needs what `Nest` promises. */
function improveLoops({ root }: Nest, scope: Operation): boolean {
  const changes: boolean[] = [];
  const reordered = new Set<Operation>();
  for (const loop of loopsIn(scope, "pre")) {
    if (reordered.has(loop.operation)) continue;
    const loops = perfectNestFrom(loop);
    for (const { operation } of loops) reordered.add(operation);
    changes.push(reorderLoops(loops));
  }
  for (const loop of loopsIn(scope, "post")) {
    if (runsAtLeastOnce(loop, scope)) changes.push(promoteElements(loop));
    else hoistInvariants(loop);
  }
  changes.push(new Vectorizer(scope, isExpanded).run(root));
  return changes.includes(true);
}

/** Takes and leaves ops that the back end compiles. If the program is `checked`, each access stays as it is. */
export function optimizeLoops(module: Operation, checked: boolean): void {
  module.context.loadDialects([arith, memref, scf, vector]);
  const run = (pass: typeof cse): void => void new PassManager().add(pass()).run(module, { verifyEach: false });
  inlineSmallFunctions(module);
  if (!checked) {
    if (module.findAll(AllocaOp).some(({ memref: { type } }) => type.hasStaticShape && type.elementCount === 1))
      run(mem2reg);
    serializeParallelLoops(module);
    foldConstants(module);
    unrollShortLoops(module, (_, count) => count <= 1);
    hoistAll(module, checked);
    run(cse);
    for (const nest of findNests(module)) improveNest(nest, (scope) => improveLoops(nest, scope));
    eraseDeadOps(module);
    unrollShortLoops(module, isWorthUnrolling);
  }
  expandMath(module);
  hoistAll(module, checked);
  if (!checked) run(cse);
}
