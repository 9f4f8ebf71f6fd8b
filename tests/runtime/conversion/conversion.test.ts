import { expect } from "chai";
import * as ods from "ods-ts";
import { AddFOp, AddIOp, arith, MulFOp } from "ods-ts/dialects/arith";
import { cf } from "ods-ts/dialects/cf";
import { func, FuncOp } from "ods-ts/dialects/func";
import { llvm } from "ods-ts/dialects/llvm";
import { ConditionallySpeculatable } from "ods-ts/interfaces";
import { lowerModuleToLLVM } from "ods-ts/passes";
import { compileErrors, fixture, generatedProject, write } from "../../support/user-project.js";

const { applyFullConversion, applyPartialConversion, conversionPattern, ConversionTarget, f32, oneToManyPattern } = ods;

const ADAPTORS = `
import { conversionPattern, oneToManyPattern, type Value } from "ods-ts";
import { DrawOp, SumOp } from "./generated/dialects/plane.js";
conversionPattern(DrawOp, (_op, { corners, width }) => [corners satisfies readonly Value[], width satisfies Value | undefined].length > 0);
oneToManyPattern(DrawOp, (_op, { corners }) => (corners satisfies readonly (readonly Value[])[]).length > 0);
conversionPattern(SumOp, (_op, operands) => operands.sum);
conversionPattern(DrawOp, (_op, operands) => operands.color);
conversionPattern(DrawOp, (_op, { width }) => width.hasUses);
`;

