import { expect } from "chai";
import { compileErrors, emptyProject, generatedProject, write } from "../../support/user-project.js";

const SOURCE = `include "mlir/IR/OpBase.td"
  include "mlir/Interfaces/SideEffectInterfaces.td"
  def D : Dialect { let name = "d"; }
  def Uncapitalize : Op<D, "uncapitalize">;
  def Nameless : Resource<"">;
  def ReadOp : Op<D, "read", [MemoryEffects<[MemRead<Nameless>]>]>;
  def DerivedOp : Op<D, "derived"> { DerivedAttr size = DerivedAttr<"int", "for (;;) return measure();">; }
  def Numbered : OpInterface<"Numbered"> { let methods = [InterfaceMethod<"", "::mlir::Value", "getInput_0">]; }
  def NumberedOp : Op<D, "numbered", [Numbered]> { let arguments = (ins AnyType:$input_0); }`;

describe("odd declarations", () => {
  let project;
  before(() => (project = generatedProject("odd", { inputs: [write(emptyProject("odd-td"), "Odd.td", SOURCE)] })));

  it("compile, with a class named like a global and a resource without a name", () => {
    expect(compileErrors(project.files)).to.eql([]);
  });

  const missing = (op) => project.generation.ops.find(({ name }) => name === op).missing;

  it("list the hook of a derived attribute as missing", () => {
    expect(missing("d.derived")).to.eql(["DerivedOp.deriveSize"]);
  });

  it("answer an interface's method with a getter that keeps an underscore", () => {
    expect(missing("d.numbered")).to.eql([]);
  });
});
