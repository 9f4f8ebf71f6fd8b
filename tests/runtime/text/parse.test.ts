import { expect } from "chai";
import fc from "fast-check";
import { MAX_REGION_NESTING, MAX_RESULTS } from "../../../runtime/text/limits.js";
import { parseAttribute, parseModule, parseType } from "../../../runtime/text/index.js";
import { DiagnosticError } from "../../../runtime/core/syntax/index.js";
import { i32 } from "../../../runtime/core/types/index.js";
import { errorsOf, lines, read, reprint, toyContext } from "./toy.js";

const define = (name: string, type = "i32") => `${name} = "x.def"() : () -> ${type}\n`;
const use = (name: string, type = "i32") => `"x.use"(${name}) : (${type}) -> ()\n`;
const inRegion = (text: string) => `"x.region"() ({\n${text}}) : () -> ()\n`;
const opsOf = (text: string) => read(text).regions[0].entry.operations;

describe("parseModule", () => {
  it("wraps anything but one module in a new one", () => {
    expect(reprint("")).to.equal(lines("module {", "}"));
    expect(reprint("module {}")).to.equal(lines("module {", "}"));
    expect(reprint("module {} module {}")).to.equal(lines("module {", "  module {", "  }", "  module {", "  }", "}"));
    expect(read("module {}").block).to.equal(undefined);
    expect(String(read("").location)).to.equal('loc("in.mlir":0:0)');
  });

  it("verifies unless told not to", () => {
    const text = "toy.func() { toy.end toy.end }";
    expect(() => parseModule(toyContext(), text)).to.throw(DiagnosticError, "toy.end");
    expect(parseModule(toyContext(), text, { verify: false }).operation.name).to.equal("builtin.module");
  });

  it("reads a file as people save it", () => {
    const text = '// é\n"x.a"() {s = "é"} : () -> ()\n';
    expect(reprint(new TextEncoder().encode(`\ufeff${text.replaceAll("\n", "\r\n")}`))).to.equal(reprint(text));
    expect(reprint(Buffer.from('"x.a"() {s = "\xff"} : () -> ()', "latin1"))).to.include('"\\FF"');
  });

  it("links uses to values and results that are defined later", () => {
    const [first, second, definer] = opsOf(use("%b#1", "f32") + use("%a") + define("%a, %b:2", "(i32, i1, f32)"));
    expect(first.operand(0)).to.equal(definer.results[2]);
    expect(second.operand(0)).to.equal(definer.results[0]);
  });

  it("ends a name with its region", () => {
    const text = inRegion(define("%a")) + inRegion(define("%a", "f32") + use("%a", "f32"));
    expect(errorsOf(text)).to.eql([]);
    expect(errorsOf(text + use("%a"))).to.eql(["8:9: use of undeclared SSA value '%a'"]);
  });

  it("tells numbered names apart by their spelling", () => {
    const [one, padded, , first, second] = opsOf(
      define("%1") + define("%01") + define("%99999999999999999999") + use("%1") + use("%01"),
    );
    expect(first.operand(0)).to.equal(one.results[0]);
    expect(second.operand(0)).to.equal(padded.results[0]);
  });

  it("reports all undefined values and blocks together, in order", () => {
    expect(errorsOf(use("%7#2") + inRegion('"x.br"()[^gone] : () -> ()\n') + use("%a") + use("%a"))).to.eql([
      "1:9: use of undeclared SSA value '%7#2'",
      "3:10: reference to an undefined block '^gone'",
      "5:9: use of undeclared SSA value '%a'",
    ]);
  });

  it("refuses two values for one attribute", () => {
    expect(() => reprint('"toy.props"() <{a = 1}> {a = 2} : () -> ()')).to.throw("is given two values for 'a'");
  });

  it("takes declared attributes from either dictionary", () => {
    expect(reprint('"toy.props"() <{a = 1}> {a = 1, z = 3, other} : () -> ()', { generic: true })).to.include(
      '"toy.props"() <{a = 1 : i64, z = 3 : i64}> {other} : () -> ()',
    );
  });

  it("reads the old spelling of segment sizes, and takes absent ones for zeros", () => {
    const sizes = "operand_segment_sizes = array<i32: 0, 1>";
    for (const dictionary of [`{${sizes}}`, `<{${sizes}}>`]) {
      expect(reprint(`${define("%a")}"toy.segments"(%a) ${dictionary} : (i32) -> ()`)).to.include(
        '"toy.segments"(%0) <{operandSegmentSizes = array<i32: 0, 1>}> :',
      );
    }
    expect(reprint('"toy.segments"() : () -> ()')).to.include("<{operandSegmentSizes = array<i32: 0, 0>}>");
  });

  it("resolves aliases of types, attributes and locations, the last even if defined later", () => {
    const [func, op] = opsOf(`!f = () -> i32 #one = 1 #early = loc("e")
      toy.func(%a: i32 loc(#late)) {} loc(#early)
      "x.a"() {v = #one} : !f loc(#late)
      #late = loc("l")`);
    const locations = [func.location, func.regions[0].entry.arguments[0].location, op.location];
    expect(locations.map(String)).to.eql(['loc("e")', 'loc("l")', 'loc("l")']);
    expect([String(op.attribute("v")), op.results[0].type]).to.eql(["1 : i64", i32]);
  });

  const mistakes = [
    [define("%a") + define("%a"), "2:1: redefinition of SSA value '%a'", "1:1: first defined here"],
    [define("%a") + use("%a", "f32"), "2:9: '%a' is used as 'f32', but has type 'i32'", "1:1: defined here"],
    [use("%a", "f32") + define("%a"), "2:1: '%a' has type 'i32', but was used as 'f32'", "1:9: first used here"],
    [use("%a", "f32") + use("%a"), "2:9: '%a' is used as 'i32', but before as 'f32'", "1:9: first used here"],
    [define("%a") + use("%a#1"), "2:9: '%a#1' does not exist: the last result number is 0"],
    [define("%a:2"), "1:1: 'x.def' op has 1 result, but the text names 2"],
    [define("%a:0"), `1:4: expected a number of results from 1 to ${MAX_RESULTS}, but found '0'`],
    [use("%a", "i1, i1"), "1:15: the op has 1 operand, but its type has 2"],
    ['"x.a"() : i32', "1:11: expected a function type, but found 'i32'"],
    [inRegion("^a:\n^a:\n"), "3:1: redefinition of block '^a'", "2:1: first defined here"],
    [inRegion("^a(%x#1: i1):\n"), "2:4: the name of a block argument cannot have a result number"],
    ["toy.func(%a: i1) { ^b: }", "1:20: the op names this region's arguments, so its first block takes no label"],
    ["module {", "1:9: expected an operation or '}', but found the end of the input"],
    ['"toy.props"()[^a] : () -> ()', "1:14: 'toy.props' op is no terminator, so it cannot have successors"],
    ['"toy.end"() <{}> : () -> ()', "1:1: 'toy.end' op has no properties"],
    ['"toy.props"() <1> : () -> ()', "1:1: 'toy.props' op needs a dictionary as its properties, but got 1 : i64"],
    ["toy.props <{other}>", "1:1: 'toy.props' op has no property 'other'"],
    ['""() : () -> ()', "1:1: an op's name cannot be empty"],
    ["toy.prosp", "1:1: unknown op 'toy.prosp'; did you mean 'toy.props'?"],
    ["end", "1:1: unknown op 'end'; did you mean 'toy.end'?"],
    ['"toy.fun"() : () -> ()', "1:1: the dialect 'toy' has no op 'toy.fun'; did you mean 'toy.func'?"],
    ['"builtin.other"() : () -> ()', "1:1: the dialect 'builtin' has no op 'builtin.other'"],
    ["toy.segments", `1:1: 'toy.segments' has no custom syntax; write it in the generic form: "toy.segments"(...)`],
    ["  toy.failing rule", "1:3: a rule is broken"],
    ["#a = 1 #a = 2", "1:8: redefinition of the alias '#a'"],
    ["!a.b = i1", "1:1: an alias cannot have a '.' in its name: those are for dialects"],
    ["module {} loc(#a)", "1:15: the location alias '#a' is never defined"],
    ["module {} loc(#a) #a = 1", "1:15: expected a location, but found '1 : i64'"],
    ['{-# dialect_resources: {toy: {a: ""}} #-}', "1:25: only the builtin dialect can have resources, and not 'toy'"],
  ];
  for (const [text, ...expected] of mistakes) it(`says ${expected[0]}`, () => expect(errorsOf(text)).to.eql(expected));

  it("says what would let it read an op", () => {
    expect(errorsOf("toy.hookless")[0]).to.include("HooklessOp.parse").and.include("--mlir-print-op-generic");
    expect(errorsOf(define("%a"), toyContext(false))[0]).to.include("--allow-unregistered-dialect");
    expect(errorsOf("other.thing")[0]).to.include("the dialect 'other' is not loaded");
  });

  it("gives a diagnostic for mutated text, or IR that prints and reads back", () => {
    const pieces = `#m = affine_map<(d0) -> (d0)> !t = !toy.box<i1>
      toy.func(%a: i32 loc(#l)) { %b, %c:2 = names "b", ?, ? props <{a = #m}> {k}
      "x.r"() ({ "x.br"(%c#1)[^n] : (i32) -> ()
      ^n(%0: !t): "toy.segments"(%a) {operandSegmentSizes = array<i32: 1, 0>} : (i32) -> () end }) : () -> ()
      } loc("f":1:2)
      %1 = "x.a"(%1) <[]> ({}, {^e:}) {r = dense_resource<r> : tensor<1xi8>} : (i1) -> i1
      #l = loc("l") {-# dialect_resources: {builtin: {r: "0x0100000001"}}, external_resources: {a: {b: true}} #-}`
      .split(/(\s+|[(){}:,<>[\]])/)
      .filter(Boolean);
    expect(errorsOf(pieces.join(""))).to.eql([]);
    const edit = fc.tuple(fc.nat(pieces.length - 1), fc.nat(3), fc.array(fc.constantFrom(...pieces), { maxLength: 2 }));
    const property = fc.property(edit, ([start, removed, added]) => {
      const text = pieces.toSpliced(start, removed, ...added).join("");
      if (errorsOf(text).length > 0) return;
      expect(reprint(reprint(text, { generic: true }))).to.equal(reprint(text));
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  it("lets a bug in a hook through as it is", () => {
    expect(() => read("toy.failing")).to.throw(TypeError, "a bug");
  });

  it("reads and prints regions nested to the limit, and refuses deeper ones", () => {
    const nest = (depth: number) => "module {".repeat(depth) + "}".repeat(depth);
    expect(reprint(nest(MAX_REGION_NESTING), { debugInfo: true })).to.include(`loc(#loc${MAX_REGION_NESTING - 1})`);
    expect(errorsOf(nest(100_000))[0]).to.include(`nested deeper than the limit of ${MAX_REGION_NESTING}`);
  });

  it("refuses a short text that asks for too many results", () => {
    const text = `!f = () -> (${"i1,".repeat(4095)}i1)\n${'"x.a"() : !f\n'.repeat(100_000)}`;
    expect(errorsOf(text)).to.eql([`1026:1: the input has more than the limit of ${MAX_RESULTS} results`]);
  });
});

describe("parseType and parseAttribute", () => {
  it("read the whole text", () => {
    expect(parseType(toyContext(), " i32 ")).to.equal(i32);
    expect(String(parseAttribute(toyContext(), "[!toy.box<i1>]"))).to.equal("[!toy.box<i1>]");
    expect(() => parseType(toyContext(), "i32 i32")).to.throw(DiagnosticError, "1:5: error: expected the end");
  });
});
