import { expect } from "chai";
import fc from "fast-check";
import { Context, parseModule, parseWithRecovery } from "ods-ts";
import { affine } from "ods-ts/dialects/affine";
import { arith } from "ods-ts/dialects/arith";
import { cf } from "ods-ts/dialects/cf";
import { func } from "ods-ts/dialects/func";
import { memref } from "ods-ts/dialects/memref";
import { scf } from "ods-ts/dialects/scf";

const newContext = () => new Context([func, affine, arith, cf, memref, scf]);
const recover = (text) => parseWithRecovery(newContext(), text);
const lines = (text) => recover(text).diagnostics.map(({ location }) => location.findFileLocation().line);

const VALID = `#one = 1 : i32
func.func @f(%a: i32, %n: index) -> i32 {
  %c = arith.constant #one
  %r = scf.for %i = %n to %n step %n iter_args(%s = %a) -> (i32) {
    %t = arith.addi %s, %c : i32
    scf.yield %t : i32
  }
  cf.br ^end(%r : i32)
^end(%x: i32):
  %y = func.call @f(%x, %n) : (i32, index) -> i32
  return %y : i32
}
`;

describe("parseWithRecovery", () => {
  it("reads a valid text as parseModule does, and tells where each op stands", () => {
    const { module, diagnostics, places, unparsed } = recover(VALID);
    expect([diagnostics, unparsed.size]).to.eql([[], 0]);
    expect(String(module.operation)).to.equal(String(parseModule(newContext(), VALID).operation));
    const [{ start, end, nameStart, nameEnd }] = [...places].flatMap(([op, place]) =>
      op.name === "arith.addi" ? place : [],
    );
    expect([VALID.slice(start, end), VALID.slice(nameStart, nameEnd)]).to.eql([
      "%t = arith.addi %s, %c : i32",
      "arith.addi",
    ]);
  });

  const MISTAKES = [
    [1, "1 : i32", "1 : i"],
    [2, "%n: index) ->", "%n index) ->"],
    [2, "func.func", "fnuc.func"],
    [3, "arith.constant #one", "arith."],
    [3, "arith.constant #one", 'arith.constant "open'],
    [4, "scf.for %i", "my.loop %i"],
    [4, "-> (i32) {", "-> (i32, {"],
    [5, "%c : i32", "%c : i64"],
    [5, "%t = arith", "%t, %u = arith"],
    [6, "%t : i32\n  }", "%t i32\n  }"],
    [8, "^end(%r : i32)", "^end(%r"],
    [8, "cf.br ^end", "cf.br ^ned"],
    [9, "%x: i32", "%x: é"],
    [10, "@f(%x, %n)", "@f(%x, %"],
    [11, "return", "retrun"],
    [11, "return", "return ?"],
    [2, "func.func @f", "func.func ? @f"],
    [4, "scf.for %i", "my.loop wait({%a : i32}) %i"],
  ];
  for (const [line, old, wrong] of MISTAKES) {
    it(`reports '${wrong}' once, and what is wrong after it`, () => {
      const text = `${VALID.replace(old, wrong)}func.func @g() -> i32 {\n  return\n}\n`;
      expect(lines(text)).to.eql([line, 14]);
    });
  }

  it("reads the regions of an unknown op, and types its values by their uses", () => {
    const { module, unparsed, diagnostics } = recover(
      "%r = my.loop %i {step = 1} {\n  %a = arith.addi %i, %i : i8\n  %b = arith.addi %i, %a : i16\n}\n%s = arith.negf %r : f32",
    );
    expect(diagnostics.map(({ location }) => location.findFileLocation().line)).to.eql([1, 3]);
    const [loop] = module.operation.regions[0].entry.operations;
    expect(unparsed.has(loop)).to.equal(true);
    expect([loop.name, `${loop.results[0].type}`, `${loop.regions[0].entry.arguments[0].type}`]).to.eql([
      "my.loop",
      "f32",
      "i8",
    ]);
  });

  it("blames no op for the scope or the symbols that an unknown op around it may give", () => {
    const text = `func.func private @g()
my.kernel @k(%n: index) {
  %m = memref.alloca() : memref<4xf32>
  affine.for %i = 0 to %n {
    func.call @g() : () -> ()
    func.call @absent() : () -> ()
  }
}`;
    expect(lines(text)).to.eql([2, 6]);
  });

  for (const broken of [
    'memref.global "private" constant @g : memref<f32> = oops',
    '"memref.global"() <{sym_name = "g", type = oops}> : () -> ()',
  ]) {
    it(`keeps the symbol of '${broken}'`, () => {
      expect(lines(`${broken}\n%m = memref.get_global @g : memref<f32>`)).to.eql([1]);
    });
  }

  it("reports more errors than verify does", () => {
    expect(
      lines(Array.from({ length: 50 }, (_, n) => `func.func @f${n}() -> i32 { return }\n`).join("")),
    ).to.have.length(50);
  });

  it("reads deep regions that are never closed, or whose ops all fail late, once", () => {
    expect(lines("builtin.module {\n".repeat(60))).to.have.length(1);
    expect(lines(`${'"scf.execute_region"() ({\n'.repeat(60)}${"}) : oops\n".repeat(60)}`)).to.have.length(60);
  });

  it("finds an error exactly where parseModule does, in damaged text", () => {
    const edit = fc.tuple(
      fc.nat(VALID.length),
      fc.nat(10),
      fc.constantFrom("", "{", "}", '"', "%", "^b:", "\n", "(", "#", "é"),
    );
    const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
      const text = edits.reduce((all, [at, length, added]) => all.slice(0, at) + added + all.slice(at + length), VALID);
      const strict = () => parseModule(newContext(), text);
      if (recover(text).diagnostics.length > 0) expect(strict).to.throw();
      else expect(strict).not.to.throw();
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
