import { expect } from "chai";
import * as ods from "ods-ts";
import { arith } from "ods-ts/dialects/arith";
import { builtin } from "ods-ts/dialects/builtin";
import { compileErrors, fixture, generatedProject, write } from "../../support/user-project.js";

const ALIASES = {
  types: [
    { class: "kin::AliasType", type: "kin.alias", parameter: "innerType" },
    { class: "kin::TextAliasType", type: "kin.text_alias", parameter: "innerType" },
  ],
  isa: ["kin::type_isa"],
  cast: ["kin::type_cast"],
  dynCast: ["kin::type_dyn_cast"],
};

const TYPED_USE = `
import type * as ods from "ods-ts";
import { type AliasType, FirstOp, FloatOp, type PlainType, type PositType } from "./generated/dialects/kin.js";
declare const builder: ods.Builder, posit: ods.Value<PositType>, plain: ods.Value<PlainType>, alias: ods.Value<AliasType>;
FloatOp.create(builder, { input: posit });
FirstOp.create(builder, { row: alias });
// @ts-expect-error
FloatOp.create(builder, { input: plain });
// @ts-expect-error
FirstOp.create(builder, { row: plain });
`;

describe("a dialect whose types and attributes join builtin classes", () => {
  let project, kin, context;

  function verdict(text) {
    try {
      const { unchecked } = ods.verify(ods.parseModule(context, text));
      return unchecked.some(({ op }) => !op.name.startsWith("x.")) ? "undecided" : "valid";
    } catch (error) {
      if (!(error instanceof ods.DiagnosticError)) throw error;
      return "invalid";
    }
  }
  const source = (type) => `%0 = "x.y"() : () -> ${type}\n`;
  const takes = (op, ...types) => types.map((type) => verdict(`${source(type)}"kin.${op}"(%0) : (${type}) -> ()`));
  const holds = (op, ...values) => values.map((value) => verdict(`"kin.${op}"() <{held = ${value}}> : () -> ()`));
  const attribute = (text) => ods.parseAttribute(context, text);

  before(async () => {
    project = generatedProject("joiners", { inputs: [fixture("dialects/Joiners.td")], cpp: { aliases: [ALIASES] } });
    kin = await project.load("generated/dialects/kin.ts");
    const Mark = {
      parse: (parser, last) => (parser.expect("last"), [last]),
      print: (printer) => printer.write("last"),
    };
    const dialects = [builtin, arith, kin.KinDialect.withSomeHooks({ directives: { Mark } })];
    context = new ods.Context(dialects, { allowUnregistered: true });
  });

  it("generates with no warning, and types its builders", () => {
    expect(project.generation.messages).to.equal("");
    expect(compileErrors([...project.files, write(project.folder, "use.ts", TYPED_USE)])).to.eql([]);
  });

  it("takes its float wherever any float will do", () => {
    expect(takes("float", "!kin.posit", "f32", "!kin.plain")).to.eql(["valid", "valid", "invalid"]);
    expect(takes("number", "!kin.posit", "!kin.plain")).to.eql(["valid", "invalid"]);
    expect(takes("floats", "tensor<2x!kin.posit>", "tensor<2x!kin.plain>")).to.eql(["valid", "invalid"]);
    expect(takes("f32", "!kin.posit")).to.eql(["invalid"]);
    expect(verdict('"kin.make"() : () -> vector<2x!kin.posit>')).to.equal("valid");
    expect(verdict(`${source("!kin.posit")}arith.addf %0, %0 : !kin.posit`)).to.equal("valid");
    for (const outer of ["complex<", "memref<2x", "!kin.scaled<"]) {
      expect(verdict(source(`${outer}!kin.posit>`)), outer).to.equal("valid");
      expect(verdict(source(`${outer}!kin.plain>`)), outer).to.equal("invalid");
    }
  });

  it("leaves the width of its float undecided", () => {
    expect(takes("narrow", "!kin.posit", "f16", "f32")).to.eql(["undecided", "valid", "invalid"]);
    expect(verdict(`${source("!kin.posit")}arith.extf %0 : !kin.posit to f64`)).to.equal("undecided");
  });

  it("rejects no implementer of the other builtin interfaces", () => {
    expect(verdict(source("vector<2x!kin.lane>") + '"x.z"() : () -> memref<2x!kin.cell>')).to.equal("valid");
    expect(takes("pointer", "!kin.handle", "memref<f32>", "!kin.plain")).to.eql(["valid", "valid", "invalid"]);
    expect(takes("grid", "!kin.grid", "!kin.plain")).to.eql(["undecided", "invalid"]);
    expect(takes("strided", "memref<2xf32, #kin.tiled>", "memref<2xf32>")).to.eql(["undecided", "valid"]);
    expect(holds("elements", "#kin.blank", "#kin.tiled")).to.eql(["valid", "invalid"]);
    expect(holds("typed", "#kin.blank", "#kin.tiled")).to.eql(["valid", "invalid"]);
  });

  it("reads and prints its own locations", () => {
    const locationOf = (text) => ods.parseModule(context, text).operation.regions[0].blocks[0].operations[0].location;
    const fused = 'loc(fused[#kin.line<3>, "a"(#kin.line<4>)])';
    expect(String(locationOf(`"x.y"() : () -> () ${fused}`))).to.equal(fused);
    const deferred = '"x.y"() : () -> () loc(#late)\n#late = #kin.line<7>';
    const printed = ods.printOperation(ods.parseModule(context, deferred), { debugInfo: true });
    expect(String(locationOf(printed))).to.equal("loc(#kin.line<7>)");
    expect(() => locationOf('"x.y"() : () -> () loc(#kin.tiled)')).to.throw("expected a location");
  });

  it("has one attribute for a location, with or without loc()", () => {
    expect(attribute("loc(#kin.line<3>)")).to.equal(attribute("#kin.line<3>"));
    expect(holds("place", "#kin.line<3>", "loc(unknown)", "#kin.tiled")).to.eql(["valid", "valid", "invalid"]);
    expect(holds("line", "loc(#kin.line<3>)")).to.eql(["valid"]);
  });

  it("computes a default from earlier parameters", () => {
    expect(attribute("#kin.boxed<1 : i8>").type).to.equal(ods.i8);
    expect(attribute("#kin.boxed<1 : i8> : f32").type).to.equal(ods.f32);
    expect(kin.BoxedAttr.get({ content: ods.IntegerAttr.get(ods.i16, 1) }).type).to.equal(ods.i16);
    expect(kin.SpanAttr.get({ first: 2 })).to.include({ last: 3n, room: 6n });
    expect(String(attribute("#kin.span<first = 2, last = 5, room = 10>"))).to.equal("#kin.span<first = 2, last = 5>");
    expect(attribute("#kin.marked<4 : last>").mark).to.equal(5);
  });

  it("looks through an alias for type_isa and its kin", () => {
    const pair = "!kin.row<i1, 2>";
    const aliased = `!kin.alias<!kin.alias<${pair}>>`;
    expect(takes("pair", pair, aliased)).to.eql(["valid", "valid"]);
    expect(takes("pair", "!kin.row<i1, 3>", "!kin.alias<i1>", "i1")).to.eql(["invalid", "invalid", "invalid"]);
    expect(takes("no_row", aliased, "!kin.alias<i1>")).to.eql(["invalid", "valid"]);
    const first = ods.parseModule(context, `${source(aliased)}%1 = kin.first %0 : ${aliased}`);
    expect(ods.printOperation(first, { generic: true })).to.contain(`(${aliased}) -> i1`);
  });

  it("leaves an alias that is kept as text undecided", () => {
    for (const op of ["pair", "no_row"]) expect(takes(op, "!kin.text_alias<@a, i1>")).to.eql(["undecided"]);
  });

  it("reads dense elements, a storage type and a defining op", () => {
    const sizes = ["dense<[1, 2]> : tensor<2xi64>", "dense<[1, -2]> : tensor<2xi64>"];
    expect(holds("sizes", ...sizes, "dense<1> : tensor<9999999999xi64>")).to.eql(["valid", "invalid", "undecided"]);
    expect(holds("half", "dense<0.5> : tensor<2xf32>", "dense<1.5> : tensor<2xf32>")).to.eql(["valid", "invalid"]);
    const stored = ["u8", "i16"].map((storage) => `!quant.uniform<${storage}:f32, 0.5>`);
    expect(takes("stored", ...stored)).to.eql(["valid", "invalid"]);
    expect(verdict('%0 = "kin.make"() : () -> f32\n"kin.use"(%0) : (f32) -> ()')).to.equal("valid");
    expect(takes("use", "f32")).to.eql(["invalid"]);
  });
});
