import { expect } from "chai";
import * as ods from "ods-ts";
import { builtin } from "ods-ts/dialects/builtin";
import { compileErrors, fixture, generatedProject, write } from "../../support/user-project.js";

describe("result types that a trait gives a builder", () => {
  let project, ops, b;
  const valueOf = (type) => ops.BlankOp.create(b, { of: type }).result;
  before(async () => {
    project = generatedProject("inferred", { inputs: [fixture("dialects/Inferred.td")] });
    ops = await project.load("generated/dialects/inferred.ts");
    b = new ods.Builder(new ods.Context([builtin, ...(await project.load("generated/index.ts")).default]));
  });

  it("may be left out under tsc --strict", () => {
    const program = `import { type Builder, f32, i8, IntegerAttr, type Value, VectorType } from "ods-ts";
      import { BlankOp, ConstantOp, SplitOp } from "./generated/dialects/inferred.js";
      declare const b: Builder, whole: Value<VectorType>;
      SplitOp.create(b, { whole });
      BlankOp.create(b, { of: f32 });
      export const given: Value<typeof f32> = ConstantOp.create(b, { value: IntegerAttr.get(i8, 1), result: f32 }).result;
      export const unknown: Value<typeof f32> = ConstantOp.create(b, { value: IntegerAttr.get(i8, 1) }).result;`;
    const errors = compileErrors([...project.files, write(project.folder, "main.ts", program)]);
    expect(errors.map(({ file, line }) => `${file}:${line}`)).to.eql(["tests/.out/inferred/main.ts:7"]);
  });

  it("are one for each element of a shaped operand", () => {
    const { parts } = ops.SplitOp.create(b, { whole: valueOf(ods.VectorType.get([2, 3], ods.f32)) });
    expect(parts.map(({ type }) => String(type))).to.eql(new Array(6).fill("f32"));
  });

  it("follow the first attribute, unless they are given", () => {
    const value = ods.IntegerAttr.get(ods.i8, 1);
    expect(valueOf(ods.f32).type).to.equal(ods.f32);
    expect(ops.ConstantOp.create(b, { value }).result.type).to.equal(ods.i8);
    expect(ops.ConstantOp.create(b, { value, result: ods.f32 }).result.type).to.equal(ods.f32);
    expect(() => ops.ConstantOp.create(b, { value: ods.UnitAttr.get() })).to.throw(ods.InvalidIRError);
  });

  it("are checked through map_range", () => {
    const verdict = (...types) => {
      const lines = types.map((type, index) => `%${index} = "inferred.blank"() <{of = ${type}}> : () -> ${type}`);
      const text = `${lines.join("\n")}\n"inferred.mapped"(%0, %1) : (${types}) -> ()`;
      return ods.verify(ods.parseModule(b.context, text, { verify: false })).diagnostics.length;
    };
    expect([verdict("f32", "vector<2xf32>"), verdict("f32", "vector<2xi8>")]).to.eql([0, 1]);
  });
});
