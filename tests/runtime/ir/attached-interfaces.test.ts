import { expect } from "chai";
import * as ods from "ods-ts";
import { AddIOp, arith, ConstantOp } from "ods-ts/dialects/arith";
import { CastOpInterface, MemoryEffectOpInterface, MemRefElementTypeInterface } from "ods-ts/interfaces";
import { odsOpt } from "../../support/ir-fixtures.js";
import { compileErrors, fixture, generatedProject, write } from "../../support/user-project.js";

const { attachInterface, attachVerifier, Context, tryInterface } = ods;

describe("attachments", () => {
  let project, Y, I, yard;
  before(async () => {
    project = generatedProject("attachments", { inputs: [fixture("dialects/Attached.td")] });
    [Y, I] = [await project.load("generated/dialects/yard.ts"), await project.load("generated/interfaces.ts")];
    yard = Y.YardDialect.withHooks({
      LiftOp: { getWeight: () => 50, scale: (weight) => weight },
      CrateType: { getHeight: () => 1 },
      SealAttr: { getCode: () => 0 },
    });
  });

  const SUM = "%0 = arith.constant 2 : i32\n%1 = arith.addi %0, %0 : i32";
  const FETCH = '%0 = "yard.fetch"() : () -> i8';
  const parse = (text, ...given) => ods.parseModule(new Context([arith, yard, ...given]), text, { verify: false });
  const errorsIn = (module) => ods.verify(module).diagnostics.map(({ message }) => message);
  const weight = { getWeight: (op) => op.lhs.type.width, scale: (weight) => 2 * weight };
  const tallIntegers = () => attachInterface(I.Stackable, ods.IntegerType, { getHeight: ({ width }) => width });

  describe("to ops", () => {
    it("give a view with the model's, the static and the default methods, in one context", () => {
      const [view, ...others] = parse(SUM, attachInterface(I.Weighed, AddIOp, weight)).operation.findAll(I.Weighed);
      expect([view.getWeight(), view.isHeavy(), view.scale(4), others]).to.eql([32, true, 8, []]);
      expect(parse(SUM).operation.findAll(I.Weighed)).to.eql([]);
    });

    it("bring their bases, unless the op has those already", () => {
      const priced = (opClass) => attachInterface(I.Priced, opClass, { getPrice: () => 7, getWeight: () => 1 });
      const weights = (text, ...given) =>
        [I.Priced, I.Weighed].map((kind) =>
          parse(text, ...given)
            .operation.findAll(kind)[0]
            .getWeight(),
        );
      expect(weights(SUM, priced(AddIOp))).to.eql([1, 1]);
      expect(weights('"yard.lift"() : () -> ()', priced(Y.LiftOp))).to.eql([50, 50]);
      const own = attachInterface(I.Weighed, AddIOp, weight);
      expect(weights(SUM, priced(AddIOp), own)).to.eql([32, 32]);
      expect(weights(SUM, own, priced(AddIOp))).to.eql([32, 32]);
      const [view] = parse(SUM, priced(AddIOp)).operation.findAll(I.Priced);
      expect(() => view.scale(1)).to.throw("yard::Priced is attached to 'arith.addi' without the method scale");
    });

    it("bring the interface's rules, also to IR that was found valid before", () => {
      const module = parse(FETCH);
      const { context } = module.operation;
      context.attach(attachVerifier("Guarded", () => undefined));
      expect(ods.verify(module)).to.eql({ diagnostics: [], unchecked: [] });
      context.attach(attachInterface(CastOpInterface, Y.FetchOp, { areCastCompatible: () => false }));
      expect(errorsIn(module)).to.eql(["'yard.fetch' op cannot cast () to (i8)"]);
    });

    it("are seen by the rewriter, also after it has met the op", () => {
      const module = parse(FETCH);
      const remaining = () => (ods.applyPatternsGreedily(module, []), module.operation.findAll(Y.FetchOp).length);
      expect(remaining()).to.equal(1);
      module.operation.context.attach(attachInterface(MemoryEffectOpInterface, Y.FetchOp, { getEffects() {} }));
      expect(remaining()).to.equal(0);
    });

    it("may come from a module that ods-opt loads", () => {
      const module = write(
        project.folder,
        "pure.ts",
        `import { attachInterface } from "ods-ts";
         import { MemoryEffectOpInterface } from "ods-ts/interfaces";
         import { FetchOp, YardDialect } from "./generated/dialects/yard.js";
         export default [YardDialect.withSomeHooks({}), attachInterface(MemoryEffectOpInterface, FetchOp, { getEffects() {} })];`,
      );
      expect(odsOpt(["--load", module, "--cse"], FETCH).stdout).to.equal("module {\n}\n\n");
    });
  });

  describe("to types and attributes", () => {
    it("prefer a name to a class, and a class to its base", () => {
      const at = (target, height) => attachInterface(I.Stackable, target, { getHeight: () => height });
      const all = [at("builtin.unranked_tensor", 3), at(ods.TensorType, 2), at(ods.ShapedType, 1)];
      for (const given of [all, all.toReversed()]) {
        const context = new Context(given);
        const heights = ["tensor<*xi1>", "tensor<i1>", "memref<i1>", "i1"].map((text) =>
          tryInterface(ods.parseType(context, text), I.Stackable, context)?.getHeight(),
        );
        expect(heights).to.eql([3, 2, 1, undefined]);
      }
    });

    it("reach a type of a dialect that is not loaded, by its name", () => {
      const context = new Context([attachInterface(I.Stackable, "far.box", { getHeight: () => 4 })], {
        allowUnregistered: true,
      });
      const has = (text) => ods.hasInterface(ods.parseType(context, text), I.Stackable, context);
      expect(["!far.box<1>", "!far.boxes"].map(has)).to.eql([true, false]);
    });

    it("decide constraints, through their methods too", () => {
      const stack = (type) => `%0 = "yard.fetch"() : () -> ${type}\n"yard.stack"(%0) : (${type}) -> ()`;
      expect(errorsIn(parse(stack("i8")))).to.have.length(1);
      expect(errorsIn(parse(stack("i8"), tallIntegers()))).to.eql([]);
      expect(errorsIn(parse(stack("i16"), tallIntegers()))).to.have.length(1);
      const marked = '%0 = "yard.fetch"() <{mark = "m"}> : () -> i8';
      expect(errorsIn(parse(marked))).to.have.length(1);
      expect(errorsIn(parse(marked, attachInterface(I.Marking, ods.StringAttr, { getCode: () => 1 })))).to.eql([]);
    });

    it("decide a parameter where the type is parsed or verified", () => {
      expect(() => ods.parseType(new Context([yard]), "!yard.pile<i8>")).to.throw("Stackable");
      const pile = Y.PileType.get({ item: ods.i8 });
      expect(ods.parseType(new Context([yard, tallIntegers()]), "!yard.pile<i8>")).to.equal(pile);
      const context = new Context([yard]);
      const op = Y.FetchOp.create(new ods.Builder(context), { item: pile });
      expect(errorsIn(op)[0]).to.contain("uses an invalid type 'yard.pile'");
      context.attach(tallIntegers());
      expect(errorsIn(op)).to.eql([]);
    });
  });

  it("give a rule to a trait that the runtime does not know", () => {
    expect(ods.verify(parse(FETCH)).unchecked[0].reason).to.equal("the rule of Guarded is not known to the runtime");
    const guard = attachVerifier("Guarded", (op) => {
      if (op.resultTypes[0] !== ods.i8) throw op.error("needs a byte");
    });
    expect(ods.verify(parse(FETCH, guard))).to.eql({ diagnostics: [], unchecked: [] });
    expect(errorsIn(parse(FETCH.replace("i8", "i9"), guard))).to.eql(["'yard.fetch' op needs a byte"]);
  });

  it("are refused where they could not hold", () => {
    const refusals = [
      [() => attachInterface(I.Weighed, Y.LiftOp, weight), "its definition lists it"],
      [() => attachInterface(I.Stackable, Y.CrateType, { getHeight: () => 1 }), "its definition lists it"],
      [() => attachInterface(I.Weighed, AddIOp, { scale: () => 1 }), "the method 'getWeight' is missing"],
      [() => attachInterface(I.Weighed, AddIOp, { ...weight, isHevy: () => true }), "has no method 'isHevy'"],
      [() => attachInterface(I.Weighed, ods.IntegerType, weight), "it needs the class of an op"],
      [() => attachInterface(I.Stackable, ConstantOp, {}), "it is an interface of types"],
      [() => attachInterface(I.Stackable, ods.StringAttr, {}), "it is an interface of types"],
      [() => attachInterface(MemRefElementTypeInterface, ods.NoneType, {}), "the definition must list it"],
      [() => new Context([tallIntegers(), tallIntegers()]), "yard::Stackable is attached to 'IntegerType' twice"],
    ];
    for (const [attempt, reason] of refusals) expect(attempt).to.throw(reason);
  });

  it("are typed", () => {
    const program = write(
      project.folder,
      "typed.ts",
      `import { attachInterface, Context, DialectInterface, IntegerType, StringAttr, TensorType } from "ods-ts";
       import { AddIOp } from "ods-ts/dialects/arith";
       import { YardDialect } from "./generated/dialects/yard.js";
       import { Marking, Priced, Stackable, Weighed } from "./generated/interfaces.js";
       const Cost = new DialectInterface<{ of(name: string): number }>("Cost");
       const attachments = [
         attachInterface(Weighed, AddIOp, { getWeight: (op) => op.lhs.uses.length, scale: (weight) => weight + 1 }),
         attachInterface(Priced, AddIOp, { getPrice: () => 1 }),
         attachInterface(Stackable, IntegerType, { getHeight: (type) => type.width }),
         attachInterface(Stackable, TensorType, { getHeight: (type) => Number(type.hasRank) }),
         attachInterface(Stackable, "far.box", { getHeight: (type) => type.typeName.length }),
         attachInterface(Marking, StringAttr, { getCode: (attribute) => attribute.value.length }),
         attachInterface(Cost, "yard", { of: (name) => name.length }),
       ];
       new Context([YardDialect.withSomeHooks({ attachments }), ...attachments]);
       // @ts-expect-error A method is missing.
       attachInterface(Weighed, AddIOp, { scale: () => 1 });
       // @ts-expect-error The result is of the wrong type.
       attachInterface(Stackable, IntegerType, { getHeight: () => "tall" });
       // @ts-expect-error The op has no such operand.
       attachInterface(Priced, AddIOp, { getPrice: (op) => op.item });
       // @ts-expect-error It is an interface of types.
       attachInterface(Stackable, StringAttr, { getHeight: () => 1 });
       // @ts-expect-error The method is missing.
       attachInterface(Cost, "yard", {});`,
    );
    expect(compileErrors([program])).to.eql([]);
  });
});
