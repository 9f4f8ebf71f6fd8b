import type { Printer } from "../syntax/printer.js";
import { InvalidIRError } from "../types/errors.js";
import type { InstanceTest } from "../types/instance-test.js";
import { Interner, keyOfAll } from "../types/intern.js";
import { i64 } from "../types/scalars.js";
import type { ShapedType } from "../types/shaped.js";
import { AttributeWithElements } from "./attribute.js";
import { checkStaticShape, type DenseElementsAttr } from "./dense-elements.js";
import { IntegerAttr } from "./numeric.js";

const sparseAttrs = new Interner<SparseElementsAttr>();

function checkShapes(type: ShapedType, indices: ShapedType, values: ShapedType): void {
  checkStaticShape(type);
  if (indices.elementType !== i64) throw new InvalidIRError("sparse indices must be of type 'i64'");
  if (values.rank !== 1 || values.elementType !== type.elementType) {
    throw new InvalidIRError(`sparse values must be a flat list of '${type.elementType}'`);
  }
  const fitsRank = indices.rank === 2 ? indices.shape[1] === type.rank : indices.rank === 1 && type.rank === 1;
  if (!fitsRank || indices.shape[0] !== values.shape[0]) {
    throw new InvalidIRError(
      `sparse indices of shape [${indices.shape.join(", ")}] do not place ${values.shape[0]} values in '${type}'`,
    );
  }
}

function checkIndices(type: ShapedType, indices: DenseElementsAttr): void {
  const count = indices.isSplat ? Math.min(type.rank, indices.elementCount) : indices.elementCount;
  for (let i = 0; i < count; i++) {
    const coordinate = indices.elementAt(i);
    if (coordinate instanceof IntegerAttr && coordinate.unsignedValue >= type.shape[i % type.rank]) {
      throw new InvalidIRError(`sparse index #${Math.floor(i / type.rank)} lies outside '${type}'`);
    }
  }
}

/** The elements of a shaped type that are not zero, each with its coordinates. */
export class SparseElementsAttr<T extends ShapedType = ShapedType> extends AttributeWithElements<T> {
  declare static [Symbol.hasInstance]: InstanceTest<SparseElementsAttr>;
  readonly attrName = "builtin.sparse_elements";
  /** A row of `i64` coordinates for each value. */
  readonly indices: DenseElementsAttr;
  readonly values: DenseElementsAttr;

  private constructor(type: T, indices: DenseElementsAttr, values: DenseElementsAttr) {
    super(type);
    checkShapes(type, indices.type, values.type);
    checkIndices(type, indices);
    this.indices = indices;
    this.values = values;
  }

  static get<T extends ShapedType>(
    type: T,
    indices: DenseElementsAttr,
    values: DenseElementsAttr,
  ): SparseElementsAttr<T> {
    const key = keyOfAll([type, indices, values]);
    return sparseAttrs.get(key, () => new SparseElementsAttr(type, indices, values)) as SparseElementsAttr<T>;
  }

  print(printer: Printer): void {
    printer.write("sparse<");
    if (this.indices.elementCount > 0) {
      this.indices.printElements(printer, false);
      printer.write(", ");
      this.values.printElements(printer);
    }
    printer.write(">");
  }
}
