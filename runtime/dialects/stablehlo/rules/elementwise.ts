// The result types of the ops that work on each element by itself.
import { ComplexType, DYNAMIC, i1, type Operation, ShapedType, type Type } from "ods-ts";
import { isNumericType, storageWidth, typesOf } from "ods-ts/authoring";
import type { StablehloHooks } from "../../../../generated/dialects/stablehlo.js";
import { checkShapesAgree, type Tensor } from "./checks.js";
import { expressedBy, isQuantized } from "./quantized-types.js";
import { areCompatible, haveCompatibleExtents, merged } from "./sizes.js";
import type { Rules } from "./types.js";

/** The shape that an op's operands have in common, with the element type of the first. */
function commonOperandType(op: Operation): ShapedType {
  const types = typesOf(op.operands).filter((type) => type instanceof ShapedType);
  const stray = types.find((type) => !haveCompatibleExtents(types[0], type));
  if (stray) throw op.error(`needs operands of one shape, but has '${types[0]}' and '${stray}'`);
  return merged(types);
}

/** The hook `inferReturnTypes` of an op whose result is like its operands. */
export const inferLikeOperands = ({ operation }: { readonly operation: Operation }): Type[] => [
  commonOperandType(operation),
];

/** The same, for a result whose element type follows from that of the first operand. */
export function inferWithElement(of: (element: Type) => Type): { inferReturnTypes: typeof inferLikeOperands } {
  return {
    inferReturnTypes({ operation }) {
      const type = commonOperandType(operation);
      return [type.withElementType(of(type.elementType))];
    },
  };
}

export const realPartOf = (type: Type): Type => (type instanceof ComplexType ? type.elementType : type);

/** How many bits an element takes. */
export function widthOf(type: Type): number {
  if (type instanceof ComplexType) return 2 * widthOf(type.elementType);
  if (isQuantized(type)) return widthOf(type.storageType);
  return isNumericType(type) ? storageWidth(type) : 0;
}

function checkScalarOrLike(op: Operation, name: string, value: Tensor, { shape }: ShapedType): void {
  if (value.type.rank > 0)
    checkShapesAgree(op, `the shapes of '${name}' and its other operands`, value.type.shape, shape);
}

/** For the ops whose result may have any element type. */
export const compareShapesAlone: Pick<StablehloHooks["AddOp"], "isCompatibleReturnTypes"> = {
  isCompatibleReturnTypes: ([inferred], [given]) =>
    inferred instanceof ShapedType && given instanceof ShapedType && haveCompatibleExtents(inferred, given),
};

export const elementwiseRules = {
  AddOp: { inferReturnTypes: inferLikeOperands, ...compareShapesAlone },
  AbsOp: inferWithElement(realPartOf),
  RealOp: inferWithElement(realPartOf),
  ImagOp: inferWithElement(realPartOf),
  ComplexOp: inferWithElement((part) => ComplexType.get(part)),
  IsFiniteOp: inferWithElement(() => i1),
  CompareOp: inferWithElement(() => i1),
  UniformDequantizeOp: inferWithElement(expressedBy),
  UniformQuantizeOp: {
    verify({ operation, operand, result }) {
      const [from, to] = [operand, result].map(({ type }) => expressedBy(type.elementType));
      if (from !== to) throw operation.error(`needs a result that expresses '${from}', not '${to}'`);
    },
  },
  SelectOp: {
    inferReturnTypes({ operation, pred, on_true, on_false }) {
      if (!areCompatible(on_true.type, on_false.type))
        throw operation.error(`chooses between '${on_true.type}' and '${on_false.type}', which are not compatible`);
      checkScalarOrLike(operation, "pred", pred, on_true.type);
      return [merged([on_true.type, on_false.type])];
    },
  },
  ClampOp: {
    inferReturnTypes({ operation, min, operand, max }) {
      checkScalarOrLike(operation, "min", min, operand.type);
      checkScalarOrLike(operation, "max", max, operand.type);
      return [operand.type];
    },
  },
  BitcastConvertOp: {
    verify({ operation, operand, result }) {
      const [narrow, wide] = [operand.type, result.type].sort(
        (a, b) => widthOf(a.elementType) - widthOf(b.elementType),
      );
      if (narrow.elementType instanceof ComplexType !== wide.elementType instanceof ComplexType)
        throw operation.error("cannot convert between real and complex numbers");
      const pieces = widthOf(wide.elementType) / widthOf(narrow.elementType);
      const isWhole = Number.isInteger(pieces) || narrow.shape.at(-1) === DYNAMIC;
      if (!isWhole) throw operation.error(`cannot cut '${wide.elementType}' into pieces of '${narrow.elementType}'`);
      checkShapesAgree(
        operation,
        "the shapes of the pieces",
        narrow.shape,
        pieces === 1 ? wide.shape : [...wide.shape, pieces],
      );
    },
  },
} satisfies Rules;
