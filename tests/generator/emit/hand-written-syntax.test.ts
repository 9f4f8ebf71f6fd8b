import { expect } from "chai";
import * as ods from "ods-ts";
import { func } from "ods-ts/dialects/func";
import { generate } from "../../../generator/index.js";
import { compileErrors, fixture, generatedProject, write } from "../../support/user-project.js";

const inputs = [fixture("dialects/HandWritten.td")];
const cpp = {
  valueTypes: {
    "loom::Stripe": "{ name: string; type: ods.Type; width?: number | bigint }",
    "loom::Recipe": "string|readonly string[]",
  },
  classes: { "loom::ClothType": { optionalParameters: ["lining"] } },
};

const BINARY = {
  parse(parser, state) {
    state.operands = parser.resolveOperands(parser.parseOperandList(), ods.i32);
    state.resultTypes = [ods.i32];
  },
  print(op, printer) {
    printer.write(" ");
    printer.printOperands([op.lhs, op.rhs]);
  },
};

describe("syntax that is written by hand", () => {
  let project, loom;
  before(async () => {
    project = generatedProject("hand-written-syntax", { inputs, cpp });
    loom = await project.load("generated/dialects/loom.ts");
  });

  const contextWith = (hooks, definition = loom.LoomDialect) =>
    new ods.Context([definition.withSomeHooks(hooks), func]);
  const reprint = (context, text) =>
    ods
      .printOperation(ods.parseModule(context, text))
      .split("\n")
      .slice(1, -2)
      .map((line) => line.trim());

  describe("the names of results", () => {
    const named = (print) =>
      contextWith({
        ThreadOp: { getAsmResultNames: (op, setName) => setName(op.out, op.label) },
        directives: { Label: { parse: (parser) => [parser.parseOptionalString() ?? parser.resultNames[0]], print } },
      });

    it("are those of the innermost op, one for each result", () => {
      const seen = [];
      const parse = (parser, state) => {
        state.regions = [parser.parseRegion()];
        seen.push(parser.resultNames);
        state.resultTypes = parser.resultNames.map(() => ods.i32);
      };
      ods.parseModule(
        contextWith({ FrameOp: { parse, print() {} } }),
        "%a:2, %7 = loom.frame { loom.frame { %b = loom.frame {} } }",
      );
      expect(seen).to.eql([["b"], [], ["a", "a", "7"]]);
    });

    it("can stand for an attribute, which is written where the printer chooses another name", () => {
      const context = named((printer, op, label) => {
        if (label !== printer.nameOf(op.results[0])) printer.write(` "${label}"`);
      });
      expect(reprint(context, '%red = loom.thread\n%0 = loom.thread "red"')).to.eql([
        "%red = loom.thread",
        '%red_0 = loom.thread "red"',
      ]);
    });

    it("are tried for each op, so a name that would be lost gives the generic form", () => {
      const text = '%red = loom.thread\n%0 = loom.thread "red"\n%blue = loom.thread';
      expect(
        reprint(
          named(() => {}),
          text,
        ),
      ).to.eql(["%red = loom.thread", '%red_0 = "loom.thread"() <{label = "red"}> : () -> i32', "%blue = loom.thread"]);
    });
  });

  describe("a type without its prefix", () => {
    const withPairs = () =>
      contextWith({
        PairType: {
          parse(parser) {
            const [first, second] = parser.parseList("<", ">", () => parser.parseTypeWithoutPrefix("loom"));
            return loom.PairType.get({ first, second });
          },
          print({ first, second }, printer) {
            printer.write("<");
            printer.printList([first, second], (type) => printer.printTypeWithoutPrefix("loom", type));
            printer.write(">");
          },
        },
      });

    for (const [text, printed = text] of [
      ["yarn, pair<none, i32>"],
      ["!loom.yarn, tensor<2x!loom.yarn>", "yarn, tensor<2x!loom.yarn>"],
      // Spool has no hooks here, so its text must end at its own bracket.
      ["spool<a<b>, c>, spool"],
    ]) {
      it(`reads and writes ${text}`, () => {
        expect(reprint(withPairs(), `func.func private @f(!loom.pair<${text}>)`)).to.eql([
          `func.func private @f(!loom.pair<${printed}>)`,
        ]);
      });
    }

    it("is the type that its full form gives", () => {
      const context = withPairs();
      const { first, second } = ods.parseType(context, "!loom.pair<none, spool<i8>>");
      expect(first).to.equal(loom.NoneType.get());
      expect(second).to.equal(ods.parseType(context, "!loom.spool<i8>"));
    });

    it("names a near miss", () => {
      expect(() => ods.parseType(withPairs(), "!loom.pair<yarm, i1>")).to.throw(
        "1:12: error: the dialect 'loom' has no type 'yarm'; did you mean 'yarn'?",
      );
    });

    it("is not printed where a builtin type would come back as the dialect's", () => {
      const module = ods.parseModule(withPairs(), "!n = none\nfunc.func private @f(!loom.pair<!n, i1>)");
      expect(() => ods.printOperation(module)).to.throw("the builtin type 'none' would be read back as '!loom.none'");
    });
  });

  describe("the parser of a type", () => {
    const reading = (parse) => contextWith({ SpoolType: { parse, print() {} } });
    const unwrap = (parser) => parser.parseList("<", ">", () => parser.parseType())[0];

    it("may give a type of another class", () => {
      expect(ods.parseType(reading(unwrap), "!loom.spool<i8>")).to.equal(ods.i8);
    });

    it("may not where a format has fixed the class", () => {
      expect(() => ods.parseModule(reading(unwrap), "loom.wind : <i8>")).to.throw(
        "1:13: error: expected !loom.spool, but got i8",
      );
    });

    it("must give a type", () => {
      const context = reading(() => ods.UnitAttr.get());
      expect(() => ods.parseType(context, "!loom.spool")).to.throw("the hook SpoolType.parse must give a type");
    });
  });

  describe("an affine map over values", () => {
    const AS_MAP = {
      parse(parser) {
        const { map, operands } = parser.parseAffineMapOfOperands();
        return [operands, map];
      },
      print: (printer, _op, operands, map) => printer.printAffineMapOfOperands(map, operands),
    };
    const AS_EXPR = {
      parse(parser) {
        const { expr, dims, symbols } = parser.parseAffineExprOfOperands();
        return [[...dims, ...symbols], ods.AffineMap.get(dims.length, symbols.length, [expr])];
      },
      print(printer, _op, operands, { results, dimCount }) {
        printer.write(" ");
        printer.printAffineExprOfOperands(results[0], operands.slice(0, dimCount), operands.slice(dimCount));
      },
    };
    const read = (text, Indices = AS_MAP) => {
      const whole = `func.func @f(%i: index, %n: index) { %p:2 = builtin.unrealized_conversion_cast to index, index\n${text}\nreturn }`;
      const module = ods.parseModule(contextWith({ directives: { Indices } }), whole);
      let map;
      module.operation.walk((op) => void (op.name === "loom.pick" && (map = op.view.map)));
      return [String(map), ods.printOperation(module).split("\n")[3].trim()];
    };

    for (const [text, map, printed] of [
      ["[]", "() -> ()", "[]"],
      ["[symbol(%n) + %i * 2, %i - 1]", "(d0)[s0] -> (d0 * 2 + s0, d0 - 1)", "[%arg0 * 2 + symbol(%arg1), %arg0 - 1]"],
      ["[%p#1, %p#0, %p#1]", "(d0, d1) -> (d0, d1, d0)", "[%0#1, %0#0, %0#1]"],
      ["[%i mod symbol(%i)]", "(d0)[s0] -> (d0 mod s0)", "[%arg0 mod symbol(%arg0)]"],
    ]) {
      it(`reads and writes ${text}`, () => expect(read(`loom.pick${text}`)).to.eql([map, `loom.pick${printed}`]));
    }

    it("reads and writes one expression", () => {
      expect(read("loom.pick (%i + 1) floordiv symbol(%n)", AS_EXPR)).to.eql([
        "(d0)[s0] -> ((d0 + 1) floordiv s0)",
        "loom.pick (%arg0 + 1) floordiv symbol(%arg1)",
      ]);
    });

    it("refuses what is not affine, and too few operands", () => {
      expect(() => read("loom.pick[%i * %n]")).to.throw("2:14: error: non-affine expression");
      expect(() => read("loom.pick[d0]")).to.throw("2:11: error: expected an affine expression, but found 'd0'");
      expect(() => read('"loom.pick"() <{map = affine_map<(d0) -> (d0)>}> : () -> ()')).to.throw(
        "takes 1 operand, but was given 0",
      );
    });
  });

  describe("shared hooks", () => {
    const text = "%a = loom.knot\n%b = loom.twist %a, %a\n%c = loom.braid %a, %b";

    it("go only to the ops that ask for them", () => {
      const verified = [];
      const shared = loom.LoomDialect.withSharedHooks(loom, {
        ...BINARY,
        verify: ({ operation }) => void verified.push(operation.name),
        getAsmResultNames: (op, setName) => setName(op.out, "shared"),
      });
      const module = ods.parseModule(
        contextWith({}, shared),
        `${text}\n"loom.rest"() : () -> ()\n"loom.thread"() : () -> i32`,
      );
      expect(verified).to.eql(["loom.twist"]);
      expect(ods.printOperation(module)).to.equal(`module {
  %0 = loom.knot
  %1 = loom.twist %0, %0
  %2 = loom.braid %0, %1
  "loom.rest"() : () -> ()
  %shared = "loom.thread"() : () -> i32
}
`);
    });

    it("come after an op's own, and after those that were shared earlier", () => {
      const printing = (word) => ({ print: (_op, printer) => printer.write(` ${word}`) });
      const shared = loom.LoomDialect.withSharedHooks({ TwistOp: loom.TwistOp }, printing("first")).withSharedHooks(
        loom,
        BINARY,
      );
      expect(reprint(contextWith({ BraidOp: printing("own") }, shared), text).slice(1)).to.eql([
        "%1 = loom.twist first",
        "%2 = loom.braid own",
      ]);
    });

    it("refuse a class under another's name", () => {
      expect(() => loom.LoomDialect.withSharedHooks({ TwistOp: loom.BraidOp }, BINARY)).to.throw(
        "'loom.braid' is not the op TwistOp of the dialect 'loom'",
      );
    });
  });

  it("has types for shared hooks and for C++ values", () => {
    const program = write(
      project.folder,
      "typed.ts",
      `import * as ods from "ods-ts";
      import * as loom from "./generated/dialects/loom.js";
      const { TwistOp, BraidOp, LoomDialect, ClothType, DyeAttr } = loom;
      const shared = LoomDialect.withSharedHooks({ TwistOp, BraidOp }, {
        parse: (parser, state) => void [parser.resultNames, state.name],
        print: (op, printer) => printer.printOperands([op.lhs, op.rhs]),
      });
      type Rest = Omit<loom.LoomHooks, "TwistOp" | "BraidOp">;
      declare const rest: Rest;
      shared.withHooks({ ...rest, TwistOp: { verify() {} } });
      shared.withHooks({ ...rest, TwistOp: { verify() {} }, BraidOp: { print: (op) => void op.lhs } });
      shared.withSharedHooks(loom, { verify: (op) => void op.lhs }).withHooks(rest);
      // @ts-expect-error TwistOp.verify is still needed.
      shared.withHooks(rest);
      // @ts-expect-error FrameOp has no lhs.
      LoomDialect.withSharedHooks(loom, { print: (op) => void op.lhs });
      // @ts-expect-error BraidOp asks for no verifier.
      LoomDialect.withSharedHooks({ BraidOp }, { verify() {} });
      // @ts-expect-error No op has such a hook.
      LoomDialect.withSharedHooks(loom, { print() {}, prnt() {} });
      export const type: ods.Type = ClothType.get({ stripes: [{ name: "a", type: ods.i1 }] }).stripes[0].type;
      // @ts-expect-error A stripe has a type.
      ClothType.get({ stripes: [{ name: "a" }] });
      // @ts-expect-error A recipe is text.
      DyeAttr.get({ recipe: 1 });`,
    );
    expect(compileErrors([program])).to.eql([]);
  });

  describe("a C++ value with a TypeScript type", () => {
    const cloth = (...stripes) => loom.ClothType.get({ stripes });

    it("is compared by what it holds", () => {
      const one = cloth({ name: "a", type: ods.i1 });
      expect(cloth({ type: ods.i1, width: undefined, name: "a" })).to.equal(one);
      expect(loom.DyeAttr.get({ recipe: ["a", "b"] })).to.equal(loom.DyeAttr.get({ recipe: ["a", "b"] }));
      const others = [{ name: "b" }, { type: ods.i8 }, { width: 1 }, { width: 1n }, { width: "1" }];
      expect(new Set([one, ...others.map((other) => cloth({ name: "a", type: ods.i1, ...other }))]).size).to.equal(6);
    });

    it("is copied and frozen", () => {
      const stripe = { name: "kept", type: ods.i1 };
      const [stored] = cloth(stripe).stripes;
      stripe.name = "changed";
      expect(stored.name).to.equal("kept");
      expect(Object.isFrozen(stored)).to.equal(true);
    });

    it("must be plain data", () => {
      const cycle = { name: "a" };
      cycle.type = cycle;
      expect(() => cloth(cycle)).to.throw("a parameter cannot contain itself");
      expect(() => cloth({ name: new Map() })).to.throw("a parameter cannot hold a Map");
    });

    it("is refused unless the config gives one type, and parameters that exist", () => {
      for (const type of ["", "{ a: ", "string; alert(1)", "string // x"]) {
        expect(generate({ inputs, cpp: { valueTypes: { "loom::Stripe": type } } }).messages, type).to.equal(
          `error: 'loom::Stripe' under "cpp.valueTypes" must be a TypeScript type, on one line\n`,
        );
      }
      const { messages } = generate({
        inputs,
        cpp: { classes: { "loom::ClothType": { optionalParameters: ["hem"] } } },
      });
      expect(messages).to.contain("error: 'loom::ClothType' has no parameter 'hem'");
    });
  });

  describe("a text that needs hooks", () => {
    const notesOf = (text) => {
      try {
        ods.parseModule(contextWith({}), text);
      } catch (error) {
        return error.message.split("\n").slice(1);
      }
      return expect.fail("the text was read");
    };

    it("has them all listed, each at its first use", () => {
      const text = `func.func @f(%a: i32, %s: !loom.spool<i8>) {
  %0 = loom.twist %a, %a {loom.frame = "loom.frame"} // loom.frame
  %1 = loom.twist %a, %a
  %2 = "loom.braid"(%a, %a) : (i32, i32) -> i32
  %3 = loom.cut %a
  loom.pick[%a ~ 1]
}`;
      expect(notesOf(text)).to.eql([
        "<input>:2:8: note: 'loom.twist' needs the hooks TwistOp.parse, TwistOp.print",
        "<input>:5:8: note: 'loom.cut' needs the hook CutOp.inferReturnTypes",
        "<input>:6:3: note: 'loom.pick' needs the hook directives.Indices",
        "<input>:1:27: note: '!loom.spool' is kept as text, with no parameters, without the hooks SpoolType.parse, SpoolType.print",
      ]);
    });

    it("has them listed when inference is the first to be missed", () => {
      expect(notesOf("%a = loom.knot\n%b = loom.cut %a\nloom.pick[]")).to.have.length(2);
    });

    it("has them listed for a type in the dialect's own brackets", () => {
      expect(notesOf("loom.pick[] {a = !loom<pair<i1, i1>>}").at(-1)).to.contain(
        "1:18: note: '!loom.pair' is kept as text",
      );
    });

    it("gets no note where one hook is all, or for another error", () => {
      expect(notesOf("loom.pick[]\nloom.pick[]")).to.eql([]);
      expect(notesOf("loom.knit\nloom.twist")).to.eql([]);
    });
  });
});
