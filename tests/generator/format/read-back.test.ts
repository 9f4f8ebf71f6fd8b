import { expect } from "chai";
import * as ods from "ods-ts";
import { expectSameIR } from "../../support/same-ir.js";
import { fixture, generatedProject } from "../../support/user-project.js";

const generic = (name, properties = "") => `"a.${name}"()${properties && ` <{${properties}}>`} : () -> ()`;
const VALUE = "%0 = unrealized_conversion_cast to i32";

/** Each list of ops is printed as it stands. */
const BLOCKS = [
  [VALUE, "a.window %0, to = 2", "a.window %0, from = 1", "a.window %0, from = 1, to = 2"],
  ["a.open ", "a.maybe", "a.empty", "a.open 1", generic("generic"), "a.maybe"],
  [generic("open"), generic("generic")],
  ["a.empty", generic("maybe"), generic("maybe"), generic("generic")],
  [generic("list"), VALUE, "a.list %0", "a.list "],
  ["a.twins(1 2)", "a.twins(1 )", generic("twins", "right = 2 : i32")],
  ["a.rider on 1", generic("rider", "level = 1 : i32")],
  [generic("with-dash")],
];

describe("an op whose format would not read it back", () => {
  let project, context;
  before(async () => {
    project = generatedProject("ambiguous", { inputs: [fixture("formats/Ambiguous.td")] });
    context = new ods.Context((await project.load("generated/index.ts")).default);
  });

  for (const ops of BLOCKS) {
    it(`is the only kind to take the generic form in ${ops.join("; ")}`, () => {
      const text = `module {\n${ops.map((op) => `  ${op}\n`).join("")}}\n`;
      expect(ods.printOperation(ods.parseModule(context, text))).to.equal(text);
    });
  }

  it("takes the generic form where its format would read its location", () => {
    const module = ods.parseModule(context, generic("open"));
    const text = ods.printOperation(module, { debugInfo: true });
    expect(text).to.contain(`${generic("open")} loc(`);
    expectSameIR(ods.parseModule(context, text).operation, module.operation);
  });

  it("may depend on a long run of ops after it", () => {
    const count = 20_000;
    const module = ods.parseModule(context, `${generic("open")}\n`.repeat(count) + generic("generic"));
    expect(ods.printOperation(module).split(generic("open"))).to.have.length(count + 1);
  });

  it("leaves no uses behind", () => {
    const module = ods.parseModule(context, `${VALUE}\na.list %0`);
    ods.printOperation(module);
    expect([...module.bodyRegion.entry.first.results[0].uses]).to.have.length(1);
  });

  it("is an error for a type, which has no generic form", async () => {
    const { PairType } = await project.load("generated/dialects/a.ts");
    const print = (parameters) => {
      const module = ods.parseModule(context, "module {}");
      module.operation.setAttribute("b.type", ods.TypeAttr.get(PairType.get(parameters)));
      return ods.printOperation(module);
    };
    expect(print({ left: 1 })).to.contain("!a.pair<1>");
    expect(print({ left: 1, right: 2 })).to.contain("!a.pair<1 2>");
    for (const parameters of [{ right: 2 }, { hidden: 3 }]) {
      expect(() => print(parameters)).to.throw(ods.DiagnosticError, "would not be read back as the same value");
    }
  });

  it("does not arise where later literals tell two groups apart, in a type too", () => {
    expect(project.generation.messages).not.to.contain("earlier group");
    const type = ods.parseType(context, "!a.range<2, to 9>");
    expect(type).to.include({ step: 2, from: undefined, to: 9 });
    expect(String(type)).to.equal("!a.range<2, to 9>");
  });
});
