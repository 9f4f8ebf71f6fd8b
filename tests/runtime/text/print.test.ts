import { expect } from "chai";
import { DiagnosticError } from "../../../runtime/core/syntax/index.js";
import { parseModule, printOperation } from "../../../runtime/text/index.js";
import { lines, read, reprint, toyContext } from "./toy.js";

const inModule = (...body: string[]) => lines("module {", ...body.map((line) => `  ${line}`), "}");
const expectKept = (text: string) => expect(reprint(text)).to.equal(text);

describe("printOperation", () => {
  const twoFunctions = inModule(
    "toy.func(%arg0: i32) {",
    '  %1 = "x.a"(%arg0) : (i32) -> i1',
    "}",
    "toy.func(%arg0: i32) {",
    '  %n = names "n"',
    '  %1:2 = "x.a"(%n) : (i32) -> (i1, i1)',
    '  "x.a"(%1#1) : (i1) -> ()',
    "}",
    '%0 = "x.a"() : () -> i1',
  );

  it("numbers sibling regions alike in custom form", () => expectKept(twoFunctions));

  it("numbers every value apart in generic form, the last region first", () => {
    expect(reprint(twoFunctions, { generic: true }).match(/%\w+(?=:| =)/g)).to.eql([
      "%arg1",
      "%3",
      "%arg0",
      "%1",
      "%2",
      "%0",
    ]);
  });

  it("cleans suggested names and keeps them apart", () => {
    expectKept(
      inModule(
        '%a, %a_0, %a_0_1 = toy.names "a", "a", "a_0"',
        '%_1st, %a_b, %_2Bx2B, %_C3A9, %0 = toy.names "1st", "a b", "+x+", "\\C3\\A9", ""',
        '%1:2, %g:2, %h = toy.names ?, ?, "g", ?, "h"',
        '"x.a"(%1#1, %g#0, %g#1, %h) : (i32, i32, i32, i32) -> ()',
        "toy.func() {",
        '  %a_2, %b = names "a", "b"',
        "}",
        "toy.func() {",
        '  %a_2, %b = names "a", "b"',
        "}",
      ),
    );
  });

  it("takes names for blocks and their arguments, but never one label twice", () => {
    expectKept(
      inModule(
        '"toy.labelled"() ({',
        "^my_block(%arg0: i1, %second: i1):",
        '  "x.br"()[^bb1] : () -> ()',
        "^bb1:  // pred: ^my_block",
        "  toy.end",
        "}) : () -> ()",
      ),
    );
  });

  it("comments on each block's predecessors, and keeps empty regions and blocks", () => {
    expectKept(
      inModule(
        '"x.a"() <"opaque"> ({',
        '  "x.br"()[^bb2, ^bb2] : () -> ()',
        "^bb1(%0: i1):  // no predecessors",
        '  "x.br"()[^bb2] : () -> ()',
        "^bb2:  // 3 preds: ^bb0, ^bb0, ^bb1",
        '  "x.end"() : () -> ()',
        "}, {",
        "}, {",
        "^bb0:",
        '}) {a, "b c" = 1 : i8} : () -> ()',
      ),
    );
  });

  it("leaves out the default dialect only directly inside the op that names it", () => {
    expectKept(
      inModule(
        "toy.func() {",
        "  props <{a, z}> {b}",
        "  builtin.module {",
        "    toy.props <{a}>",
        "  }",
        '  "x.a"() ({',
        "    toy.end",
        "  }) : () -> ()",
        "}",
      ),
    );
  });

  it("defines each alias after those that it uses, and types first", () => {
    const tuple = `tuple<${Array(17).fill("i1").join(", ")}>`;
    expectKept(
      lines(
        "!box = !toy.box<i1>",
        `!tuple = ${tuple}`,
        "#map = affine_map<(d0) -> (d0)>",
        "#map1 = affine_map<(d0) -> (d0 + 1)>",
        "#set = affine_set<(d0) : (d0 >= 0)>",
        "!box1 = !toy.box<!box>",
        "#distinct = distinct[0]<#map>",
      ) + inModule('"x.a"() {a = distinct[1]<>, b = #set, c = #distinct, d = [#map1, !box1, !tuple]} : () -> ()'),
    );
  });

  it("puts the aliases that only ops' locations need after the IR", () => {
    expect(reprint('toy.func(%a: i1 loc("a")) { props loc("b"("a")) } loc(unknown)', { debugInfo: true })).to.equal(
      lines(
        '#loc2 = loc("a")',
        "module {",
        '  toy.func(%arg0: i1 loc("a")) {',
        "    props  loc(#loc3)",
        "  } loc(#loc1)",
        "} loc(#loc)",
        '#loc = loc("in.mlir":0:0)',
        "#loc1 = loc(unknown)",
        '#loc3 = loc("b"(#loc2))',
      ),
    );
  });

  it("does not open shared aliases", () => {
    const chain = Array.from({ length: 60 }, (_, n) => `#l${n + 1} = loc(callsite(#l${n} at #l${n}))`);
    const text = lines('#l0 = loc("a")', ...chain, '"x.a"() {l = #l60} : () -> ()');
    expect(reprint(text)).to.include("#loc60 = loc(callsite(#loc59 at #loc59))");
  });

  it("prints the resources that are used, and those of other tools", () => {
    const ir = inModule(
      '"x.a"() {a = dense_resource<"b c"> : tensor<1xi8>, b = dense_resource<none> : tensor<1xi8>} : () -> ()',
    );
    const metadata = (...unused: string[]) =>
      lines(
        ...["", "{-#", "  dialect_resources: {", "    builtin: {", ...unused, '      "b c": "0x0100000007"', "    }"],
        ...[
          "  },",
          "  external_resources: {",
          "    tool: {",
          "      flag: true,",
          '      text: "a"',
          "    }",
          "  }",
          "#-}",
        ],
      );
    expect(reprint(ir + metadata('unused: "0x0100000008",'))).to.equal(ir + metadata());
  });

  it("prints a nested op with the names that it has in the whole, or in its local scope", () => {
    const module = read('%0 = "x.a"() : () -> i1 toy.func() { %1 = "x.a"() : () -> !toy.box<i1> }');
    const [inner] = module.regions[0].entry.operations[1].regions[0].entry.operations;
    expect(printOperation(inner)).to.equal('%1 = "x.a"() : () -> !toy.box<i1>');
    expect(printOperation(inner.view, { localScope: true, debugInfo: true })).to.equal(
      '%0 = "x.a"() : () -> !toy.box<i1> loc("in.mlir":1:43)',
    );
  });

  it("keeps its names when a hook prints too", () => {
    expectKept(inModule('%0 = "x.a"() : () -> i1', "toy.func(%arg0: i32) {", "  reentrant %arg0", "}"));
  });

  it("marks the operands of a detached op as unknown", () => {
    const [, user] = read('%0 = "x.a"() : () -> i1 "x.b"(%0) : (i1) -> ()').regions[0].entry.operations;
    user.detach();
    expect(printOperation(user)).to.equal('"x.b"(<<UNKNOWN SSA VALUE>>) : (i1) -> ()\n');
  });

  it("prints IR that does not verify in generic form", () => {
    const module = parseModule(toyContext(), "toy.func() { end end }", { verify: false });
    expect(printOperation(module)).to.equal(printOperation(module, { generic: true }));
  });

  it("locates a rule that a format finds broken", () => {
    expect(() => reprint('\n"toy.failing"() : () -> ()')).to.throw(
      DiagnosticError,
      "in.mlir:2:1: error: 'toy.failing'",
    );
  });
});
