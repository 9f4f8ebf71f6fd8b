import { expect } from "chai";
import { bundledDialects } from "../../support/bundled.js";
import { Context, parseModule, PassManager, printOperation } from "../../../runtime/index.js";
import * as passes from "../../../runtime/passes/index.js";

function run(text, ...steps) {
  const module = parseModule(new Context(bundledDialects), text);
  const warnings = steps.reduce((manager, step) => manager.add(step), new PassManager()).run(module);
  return { warnings: warnings.map(({ message }) => message), text: printOperation(module) };
}

const bare = { useBarePtrCallConv: true };
const PADDED = "memref.alloc() {alignment = 64} : memref<4xf32>";
const freeing = (body, alloc = PADDED) => `func.func private @make() -> memref<4xf32>
  func.func @f(%given: memref<4xf32>, %c: i1) {
    %own = ${alloc}
    ${body}
    memref.dealloc %m : memref<4xf32>
    return
  }`;
const throughBranch = (first, second) =>
  `cf.br ^next(${first}, ${second} : memref<4xf32>, memref<4xf32>)  ^next(%m: memref<4xf32>, %other: memref<4xf32>):`;

describe("lowering to llvm", () => {
  it("gives an error at each op that is left, with the reason", () => {
    const text = `func.func @f(%c: i1, %t: tuple<i8>, %u: tuple<i8>) {
      %0 = arith.select %c, %t, %u : tuple<i8>
      return }`;
    expect(() => run(text, passes.lowerToLLVM()))
      .to.throw(/:1:1: error: 'func.func' op could not be converted: the type 'tuple<i8>' has no counterpart/)
      .with.property("message")
      .that.matches(/:2:12: error: 'arith.select' op could not be converted: the type 'tuple<i8>' of operand #1/);
  });

  it("gives an error at a cast that does not cancel", () => {
    const text =
      "func.func @f(%a: i8) -> f32 { %0 = builtin.unrealized_conversion_cast %a : i8 to f32  return %0 : f32 }";
    expect(() => run(text, passes.lowerToLLVM())).to.throw("nothing converts (i8) to (f32)");
  });

  it("lowers a block that nothing branches to", () => {
    const text = "func.func @f(%a: index) -> index { return %a : index ^lost(%b: index): return %b : index }";
    expect(run(text, passes.lowerToLLVM({ indexBitwidth: 32 })).text).to.contain("^bb1(%0: i32)");
  });

  it("refuses a function of another type under a name that it calls", () => {
    const using = (signature) => `llvm.func @free${signature}
      func.func @f(%m: memref<f32>) { memref.dealloc %m : memref<f32>  return }`;
    expect(run(using("(!llvm.ptr)"), passes.lowerToLLVM()).text).to.contain("llvm.call @free");
    for (const signature of ["(i64)", "(!llvm.ptr) -> i8", "(!llvm.ptr, ...)", "(!llvm.ptr, i8)"]) {
      expect(() => run(using(signature), passes.lowerToLLVM())).to.throw("is named 'free', which the lowering needs");
    }
  });

  it("fails where scf or cf cannot be converted", () => {
    const forall = `func.func @f(%t: tensor<4xf32>) {
      %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> { scf.forall.in_parallel {} }  return }`;
    expect(() => run(forall, passes.convertSCFToCF())).to.throw("it has shared outputs");
    const branch = "func.func @f(%t: tensor<4xf32>) { cf.br ^a(%t : tensor<4xf32>) ^a(%u: tensor<4xf32>): return }";
    expect(() => run(branch, passes.convertCFToLLVM())).to.throw("'cf.br' op could not be converted");
  });

  it("refuses a memref argument that a bare pointer cannot stand for", () => {
    for (const type of ["memref<?xf32>", "memref<*xf32>", "memref<2xf32, strided<[1], offset: ?>>"]) {
      const text = `func.func @f(%a: i8,\n%m: ${type}) { return }`;
      expect(() => run(text, passes.convertFuncToLLVM(bare))).to.throw(/:2:1: error: argument #1 of 'f' cannot be/);
    }
  });

  for (const [order, steps] of [
    ["memref first", (options) => [passes.finalizeMemRefToLLVM(options), passes.convertFuncToLLVM(bare)]],
    ["func first", (options) => [passes.convertFuncToLLVM(bare), passes.finalizeMemRefToLLVM(options)]],
  ]) {
    it(`refuses to free a bare pointer where a malloc is padded, ${order}`, () => {
      for (const body of [
        "%m = func.call @make() : () -> memref<4xf32>",
        "%m = arith.select %c, %own, %given : memref<4xf32>",
        "%m = scf.if %c -> memref<4xf32> { scf.yield %own : memref<4xf32> } else { scf.yield %given : memref<4xf32> }",
        throughBranch("%given", "%own"),
      ]) {
        expect(() => run(freeing(body), ...steps())).to.throw(/:5:5: error: .* use-aligned-alloc/);
        expect(run(freeing(body), ...steps({ useAlignedAlloc: true })).text).to.contain("@aligned_alloc");
        expect(run(freeing(body, "memref.alloc() : memref<4xf32>"), ...steps()).text).to.contain("@malloc");
      }
      expect(run(freeing(throughBranch("%own", "%given")), ...steps()).text).to.contain("llvm.call @free");
    });
  }

  it("allocates with aligned_alloc where any function takes bare pointers", () => {
    const text = freeing("%m = func.call @make() : () -> memref<4xf32>");
    const marked = text.replace("-> memref<4xf32>", "$& attributes {llvm.bareptr}");
    expect(run(text, passes.lowerToLLVM()).text).not.to.contain("@aligned_alloc");
    expect(run(text, passes.lowerToLLVM(bare)).text).to.contain("@aligned_alloc");
    expect(run(marked, passes.lowerToLLVM()).text).to.contain("@aligned_alloc");
  });

  it("refuses the address of a function that has a convention of its own", () => {
    const text = `func.func private @g(memref<f32>) attributes {llvm.bareptr}
      func.func @f() { %g = func.constant @g : (memref<f32>) -> ()  return }`;
    expect(() => run(text, passes.lowerToLLVM())).to.throw("'g' takes bare pointers");
    expect(run(text, passes.lowerToLLVM(bare)).text).to.contain("llvm.mlir.addressof @g");
  });

  it("refuses an unranked memref that leaves the scope of its descriptor", () => {
    const text = `func.func @f(%m: memref<f32>) {
      %r = memref.alloca_scope -> (memref<*xf32>) {
        %any = memref.cast %m : memref<f32> to memref<*xf32>
        memref.alloca_scope.return %any : memref<*xf32>
      }
      return }`;
    expect(() => run(text, passes.lowerToLLVM())).to.throw("the part of the stack that it releases");
  });

  it("says when a function that it needs is taken", () => {
    const text = 'llvm.func @puts(i8)  func.func @f(%c: i1) { cf.assert %c, "no"  return }';
    expect(() => run(text, passes.convertCFToLLVM())).to.throw("is named 'puts', which the lowering needs");
  });

  it("leaves a vector with too many rows", () => {
    const text = "func.func @f(%v: vector<9999x9999x2xf32>) { %0 = arith.negf %v : vector<9999x9999x2xf32>  return }";
    expect(() => run(text, passes.lowerToLLVM())).to.throw("has more than 65536 rows");
  });
});
