import { expect } from "chai";
import { Context, parseModule, PassManager, printOperation } from "ods-ts";
import { func } from "ods-ts/dialects/func";
import { scf } from "ods-ts/dialects/scf";
import { canonicalize, lowerToLLVM } from "ods-ts/passes";
import { compileErrors, emptyProject, generatedProject, write } from "../../support/user-project.js";

const DECLARATIONS = `include "mlir/IR/OpBase.td"
include "mlir/Pass/PassBase.td"
def Hen_Dialect : Dialect {
  let name = "hen";
  let cppNamespace = "::farm::hen";
  let dependentDialects = ["egg::EggDialect", "::mlir::math::MathDialect", "gpu::GPUDialect"];
}
def Egg_Dialect : Dialect {
  let name = "egg";
  let cppNamespace = "::farm::egg";
  let dependentDialects = ["hen::HenDialect"];
}
def Hen_LayOp : Op<Hen_Dialect, "lay">;
def Egg_HatchOp : Op<Egg_Dialect, "hatch"> { let hasVerifier = 1; }
def Feed : Pass<"feed"> { let dependentDialects = ["hen::HenDialect", "memref::MemRefDialect"]; }`;

describe("dependent dialects", () => {
  let project, HenDialect, EggDialect, Feed;
  before(async () => {
    const inputs = [write(emptyProject("dependents-td"), "Farm.td", DECLARATIONS)];
    project = generatedProject("dependents", { inputs });
    ({ HenDialect } = await project.load("generated/dialects/hen.ts"));
    ({ EggDialect } = await project.load("generated/dialects/egg.ts"));
    ({ Feed } = await project.load("generated/passes.ts"));
  });

  it("compile, though two depend on each other", () => {
    expect(compileErrors(project.files)).to.eql([]);
  });

  it("are loaded transitively", () => {
    const { dialectNames } = new Context([HenDialect.withHooks({})]);
    expect(dialectNames).to.eql(["arith", "builtin", "egg", "hen", "math", "ub"]);
  });

  it("get a warning if they are unknown", () => {
    expect(project.generation.messages).to.match(/Farm.td:6:\d+: warning: cannot load 'gpu::GPUDialect'/);
  });

  it("keep the hooks that they are given with, in any order", () => {
    const egg = EggDialect.withHooks({
      HatchOp: {
        verify(op) {
          throw op.operation.error("is too early");
        },
      },
    });
    const context = new Context([HenDialect.withHooks({}), egg]);
    expect(() => parseModule(context, '"egg.hatch"() : () -> ()')).to.throw("is too early");
  });

  it("of a pass are loaded before the first pass of its pipeline", () => {
    const module = parseModule(new Context([func]), "func.func private @f()");
    const manager = new PassManager();
    let seen;
    manager.add({ definition: { name: "look", title: "Look" }, run: (op) => (seen = op.context.dialectNames) });
    manager.nest("func.func").add(Feed.implement(() => undefined)());
    manager.run(module);
    expect(seen).to.include.members(["hen", "egg", "memref"]);
  });

  it("bring their patterns to a pass that has run before they were loaded", () => {
    const context = new Context([func]);
    const manager = new PassManager().add(canonicalize());
    manager.run(parseModule(context, ""));
    context.loadDialects([scf]);
    const module = parseModule(
      context,
      "func.func @f(%c: i1) { scf.if %c { func.call @f(%c) : (i1) -> () } else {} return }",
    );
    manager.run(module);
    expect(printOperation(module)).not.to.contain("else");
  });

  it("let a lowering finish with only the dialects of its input given", () => {
    const text =
      "func.func @f(%n: index) { scf.for %i = %n to %n step %n { func.call @f(%i) : (index) -> () } return }";
    const module = parseModule(new Context([func, scf]), text);
    new PassManager().add(lowerToLLVM()).run(module);
    expect(printOperation(module)).to.contain("llvm.cond_br");
  });
});
