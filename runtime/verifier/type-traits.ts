// The native traits that relate the types of an op's operands and results.
import type { Operation } from "../core/ir/operation.js";
import type { TraitName } from "../core/ir/traits.js";
import { isShapedType } from "../codegen/predicates/shaped.js";
import { isFloatType } from "../codegen/predicates/types.js";
import {
  elementTypeOrSelf,
  IntegerType,
  RankedTensorType,
  ShapedType,
  TensorType,
  type Type,
  VectorType,
} from "../core/types/index.js";
import type { Rule } from "./findings.js";
import { formatTypeList } from "./messages.js";
import { broadcastShapes, haveCompatibleShapes, knownShapes, shapesAgree } from "./shapes.js";

type Scope = "operands" | "operands and results";

export const operandTypes = (op: Operation): Type[] => op.operands.map(({ type }) => type);

const isContainer = (type: Type): type is VectorType | TensorType =>
  type instanceof VectorType || type instanceof TensorType;

/** The usual case, told without allocating: all the types in `scope` are one. */
function isUniform(op: Operation, scope: Scope): boolean {
  if (!op.firstOperand) return false;
  const { type } = op.firstOperand.current;
  for (let use = op.firstOperand.nextOperand; use; use = use.nextOperand) if (use.current.type !== type) return false;
  if (scope === "operands") return true;
  for (let index = 0; index < op.resultCount; index++) if (op.resultAt(index).type !== type) return false;
  return true;
}

/** `test` must hold where all the types are one. The results come first in its list. */
function same(
  aspect: string,
  scope: Scope,
  test: (types: readonly Type[]) => boolean,
  needs: Scope | "nothing" = scope,
): Rule {
  const needsOperand = needs !== "nothing";
  const needsResult = needs === "operands and results";
  return (op) => {
    if (needsOperand && op.operandCount === 0) throw op.error("needs at least one operand");
    if (needsResult && op.results.length === 0) throw op.error("needs at least one result");
    if (isUniform(op, scope)) return;
    const operands = operandTypes(op);
    if (test(scope === "operands" ? operands : [...op.resultTypes, ...operands])) return;
    throw op.error(`needs the same ${aspect} for all its ${scope}, but has ${signature(op)}`);
  };
}

const signature = (op: Operation): string => `${formatTypeList(operandTypes(op))} -> ${formatTypeList(op.resultTypes)}`;

const allEqual = (items: readonly unknown[]): boolean => items.every((item) => item === items[0]);

const haveOneElementType = (types: readonly Type[]): boolean => allEqual(types.map(elementTypeOrSelf));

const haveOneRank = (types: readonly Type[]): boolean => allEqual(knownShapes(types).map(({ length }) => length));

/** As in MLIR, a type may say more or less about its shape than the first does. */
function resembleFirst(types: readonly Type[]): boolean {
  const [first] = types;
  const encoding = first instanceof RankedTensorType ? first.encoding : undefined;
  const resembles = (type: Type): boolean =>
    type instanceof ShapedType === first instanceof ShapedType &&
    shapesAgree(knownShapes([first, type])) &&
    (!encoding || !(type instanceof RankedTensorType) || type.encoding === encoding);
  return haveOneElementType(types) && types.every(resembles);
}

function resultsAre(description: string, test: (element: Type) => boolean): Rule {
  return (op) => {
    for (const { type, index } of op.results) {
      let element: Type = type;
      while (isContainer(element)) element = element.elementType;
      if (test(element)) continue;
      throw op.error(
        `result #${index} must be ${description}, or a vector or tensor of such, but has the type '${type}'`,
      );
    }
  };
}

function checkElementwise(op: Operation): void {
  const { results } = op;
  let hasContainer = false;
  for (let use = op.firstOperand; use; use = use.nextOperand) hasContainer ||= isContainer(use.current.type);
  for (let index = 0; index < results.length; index++) hasContainer ||= isContainer(results[index].type);
  if (!hasContainer || (results.length > 0 && isUniform(op, "operands and results"))) return;

  const broken = (need: string): Error => op.error(`is element-wise, so it needs ${need}, but has ${signature(op)}`);
  const inputs = operandTypes(op).filter(isContainer);
  if (inputs.length === 0) throw broken("a vector or tensor operand for such a result");
  const outputs = op.resultTypes.filter(isContainer);
  if (outputs.length === 0 || outputs.length < results.length)
    throw broken("vector or tensor results for such an operand");
  const types = [...inputs, ...outputs];
  if (!allEqual(types.map(({ typeName }) => typeName)) || !haveCompatibleShapes(types)) {
    throw broken("its vectors or tensors to be of one kind and shape");
  }
}

function checkBroadcast(op: Operation): void {
  const broken = (problem: string): Error => op.error(`${problem}: ${signature(op)}`);
  const [inputs, outputs] = [operandTypes(op), op.resultTypes];
  const types = [...inputs, ...outputs];
  if (types.some((type) => type instanceof VectorType) && types.some((type) => type instanceof TensorType)) {
    throw broken("cannot broadcast between vectors and tensors");
  }
  const ranked = inputs.filter((type) => type instanceof RankedTensorType);
  if (ranked.length === 0) return;
  let common: readonly number[] | undefined = [];
  for (const { shape } of ranked) common &&= broadcastShapes(common, shape);
  if (!common) throw broken("has operands whose shapes do not broadcast to one");
  for (const type of outputs) {
    if (!(type instanceof RankedTensorType)) continue;
    // An operand without a rank may add leading dimensions.
    const trailing = type.shape.slice(Math.max(type.rank - common.length, 0));
    if (!shapesAgree([trailing, common]))
      throw broken("has a result whose shape is not what its operands broadcast to");
  }
}

/** The rules see only the shapes of builtin types, so a dialect's shaped type leaves a failed one undecided. */
function unlessShapeIsHidden(rule: Rule): Rule {
  return (op, findings) => {
    try {
      rule(op, findings);
    } catch (error) {
      const hidden = [...operandTypes(op), ...op.resultTypes].find(
        (type) => !(type instanceof ShapedType) && isShapedType(type),
      );
      if (!hidden) throw error;
      findings.leaveUnchecked(op, `the shape of '!${hidden.typeName}' is known only to C++`);
    }
  };
}

const SHAPE_TRAITS: readonly (readonly [TraitName, Rule])[] = [
  ["SameOperandsShape", same("shape", "operands", haveCompatibleShapes)],
  ["SameOperandsElementType", same("element type", "operands", haveOneElementType)],
  ["SameOperandsAndResultType", same("type", "operands and results", resembleFirst)],
  ["SameOperandsAndResultShape", same("shape", "operands and results", haveCompatibleShapes)],
  ["SameOperandsAndResultElementType", same("element type", "operands and results", haveOneElementType)],
  ["SameOperandsAndResultRank", same("rank", "operands and results", haveOneRank, "operands")],
  ["ResultsAreBoolLike", resultsAre("a 1-bit integer", (type) => type instanceof IntegerType && type.width === 1)],
  ["ResultsAreFloatLike", resultsAre("a float", isFloatType)],
  ["ResultsBroadcastableShape", checkBroadcast],
];

export const TYPE_TRAITS: ReadonlyMap<TraitName, Rule> = new Map([
  ["SameTypeOperands", same("type", "operands", allEqual, "nothing")],
  ["Elementwise", checkElementwise],
  ...SHAPE_TRAITS.map(([name, rule]) => [name, unlessShapeIsHidden(rule)] as const),
]);
