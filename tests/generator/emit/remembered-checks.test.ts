import { expect } from "chai";
import * as ods from "ods-ts";
import { emptyProject, generatedProject, write } from "../../support/user-project.js";

const DIALECT = `include "mlir/IR/OpBase.td"
def R_Dialect : Dialect { let name = "r"; }
class R_Op<string mnemonic, code predicate> : Op<R_Dialect, mnemonic, [PredOpTrait<"it holds", CPred<predicate>>]> {
  let arguments = (ins AnyType:$a, AnyType:$b);
}
def R_TypesOp : R_Op<"types", "$a.getType() == $b.getType()">;
def R_ValuesOp : R_Op<"values", "$a == $b">;
def R_HookOp : R_Op<"hook", "areSame($a, $b)">;`;

describe("a rule on a whole op", () => {
  it("is remembered by the op's types only if it looks at nothing else", async () => {
    const inputs = [write(emptyProject("remembered-source"), "R.td", DIALECT)];
    const r = await generatedProject("remembered", { inputs }).load("generated/dialects/r.ts");
    const dialect = r.RDialect.withHooks({ functions: { areSame: (a, b) => a === b } });
    const b = new ods.Builder(new ods.Context([dialect]));
    const [first, second] = new ods.Block([ods.i32, ods.i32]).arguments;
    const verdicts = (opClass) =>
      [first, second].map((other) => ods.verify(opClass.create(b, { a: first, b: other })).diagnostics.length);

    expect(r.TypesOp.define().checks[0].bySignature).to.equal(true);
    expect([r.TypesOp, r.ValuesOp, r.HookOp].map(verdicts)).to.eql([
      [0, 0],
      [0, 1],
      [0, 1],
    ]);
  });
});
