import { expect } from "chai";
import { compileErrors, emptyProject, generatedProject, write } from "../../support/user-project.js";

const DIALECT = `include "mlir/IR/OpBase.td"
def Pad_Dialect : Dialect { let name = "pad"; }
def Pad_TableOp : Op<Pad_Dialect, "table"> {
  let arguments = (ins F64ElementsAttr:$weights, OptionalAttr<I32ElementsAttr>:$counts, OptionalAttr<IndexElementsAttr>:$places,
    OptionalAttr<RankedF32ElementsAttr<[2]>>:$pair, OptionalAttr<AnyIntElementsAttr>:$integers, OptionalAttr<ElementsAttr>:$others);
}`;

const PROGRAM = `import { type Builder, DenseElementsAttr, f32, f64, type FloatAttr, type i32, type index, RankedTensorType } from "ods-ts";
import { TableOp } from "./generated/dialects/pad.js";
declare const b: Builder;
const table = TableOp.create(b, { weights: DenseElementsAttr.get(RankedTensorType.get([1], f64), [1]) });
export const weight: FloatAttr<typeof f64> = table.weights.elementAt(0);
export const count: typeof i32 | undefined = table.counts?.type.elementType;
export const place: typeof index | undefined = table.places?.type.elementType;
export const half: typeof f32 | undefined = table.pair?.type.elementType;
table.others = table.integers = table.counts;
table.weights = DenseElementsAttr.get(RankedTensorType.get([1], f32), [1]);
export const wrong: typeof f32 = table.weights.type.elementType;
`;

describe("an attribute of dense elements", () => {
  it("keeps the element type that its constraint names", () => {
    const inputs = [write(emptyProject("element-types-input"), "Pad.td", DIALECT)];
    const { folder } = generatedProject("element-types", { inputs });
    const errors = compileErrors([write(folder, "main.ts", PROGRAM)]);
    expect(
      errors.map(({ line }) => line),
      JSON.stringify(errors),
    ).to.eql([10, 11]);
  });
});
