import { expect } from "chai";
import { buildSync } from "esbuild";
import * as ods from "ods-ts";
import { builtin } from "ods-ts/dialects/builtin";
import { func } from "ods-ts/dialects/func";
import { compileErrors, fixture, generatedProject, write } from "../../support/user-project.js";

describe("a dialect whose other half is C++", () => {
  let project, old, context;
  const contextOf = (dialect) => new ods.Context([builtin, func, dialect], { allowUnregistered: true });
  const type = (text) => ods.parseType(context, text);
  const reprinted = (text) => ods.printOperation(ods.parseModule(context, text));

  function verdict(op, operandType, within = context) {
    const text = `func.func @f(%a: ${operandType}) {\n"old.${op}"(%a) : (${operandType}) -> ()\nreturn\n}`;
    const { diagnostics, unchecked } = ods.verify(ods.parseModule(within, text, { verify: false }));
    if (diagnostics.length > 0) return "rejected";
    return unchecked.some((rule) => rule.op.name === `old.${op}`) ? "undecided" : "accepted";
  }

  before(async () => {
    project = generatedProject("legacy", { inputs: [fixture("dialects/Legacy.td")] });
    old = await project.load("generated/dialects/old.ts");
    context = contextOf(old.OldDialect.withSomeHooks({}));
  });

  it("passes tsc --strict", () => expect(compileErrors(project.files)).to.eql([]));

  for (const text of ['!old.list<3 x ?, "a > b">', "!old.box<<int>>", "!old.token", "!old<odd (i32) -> i1>"]) {
    it(`keeps ${text} as it is written`, () => expect(String(type(text))).to.equal(text));
  }

  it("tells kept values apart by their text, but not by its spacing", () => {
    expect(type("!old.list<a b, 1>")).to.equal(type("!old.list< a  b,1 >")).and.be.instanceOf(old.ListType);
    expect(type("!old.list<a b>")).not.to.equal(type("!old.list<ab>"));
    expect(type('!old.token<" ">')).not.to.equal(type('!old.token<"">'));
    expect(type("!old.list<4 x ? x 2 xf32>")).to.equal(type("!old.list<4x?x2x f32>"));
    expect(type('!old.list<"4 x a">')).not.to.equal(type('!old.list<"4xa">'));
    expect(type("!old.unit")).to.equal(old.UnitType.get());
  });

  it("names the hook where a kept value is asked for a parameter", () => {
    expect(() => type("!old.list<int>").item).to.throw(ods.MissingHookError, "ListType.parse");
  });

  it("resolves the aliases inside kept text, and none inside its strings", () => {
    const text = reprinted(`!t = i32
      #m = affine_map<(d) -> (d)>
      func.func private @f(!old.list<!t, #m, "!t">) attributes {old.a = #old.hint<!old.token<!t>> : i8}`);
    expect(text).to.contain("#map = affine_map<(d0) -> (d0)>").and.contain('!old.list<i32, #map, "!t">');
    expect(text).to.contain("#old.hint<!old.token<i32>> : i8");
    expect(reprinted(text)).to.equal(text);
  });

  for (const [op, operandType, expected] of [
    ["take_list", "!old.list<int>", "accepted"],
    ["take_list", "!old.token", "rejected"],
    ["take_sized", "!old.list<int>", "accepted"],
    ["take_sized", "!old.token", "undecided"],
    ["take_sized", "!old.unit", "rejected"],
    ["take_sized", "i32", "undecided"],
    ["take_secret", "!old.token", "undecided"],
    ["take_secret", "!old.list<int>", "rejected"],
    ["take_token", "!old.token", "undecided"],
    ["take_token", "i32", "rejected"],
    ["take_container", "!old.list<int>", "accepted"],
    ["take_container", "!old.token", "undecided"],
    ["take_container", "i32", "rejected"],
    ["take_container", "!old.unit", "rejected"],
    ["take_no_floats", "!old.list<f32>", "undecided"],
    ["take_bytes", "!quant.uniform<u8<1:255>:f32, 0.5:3>", "accepted"],
    ["take_bytes", "!quant.uniform<i8:f32, 0.5>", "rejected"],
    ["take_bytes", "!quant.uniform<u16:f32, 0.5>", "rejected"],
    ["take_bytes", "!quant.uniform<u8:f32:1, {0.5, 1.0}>", "rejected"],
  ]) {
    it(`${op} of ${operandType} is ${expected}`, () => expect(verdict(op, operandType)).to.equal(expected));
  }

  it("decides more once some hooks are given", () => {
    const ListType = {
      parse: (parser) => old.ListType.get({ item: parser.parseList("<", ">", () => parser.parseType())[0] }),
      print: (list, printer) => printer.write(`<${list.item}>`),
    };
    const functions = { isTokenType: (type) => type.typeName === "old.token", isSized: (type) => type === ods.i32 };
    const hooked = contextOf(old.OldDialect.withSomeHooks({ ListType, functions }));
    expect(verdict("take_no_floats", "!old.list<f32>", hooked)).to.equal("rejected");
    expect(verdict("take_no_floats", "!old.list<i32>", hooked)).to.equal("accepted");
    expect(verdict("take_sized", "i32", hooked)).to.equal("accepted");
    expect(verdict("take_sized", "f32", hooked)).to.equal("rejected");
    expect(verdict("take_token", "!old.token", hooked)).to.equal("accepted");
    expect(verdict("take_token", "!old.other", hooked)).to.equal("rejected");
  });

  it("keeps the bundled dialects strict", () => {
    expect(() => type("!func.token")).to.throw("has no type 'token'");
    expect(() => reprinted('"func.only_in_cpp"() : () -> ()')).to.throw("has no op");
  });

  it("uses the generic form where a format needs the parameters of a kept type", () => {
    const inFunc = (op) => `func.func @f(%a: !old.list<int>) {\n%0 = ${op}\nreturn\n}`;
    expect(reprinted(inFunc('"old.first"(%a) : (!old.list<int>) -> i64'))).to.contain('"old.first"(%arg0)');
    expect(() => reprinted(inFunc("old.first %a : !old.list<int>"))).to.throw(/ListType.parse.*print-op-generic/);
  });

  it("follows an inline getDefaultDialect, and keeps a stripped attribute", () => {
    expect(reprinted("old.scope { old.walk #old.step<two paces> }")).to.contain("\n    walk <two paces>\n");
    expect(reprinted("old.scope { walk <two paces> }")).to.contain("\n    walk <two paces>\n");
  });

  it("spells names out inside an op in the generic form", () => {
    expect(reprinted('"old.plain"() ({ old.walk <1> }) : () -> ()')).to.contain(" old.walk <1>");
  });

  it("does not reject a kept type for differing from one that a check builds", () => {
    const text = 'func.func @f(%a: i32) {\n%0 = "old.wrap"(%a) : (i32) -> !old.list<int>\nreturn\n}';
    const { unchecked } = ods.verify(ods.parseModule(context, text));
    expect(unchecked.map(({ op }) => op.name)).to.include("old.wrap");
  });

  it("lists a native trait that it does not know as unchecked", () => {
    const { unchecked } = ods.verify(ods.parseModule(context, "old.walk <1>"));
    expect(unchecked.map(({ reason }) => reason).join()).to.contain("Walks");
  });

  it("reports what needs a hook", () => {
    const { ops, summary } = project.generation;
    const lacking = (field) => ops.filter((op) => !op[field]).map(({ name }) => name.slice("old.".length));
    expect(lacking("syntax")).to.have.members(["first", "veil"]);
    expect(lacking("constraints")).to.have.members(["take_token", "take_sized", "take_no_floats", "first", "wrap"]);
    expect(ops.find(({ name }) => name === "old.veil").missing).to.eql(["VeilOp.getDefaultDialect"]);
    expect(summary).to.equal(
      "old: 13 ops; without hooks, 11 with their syntax, 8 with all declared constraints; 1 with further rules in C++\n",
    );
  });

  describe("with only some of its ops", () => {
    it("has those, and refuses the others", () => {
      const some = contextOf(old.OldDialectBase.withOps({ TakeListOp: old.TakeListOp }).withSomeHooks({}));
      expect(verdict("take_list", "!old.list<int>", some)).to.equal("accepted");
      expect(() => verdict("take_token", "i32", some)).to.throw("has no op 'old.take_token'");
    });

    it("types the hooks of those alone", () => {
      const program = `import { OldDialectBase, ScopeOp, VeilOp } from "./generated/dialects/old.js";
        const hooks = { VeilOp: { getDefaultDialect: () => "old" } };
        OldDialectBase.withOps({ VeilOp }).withSomeHooks(hooks);
        OldDialectBase.withOps({ ScopeOp }).withSomeHooks(hooks);`;
      expect(compileErrors([write(project.folder, "main.ts", program)]).map(({ line }) => line)).to.eql([4]);
    });

    it("is bundled without the others", () => {
      const contents = `import { OldDialectBase, WalkOp } from "./generated/dialects/old.ts";
        export default OldDialectBase.withOps({ WalkOp });`;
      const stdin = { contents, resolveDir: project.folder };
      const { outputFiles } = buildSync({
        stdin,
        tsconfigRaw: {},
        bundle: true,
        format: "esm",
        external: ["ods-ts"],
        write: false,
      });
      expect(outputFiles[0].text.match(/(?<=operationName = )".*"/g)).to.eql(['"old.walk"']);
    });
  });
});
