import { expect } from "chai";
import { IntegerAttr } from "../../../runtime/core/attributes/index.js";
import { MissingHookError } from "../../../runtime/core/ir/hooks.js";
import type { OpSpec } from "../../../runtime/core/ir/op-spec.js";
import type { Region } from "../../../runtime/core/ir/region.js";
import { i32, i64, type Type } from "../../../runtime/core/types/index.js";
import { verify } from "../../../runtime/verifier/index.js";
import { anyValues, applied, contextWith, errorsIn, errorsOf, read } from "./harness.js";

const isI32 = { summary: "i32", test: (type: Type) => type === i32 };
const check = (spec: OpSpec, operands: string[], results: string[] = [], attributes = "", hooks = {}) =>
  errorsIn(applied("t.x", operands, results, attributes), contextWith({ x: spec }, { x: hooks })).join();
const ints = (count: number) => Array<string>(count).fill("i32");

describe("verifying what an op declares", () => {
  it("counts operands and results", () => {
    const spec: OpSpec = { operands: [{ key: "a" }, { key: "b", arity: "optional" }], results: [{ key: "r" }] };
    expect(check(spec, ints(1), ints(1)) + check(spec, ints(2), ints(1))).to.equal("");
    expect(check(spec, [], ints(1))).to.equal("'t.x' op needs at least 1 operand, but has 0");
    expect(check(spec, ints(3), ints(1))).to.contain("at most one operand for 'b', but has 2");
    expect(check(spec, ints(1), ints(2))).to.contain("needs 1 result, but has 2");
    expect(check({ regions: [{ key: "body" }] }, [])).to.contain("needs 1 region");
    expect(check({ successors: [{ key: "to" }] }, [])).to.contain("needs 1 successor");
  });

  it("shares operands equally among groups without sizes", () => {
    const spec: OpSpec = { operands: ["a", "b"].map((key) => ({ key, arity: "variadic" })) };
    expect(check(spec, ints(4))).to.equal("");
    expect(check(spec, ints(3))).to.contain("cannot share 3 operands equally among 2 groups");
  });

  it("checks segment sizes, and applies constraints by them", () => {
    const spec: OpSpec = {
      operands: [
        { key: "a", arity: "variadic" },
        { key: "b", arity: "optional", constraint: isI32 },
      ],
      traits: ["AttrSizedOperandSegments"],
    };
    const sized = (sizes: string) => check(spec, ["f32", "f32"], [], `operandSegmentSizes = array<${sizes}>`);
    expect(sized("i32: 2, 0") + check(spec, [])).to.equal("");
    expect(sized("i32: 1, 1")).to.contain("operand #1 ('b') must be i32, but has the type 'f32'");
    expect(sized("i32: 0, 2")).to.contain("at most one operand");
    expect(sized("i32: 3, -1")).to.contain("negative size");
    expect(sized("i32: 1, 0")).to.contain("add up to 1");
    expect(sized("i32: 2")).to.contain("needs 2 sizes");
    expect(sized("i64: 2, 0")).to.contain("array<i32>");
  });

  it("checks the sizes of a variadic of variadics", () => {
    const spec: OpSpec = { operands: [{ key: "a", arity: "variadic", innerSizes: 0 }], properties: [{ name: "n" }] };
    expect(check(spec, ints(3), [], "n = array<i32: 1, 0, 2>")).to.equal("");
    expect(check(spec, ints(3), [], "n = array<i32: 1, 1>")).to.contain("add up to 2");
  });

  it("checks attributes, and the plain values of properties", () => {
    const isInteger = (value: unknown) => value instanceof IntegerAttr;
    const attribute: OpSpec = { properties: [{ name: "n", constraint: { summary: "an integer", test: isInteger } }] };
    expect(check(attribute, [], [], "n = 1")).to.equal("");
    expect(check(attribute, [])).to.contain("needs the attribute 'n'");
    expect(check(attribute, [], [], 'n = "1"')).to.contain(`attribute 'n' must be an integer, but is "1"`);

    const codec = { accepts: isInteger, decode: (value: IntegerAttr) => value.value, encode: () => undefined };
    const plainConstraint = { summary: "positive", test: (value: bigint) => value > 0n };
    const context = contextWith({ x: { properties: [{ name: "n", native: true, codec, plainConstraint }] } });
    const module = read(`"t.x"() <{n = 1}>`, context);
    const op = module.regions[0].entry.operations[0];
    expect(errorsOf(module)).to.be.empty;
    op.setAttribute("n", IntegerAttr.get(i64, 0));
    expect(errorsOf(module).join()).to.contain("property 'n' must be positive");
  });

  it("checks regions afresh each time", () => {
    const constraint = { summary: "empty", test: (region: Region) => region.isEmpty };
    const module = read(
      `"t.x"() ({})\n"t.scope"() ({\n"t.end"()\n})`,
      contextWith({ x: { regions: [{ key: "r", constraint }] } }),
    );
    const [first, second] = module.regions[0].entry.operations;
    expect(errorsOf(module)).to.be.empty;
    first.regions[0].takeBlocks(second.regions[0]);
    expect(errorsOf(module)).to.eql(["'t.x' op region #0 ('r') must be empty"]);
  });

  it("applies rules about the whole op", () => {
    const spec: OpSpec = { ...anyValues, checks: [{ summary: "no results", test: (op) => op.results.length === 0 }] };
    expect(check(spec, [])).to.equal("");
    expect(check(spec, [], ints(1))).to.contain("breaks its rule: no results");
  });

  it("compares results with those that are inferred", () => {
    const spec: OpSpec = { ...anyValues, hooks: ["inferReturnTypes"] };
    const hooks = { inferReturnTypes: () => [i32] };
    expect(check(spec, [], ["i32"], "", hooks)).to.equal("");
    expect(check(spec, [], ["i64"], "", hooks)).to.contain("(i64), but (i32) are inferred");
    expect(check(spec, [], ["i64"], "", { ...hooks, isCompatibleReturnTypes: () => true })).to.equal("");
    const same: OpSpec = { operands: [{ key: "a" }], results: [{ key: "r" }], traits: ["SameOperandsAndResultType"] };
    expect(check(same, ["tensor<?xi8>"], ["tensor<4xi8>"])).to.contain("are inferred");
  });

  it("lists each check that it could not make, once for each op name, every time", () => {
    const test = () => {
      throw new MissingHookError("t", "functions.isOdd");
    };
    const spec: OpSpec = {
      results: [{ key: "r", constraint: { summary: "odd", test } }],
      hooks: ["verify", "fold"],
      uncheckable: ["t::Odd"],
    };
    const module = read(`"t.x"() : () -> i1\n"t.x"() : () -> i1`, contextWith({ x: spec }));
    for (const { diagnostics, unchecked } of [verify(module), verify(module)]) {
      expect(diagnostics).to.be.empty;
      expect(unchecked.map(({ reason }) => /functions.isOdd|x.verify|t::Odd/.exec(reason)?.[0])).to.eql([
        "functions.isOdd",
        "x.verify",
        "t::Odd",
      ]);
    }
  });

  const traits: [trait: string, valid: string[], invalid: string[]][] = [
    ["SameTypeOperands", [">", "i1 i1 > f32"], ["tensor<?xi1> tensor<1xi1> >"]],
    [
      "SameOperandsShape",
      ["tensor<?xi1> memref<2xf32> tensor<*xi1> > i1"],
      [">", "i1 tensor<i1> >", "tensor<?xi1> tensor<1xi1> tensor<2xi1> >"],
    ],
    ["SameOperandsElementType", ["i1 tensor<2xi1> > f32"], ["i1 tensor<2xi8> >"]],
    [
      "SameOperandsAndResultType",
      ["tensor<?xi1> > tensor<2xi1>"],
      ["i1 >", "i1 > i8", "i1 > tensor<i1>", "tensor<2xi1> > tensor<2xi1,1>"],
    ],
    ["SameOperandsAndResultShape", ["vector<2xi1> > vector<2xi8>"], ["vector<2xi1> > vector<[2]xi1>"]],
    ["SameOperandsAndResultElementType", ["i1 > vector<2xi1>"], ["i1 > vector<2xi8>"]],
    ["SameOperandsAndResultRank", ["tensor<1xi1> i1 > tensor<2xi8> tensor<*xi1>"], ["tensor<1xi1> > tensor<i1>"]],
    ["ResultsAreBoolLike", ["> i1 tensor<2xvector<2xi1>>"], ["> i8", "> memref<i1>"]],
    ["ResultsAreFloatLike", ["> f16 vector<2xf32>"], ["> i8"]],
    [
      "Elementwise",
      ["i1 > f32", "i1 tensor<?xi8> > tensor<2xi1>"],
      [
        "i1 > vector<2xi1>",
        "vector<2xi1> > i1",
        "vector<2xi1> >",
        "vector<2xi1> > tensor<2xi1>",
        "vector<2xi1> > vector<3xi1>",
      ],
    ],
    [
      "ResultsBroadcastableShape",
      ["tensor<3x1xi1> tensor<?xi1> > tensor<3x4xi1>", "tensor<*xi1> tensor<2xi1> > tensor<5x2xi1>"],
      [
        "tensor<2xi1> tensor<3xi1> >",
        "tensor<1xi1> tensor<3xi1> > tensor<1xi1>",
        "tensor<2x2xi1> > tensor<2xi1>",
        "tensor<2xi1> > vector<2xi1>",
      ],
    ],
  ];
  for (const [trait, valid, invalid] of traits) {
    it(`applies ${trait}`, () => {
      const errorsFor = (signature: string) => {
        const words = signature.split(" ");
        const arrow = words.indexOf(">");
        return check({ ...anyValues, traits: [trait] }, words.slice(0, arrow), words.slice(arrow + 1));
      };
      for (const signature of valid) expect(errorsFor(signature), signature).to.equal("");
      for (const signature of invalid) expect(errorsFor(signature), signature).to.match(/^'t.x' op (?!could not)/);
    });
  }
});
