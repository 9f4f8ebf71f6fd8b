import { expect } from "chai";
import * as ods from "ods-ts";
import { builtin } from "ods-ts/dialects/builtin";
import { generate } from "../../../generator/index.js";
import { compileErrors, emptyProject, fixture, generatedProject, write } from "../../support/user-project.js";

describe("the builders of an op", () => {
  let project, kiln, patterns;
  const builderWith = (hooks = {}) => new ods.Builder(new ods.Context([builtin, kiln.KilnDialect.withHooks(hooks)]));
  const lumpOf = (b, type) => kiln.ClayOp.create(b, { weight: ods.StringAttr.get(""), lump: type }).lump;
  /** The generic form, less the names of values. */
  const textOf = (op) =>
    ods
      .printOperation(op, { generic: true })
      .replace(/^.*? = /, "")
      .replace(/\(.*?\)/, "")
      .replace(/\s+/g, " ")
      .trim();

  before(async () => {
    project = generatedProject("builders", { inputs: [fixture("dialects/Kiln.td")] });
    kiln = await project.load("generated/dialects/kiln.ts");
    patterns = await project.load("generated/patterns/Kiln.ts");
  });

  it("have types that take the right calls and refuse the wrong ones", () => {
    const program = `
      import { type Builder, f32, IntegerAttr, i32, type Value } from "ods-ts";
      import { ClayOp, CoolOp, DryOp, FireOp, KilnDialect, StackOp, TileType } from "./generated/dialects/kiln.js";
      import { kiln } from "./generated/patterns/Kiln.js";
      declare const b: Builder, x: Value;
      KilnDialect.withHooks({});
      KilnDialect.withHooks({
        CoolOp: { build: (b, { type, pot }) => CoolOp.assemble(b, { pot, cooled: type }) },
        ClayOp: { build: (b, args) => ClayOp.build(b, { grams: "grams" in args ? args.grams.length : args.bags }) },
      });
      kiln();
      DryOp.create(b, { x });
      DryOp.create(b, { x, dried: f32 });
      StackOp.build(b, { pots: [x], shiny: true });
      declare const float: Value<typeof f32>;
      const dried = DryOp.create(b, { x: float }).dried;
      dried satisfies Value<typeof f32>;
      // @ts-expect-error
      dried satisfies Value<typeof i32>;
      TileType.build({ body: f32, side: 2 }) satisfies TileType;
      // @ts-expect-error
      TileType.build({ side: 2 });
      FireOp.create(b, { pot: x, degrees: 900 });
      FireOp.build(b, { pot: x, heat: IntegerAttr.get(i32, 900) });
      // @ts-expect-error
      DryOp.create(b, {});
      // @ts-expect-error
      StackOp.create(b, { pots: [x], glaze: "matte" });
      // @ts-expect-error
      ClayOp.build(b, { grams: x });
      // @ts-expect-error
      FireOp.create(b, { pot: x, degrees: 900, fired: f32 });
      // @ts-expect-error
      CoolOp.create(b, { pot: x, cooled: f32 });
      // @ts-expect-error
      KilnDialect.withHooks({ SandOp: { build: (b, { pot }) => DryOp.create(b, { x: pot }) } });`;
    const files = [...project.files, write(project.folder, "program.ts", program)];
    expect(compileErrors(files, { noUnusedParameters: true, exactOptionalPropertyTypes: true })).to.eql([]);
  });

  it("let create work out what it is not given", () => {
    const b = builderWith();
    const x = lumpOf(b, ods.f32);
    expect(textOf(kiln.DryOp.create(b, { x }))).to.equal('"kiln.dry" <{days = 3 : i32}> : (f32) -> f32');
    expect(textOf(kiln.DryOp.create(b, { x, days: 9 }))).to.equal('"kiln.dry" <{days = 9 : i32}> : (f32) -> f32');
    expect(textOf(kiln.DryOp.create(b, { x, dried: ods.i1 }))).to.equal('"kiln.dry" <{days = 1 : i32}> : (f32) -> i1');
    expect(kiln.ClayOp.create(b, { weight: ods.IntegerAttr.get(ods.i8, 1) }).lump.type).to.equal(ods.i8);
  });

  it("are told apart by the kinds of their arguments, and may call each other", () => {
    const clay = (grams) => textOf(kiln.ClayOp.build(builderWith(), { grams }));
    expect(clay(5n)).to.equal('"kiln.clay" <{weight = 5 : i64}> : () -> i64');
    expect(clay(5)).to.equal('"kiln.clay" <{weight = 5.000000e+00 : f64}> : () -> f64');
    expect(clay(ods.IntegerAttr.get(ods.i8, 5))).to.equal('"kiln.clay" <{weight = 5 : i8}> : () -> i8');
    expect(() => clay([])).to.throw("its builders take { grams } or { heavy, bags }");
  });

  it("follow what a body adds to the state", () => {
    const b = builderWith();
    const [pots, lid] = [[lumpOf(b, ods.i1), lumpOf(b, ods.i8)], lumpOf(b, ods.f32)];
    expect(textOf(kiln.StackOp.build(b, { pots, shiny: false }))).to.equal(
      '"kiln.stack" <{glaze = 0 : i32, operandSegmentSizes = array<i32: 2, 0>}> ({ }) {kiln.count = 2 : index} : (i1, i8) -> (index, i8)',
    );
    const more = [["kiln.by", ods.StringAttr.get("me")]];
    expect(textOf(kiln.StackOp.build(b, { pots, lid, shiny: true, mark: ods.StringAttr.get("A"), more }))).to.equal(
      '"kiln.stack" <{glaze = 1 : i32, mark = "A", operandSegmentSizes = array<i32: 2, 1>}> ({ }) {kiln.by = "me", kiln.count = 2 : index} : (i1, i8, f32) -> (index, f32)',
    );
  });

  it("gather the pieces of a variadic operand", () => {
    const b = builderWith();
    const [shelf, first, second] = [ods.i1, ods.i8, ods.i16].map((type) => lumpOf(b, type));
    const typesOf = (rest) => kiln.ShelveOp.build(b, { first, rest, shelf }).pots.map(({ type }) => String(type));
    expect([typesOf([]), typesOf([second, second])]).to.eql([["i8"], ["i8", "i16", "i16"]]);
  });

  it("call a hook, with the defaults, where the body is not known", () => {
    const calls = [];
    const b = builderWith({ ClayOp: { build: (b, args) => calls.push(args) && kiln.ClayOp.build(b, { grams: 1n }) } });
    expect(kiln.ClayOp.build(b, { heavy: true }).lump.type).to.equal(ods.i64);
    kiln.ClayOp.build(b, { grams: "ten" });
    expect(calls).to.eql([{ heavy: true, bags: 2 }, { grams: "ten" }]);
    expect(() => kiln.ClayOp.build(builderWith(), { heavy: true })).to.throw(ods.MissingHookError, "ClayOp.build");
  });

  it("are the only way under skipDefaultBuilders", () => {
    const b = builderWith();
    expect(textOf(kiln.FireOp.create(b, { pot: lumpOf(b, ods.f32), degrees: 900 }))).to.equal(
      '"kiln.fire" <{degrees = 900 : i32}> {kiln.logged} : (f32) -> f32',
    );
    expect(kiln.CoolOp).not.to.have.property("create");
  });

  it("are generated for a type too", () => {
    const tile = (args) => String(kiln.TileType.build(args));
    expect(tile({ body: ods.f32 })).to.equal("!kiln.tile<10, 10, f32>");
    expect(tile({ body: ods.f32, side: 3 })).to.equal("!kiln.tile<3, 3, f32>");
    expect(tile({ body: ods.VectorType.get([4], ods.i8) })).to.equal("!kiln.tile<4, 1, i8>");
  });

  describe("in a pattern", () => {
    const CoolOp = {
      build: (b, { type, pot, hours }) =>
        kiln.CoolOp.assemble(b, { pot, hours: 2 * Number(hours.value), cooled: type }),
    };
    const SandOp = { build: (b, { pot }) => kiln.SandOp.create(b, { pot, smooth: ods.f16 }) };
    function rewritten(hooks, patternHooks) {
      const text = `%0 = "kiln.clay"() <{weight}> : () -> f32
        %1 = "kiln.finish"(%0) <{level = 4 : i32}> : (f32) -> i1`;
      const module = ods.parseModule(builderWith(hooks).context, text);
      ods.applyPatternsGreedily(module.operation, Object.values(patterns.kiln(patternHooks)));
      return module.operation.regions[0].entry.operations.slice(1).map(textOf);
    }

    it("make its ops", () => {
      expect(rewritten({ CoolOp, SandOp })).to.eql([
        '"kiln.dry" <{days = 4 : i32}> : (f32) -> f32',
        '"kiln.sand" : (f32) -> f16',
        '"kiln.fire" <{degrees = 4 : i32}> {kiln.logged} : (f16) -> f16',
        '"kiln.cool" <{hours = 8 : i32}> : (f16) -> i1',
      ]);
    });

    it("give way to a hook for the result's type", () => {
      expect(rewritten({ CoolOp }, { SandOp_smooth_type: () => ods.i8 })[1]).to.equal('"kiln.sand" : (f32) -> i8');
    });
  });

  describe("are checked:", () => {
    const messagesOf = (body, more = "") => {
      const text = `include "mlir/IR/PatternBase.td" def D : Dialect { let name = "d"; }
        def A : Op<D, "a"> { let arguments = (ins I1:$x); ${body} } ${more}`;
      return generate({ inputs: [write(emptyProject("builder-mistakes"), "d.td", text)] }).messages;
    };
    for (const [body, message] of [
      ["let skipDefaultBuilders = 1;", "error: 'A' skips the default builders, so it needs 'builders'"],
      ["let builders = [OpBuilder<(ins I1:$x)>];", "error: a builder's parameter needs a C++ type"],
      ['let builders = [OpBuilder<(ins "int":$n, "int":$n)>];', "error: two parameters are named 'n'"],
    ]) {
      it(message, () => expect(messagesOf(body)).to.contain(message));
    }

    it("a pattern that no builder can serve is left out", () => {
      const pattern = 'def B : Op<D, "b"> { let arguments = (ins I1:$x); } def : Pat<(B $x), (A $x)>;';
      const messages = messagesOf('let skipDefaultBuilders = 1; let builders = [OpBuilder<(ins "int":$n)>];', pattern);
      expect(messages).to.match(/warning: .*none of its own takes its arguments/);
    });
  });
});
