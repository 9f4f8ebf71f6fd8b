import { expect } from "chai";
import * as ods from "ods-ts";
import { compileErrors, fixture, generatedProject } from "../../support/user-project.js";

describe("what a format must be given", () => {
  let project, context;
  const parse = (op) => ods.parseModule(context, `%0 = builtin.unrealized_conversion_cast to i32\n%1 = ${op}`);
  const generic = (op) => ods.printOperation(parse(op), { generic: true });

  before(async () => {
    const hooks = { "hooks.ts": fixture("formats/counted-hooks.ts") };
    project = generatedProject("counted", { inputs: [fixture("formats/Counted.td")] }, hooks);
    context = new ods.Context([(await project.load("hooks.ts")).default]);
  });

  it("lets one function serve every arity of a directive", () => expect(compileErrors(project.files)).to.eql([]));

  for (const [text, inGenericForm] of [
    ["c.one %0 : i32", '"c.one"(%0) : (i32) -> i32'],
    ["c.two %0, %0 : i32", '"c.two"(%0, %0) : (i32, i32) -> i32'],
    ["c.one %0 : (i32) -> f64", '"c.one"(%0) : (i32) -> f64'],
    ["c.sized 1 <{size = 0}> : i8", "align = 4 : i32, flag = false, id = 1 : i32, limit = [], size = 0 : i64"],
  ]) {
    it(`reads ${text}`, () => expect(generic(text)).to.contain(inGenericForm));
  }

  for (const [text, column, message] of [
    ["c.one %0 : (i32, i32) -> f64", 17, "expected 2 values from the directive 'Types', but it gave 3"],
    ["c.two %0, %0 : (i32) -> f64", 21, "expected 3 values from the directive 'Types', but it gave 2"],
    ["c.pair %0 : i32", 18, "expected 2 values from the directive 'Pair', but it gave 1"],
    ["c.sized 1 : i8", 15, "'c.sized' op needs the property 'size'"],
    ["c.sized 1 <{align = 8 : i32}> : i8", 16, "'c.sized' op needs the property 'size'"],
  ]) {
    it(`refuses ${text}`, () => {
      expect(() => parse(text)).to.throw(ods.DiagnosticError, `:2:${column}: error: ${message}`);
    });
  }
});
