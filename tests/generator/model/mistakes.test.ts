import { expect } from "chai";
import { generate } from "../../../generator/index.js";
import { MAX_BASE_INTERFACES, MAX_ENUM_CASES, MAX_MEMBERS } from "../../../generator/model/core/limits.js";
import { emptyProject, write } from "../../support/user-project.js";

const PRELUDE = `include "mlir/IR/EnumAttr.td" include "mlir/IR/OpBase.td" def D : Dialect { let name = "d"; }\n`;

const INPUT = "{ let arguments = (ins AnyType:$input); }";

/** Each case is one line, in which `^` stands before the place that the error must point at. */
const MISTAKES = [
  ['def A : Op<D, "a"> { let arguments = (ins I32:$x, ^F32:$x); }', "the name 'x' is used twice"],
  ['def A : Op<D, "a"> { let arguments = (ins ^AnyRegion:$x); }', "'AnyRegion' is not one"],
  ['def A : Op<D, "a"> { let results = (outs ^I32Attr:$x); }', "expected a type"],
  ['def A : Op<D, "a"> { let arguments = ^(outs I32:$x); }', "must start with 'ins'"],
  ['def A : Op<D, "a"> { let arguments = (ins ^I32Attr); }', "needs a name"],
  ['def A : Op<D, "a"> { let arguments = (ins Variadic<I1>:$x, ^Optional<I1>:$y); }', "AttrSizedOperandSegments"],
  ['def A : Op<D, "a"> { let results = (outs Variadic<I1>:$x, ^Variadic<I1>:$y); }', "SameVariadicResultSize"],
  [
    'def A : Op<D, "a"> { let regions = (region ^VariadicRegion<AnyRegion>:$x, AnyRegion:$y); }',
    "only the last region",
  ],
  [
    'def A : Op<D, "a"> { let arguments = (ins ^VariadicOfVariadic<I1, "size">:$x, DenseI32ArrayAttr:$sizes); }',
    "did you mean 'sizes'",
  ],
  ['def A : Op<D, "a", [AllTypesMatch<["lhs", "^rsh"]>]> { let arguments = (ins I1:$lhs, I1:$rhs); }', "names 'rsh'"],
  ...[
    ["TCopVTEtIsSameAs<0, 1>", "operand #1, but 'A' has none after #0"],
    ["TCopVTEtIs<2, I32>", "operand #2"],
    ["TCopVTEtAreSameAt<[0, 3]>", "operand #3"],
    ["TCresVTEtIsSameAsOp<0, 0>", "result #0, but 'A' has no results"],
  ].map(([test, message]) => [`def A : Op<D, "a", [^PredOpTrait<"", ${test}>]> ${INPUT}`, message]),
  ['def A : Op<D, "a">; def ^B : Op<D, "a">;', "the op 'd.a' is defined twice"],
  ['def ^A : TypeDef<D, "A"> { let mnemonic = "a"; let parameters = (ins "int":$x); }', "needs 'assemblyFormat'"],
  [
    'def A : TypeDef<D, "A"> { let mnemonic = "a"; let parameters = (ins "int":$x, ^"int":$x); }',
    "two parameters are named 'x'",
  ],
  ['def A : I32Enum<"A", "", [I32EnumCase<"x", 0>, ^I32EnumCase<"x", 1>]>;', "two cases"],
  ['def A : OpInterface<"A"> { let methods = [InterfaceMethod<"", "void", "f", (ins ^I32:$x)>]; }', "a C++ type"],
  ['def A : Op<D, "a"> { let arguments = (ins I1:$input); let assemblyFormat = "^$inptu attr-dict"; }', "'input'"],
  ['def ^A : TypeDef<D, "A">;', "'mnemonic' is never given a value"],
  ['include ^"mlir/IR/OpBse.td"', "did you mean 'OpBase.td'"],
  ["def ^A : Op<D, ?>;", "needs a mnemonic"],
  ["def A : Op<D, ^3>;", "parameter 'mnemonic' of 'Op'"],
  ['def A : Op<D, "a", [^Commutaitve]>;', "did you mean 'Commutative'"],
  ['def A : Op<D, "a"> { let results = (outs ^Idnex); }', "did you mean 'Index'"],
  ['def ^A : Op<D, "a", [Scalarizable]>;', "needs the trait 'Elementwise'"],
  ['def A : Op<D, "a", [^InputMatchesTypes<["x"], [I1, I1]>]>;', "one type for each"],
  ['def A : I32Enum<"A", "", [^I32EnumCase<"x", 5000000000>]>;', "does not fit 32 bits"],
  ['def A : I32BitEnum<"A", "", [^I32BitEnumCaseBit<"x", 70>]>;', "not by 70"],
  [
    `def E : I32EnumAttr<"E", "", [I32EnumAttrCase<"red", 0>]>; def A : Op<D, "a"> { let arguments = (ins DefaultValuedAttr<E, "E::^rad">:$x); }`,
    "did you mean 'red'",
  ],
  [`class B : Op<D, "a"> { let assemblyFormat = "^$inptu attr-dict"; } def A : B ${INPUT}`, "'input'"],
  ...[
    'TypeIs<"^inptu", I32>',
    'ElementTypeIs<"^inptu", I32>',
    'PredOpTrait<"", CPred<"f($^inptu)">>',
    'OptionalTypesMatchWith<"", "input", "^inptu", "$_self">',
  ].map((trait) => [`def A : Op<D, "a", [${trait}]> ${INPUT}`, "does not have; did you mean 'input'"]),
  [
    `def A : Op<D, "a", [TypeIs<"input", I1>]> ${INPUT} def ^B : Op<D, "b", [TypeIs<"input", I1>]>;`,
    "which 'B' does not have",
  ],
  ['def A : TypeDef<D, "A", [PredTypeTrait<"", CPred<"$^width > 0">>]> { let mnemonic = "a"; }', "names 'width'"],
  [`def A : Op<D, "a"> { let ^results = (outs ${"I1, ".repeat(MAX_MEMBERS)}I1); }`, `limit of ${MAX_MEMBERS}`],
  [
    `def ^A : I32Enum<"A", "", !foreach(i, !range(${MAX_ENUM_CASES + 1}), I32EnumCase<"c" # i, i>)>;`,
    `limit of ${MAX_ENUM_CASES}`,
  ],
  [
    `def N0 : OpInterface<"N0">; foreach i = 1...${MAX_BASE_INTERFACES + 1} in def ^N # i : OpInterface<"N" # i, [!cast<Interface>("N" # !sub(i, 1))]>;`,
    `limit of ${MAX_BASE_INTERFACES}`,
  ],
  [
    'def Z : OpInterface<"Z">; def X : DeclareOpInterfaceMethods<Z> { let cppInterfaceName = "B"; } def A : OpInterface<"A", [X]>; def ^B : OpInterface<"B", [A]>;',
    "extends itself",
  ],
];

