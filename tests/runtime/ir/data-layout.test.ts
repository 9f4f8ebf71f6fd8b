import { expect } from "chai";
import { builtin } from "../../../runtime/dialects/builtin/index.js";
import { dlti, queryTarget } from "../../../runtime/dialects/dlti/index.js";
import { llvm } from "../../../runtime/dialects/llvm/index.js";
import { ptr } from "../../../runtime/dialects/ptr/index.js";
import { Context, DataLayout, f32, parseModule, parseType } from "../../../runtime/index.js";

describe("DataLayout", () => {
  const context = new Context();
  const layout = new DataLayout(context);

  // Bits, bytes, ABI alignment and preferred alignment.
  const CASES = {
    i1: [1, 1, 1, 1],
    i24: [24, 3, 4, 4],
    i33: [33, 5, 8, 8],
    i64: [64, 8, 4, 8],
    i128: [128, 16, 4, 16],
    index: [64, 8, 4, 8],
    f64: [64, 8, 8, 8],
    f80: [80, 10, 16, 16],
    "vector<3xi1>": [32, 4, 4, 4],
    "vector<3x3xf32>": [384, 48, 64, 64],
    "vector<f32>": [32, 4, 4, 4],
    "complex<f32>": [64, 8, 4, 4],
    "complex<f80>": [208, 26, 16, 16],
  };
  for (const [text, expected] of Object.entries(CASES)) {
    it(`measures ${text}`, () => {
      const type = parseType(context, text);
      expect(layout.supports(type)).to.equal(true);
      const found = [
        layout.sizeInBits(type),
        layout.size(type),
        layout.abiAlignment(type),
        layout.preferredAlignment(type),
      ];
      expect(found).to.eql(expected);
    });
  }

  it("has no answer for a type that is not stored as it is", () => {
    const type = parseType(context, "tensor<2xf32>");
    expect(layout.supports(type)).to.equal(false);
    expect(() => layout.size(type)).to.throw("'tensor<2xf32>' has no size");
  });
});

describe("a stated data layout", () => {
  const context = new Context([builtin, dlti, llvm, ptr]);
  const moduleWith = (attributes, body = "") =>
    parseModule(context, `module attributes {${attributes}} {${body}}`).operation;
  const firstIn = (module) => module.regions[0].entry.first;
  const spec = (entries) => `dlti.dl_spec = #dlti.dl_spec<${entries}>`;
  const measure = (layout, text) => {
    const type = parseType(context, text);
    return [layout.sizeInBits(type), layout.abiAlignment(type), layout.preferredAlignment(type)];
  };

  const STATEMENTS = {
    "dlti.dl_spec": spec(`"dlti.endianness" = "big", index = 32, i32 = dense<[16, 64]> : vector<2xi64>,
      i64 = dense<64> : vector<1xi64>, f64 = dense<[32, 64]> : vector<2xi64>, !llvm.ptr = dense<32> : vector<3xi64>,
      !llvm.ptr<1> = dense<[16, 8, 16]> : vector<3xi64>`),
    "llvm.data_layout": 'llvm.data_layout = "E-p:32:32-p1:16:8:16-i32:16:64-i64:64-f64:32:64"',
  };
  for (const [name, attribute] of Object.entries(STATEMENTS)) {
    it(`is read from ${name}`, () => {
      const layout = DataLayout.of(moduleWith(attribute));
      expect([layout.byteOrder, layout.indexBitwidth]).to.eql(["big", 32]);
      const expected = {
        index: [32, 2, 8],
        i8: [8, 1, 1],
        i24: [24, 2, 8],
        i128: [128, 8, 8],
        f64: [64, 4, 8],
        "complex<f64>": [128, 4, 8],
        "!llvm.ptr<1>": [16, 1, 2],
        "!llvm.ptr<2>": [32, 4, 4],
        "!llvm.struct<(i8, i32, i64)>": [128, 8, 8],
      };
      expect(Object.fromEntries(Object.keys(expected).map((text) => [text, measure(layout, text)]))).to.eql(expected);
    });
  }

  it("adds an inner module's entries to those around it", () => {
    const outer = moduleWith(
      spec('"dlti.endianness" = "big", index = 32'),
      `module attributes {${spec("index = 16")}} {}`,
    );
    const inner = DataLayout.of(firstIn(outer));
    expect([inner.byteOrder, inner.indexBitwidth, DataLayout.of(outer).indexBitwidth]).to.eql(["big", 16, 32]);
  });

  it("takes the byte order that LLVM will use, and the width of index that is stated outright", () => {
    const layout = DataLayout.of(
      moduleWith(`llvm.data_layout = "e-p:32:32", ${spec('"dlti.endianness" = "big", index = 16')}`),
    );
    expect([layout.byteOrder, layout.indexBitwidth]).to.eql(["little", 16]);
  });

  it("follows a change to the attribute", () => {
    const module = moduleWith(spec("index = 32"), "module {}");
    expect(DataLayout.of(firstIn(module))).to.equal(DataLayout.of(module));
    module.setAttribute("dlti.dl_spec", undefined);
    expect(DataLayout.of(firstIn(module)).indexBitwidth).to.equal(64);
  });

  it("sizes a !ptr.ptr by its #ptr.spec", () => {
    const type = "!ptr.ptr<#ptr.generic_space>";
    const layout = DataLayout.of(moduleWith(spec(`${type} = #ptr.spec<size = 32, abi = 16, preferred = 64>`)));
    expect([measure(layout, type), measure(new DataLayout(context), type)]).to.eql([
      [32, 2, 8],
      [64, 8, 8],
    ]);
  });

  it("finds a fact in the nearest table that has it", () => {
    const tile = (entries) => `dlti.map = #dlti.map<"tile" = #dlti.map<${entries}>>`;
    const inner = firstIn(moduleWith(tile('f32 = 8, "depth" = 2'), `module attributes {${tile("f32 = 4")}} {}`));
    const found = [f32, "depth", "width"].map((key) => queryTarget(inner, ["tile", key])?.toString());
    expect(found).to.eql(["4 : i64", "2 : i64", undefined]);
  });
});
