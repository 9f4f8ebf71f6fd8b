import { expect } from "chai";
import { dumpJson, dumpRecords, evaluate, SourceFile } from "../../../generator/tablegen/index.js";
import * as limits from "../../../generator/tablegen/limits.js";
import { errorsOf, evaluateText } from "./support.js";

const doubling = (start, step) => `def op; defvar v = !foldl(${start}, !range(100), a, i, ${step});`;
const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

describe("TableGen limits", () => {
  const refused = {
    "a large file": [" ".repeat(limits.MAX_FILE_SIZE + 1), limits.MAX_FILE_SIZE],
    "nested values": [`defvar v = ${"[".repeat(100_000)};`, limits.MAX_NESTING],
    "nested operators": [`defvar v = ${"!not(".repeat(100_000)};`, limits.MAX_NESTING],
    "nested types": [`deftype T = ${"list<".repeat(100_000)};`, limits.MAX_NESTING],
    "nested statements": [`${"if 1 then {".repeat(5000)}${"}".repeat(5000)}`, limits.MAX_NESTING],
    "endless recursion": ["class A<int n> { int v = A<!add(n, 1)>.v; } def a : A<0>;", limits.MAX_RECURSION],
    "a string that doubles": [doubling('"x"', "a # a"), limits.MAX_STRING_LENGTH],
    "a list that doubles": [doubling("[1]", "a # a"), limits.MAX_LIST_LENGTH],
    "a dag that doubles": [doubling("(op)", "(op a, a)"), limits.MAX_VALUE_SIZE],
    "a deep dag": ["def op; defvar v = !foldl((op), !range(5000), a, i, (op a));", limits.MAX_VALUE_DEPTH],
    "a deep expression": [`class A<int n> { int v = !add(${"n, ".repeat(5000)}n); }`, limits.MAX_VALUE_DEPTH],
    "a long range": ["foreach i = 0...9223372036854775807 in def a # i;", limits.MAX_LIST_LENGTH],
    "a long splat": ["defvar v = !listsplat(0, 9223372036854775807);", limits.MAX_LIST_LENGTH],
    "wide bits": ["def a { bits<4000000000> b; }", limits.MAX_BITS_WIDTH],
    "a long pattern": [`defvar v = !match("a", "${"a".repeat(2000)}");`, limits.MAX_REGEX_LENGTH],
    "many records": ["foreach i = 0...999999 in def a # i;", limits.MAX_RECORDS],
    "nested loops": [
      "defvar l = !range(9999); foreach i = l in foreach j = l in foreach k = l in {}",
      limits.MAX_STEPS,
    ],
    "multiclasses that double": [
      `multiclass M0 { def a; }\n${lines(60, (n) => `multiclass M${n + 1} { defm a : M${n}; defm b : M${n}; }`)}`,
      limits.MAX_STEPS,
    ],
    "stacked diamonds": [
      `class C0;\n${lines(60, (n) => `class L${n} : C${n}; class R${n} : C${n}; class C${n + 1} : L${n}, R${n};`)}`,
      limits.MAX_STEPS,
    ],
  };
  for (const [name, [text, limit]] of Object.entries(refused)) {
    it(`refuses ${name}`, () => {
      const errors = errorsOf(evaluateText(text));
      expect(errors).to.have.length(1);
      expect(errors[0].message).to.include(`limit of ${limit}`);
    });
  }

  it("refuses a file that includes itself", () => {
    const loadInclude = (path, from) => new SourceFile(path, 'include "a.td"', from);
    const [error] = errorsOf(evaluate(loadInclude("a.td", undefined), { macros: [], loadInclude }));
    expect(error.message).to.include(`limit of ${limits.MAX_INCLUDE_DEPTH}; 'a.td' includes itself`);
  });

  it("refuses a chain of fields that would outgrow the stack", () => {
    const text = `def a { int f0; ${lines(50_000, (n) => `int f${n + 1}; let f${n} = !not(f${n + 1});`)} }`;
    expect(errorsOf(evaluateText(text))).to.deep.equal([
      { message: "this statement nests or recurses too deeply", line: 1 },
    ]);
  });

  it("stops after many errors", () => {
    const errors = errorsOf(evaluateText('foreach i = 0...99999 in assert 0, "turn " # i;'));
    expect(errors).to.have.length(limits.MAX_FAILURES + 1);
  });

  const accepted = {
    "values nested to the limit": `defvar v = ${"!not(".repeat(limits.MAX_NESTING - 2)}1${")".repeat(limits.MAX_NESTING - 2)};`,
    "recursion near the limit": `class A<int n> { int v = !if(n, !add(1, A<!sub(n, 1)>.v), 0); } def a : A<${limits.MAX_RECURSION - 10}>;`,
    "an expression near the limit": `class A<int n> { int v = !add(${"n, ".repeat(limits.MAX_VALUE_DEPTH - 1)}n); } def a : A<1>;`,
    "a dag near the limit": `def op; def a { dag d = !foldl((op), !range(${limits.MAX_VALUE_DEPTH - 2}), a, i, (op a)); }`,
    "a long paste": `defvar v = ${Array(20_000).fill('"a"').join(" # ")};`,
    "a long fold over strings": 'defvar v = !foldl("", !range(100000), a, i, a # i);',
    "a pattern that backtracking cannot finish": `assert !not(!match("${"a".repeat(200)}", "(a*)*b")), "";`,
  };
  for (const [name, text] of Object.entries(accepted)) {
    it(`accepts ${name}`, () => {
      const evaluation = evaluateText(text);
      expect(errorsOf(evaluation)).to.deep.equal([]);
      expect(() => dumpJson(evaluation) + dumpRecords(evaluation)).not.to.throw();
    });
  }
});
