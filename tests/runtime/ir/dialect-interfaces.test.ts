import { expect } from "chai";
import { attachInterface, Context, DialectDefinition, DialectInterface } from "ods-ts";
import { arith } from "ods-ts/dialects/arith";
import { func } from "ods-ts/dialects/func";

const Cost = new DialectInterface<{ cost: number }>("Cost");

describe("dialect interfaces", () => {
  it("hold only in the context that they are given to", () => {
    const context = new Context([attachInterface(Cost, arith, { cost: 1 }), arith]);
    expect(context.dialectInterface(Cost, "arith")).to.eql({ cost: 1 });
    expect(context.dialectInterface(Cost, "builtin")).to.equal(undefined);
    expect(context.dialectInterface(new DialectInterface("Cost"), "arith")).to.equal(undefined);
    expect(new Context([arith]).dialectInterface(Cost, "arith")).to.equal(undefined);
  });

  it("are listed for the loaded dialects, by name", () => {
    const context = new Context([func, arith]);
    context.attach(...["func", "scf", "arith"].map((name, cost) => attachInterface(Cost, name, { cost })));
    expect([...context.dialectInterfaces(Cost)]).to.eql([
      ["arith", { cost: 2 }],
      ["func", { cost: 0 }],
    ]);
  });

  it("come with a dialect's hooks", () => {
    const attachments = [attachInterface(Cost, "toy", { cost: 3 })];
    const toy = new DialectDefinition({ name: "toy" }).withHooks({ attachments });
    expect(new Context([toy]).dialectInterface(Cost, "toy")).to.eql({ cost: 3 });
  });

  it("may be repeated, but not contradicted", () => {
    const first = attachInterface(Cost, arith, { cost: 1 });
    const context = new Context([arith, first, first]);
    expect(() => context.attach(attachInterface(Cost, arith, { cost: 2 }))).to.throw(
      "Cost is attached to 'arith' twice",
    );
    expect(context.dialectInterface(Cost, "arith")).to.eql({ cost: 1 });
  });
});
