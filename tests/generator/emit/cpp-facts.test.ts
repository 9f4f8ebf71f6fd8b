import { expect } from "chai";
import * as ods from "ods-ts";
import { readConfig } from "../../../generator/driver/config.js";
import { generate, memoryFileSystem } from "../../../generator/index.js";
import { knownCpp } from "../../../generator/known/index.js";
import { isCppExpression } from "../../../generator/model/index.js";
import { compileErrors, fixture, generatedProject } from "../../support/user-project.js";

const inputs = [fixture("dialects/Facts.td")];

const FACTS = {
  classes: {
    "circt::depot::ShelfType": {
      type: "depot.shelf",
      methods: { getItem: "ods::typeInText($_self)", getFloor: "ods::enumInText<Floor>($_self, 1)" },
    },
    "::circt::depot::SackType": { methods: { isEmpty: "isa<NoneType>($_self.getContent())" } },
  },
  functions: {
    "circt::fitsIn": "$0.isIntOrFloat() && $0.getIntOrFloatBitWidth() <= $1",
    "circt::depot::neverEnds": "neverEnds($0) || neverEnds($0)",
  },
  interfaces: { "circt::depot::Portable": { attachedTo: ["builtin.index", "depot.shelf"] } },
  wrappers: { "circt::depot::SackType": { parameter: "content" } },
  undeclaredOps: { "circt::depot": ["depot.secret"] },
};

const read = (cpp) => readConfig(memoryFileSystem({ "c.json": JSON.stringify({ inputs: ["a.td"], cpp }) }), "c.json");

describe("facts about C++", () => {
  let project, depot, Portable;
  before(async () => {
    project = generatedProject("cpp-facts", { inputs, cpp: read(FACTS).cpp });
    depot = (await project.load("generated/dialects/depot.ts")).DepotDialect.withSomeHooks({});
    ({ Portable } = await project.load("generated/interfaces.ts"));
  });

  const verdicts = (op, types, ...attachments) =>
    types.map((type) => {
      const context = new ods.Context([depot, ...attachments], { allowUnregistered: true });
      const text = `%0 = "x.make"() : () -> ${type}\n"depot.${op}"(%0) : (${type}) -> ()`;
      const { diagnostics, unchecked } = ods.verify(ods.parseModule(context, text, { verify: false }));
      if (diagnostics.length > 0) return "invalid";
      return unchecked.some((rule) => rule.op.name.startsWith("depot.")) ? "undecided" : "valid";
    });

  it("spare the hooks that the dialect would need without them", () => {
    const complete = ({ ops }) => ops.filter(({ constraints }) => constraints).map(({ name }) => name);
    expect(complete(generate({ inputs }))).to.eql(["depot.count"]);
    expect(complete(project.generation)).to.have.members(
      ["small", "shelf", "full", "carry", "count"].map((name) => `depot.${name}`),
    );
    expect(compileErrors(project.files)).to.eql([]);
  });

  it("give functions, classes, methods and the syntax of a wrapper", () => {
    expect(verdicts("small", ["i8", "f16", "index"])).to.eql(["valid", "invalid", "invalid"]);
    const shelves = ["f32, Attic", "f32, Cellar", "i32, Attic"].map((text) => `!depot.shelf<${text}>`);
    expect(verdicts("shelf", [...shelves, "f32"])).to.eql(["valid", "invalid", "invalid", "invalid"]);
    expect(verdicts("full", ["!depot.sack<i1>", "!depot.sack<none>"])).to.eql(["valid", "invalid"]);
    expect(() => ods.parseModule(new ods.Context([depot]), '"depot.secret"() : () -> ()')).not.to.throw();
  });

  it("attach interfaces in the contexts that load the dialect, where more can be attached", () => {
    const types = ["index", "!depot.shelf<i1, Attic>", "i1"];
    expect(verdicts("carry", types)).to.eql(["valid", "valid", "invalid"]);
    expect(verdicts("carry", ["i1"], ods.attachInterface(Portable, ods.IntegerType, {}))).to.eql(["valid"]);
    const contexts = [new ods.Context([depot]), new ods.Context()];
    expect(contexts.map((context) => ods.hasInterface(ods.index, Portable, context))).to.eql([true, false]);
  });

  it("do not take a type for an alias because of its name", () => {
    expect(verdicts("count", ["i1", "!depot.unaliased<i1>"])).to.eql(["valid", "invalid"]);
  });

  it("leave a function that is defined by itself to a hook", () => {
    expect(verdicts("endless", ["i1"])).to.eql(["undecided"]);
  });

  it("are checked in a config", () => {
    const mistakes = [
      [{ function: {} }, `unknown key "function"; did you mean`],
      [{ functions: { f: "$0 +" } }, '"f" must be a C++ expression'],
      [{ classes: { A: { type: "!a.b" } } }, '"type" must be a name in the IR'],
      [{ classes: { A: { type: "a.b", attribute: "a.b" } } }, "but not both"],
      [{ aliases: [{}] }, '"types" is missing'],
    ];
    for (const [cpp, message] of mistakes) expect(() => read(cpp)).to.throw(message);
  });

  it("that are built in are C++ expressions, over functions that the runtime has", () => {
    const { classes, functions, runtimeFunctions } = knownCpp();
    const methods = Object.values(classes).flatMap((each) => Object.values(each.methods ?? {}));
    expect([...Object.values(functions), ...methods].flat().filter((code) => !isCppExpression(code))).to.eql([]);
    expect(ods.generatedCodeV1Mlir).to.include.keys(Object.keys(runtimeFunctions));
  });
});
