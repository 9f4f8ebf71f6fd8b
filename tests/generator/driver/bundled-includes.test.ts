// A user's .td may include the files of the structured dialects, with no include folder.
import { expect } from "chai";
import { generate } from "../../../generator/index.js";
import { emptyProject, write } from "../../support/user-project.js";

/** Each file with an argument that uses one of its records, and the module that this then needs, if any. */
const USES = [
  ["Affine/IR/AffineOps.td", "AffineMapAttr"],
  ["Bufferization/IR/BufferizationOps.td", "Bufferization_TensorLikeTypeInterface"],
  ["Complex/IR/ComplexAttributes.td", "Complex_NumberAttr", "complex"],
  ["Complex/IR/ComplexOps.td", "Arith_FastMathAttr", "arith"],
  ["Index/IR/IndexOps.td", "IndexCmpPredicateAttr", "index"],
  ["Linalg/IR/LinalgOps.td", "TypeFnAttr", "linalg"],
  ["Linalg/IR/LinalgRelayoutOps.td", "BinaryFnAttr", "linalg"],
  ["Linalg/IR/LinalgStructuredOps.td", "IteratorTypeEnum", "linalg"],
  ["Quant/IR/QuantOps.td", "quant_QuantizedType"],
  ["Tensor/IR/TensorOps.td", "AnyRankedTensor"],
  ["Vector/IR/VectorOps.td", "Vector_CombiningKindAttr", "vector"],
];

describe("a .td that includes a file of a structured dialect", () => {
  const folder = emptyProject("bundled-includes");
  for (const [file, constraint, imported] of USES) {
    it(`needs no -I for ${file}, and gets only its own ops generated`, () => {
      const source = `include "mlir/Dialect/${file}"
        def My_Dialect : Dialect { let name = "my"; let cppNamespace = "::my"; }
        def My_UseOp : Op<My_Dialect, "use"> { let arguments = (ins ${constraint}:$it); }`;
      const { ok, messages, ops, files } = generate({ inputs: [write(folder, "My.td", source)] });
      expect(ok, messages).to.equal(true);
      expect(ops.map(({ name, constraints }) => [name, constraints])).to.eql([["my.use", true]]);
      const { text } = files.find(({ path }) => path === "dialects/my.ts");
      if (imported) expect(text).to.contain(`"ods-ts/dialects/${imported}"`);
    });
  }
});
