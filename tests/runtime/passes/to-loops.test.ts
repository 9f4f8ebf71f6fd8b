import { expect } from "chai";
import { replacementPattern } from "../../../runtime/authoring/index.js";
import { buildAffineValue, term } from "../../../runtime/dialects/affine/index.js";
import { arith, buildConstant, RemUIOp } from "../../../runtime/dialects/arith/index.js";
import * as complex from "../../../runtime/dialects/complex/index.js";
import {
  attachInterface,
  ComplexType,
  Context,
  f32,
  i64,
  LowerToLoopsInterface,
  oneToManyPattern,
  parseModule,
  PassManager,
  printOperation,
} from "../../../runtime/index.js";
import { ConvertToLLVMInterface } from "../../../runtime/lowerings/to-llvm/index.js";
import { lowerToLLVM, lowerToLoops } from "../../../runtime/passes/index.js";
import { bundledDialects } from "../../support/bundled.js";

function run(text, pass, ...attachments) {
  const module = parseModule(new Context([...bundledDialects, ...attachments]), text);
  new PassManager().add(pass).run(module);
  return printOperation(module);
}

const normalized = (text) => printOperation(parseModule(new Context(bundledDialects), text));

/** `complex` stands for a user's dialect, whose numbers become `parts`, and whose `re` gives a constant. */
const becoming = (...parts) =>
  attachInterface(LowerToLoopsInterface, "complex", {
    dependentDialects: [arith],
    typeRules: [{ convert: (type) => (type instanceof ComplexType ? parts : undefined) }],
    patterns: () => [
      oneToManyPattern(complex.ReOp, (op, operands, rewriter) => {
        rewriter.replaceOp(op, operands.complex.find(({ type }) => type === f32) ?? buildConstant(rewriter, f32, 0));
        return true;
      }),
    ],
  });

/** A program in which each value of the type passes through every kind of op that must follow the rules. */
function passingOn(types) {
  const list = (name) => types.map((_, n) => `%${name}${n}`).join(", ");
  const typed = (name, after = "") => types.map((type, n) => `%${name}${n}: ${type}${after}`).join(", ");
  const all = types.join(", ");
  return `func.func @f(${typed("a", " {my.note}")}, %c: i1, %n: index, %k: i32) -> (${all}) {
    ${types.map((type, n) => `%s${n} = arith.select %c, %a${n}, %a${n} : ${type}`).join("\n")}
    ${list("r")} = scf.for %i = %n to %n step %n iter_args(${types.map((_, n) => `%x${n} = %s${n}`).join(", ")}) -> (${all}) {
      ${list("y")} = func.call @f(${list("x")}, %c, %n, %k) : (${all}, i1, index, i32) -> (${all})
      scf.yield ${list("y")} : ${all}
    }
    cf.cond_br %c, ^next(${list("r")} : ${all}), ^last(${list("a")} : ${all})
  ^next(${typed("b")}):
    cf.switch %k : i32, [default: ^last(${list("b")} : ${all}), 1: ^last(${list("a")} : ${all}), 2: ^next(${list("r")} : ${all})]
  ^last(${typed("e")}):
    return ${list("e")} : ${all}
  }`;
}

describe("lowering to loops", () => {
  for (const parts of [[i64], [f32, i64]]) {
    it(`passes on a type that becomes (${parts.join(", ")})`, () => {
      expect(run(passingOn(["complex<f32>"]), lowerToLoops(), becoming(...parts))).to.equal(
        normalized(passingOn(parts)),
      );
    });
  }

  it("drops the values of a type that becomes none", () => {
    const text = `func.func @f(%z: complex<f32>) -> (complex<f32>, f32) {
      %re = complex.re %z : complex<f32>
      return %z, %re : complex<f32>, f32 }`;
    const expected = "func.func @f() -> f32 { %0 = arith.constant 0.0 : f32  return %0 : f32 }";
    expect(run(text, lowerToLoops(), becoming())).to.equal(normalized(expected));
  });

  const loading = (element, use) => `func.func @f(%m: memref<${element}>) -> f32 {
    %z = memref.load %m[] : memref<${element}>
    ${use} }`;
  const ofComplex = loading("complex<f32>", "%re = complex.re %z : complex<f32>  return %re : f32");

  it("converts the elements of a memref", () => {
    expect(run(ofComplex, lowerToLoops(), becoming(f32))).to.equal(normalized(loading("f32", "return %z : f32")));
  });

  it("refuses elements that become several", () => {
    expect(() => run(ofComplex, lowerToLoops(), becoming(f32, f32))).to.throw(
      "'memref.load' op cannot take 'complex<f32>' in parts",
    );
  });

  it("comes first in the lowering to llvm", () => {
    const text = "func.func @f(%z: complex<f32>) -> f32 { %re = complex.re %z : complex<f32>  return %re : f32 }";
    expect(run(text, lowerToLLVM(), becoming(i64, f32))).to.contain("(%arg0: i64, %arg1: f32) -> f32");
  });

  it("runs again on the structured ops that a lowering to llvm makes", () => {
    const remainder = replacementPattern(RemUIOp, ({ lhs }, b) => buildAffineValue(b, term(lhs).mod(8)));
    const attachment = attachInterface(ConvertToLLVMInterface, "arith", { patterns: () => [remainder] });
    const text = "func.func @f(%n: index, %m: index) -> index { %0 = arith.remui %n, %m : index  return %0 : index }";
    expect(run(text, lowerToLLVM(), attachment)).to.contain("llvm.and");
  });

  it("gives index.sizeof the width that is asked for", () => {
    const text = "func.func @f() -> index { %0 = index.sizeof  return %0 : index }";
    expect(run(text, lowerToLLVM({ indexBitwidth: 32 }))).to.contain("(32 : index) : i32");
  });

  for (const [name, kind] of Object.entries({ LowerToLoopsInterface, ConvertToLLVMInterface })) {
    it(`calls the methods of an instance of a class, given as ${name}`, () => {
      class Counting {
        #calls = [];
        lower() {
          this.#calls.push("lower");
        }
        patterns() {
          this.#calls.push("patterns");
          return [];
        }
        get calls() {
          return this.#calls;
        }
      }
      const methods = new Counting();
      run("func.func @f() { return }", lowerToLLVM(), attachInterface(kind, "func", methods));
      expect(methods.calls).to.eql(["lower", "patterns"]);
    });
  }
});
