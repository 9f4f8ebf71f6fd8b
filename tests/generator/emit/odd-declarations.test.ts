import { expect } from "chai";
import { compileErrors, emptyProject, generatedProject, write } from "../../support/user-project.js";

const SOURCE = `include "mlir/IR/OpBase.td"
  include "mlir/Interfaces/SideEffectInterfaces.td"
  def D : Dialect { let name = "d"; }
  def Uncapitalize : Op<D, "uncapitalize">;
  def Nameless : Resource<"">;
  def ReadOp : Op<D, "read", [MemoryEffects<[MemRead<Nameless>]>]>;`;

describe("odd declarations", () => {
  let project;
  before(() => (project = generatedProject("odd", { inputs: [write(emptyProject("odd-td"), "Odd.td", SOURCE)] })));

  it("compile, with a class named like a global and a resource without a name", () => {
    expect(compileErrors(project.files)).to.eql([]);
  });
});
