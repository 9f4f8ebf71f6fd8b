import { expect } from "chai";
import { execFileSync } from "node:child_process";
import { IntegerAttr } from "../../../runtime/core/attributes/index.js";
import {
  DYNAMIC,
  elementTypeOrSelf,
  f32,
  i32,
  i64,
  i8,
  IntegerType,
  InvalidIRError,
  isSignlessInteger,
  MemRefType,
  RankedTensorType,
  UnrankedTensorType,
  VectorType,
} from "../../../runtime/core/types/index.js";
import { parseType } from "../syntax/parse.js";

describe("builtin types", () => {
  it("makes equal types identical", () => {
    expect(IntegerType.get(32)).to.equal(i32);
    expect(IntegerType.get(200, "signed")).to.equal(parseType("si200"));
    const memorySpace = IntegerAttr.get(i64, 0);
    expect(MemRefType.get([4, DYNAMIC], f32, { memorySpace })).to.equal(parseType("memref<4x?xf32>"));
  });

  it("copies the shape that it is given", () => {
    const shape = [5, 6];
    const type = RankedTensorType.get(shape, i8);
    shape[0] = 7;
    expect(type.shape).to.deep.equal([5, 6]).and.be.frozen;
  });

  it("refuses invalid parameters", () => {
    for (const size of [-1, 1.5, NaN, 2 ** 64]) expect(() => MemRefType.get([size], f32)).to.throw(InvalidIRError);
    for (const width of [-1, 1.5, NaN]) expect(() => IntegerType.get(width)).to.throw(InvalidIRError);
    expect(() => VectorType.get([2], f32, { scalableDims: [] })).to.throw(InvalidIRError);
    expect(() => MemRefType.get([], f32, { layout: IntegerAttr.bool(true) })).to.throw("not a memref layout");
  });

  it("answers questions about shapes", () => {
    const shaped = [RankedTensorType.get([2, 3], f32), MemRefType.get([DYNAMIC], f32), UnrankedTensorType.get(f32)];
    expect(shaped.map((type) => type.elementCount)).to.deep.equal([6, DYNAMIC, DYNAMIC]);
    expect(shaped.map((type) => type.hasRank)).to.deep.equal([true, true, false]);
    expect([...shaped, f32].every((type) => elementTypeOrSelf(type) === f32)).to.equal(true);
    expect([i8, i32, parseType("ui8")].map((type) => isSignlessInteger(type, 8))).to.deep.equal([true, false, false]);
  });

  it("keeps other parameters when one changes", () => {
    const changed = [
      "vector<[2]xf32>",
      "tensor<2xf32, unit>",
      "memref<2xf32, strided<[3]>, 1>",
      "memref<*xf32, 1>",
    ].map((text) => String((parseType(text) as VectorType).withElementType(i8).withShape([4])));
    expect(changed).to.deep.equal([
      "vector<[4]xi8>",
      "tensor<4xi8, unit>",
      "memref<4xi8, strided<[3]>, 1>",
      "memref<4xi8, 1>",
    ]);
  });

  it("finds strides and offsets", () => {
    const of = (text: string) => (parseType(`memref<${text}>`) as MemRefType).stridesAndOffset();
    const ofMap = (results: string) => of(`2x3xf32, affine_map<(i, j)[s] -> (${results})>`);
    expect(of("2x?x3x4xf32")).to.deep.equal({ strides: [DYNAMIC, 12, 4, 1], offset: 0 });
    expect(of("2xf32, strided<[5], offset: ?>")).to.deep.equal({ strides: [5], offset: DYNAMIC });
    expect(ofMap("(i * 4 + j + 1) * 2")).to.deep.equal({ strides: [8, 2], offset: 2 });
    expect(ofMap("i * s + j + s")).to.deep.equal({ strides: [DYNAMIC, 1], offset: DYNAMIC });
    expect(ofMap("i floordiv 2 + j")).to.equal(undefined);
    expect(ofMap("j, i")).to.equal(undefined);
  });

  it("lets go of a type that nothing refers to", () => {
    const script = `
      import { IntegerType } from ${JSON.stringify(new URL("../../../runtime/core/types/index.ts", import.meta.url))};
      const kept = IntegerType.get(998), droppedId = IntegerType.get(999).uniqueId;
      await new Promise(setImmediate);
      gc();
      console.log(IntegerType.get(998) === kept, IntegerType.get(999).uniqueId === droppedId);`;
    const flags = ["--expose-gc", "--import=tsx", "--input-type=module"];
    expect(execFileSync(process.execPath, flags, { input: script, encoding: "utf8" })).to.equal("true false\n");
  });
});
