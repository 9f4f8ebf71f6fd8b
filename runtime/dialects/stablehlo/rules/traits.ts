// The rules of the traits in Base.td. They hold for the ops of any dialect that lists them.
import {
  type Attachment,
  attachVerifier,
  elementTypeOrSelf,
  type Operation,
  ShapedType,
  type Speculatability,
  type Type,
} from "ods-ts";
import { formatTypeList, typesOf } from "ods-ts/authoring";
import { checkQuantizedSum, checkQuantizedTypes } from "./quantization.js";
import { elementsAgree, isQuantized } from "./quantized-types.js";
import { areCompatible } from "./sizes.js";

type Relation = (a: Type, b: Type) => boolean;

const haveLikeElements: Relation = (a, b) => elementsAgree(elementTypeOrSelf(a), elementTypeOrSelf(b));

const signature = (op: Operation): string =>
  `${formatTypeList(typesOf(op.operands))} -> ${formatTypeList(op.resultTypes)}`;

const allRelated =
  (need: string, related: Relation, hasResults: boolean) =>
  (op: Operation): void => {
    const types = [...new Set([...typesOf(op.operands), ...(hasResults ? op.resultTypes : [])])];
    if (!types.every((a) => types.every((b) => related(a, b))))
      throw op.error(`needs ${need}, but has ${signature(op)}`);
  };

const pairwise =
  (aspect: string, of: (type: Type) => Type) =>
  (op: Operation): void => {
    const { operands, results } = op;
    if (operands.length !== results.length || operands.some(({ type }, n) => of(type) !== of(results[n].type)))
      throw op.error(`needs a result of the same ${aspect} for each operand, but has ${signature(op)}`);
  };

const checkCompatibleTypes = allRelated("compatible types for its operands and results", areCompatible, true);

const RULES: Readonly<Record<string, (op: Operation) => void>> = {
  ValidQuantization: checkQuantizedTypes,
  CompatibleOperandsAndResultType: checkCompatibleTypes,
  CompatibleOperandsAndResultElementType: allRelated(
    "one element type for its operands and results",
    haveLikeElements,
    true,
  ),
  CompatibleOperandsElementType: allRelated("one element type for its operands", haveLikeElements, false),
  PairwiseSameOperandAndResultType: pairwise("type", (type) => type),
  PairwiseSameOperandAndResultElementType: pairwise("element type", elementTypeOrSelf),
  AddableOperandsAndResultType(op) {
    const hasQuantized = [...op.operands, ...op.results].some(({ type }) => isQuantized(elementTypeOrSelf(type)));
    (hasQuantized ? checkQuantizedSum : checkCompatibleTypes)(op);
  },
};

export const traitRules: Attachment[] = Object.entries(RULES).map(([name, rule]) =>
  attachVerifier(`mlir::hlo::OpTrait::${name}`, rule, "signature"),
);

/** Dynamic sizes may turn out to disagree, which is undefined behaviour. A loop may not end. */
export function speculatabilityOf({ operation }: { readonly operation: Operation }): Speculatability {
  const isDynamic = ({ type }: { type: Type }): boolean => type instanceof ShapedType && !type.hasStaticShape;
  if (operation.operands.some(isDynamic) || operation.results.some(isDynamic)) return "NotSpeculatable";
  return operation.regions.length > 0 ? "RecursivelySpeculatable" : "Speculatable";
}
