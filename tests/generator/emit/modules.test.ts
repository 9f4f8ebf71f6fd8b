import { expect } from "chai";
import { compileErrors, emptyProject, generatedProject, write } from "../../support/user-project.js";

const SOURCES = {
  "Shapes.td": `include "mlir/IR/OpBase.td"
    def Shaped : OpInterface<"Shaped"> { let methods = [InterfaceMethod<"", "int", "getRank">]; }`,
  "Costs.td": `include "Shapes.td"
    def Costed : OpInterface<"Costed", [Shaped]>;`,
  "Mill.td": `include "Costs.td"
    include "mlir/Interfaces/SideEffectInterfaces.td"
    def Mill_Dialect : Dialect { let name = "mill"; }
    def Mill_Grain : AnyTypeOf<[F16, F32], "the kinds of number that a mill grinds">;
    def Mill_IsFirst : PredOpTrait<"comes with one operand", CPred<"$_op.getNumOperands() == 1">>;
    def Mill_GrindOp : Op<Mill_Dialect, "grind", [Costed, Pure, AllTypesMatch<["grain", "flour"]>,
        PredOpTrait<"the way in which it ends", CPred<"$_op.getNumResults() == 1">>]> {
      let arguments = (ins Mill_Grain:$grain, AnyTypeOf<[I8, Index], "how far it goes">:$steps,
        Type<CPred<"$_self.isInteger(7)">, "the odd one out">:$odd, DefaultValuedAttr<I32Attr, "1">:$speed);
      let results = (outs Mill_Grain:$flour);
    }
    def Mill_Shaped : Op<Mill_Dialect, "shaped", [Shaped, Mill_IsFirst]> { let arguments = (ins I1:$on); }`,
};

describe("the modules of a generated folder", () => {
  let project;
  const textOf = (path) => project.generation.files.find((file) => file.path === path).text;

  before(() => {
    const folder = emptyProject("modules-input");
    const paths = Object.entries(SOURCES).map(([name, text]) => write(folder, name, text));
    project = generatedProject("modules", { inputs: [paths.at(-1)] });
  });

  it("has one for each file that declares interfaces, and one that exports them all", async () => {
    expect(Object.keys(await project.load("generated/interfaces/Shapes.ts"))).to.eql(["Shaped"]);
    expect(Object.keys(await project.load("generated/interfaces/Costs.ts"))).to.eql(["Costed"]);
    expect(Object.keys(await project.load("generated/interfaces.ts"))).to.eql(["Costed", "Shaped"]);
  });

  it("compiles where an op has the name of an interface", () => {
    expect(textOf("dialects/mill.ts")).to.contain('import { Shaped as Shaped2 } from "../interfaces/Shapes.js";');
    expect(compileErrors(project.files, { noUnusedLocals: true })).to.eql([]);
  });

  it("names a constraint after its def, its class and arguments, or its op and operand", () => {
    const declared = (pattern) => Array.from(textOf("dialects/mill.ts").matchAll(pattern), ([, name]) => name);
    expect(declared(/^const (\w+): gen\.Constraint/gm)).to.have.members([
      "isMillGrain",
      "isAnyTypeOfI8Index",
      "isGrindOpOdd",
      "isI32Attr",
      "isI1",
      "checkAllTypesMatchGrainFlour",
      "checkGrindOpTrait1",
      "checkMillIsFirst",
    ]);
    expect(declared(/^export type (\w+) =/gm)).to.have.members(["MillGrain", "AnyTypeOfI8Index"]);
  });
});
