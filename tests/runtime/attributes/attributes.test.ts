import { expect } from "chai";
import {
  affineConstant,
  affineDim,
  AffineMap,
  affineMul,
  blobFromBytes,
  CallSiteLoc,
  DenseArrayAttr,
  DenseElementsAttr,
  DictionaryAttr,
  FileLineColLoc,
  FloatAttr,
  formatAffineExpr,
  IntegerAttr,
  isElementsAttr,
  isTypedAttr,
  NameLoc,
  StringAttr,
  UnitAttr,
} from "../../../runtime/core/attributes/index.js";
import { Context, DenseResourceElementsAttr, parseModule, printOperation, Resource } from "../../../runtime/index.js";
import {
  ComplexType,
  DYNAMIC,
  f16,
  f32,
  i1,
  i64,
  i8,
  IntegerType,
  InvalidIRError,
  RankedTensorType,
} from "../../../runtime/core/types/index.js";
import { parseAttribute } from "../syntax/parse.js";

describe("builtin attributes", () => {
  it("reads an integer both ways", () => {
    const readings = (a: IntegerAttr) => [a.value, a.signedValue, a.unsignedValue];
    expect(readings(IntegerAttr.get(i8, 200))).to.deep.equal([-56n, -56n, 200n]);
    expect(readings(IntegerAttr.get(i1, true))).to.deep.equal([1n, -1n, 1n]);
    expect(IntegerAttr.wrap(i8, 257n)).to.equal(IntegerAttr.get(i8, 1));
  });

  it("refuses an integer that does not fit", () => {
    for (const value of [256, -129, 0.5]) expect(() => IntegerAttr.get(i8, value)).to.throw(InvalidIRError);
    expect(() => IntegerAttr.get(IntegerType.get(8, "signed"), 128)).to.throw(InvalidIRError);
    expect(() => IntegerAttr.get(IntegerType.get(8, "unsigned"), -1)).to.throw(InvalidIRError);
  });

  it("tells floats apart by their bits", () => {
    expect(FloatAttr.get(f16, 0.1).value).to.equal(0.0999755859375);
    expect(FloatAttr.get(f32, -0)).not.to.equal(FloatAttr.get(f32, 0));
    expect(FloatAttr.get(f32, NaN)).to.equal(FloatAttr.fromBits(f32, 0x7fc00000n));
    expect(() => FloatAttr.fromBits(f16, 0x10000n)).to.throw(InvalidIRError);
  });

  it("tells strings apart by their bytes", () => {
    expect(StringAttr.get("\udcc3\udca9")).to.equal(StringAttr.get("é"));
  });

  it("looks up dictionary entries", () => {
    const unit = UnitAttr.get();
    const dictionary = DictionaryAttr.get(Object.entries({ b: unit, a: unit }));
    expect(dictionary).to.equal(parseAttribute("{a, b}"));
    expect([dictionary.get("a"), dictionary.get("constructor")]).to.have.ordered.members([unit, undefined]);
    expect(() => DictionaryAttr.get([...dictionary.entries, ["a", unit]])).to.throw("duplicate key 'a'");
  });

  it("reads dense arrays as plain values", () => {
    const sizes = DenseArrayAttr.get(i64, [DYNAMIC, 2n]);
    expect(String(sizes)).to.equal("array<i64: -9223372036854775808, 2>");
    expect(sizes.numbers).to.deep.equal([DYNAMIC, 2]);
    expect(DenseArrayAttr.get(i1, [true, false]).booleans).to.deep.equal([true, false]);
    expect(DenseArrayAttr.get(f32, [1.5]).numbers).to.deep.equal([1.5]);
  });

  it("builds dense elements from values, attributes and bytes", () => {
    const type = RankedTensorType.get([2], ComplexType.get(i8));
    const dense = DenseElementsAttr.get(type, [
      [1, -2],
      [3n, IntegerAttr.get(i8, 4)],
    ]);
    expect(String(dense)).to.equal("dense<[(1,-2), (3,4)]> : tensor<2xcomplex<i8>>");
    expect(DenseElementsAttr.get(type, [...dense.elements()])).to.equal(dense);
    expect(DenseElementsAttr.fromBytes(type, dense.toBytes())).to.equal(dense);
    expect(String(dense.reshape(type.withShape([2, 1])))).to.contain("[[(1,-2)], [(3,4)]]");
    expect(() => dense.reshape(type.withShape([3]))).to.throw(InvalidIRError);
    expect(() => dense.elementAt(2)).to.throw(RangeError);
    expect(() => DenseElementsAttr.get(type, [1, 2])).to.throw("two parts");
  });

  it("stores one element of a splat", () => {
    const splat = DenseElementsAttr.splat(RankedTensorType.get([2 ** 40], f32), 2);
    expect(splat.toBytes()).to.have.length(4);
    expect(splat.elementAt(2 ** 39)).to.equal(FloatAttr.get(f32, 2));
  });

  it("knows which attributes have a type or elements", () => {
    const attributes = ["unit", "i8", "1", "sparse<> : tensor<1xi8>"].map(parseAttribute);
    expect(attributes.map(isTypedAttr)).to.deep.equal([false, false, true, true]);
    expect(attributes.map(isElementsAttr)).to.deep.equal([false, false, false, true]);
  });

  it("reads and writes resource blobs", () => {
    expect(blobFromBytes(Uint8Array.of(8, 0, 0, 0, 0xab))).to.deep.equal({ alignment: 8, bytes: Uint8Array.of(0xab) });
    for (const bytes of [Uint8Array.of(3, 0, 0, 0), Uint8Array.of(8), undefined])
      expect(() => blobFromBytes(bytes)).to.throw(InvalidIRError);
  });

  it("gives each resource of a context its own name, and prints its data", () => {
    const context = new Context();
    const module = parseModule(context, "module attributes {a.old = dense_resource<w> : tensor<1xi8>} {}");
    const resource = Resource.create(context, "w", { alignment: 4, bytes: Uint8Array.of(7) });
    module.operation.setAttribute("a.new", DenseResourceElementsAttr.get(RankedTensorType.get([1], i8), resource));
    expect(printOperation(module)).to.contain("a.new = dense_resource<w_1>").and.contain('w_1: "0x0400000007"');
    for (const alignment of [3, -4, 0.5, 2 ** 32]) {
      expect(() => (resource.blob = { alignment, bytes: Uint8Array.of() })).to.throw(InvalidIRError, "power of two");
    }
  });

  it("checks an affine map's variables, and does not fold past 64 bits", () => {
    expect(() => AffineMap.get(1, 0, [affineDim(1)])).to.throw(InvalidIRError);
    const product = affineMul(affineMul(affineDim(0), affineConstant(2n ** 62n)), affineConstant(4));
    expect(formatAffineExpr(product)).to.equal("(d0 * 4611686018427387904) * 4");
  });

  it("compares locations by content", () => {
    const call = (line: number) => new CallSiteLoc(new NameLoc("f"), new FileLineColLoc("a", line, 2));
    expect([call(1).equals(call(1)), call(1).equals(call(2))]).to.deep.equal([true, false]);
    expect(String(call(1).findFileLocation())).to.equal('loc("a":1:2)');
  });
});
