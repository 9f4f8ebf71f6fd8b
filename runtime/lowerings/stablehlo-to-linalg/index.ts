import {
  applyPatternsGreedily,
  DiagnosticError,
  elementTypeOrSelf,
  type Operation,
  type PassFactory,
  ShapedType,
} from "ods-ts";
import { MAX_REPORTED_UNCONVERTED_OPS, typesOf } from "ods-ts/authoring";
import { isQuantized } from "ods-ts/dialects/quant";
import { MeshOp } from "ods-ts/dialects/sdy";
import type { LoweringStep } from "ods-ts/to-loops";
import { StablehloLegalizeToLinalgPass } from "../../../generated/passes/stablehlo-legalize-to-linalg.js";
import { stablehloSimplifications } from "../../../generated/patterns/StablehloSimplifications.js";
import { batchNormRules } from "./rules/batch-norm.js";
import { controlFlowRules } from "./rules/control-flow.js";
import { elementwiseRules } from "./rules/elementwise.js";
import { fourierRule } from "./rules/fourier.js";
import { indexingRules } from "./rules/indexing.js";
import { linearAlgebraRules } from "./rules/linear-algebra.js";
import { productRules } from "./rules/products.js";
import { randomRule } from "./rules/random.js";
import { reductionRules } from "./rules/reductions.js";
import { shapeRules } from "./rules/shapes.js";
import { dropShardings, shardingRules } from "./rules/sharding.js";
import { sortRules } from "./rules/sort.js";
import { flatTypes, Translator } from "./translator.js";

const DIALECTS = ["stablehlo", "chlo", "sdy"];

const RULES = new Map([
  ...elementwiseRules,
  ...shapeRules,
  ...indexingRules,
  ...reductionRules,
  ...productRules,
  ...sortRules,
  ...controlFlowRules,
  ...linearAlgebraRules,
  ...batchNormRules,
  ...shardingRules,
  fourierRule,
  randomRule,
]);

function whyLeft(op: Operation): string | undefined {
  if (!DIALECTS.includes(op.dialectName) || op.hasTrait("IsTerminator") || op.is(MeshOp)) return undefined;
  for (const type of flatTypes([...typesOf(op.operands), ...op.resultTypes])) {
    if (isQuantized(elementTypeOrSelf(type))) return `'${type}' is quantized`;
    if (type instanceof ShapedType && !type.hasStaticShape) return `'${type}' has no static shape`;
  }
  return RULES.has(op.name) ? undefined : "there is no lowering for this op";
}

/** Reports the first op of each kind that would be left, before anything is built. */
function checkAllCanBeLowered(root: Operation): void {
  const errors = new Map<string, DiagnosticError>();
  root.walk((op) => {
    const reason = errors.has(op.name) ? undefined : whyLeft(op);
    if (reason) errors.set(op.name, op.error(`cannot be lowered to linalg: ${reason}`));
  }, "pre");
  if (errors.size > 0)
    throw new DiagnosticError(
      [...errors.values()].slice(0, MAX_REPORTED_UNCONVERTED_OPS).flatMap(({ diagnostics }) => diagnostics),
    );
}

/** Lowers stablehlo and chlo to linalg on tensors, with scf for control flow. */
export const stablehloLegalizeToLinalg: PassFactory = /* @__PURE__ */ StablehloLegalizeToLinalgPass.implement(
  (root, _options, run) => {
    if (root.walk((op) => (DIALECTS.includes(op.dialectName) ? "interrupt" : undefined))) return run.markUnchanged();
    applyPatternsGreedily(root, Object.values(stablehloSimplifications({})), { hoistConstants: false, fold: false });
    checkAllCanBeLowered(root);
    new Translator(root, RULES).run(root);
    dropShardings(root);
  },
);

export const stablehloStep: LoweringStep = {
  isNeeded: (has) => has.dialect(...DIALECTS),
  passes: () => [stablehloLegalizeToLinalg()],
};