const WARNINGS = [
  ['def A : I32Enum<"A", "", [I32EnumCase<"x", 0>, ^I32EnumCase<"y", 1, "x">]>;', "this one is spelled 'y'"],
  ['def A : Op<D, "a"> { let arguments = (ins DefaultValuedAttr<I32Attr, "^1 +">:$x); }', "cannot be translated"],
  ['def A : Op<D, "a", [^HasParent<"Nope">]>;', "not declared"],
  [
    'def N : OpInterface<"N"> { let methods = [InterfaceMethod<"", "int", "getSize">]; } def A : Op<D, "a", [DeclareOpInterfaceMethods<N, ["^getSise"]>]>;',
    "did you mean 'getSize'",
  ],
];

describe("mistakes in a declaration", () => {
  let folder;
  before(() => (folder = emptyProject("mistakes")));
  const run = (text) => generate({ inputs: [write(folder, "d.td", PRELUDE + text)] });

  for (const [marked, clue] of MISTAKES) {
    it(`${clue}: ${marked.slice(0, 200)}`, () => {
      const { ok, messages, files } = run(marked.replace("^", ""));
      expect([ok, files]).to.deep.equal([false, []]);
      expect(messages.split("\n")[0])
        .to.contain(`d.td:2:${marked.indexOf("^") + 1}: error: `)
        .and.contain(clue);
    });
  }

  for (const [marked, clue] of WARNINGS) {
    it(`warns: ${marked}`, () => {
      const { ok, messages } = run(marked.replace("^", ""));
      expect(ok).to.equal(true);
      expect(messages.split("\n")[0])
        .to.contain(`d.td:2:${marked.indexOf("^") + 1}: warning: `)
        .and.contain(clue);
    });
  }

  it("lead with the user's include, and then show the line of the prelude", () => {
    write(folder, "types.td", 'def A : TypeDef<D, "A">;');
    expect(run('include "types.td"').messages).to.match(
      /^.*types\.td:1:5: error: [^]*d\.td:2: note: included from here\n.*AttrTypeBase\.td:\d+:\d+: note/,
    );
  });

  it("do not include interfaces and lists of traits that share their parts", () => {
    const level = (n) => `def N${n} : OpInterface<"N${n}", [N${n - 1}, N${n - 2}]>;
      def L${n} : TraitList<[L${n - 1}, L${n - 1}]>;`;
    const { ok, messages } = run(`def N0 : OpInterface<"N0">; def N1 : OpInterface<"N1">; def L1 : TraitList<[]>;
      ${Array.from({ length: 60 }, (_, n) => level(n + 2)).join("")} def A : Op<D, "a", [N61, L61]>;`);
    expect(ok, messages).to.equal(true);
  });

  it("do not include an op with as many related values as the limit allows", () => {
    const values = (stem) => Array.from({ length: MAX_MEMBERS }, (_, n) => `AnyType:$${stem}${n}`);
    const { ok, messages } = run(`include "mlir/Interfaces/InferTypeOpInterface.td"
      def A : Op<D, "a", [SameOperandsAndResultType]> {
        let arguments = (ins ${values("a")});
        let results = (outs ${values("r")});
      }`);
    expect(ok, messages).to.equal(true);
  });

  it("are reported together where they are independent", () => {
    const { messages } = run(
      `def A : Op<D, "a"> { let arguments = (ins I32Attr); }\ndef B : Op<D, "b"> { let results = (outs I32Attr); }`,
    );
    expect(messages.match(/d\.td:\d+(?=:\d+: error)/g)).to.deep.equal(["d.td:2", "d.td:3"]);
  });

  it("include a dialect name that could not name a file", () => {
    expect(run('def E : Dialect { let name = "../e"; }').messages).to.contain("a dialect's name must be");
  });
});
