import { expect } from "chai";
import { Context, DialectDefinition, parseModule, parseType } from "ods-ts";

const far = new DialectDefinition({ name: "far", undeclared: ["types"] }).withSomeHooks({});

describe("kept text", () => {
  const areEqual = (pair: string[]) => {
    const context = new Context([far]);
    return new Set(pair.map((text) => parseType(context, `!far.t<${text}>`))).size === 1;
  };

  it("is one value however a number or a string is spelt", () => {
    const pairs = [
      ["1.5", "1.500000e+00"],
      ["100.", "0.1E3"],
      ["-0.25:3", "-2.5e-1 : 03"],
      ["0.0", "0.000000e+00"],
      ["stride=16", "stride = 0x10"],
      ['"A\\n"', '"\\41\\0a"'],
      ['"é"', '"\\C3\\A9"'],
    ];
    expect(pairs.filter((pair) => !areEqual(pair))).to.eql([]);
  });

  it("keeps other values apart", () => {
    const pairs = [
      ["1", "1.0"],
      ["1.0", "10.0"],
      ["0.0", "-0.0"],
      ["0.1", "0.10000000000000000000001"],
      ["v1.10", "v1.1"],
      ["0x4xf32", "4xf32"],
      ["@01", "@1"],
      ['"1.0"', '"1.00"'],
      ['"\\\\41"', '"\\41"'],
    ];
    expect(pairs.filter(areEqual)).to.eql([]);
  });

  it("lets a value be used under another spelling of its type", () => {
    const text = '%0 = "x.make"() : () -> !far.t<2.0>\n"x.use"(%0) : (!far.t<2.000000e+00>) -> ()';
    expect(() => parseModule(new Context([far], { allowUnregistered: true }), text)).not.to.throw();
  });
});
