import { expect } from "chai";
import * as ods from "ods-ts";
import { builtin } from "ods-ts/dialects/builtin";
import { func } from "ods-ts/dialects/func";
import { compileErrors, fixture, generatedProject } from "../../support/user-project.js";

describe("a dialect in the style of those outside MLIR", () => {
  let project, context;
  const parsed = (body) => ods.parseModule(context, `func.func @f(%a: i32) {\n${body}\nreturn\n}`);
  const reprinted = (body, options) => ods.printOperation(parsed(body), options);
  const lacking = (field) => project.generation.ops.filter((op) => !op[field]).map(({ name }) => name);

  before(async () => {
    project = generatedProject("idioms", { inputs: [fixture("dialects/Idioms.td")] });
    const dialects = (await project.load("generated/index.ts")).default;
    context = new ods.Context([builtin, func, ...dialects], { allowUnregistered: true });
  });

  it("generates with no warning, and passes tsc --strict", () => {
    expect(project.generation.messages).to.equal("");
    expect(compileErrors(project.files)).to.eql([]);
  });

  it("checks a bare RegionConstraint, and a trait that compares regions", () => {
    const pair = (left, right) => () => parsed(`"far.pair"() ({${left}}, {${right}}) : () -> ()`);
    expect(pair("^a:", "^b:")).not.to.throw();
    expect(pair("^a: ^b:", "^c:")).to.throw("short region");
    expect(pair("^a:", "")).to.throw("same use");
  });

  it("numbers a negative case after the one before it, and needs no case for 0", () => {
    expect(reprinted("far.move run ninf", { generic: true })).to.contain("liberties = 4 : i32, step = 6 : i32");
    expect(() => parsed('"far.move"() <{liberties = 0 : i32}> : () -> ()')).to.throw("step");
  });

  it("reads its own attributes through a cast of the op, and by their class", () => {
    const turn = (degrees, pivot) => () =>
      parsed(`"far.turn"() {degrees = ${degrees} : i32, pivot = ${pivot}} : () -> ()`);
    expect(turn(90, '"heel"')).not.to.throw();
    expect(turn(400, '"heel"')).to.throw("turns less than once");
    expect(turn(90, "1")).to.throw("names its pivot");
  });

  it("finds an enum in a namespace inside the dialect's", () => {
    expect(ods.parseType(context, "!far.facing<left>").side).to.equal("left");
  });

  it("needs a hook where the element of a list or an optional has its own syntax", () => {
    expect(lacking("syntax")).to.have.members(["far.hexes", "far.maybe_hex", "far.numerals"]);
  });

  it("uses the types of shape and quant with no MLIR installed", () => {
    const check = (type) =>
      `%0 = "x.y"() : () -> ${type}\n%1 = far.check %0 : ${type}\n"x.z"(%1) : (!shape.witness) -> ()`;
    expect(reprinted(check("tensor<2x!quant.uniform<i8:f32, 0.5>>"))).to.contain("far.check %0 : tensor<2x!quant");
    expect(() => parsed(check("tensor<2xf32>"))).to.throw("quantized number");
  });

  it("leaves the entry block of a function to the C++ that overrides its rule", () => {
    const withExtraArgument = (name) => () =>
      ods.parseModule(
        context,
        `"far.${name}"() <{sym_name = "f", function_type = () -> ()}> ({ ^a(%x: i1): }) : () -> ()`,
      );
    expect(withExtraArgument("routine")).to.throw("has an entry block that takes (i1)");
    expect(withExtraArgument("kernel")).not.to.throw();
  });

  it("asks a hook for a result type that a C++ builder would give", async () => {
    const { idioms } = await project.load("generated/patterns/Idioms.ts");
    const patterns = idioms({ StirOp_output_type: (_input, rounds) => ods.IntegerType.get(rounds) });
    const module = parsed('%0 = "far.mix"(%a) <{rounds = 7 : i32}> : (i32) -> f32\n"x.y"(%0) : (f32) -> ()');
    ods.applyPatternsGreedily(module, Object.values(patterns));
    expect(ods.printOperation(module))
      .to.contain('"far.stir"(%arg0) <{rounds = 7 : i32}> : (i32) -> i7')
      .and.contain('"far.stir"(%0) <{rounds = 1 : i32}> : (i7) -> f32');
  });
});