describe("dialect conversion", () => {
  let plane, project;
  before(async () => {
    const inputs = [fixture("dialects/Plane.td")];
    project = generatedProject("plane", { inputs });
    plane = await project.load("generated/dialects/plane.ts");
  });

  const parse = (text) =>
    ods.parseModule(new ods.Context([arith, cf, func, llvm, plane.PlaneDialect.withHooks({})]), text);
  const print = (module) => ods.printOperation(module).replace(/\s+/g, " ");
  const pointRule = { convert: (type) => (type instanceof plane.PointType ? [f32, f32] : undefined) };
  const converter = (rule = {}) => new ods.TypeConverter([{ ...pointRule, ...rule }, { convert: (type) => type }]);
  const target = () => new ConversionTarget().dialect("arith", true).dialect("func", true).dialect("cf", true);
  const sum = () =>
    oneToManyPattern(plane.SumOp, (op, { point: [lhs, rhs] }, rewriter) => {
      rewriter.replaceOp(op, AddFOp.create(rewriter, { lhs, rhs }));
      return true;
    });
  const make = () =>
    conversionPattern(plane.MakeOp, (op, { x, y }, rewriter) => {
      rewriter.replaceOpWithMany(op, [[x, y]]);
      return true;
    });
  const PROGRAM =
    "func.func @f(%x: f32, %y: f32) -> f32 { %p = plane.make %x, %y  %s = plane.sum %p  return %s : f32 }";
  const convert = (apply, patterns, options = {}, text = PROGRAM) => {
    const module = parse(text);
    apply(module, { target: target(), typeConverter: converter(), patterns, ...options });
    expect(ods.verify(module).diagnostics).to.deep.equal([]);
    return print(module);
  };

  it("passes the values that replace a result to its users", () => {
    expect(convert(applyFullConversion, [make(), sum()])).to.contain("{ %0 = arith.addf %arg0, %arg1 : f32 return %0");
  });

  it("leaves no cast where a pattern replaces an op in a function whose turn has not come", () => {
    const module = parse(PROGRAM + PROGRAM.replace("@f", "@g"));
    const makeAll = conversionPattern(plane.MakeOp, (_op, _operands, rewriter) => {
      for (const each of module.operation.findAll(plane.MakeOp)) rewriter.replaceOpWithMany(each, [[each.x, each.y]]);
      return true;
    });
    applyFullConversion(module, {
      target: target().dialect("builtin", true),
      typeConverter: converter(),
      patterns: [makeAll, sum()],
    });
    expect(print(module).match(/\{ %0 = arith.addf %arg0, %arg1 : f32 return %0/g)).to.have.length(2);
  });

  it("converts each op of an interface, and refuses one whose operand became two values", () => {
    const seen = [];
    const takeLast = ods.interfaceConversionPattern(ConditionallySpeculatable, (op, operands, rewriter) => {
      seen.push(`${op.operation.name} ${operands.map(({ type }) => type)}`);
      rewriter.replaceOp(op, operands.at(-1));
      return true;
    });
    const text =
      "func.func @f(%x: f32) -> f32 { %a = arith.addf %x, %x : f32  %b = arith.negf %a : f32  return %b : f32 }";
    const options = (to) => ({
      target: new ConversionTarget().dialect("arith", false).otherwise(true),
      typeConverter: converter({ convert: () => to }),
    });
    expect(convert(applyPartialConversion, [takeLast], options(ods.f64), text)).not.to.contain("arith.");
    expect(seen).to.eql(["arith.addf f64,f64", "arith.negf f64"]);
    expect(() => convert(applyPartialConversion, [takeLast], options([f32, f32]), text)).to.throw(
      "does not convert to one value",
    );
  });

  it("casts between a converted op and one that is not", () => {
    expect(convert(applyPartialConversion, [make()])).to.contain("cast %arg0, %arg1 : f32, f32 to !plane.point");
    expect(convert(applyPartialConversion, [sum()])).to.contain("cast %0 : !plane.point to f32, f32");
  });

  it("builds a rule's materializations in place of the casts", () => {
    const typeConverter = converter({
      materializeSource: (builder, _type, [x, y]) => plane.MakeOp.create(builder, { x: y, y: x }).point,
      materializeTarget: (builder, types, [point]) => types.map(() => plane.SumOp.create(builder, { point }).sum),
    });
    expect(convert(applyPartialConversion, [make()], { typeConverter })).to.contain("plane.make %arg1, %arg0");
    expect(convert(applyPartialConversion, [sum()], { typeConverter })).to.contain(
      "%2 = plane.sum %0 %3 = arith.addf %1, %2",
    );
  });

  it("refuses a materialization of the wrong type", () => {
    const typeConverter = converter({ materializeSource: (_builder, _type, [x]) => x });
    expect(() => convert(applyPartialConversion, [make()], { typeConverter })).to.throw("did not give the types");
  });

  it("converts a signature and block arguments one to many, until a dynamic rule is content", () => {
    const typeConverter = converter();
    const signature = conversionPattern(FuncOp, (op, _operands, rewriter) => {
      const type = ods.FunctionType.get(typeConverter.convertAll(op.function_type.inputs), op.function_type.results);
      rewriter.modifyOpInPlace(op, () => (op.function_type = type));
      return rewriter.convertRegionTypes(op.body);
    });
    const rules = target().op(FuncOp, (op) => op.function_type.inputs.every((type) => typeConverter.isLegal(type)));
    const body = (name) => `%s${name} = plane.sum %${name}  return %s${name} : f32`;
    const text = `func.func @f(%n: i8, %p: !plane.point) -> f32 { ${body("p")} ^other(%q: !plane.point): ${body("q")} }`;
    expect(convert(applyFullConversion, [signature, sum()], { target: rules, typeConverter }, text))
      .to.contain("(%arg0: i8, %arg1: f32, %arg2: f32) -> f32 { %0 = arith.addf %arg1, %arg2")
      .and.contain("^bb1(%1: f32, %2: f32): // no predecessors %3 = arith.addf %1, %2");
  });

  it("converts what a pattern makes, and ranks an op's rule above its dialect's", () => {
    const multiply = conversionPattern(AddFOp, (op, operands, rewriter) => {
      rewriter.replaceOp(op, MulFOp.create(rewriter, operands));
      return true;
    });
    const options = { target: target().op(AddFOp, false) };
    expect(convert(applyFullConversion, [make(), sum(), multiply], options)).to.contain("%0 = arith.mulf %arg0, %arg1");
  });

  it("names each op that is left, and why", () => {
    const narrow = conversionPattern(plane.SumOp, () => true);
    const shy = oneToManyPattern(plane.SumOp, (_op, _operands, rewriter) => rewriter.refuse("not today"));
    expect(() => convert(applyFullConversion, [narrow, shy]))
      .to.throw(/1:\d+: error: 'plane.make' op could not be converted: no pattern converts it\n/)
      .with.property("message")
      .that.contains(
        "'plane.sum' op could not be converted: operand #0 became 2 values, and the pattern takes one; not today",
      );
  });

  it("fails a partial conversion only for an op that is illegal", () => {
    expect(convert(applyPartialConversion, [])).to.equal(print(parse(PROGRAM)));
    const options = { target: target().op(plane.SumOp, false) };
    expect(() => convert(applyPartialConversion, [], options)).to.throw(/^[^\n]*'plane.sum' op could not be[^\n]*$/);
  });

  it("reports a pattern that gives up after a change, or erases a value that is used", () => {
    const fickle = conversionPattern(
      plane.MakeOp,
      (_op, { x, y }, rewriter) => !AddFOp.create(rewriter, { lhs: x, rhs: y }),
    );
    expect(() => convert(applyPartialConversion, [fickle])).to.throw("changed by a pattern that then gave up");
    const eraser = conversionPattern(plane.MakeOp, (op, _operands, rewriter) => !rewriter.eraseOp(op));
    expect(() => convert(applyPartialConversion, [eraser])).to.throw("'plane.sum' still uses its result");
  });

  it("follows a long chain of folds, and stops at a cycle of them", () => {
    const options = { target: target().op(AddIOp, (op) => !op.result.hasUses), typeConverter: undefined };
    const links = Array.from({ length: 20000 }, (_, n) => `%v${n + 1} = arith.addi %v${n}, %z : i8`).join("\n");
    const chain = `func.func @f(%v0: i8) -> i8 { %z = arith.constant 0 : i8 ${links} return %v20000 : i8 }`;
    expect(convert(applyFullConversion, [], options, chain)).to.contain("0 : i8 return %arg0");
    const cycle = "%z = arith.constant 0 : i8  %a = arith.addi %b, %z : i8  %b = arith.addi %a, %z : i8";
    expect(() => convert(applyFullConversion, [], options, cycle)).to.throw("'arith.addi' op could not be converted");
  });

  it("lowers a dialect of one's own along with the bundled ones", () => {
    const module = parse(`
      func.func @f(%p: !plane.point, %q: !plane.point, %c: i1) -> (!plane.point, f32) {
        %r = arith.select %c, %p, %q : !plane.point
        cf.br ^next(%r : !plane.point)
      ^next(%t: !plane.point):
        %u:2 = call @f(%t, %p, %c) : (!plane.point, !plane.point, i1) -> (!plane.point, f32)
        %s = plane.sum %u#0
        return %t, %s : !plane.point, f32
      }`);
    expect(lowerModuleToLLVM(module, { typeRules: [pointRule], patterns: () => [sum()] })).to.deep.equal([]);
    expect(print(module))
      .to.contain("%arg3: f32, %arg4: i1) -> !llvm.struct<(f32, f32, f32)>")
      .and.contain("llvm.call @f(%2, %3, %arg0, %arg1, %arg4)")
      .and.contain("llvm.fadd %5, %6");
  });

  it("types an adaptor with the op's operands and nothing else", () => {
    const errors = compileErrors([write(project.folder, "adaptors.ts", ADAPTORS)]).map(({ message }) => message);
    expect(errors).to.have.length(3);
    ["'sum' does not exist", "'color' does not exist", "possibly 'undefined'"].forEach((text, at) =>
      expect(errors[at]).to.contain(text),
    );
  });
});
