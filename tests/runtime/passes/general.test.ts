// The general passes and their utilities, on a dialect that is not bundled.
import { expect } from "chai";
import * as ods from "ods-ts";
import { cse, inline, symbolDCE } from "ods-ts/passes";
import { bundledDialects } from "../../support/bundled.js";
import { fixture, generatedProject } from "../../support/user-project.js";

describe("with a user's dialect", () => {
  let sheets, patterns;
  before(async () => {
    const { load } = generatedProject("sheets", { inputs: [fixture("dialects/Sheets.td")] });
    sheets = await load("generated/dialects/sheets.ts");
    patterns = Object.values((await load("generated/patterns/Sheets.ts")).sheets());
  });

  function read(text: string, ...attachments: ods.Attachment[]) {
    const dialect = sheets.SheetsDialect.withHooks({
      TurnOp: { fold: (op) => op.input.definingOp?.tryAs(sheets.TurnOp)?.input },
      CallOp: { getCallableForCallee: (op) => op.callee, getArgOperands: (op) => op.inputs },
      InvokeOp: { getCallableForCallee: (op) => op.closure, getArgOperands: () => [] },
      LambdaOp: { getCallableRegion: (op) => op.body, getArgumentTypes: () => [], getResultTypes: () => [ods.i32] },
    });
    const context = new ods.Context([...bundledDialects, dialect, ...attachments], { allowUnregistered: true });
    const module = ods.parseModule(context, text).operation;
    expect(ods.verify(module).diagnostics).to.eql([]);
    return module;
  }

  /** The ops of the last function, less their dialects. */
  function opsOf(module: ods.Operation): string {
    expect(ods.verify(module).diagnostics).to.eql([]);
    const { blocks } = module.regions[0].entry.last.regions[0];
    return blocks.flatMap(({ operations }) => operations.map(({ name }) => name.split(".")[1])).join(" ");
  }

  describe("inline", () => {
    const attached = (methods: ods.InlinerMethods = {}) => ods.attachInterface(ods.InlinerInterface, "sheets", methods);
    const casts = {
      materializeCallConversion: (builder, input, output) => sheets.CastOp.create(builder, { input, output }).output,
    };
    function inlined(text: string, ...attachments: ods.Attachment[]): string {
      const module = read(text, ...attachments);
      expect(new ods.PassManager().add(inline()).run(module)).to.eql([]);
      return opsOf(module);
    }
    const calling = (callee: string, type = "i32") =>
      `func.func @main(%x: ${type}) -> ${type} {
        %y = sheets.call ${callee}(%x) : (${type}) -> ${type}
        return %y : ${type}
      }`;
    const show = `func.func private @f(%x: i32) -> i32 { %y = sheets.show %x : i32 -> i32  return %y : i32 }\n`;

    it("needs the interface, and heeds each refusal", () => {
      const text = show + calling("@f");
      expect(inlined(text, attached())).to.equal("show return");
      expect(inlined(text)).to.equal("call return");
      expect(inlined(text, attached({ isLegalToInlineCall: () => false }))).to.equal("call return");
      expect(inlined(text, attached({ isLegalToInlineOp: (op) => !op.is(sheets.ShowOp) }))).to.equal("call return");
    });

    it("casts arguments and results, or leaves no trace", () => {
      const text = show + calling("@f", "i64");
      expect(inlined(text, attached(casts))).to.equal("cast show cast return");
      const onlyArguments = (builder, value, type) =>
        type === ods.i32 ? casts.materializeCallConversion(builder, value, type) : undefined;
      expect(inlined(text, attached({ materializeCallConversion: onlyArguments }))).to.equal("call return");
    });

    it("casts at each return of many blocks", () => {
      const text = `func.func private @f(%x: i1) -> i1 {
        cf.cond_br %x, ^a, ^b
      ^a: %y = sheets.show %x : i1 -> i1  return %y : i1
      ^b: %z = sheets.copy %x : i1 -> i1  return %z : i1
      }\n${calling("@f", "i8")}`;
      expect(inlined(text, attached(casts))).to.match(/cast cond_br show cast br copy cast br return$/);
    });

    it("keeps a call with another number of arguments, or whose callee is missing", () => {
      const text = `func.func private @f(%x: i32, %y: i32) -> i32 { return %y : i32 }\n${calling("@f")}`;
      expect(inlined(text, attached(casts))).to.equal("call return");
      expect(inlined(calling("@nowhere"), attached())).to.equal("call return");
    });

    it("keeps a call whose callee ends in a terminator that it cannot place", () => {
      const text = `func.func private @f(%x: i32) -> i32 { sheets.leave }\n${calling("@f")}`;
      expect(inlined(text, attached())).to.equal("call return");
      expect(inlined(text, attached({ neverReturns: () => true }))).to.equal("leave");
    });

    it("takes a body from another symbol table only if it names no symbol", () => {
      const text = (body: string) =>
        `module @m { func.func private @g()  func.func nested @f(%x: i32) -> i32 { ${body} return %x : i32 } }
        func.func private @g()\n${calling("@m::@f")}`;
      expect(inlined(text(""), attached())).to.equal("return");
      expect(inlined(text("call @g() : () -> ()"), attached())).to.equal("call return");
    });

    it("inlines a callable value that captures", () => {
      const text = `func.func @main(%x: i32) -> i32 {
        %f = sheets.lambda { %y = sheets.show %x : i32 -> i32  sheets.give %y } : none
        %a = sheets.invoke %f : none
        %b = sheets.invoke %f : none
        return %b : i32
      }`;
      expect(inlined(text, attached())).to.equal("show show return");
    });

    const levels = (count: number, calls: number) =>
      Array.from({ length: count }, (_, n) => {
        const body = n === 0 ? "" : `call @f${n - 1}(%x) : (i32) -> ()\n`.repeat(calls);
        return `func.func ${n < count - 1 ? "private" : ""} @f${n}(%x: i32) { ${body} sheets.show %x : i32 -> i32  return }`;
      }).join("\n");

    it("copies each op of a long chain once, and leaves locations that can be read back", () => {
      let asked = 0;
      const module = read(levels(1500, 1), attached({ isLegalToInlineOp: () => ++asked > 0 }));
      new ods.PassManager().add(inline()).run(module);
      expect(opsOf(module)).to.equal(`${"show ".repeat(1500)}return`);
      expect(asked).to.equal(1499);
      expect(opsOf(read(ods.printOperation(module, { debugInfo: true })))).to.equal(opsOf(module));
    });

    it("stops doubling, with one warning", () => {
      const module = read(levels(40, 2), attached());
      const warnings = new ods.PassManager().add(inline({ defaultPipeline: "" })).run(module);
      expect(warnings.map(({ message }) => message.includes("max-growth"))).to.eql([true]);
      expect(module.findAll(sheets.ShowOp).length).to.be.within(1000, 60_000);
    });

    it("follows its options", () => {
      const text = `func.func private @f(%x: i32) -> i32 { %y = arith.muli %x, %x : i32  return %y : i32 }
        func.func @main(%x: i32) -> i32 {
          %a = call @f(%x) : (i32) -> i32
          %b = call @f(%x) : (i32) -> i32
          return %b : i32
        }`;
      const after = (pipeline: string) => {
        const module = read(text);
        ods.PassManager.parse(`builtin.module(${pipeline})`, [inline, cse]).run(module);
        return opsOf(module);
      };
      expect(after("inline")).to.equal("muli return");
      expect(after("inline{default-pipeline=}")).to.equal("muli muli return");
      expect(after("inline{default-pipeline=cse}")).to.equal("muli return");
      expect(after("inline{default-pipeline= op-pipelines=llvm.func(),func.func(cse, cse)}")).to.equal("muli return");
      expect(after("inline{inlining-threshold=65}")).to.equal("call call return");
      expect(after("inline{inlining-threshold=66}")).to.equal("muli return");
      expect(() => inline({ defaultPipeline: "cs" }, [cse])).to.throw(ods.PipelineError, "there is no pass 'cs'");
    });
  });

  describe("a replacement of another type", () => {
    const twice = (op: string, from: string, to: string, user: string) =>
      `func.func @main(%x: ${from}) -> ${to} {
        %a = sheets.${op} %x : ${from} -> ${to}
        %b = sheets.${op} %a : ${to} -> ${to}
        ${user ? `%c = sheets.${user} %b : ${to} -> ${to}  return %c` : "return %b"} : ${to}
      }`;
    function rewritten(module: ods.Operation, chosen = patterns): string {
      expect(ods.applyPatternsGreedily(module, chosen).diagnostics).to.eql([]);
      return opsOf(module);
    }

    for (const [op, how] of [
      ["flip", "pattern"],
      ["turn", "fold"],
    ]) {
      const after = (from, to, user, ...attachments) => rewritten(read(twice(op, from, to, user), ...attachments));

      it(`is made by a ${how} if it is more refined and its users accept it`, () => {
        expect(after("tensor<2x3xf64>", "tensor<*xf64>", "show")).to.equal("show return");
        expect(after("tensor<2x3xf64>", "tensor<?x3xf64>", "show")).to.equal("show return");
        expect(after("memref<2xf64>", "memref<*xf64>", "show")).to.equal("show return");
      });

      it(`is left out by a ${how} if a user refuses it, or if it says less`, () => {
        expect(after("tensor<2xf64>", "tensor<*xf64>", "copy")).to.equal(`${op} ${op} copy return`);
        expect(after("tensor<2xf64>", "tensor<*xf64>", "")).to.equal(`${op} ${op} return`);
        expect(after("tensor<*xf64>", "tensor<2xf64>", "show")).to.equal(`${op} ${op} show return`);
        expect(after("tensor<2x?xf64>", "tensor<?x3xf64>", "show")).to.equal(`${op} ${op} show return`);
      });

      it(`is an error in a ${how} if it is unrelated`, () => {
        expect(() => after("tensor<2xf32>", "tensor<*xf64>", "show")).to.throw(`'sheets.${op}' op`);
        expect(() => after("tensor<2xf64>", "tensor<3xf64>", "show")).to.throw(`'sheets.${op}' op`);
        expect(() => after("!sheets.column<2>", "!sheets.column<0>", "show")).to.throw(`'sheets.${op}' op`);
      });

      it(`follows a dialect's own refinements in a ${how}`, () => {
        const refinements = ods.attachInterface(ods.TypeRefinementInterface, "sheets", {
          isRefinementOf: (refined, general) => refined instanceof sheets.ColumnType && general.rows === 0,
        });
        expect(after("!sheets.column<2>", "!sheets.column<0>", "show", refinements)).to.equal("show return");
      });
    }

    it("is refused by the op around a terminator, and by an unregistered op", () => {
      const text = (user: string) => `func.func @main(%x: tensor<2xf64>) {
        %a = sheets.flip %x : tensor<2xf64> -> tensor<*xf64>
        ${user}
        return
      }`;
      const users = [
        "%r = scf.execute_region -> tensor<*xf64> { scf.yield %a : tensor<*xf64> }",
        '"x.use"(%a) : (tensor<*xf64>) -> ()',
        "%r = sheets.show %a : tensor<*xf64> -> i1",
      ];
      const answers = users.map((user) => {
        const [flip] = read(text(user)).findAll<typeof sheets.FlipOp>(sheets.FlipOp);
        return new ods.Rewriter(flip.operation.context).canReplace(flip.output, flip.input);
      });
      expect(answers).to.eql([false, false, true]);
    });

    it("takes back the ops that a pattern has built, but not its other changes", () => {
      const recast = (alsoChange: boolean) =>
        ods.pattern(sheets.ShowOp, (op: typeof sheets.ShowOp, rewriter) => {
          if (alsoChange) rewriter.modifyOpInPlace(op, () => op.operation.setAttribute("seen", ods.StringAttr.get("")));
          rewriter.replaceOp(op, sheets.CopyOp.create(rewriter, { input: op.input, output: op.input.type }));
          return true;
        });
      const text = `func.func @main(%x: tensor<2xf64>) -> tensor<*xf64> {
        %a = sheets.show %x : tensor<2xf64> -> tensor<*xf64>
        return %a : tensor<*xf64>
      }`;
      expect(rewritten(read(text), [recast(false)])).to.equal("show return");
      expect(() => rewritten(read(text), [recast(true)])).to.throw("which not all of its users accept");
    });
  });

  describe("symbols", () => {
    const text = (a: string, b: string, m: string) => `module {
      func.func private @${a}() attributes {x.y = [{deep = #sheets.link<3, @${b}>}, @${m}::@a]}
      func.func private @${b}()
      module @${m} { func.func @a() { call @a() : () -> ()  return } }
      func.func @main() { call @${a}() : () -> ()  return }
    }`;
    const named = (module: ods.Operation, name: string) => new ods.SymbolTable(module).lookup(name);

    it("are renamed with their references, each in its own table", () => {
      const module = read(text("a", "b", "m"));
      const [a, b, m] = ["a", "b", "m"].map((name) => named(module, name));
      ods.renameSymbols([
        [a, "b"],
        [b, "a"],
        [m, "n"],
      ]);
      const wanted = read(text("b", "a", "n"));
      expect(ods.printOperation(module)).to.equal(ods.printOperation(wanted));
      expect(a.attribute("x.y")).to.equal(named(wanted, "b").attribute("x.y"));
    });

    it("keep their names if one is taken, or if a reference cannot be changed", () => {
      const module = read(`func.func private @a()  func.func private @b()  "x.use"() {k = @a} : () -> ()
        "x.use"() {k = #x.link<@a>} : () -> ()`);
      const before = ods.printOperation(module);
      expect(() => ods.renameSymbols([[named(module, "a"), "b"]])).to.throw("another symbol has that name");
      expect(() => ods.renameSymbols([[named(module, "a"), "c"]])).to.throw("where it cannot be renamed");
      expect(ods.printOperation(module)).to.equal(before);
    });

    it("are kept by a reference in a dialect's attribute", () => {
      const module = read(text("a", "b", "m"));
      expect(ods.findDeadSymbols(module)).to.eql([]);
      named(module, "main").erase();
      expect(ods.findDeadSymbols(module).map(ods.symbolName)).to.eql(["a", "b"]);
    });

    it("that are nested stay when a pass sees only their table", () => {
      const module = read("module { module @m { func.func nested @outside()  func.func private @inside() } }");
      ods.PassManager.parse("builtin.module(builtin.module(symbol-dce))", [symbolDCE]).run(module);
      expect(named(module, "m").regions[0].entry.operations.map(ods.symbolName)).to.eql(["outside"]);
    });
  });
});
