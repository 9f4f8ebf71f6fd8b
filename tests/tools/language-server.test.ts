import { expect } from "chai";
import fc from "fast-check";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { startEditor } from "../support/editor.js";
import { emptyProject, write } from "../support/user-project.js";

const BASE = `include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
def Toy_Dialect : Dialect { let name = "toy"; let useDefaultTypePrinterParser = 1; }
// What all the ops share.
class Toy_Op<string mnemonic> : Op<Toy_Dialect, mnemonic>;
def Toy_Box : TypeDef<Toy_Dialect, "Box"> { let mnemonic = "box"; let summary = "A box."; }
`;
const OPS = `include "Base.td"
def Toy_AddOp : Toy_Op<"add"> {
  let summary = "Adds two numbers, größer or not.";
  let arguments = (ins I32:$lhs, I32:$rhs);
  let results = (outs I32:$sum);
  let assemblyFormat = "$lhs \`,\` $rhs attr-dict";
}
def Toy_EvenOp : Toy_Op<"even"> {
  let arguments = (ins I32Attr:$value);
  let assemblyFormat = "$value attr-dict";
  let hasVerifier = 1;
}
`;
const HOOKS = `import { writeFileSync } from "node:fs";
import { ToyDialect } from "./generated/dialects/toy.js";
writeFileSync(MARK, "");
console.log("this must not reach the editor");
process.stdout.write("Content-Length: 9999\\r\\n\\r\\nnor this");
export default ToyDialect.withHooks({
  EvenOp: { verify(op) { if (Number(op.value) % 2) throw op.operation.error("is odd"); } },
});
`;
const PROGRAM = `#map = affine_map<(i) -> (i)>
func.func private @helper(i32) -> i32
func.func @main(%a: i32, %c: i1) -> i32 {
  %sum = toy.add %a, %a {note = "größe 😀", map = #map, other = @helper}
  %two:2 = arith.addui_extended %sum, %a : i32, i1
  cf.cond_br %two#1, ^left, ^done(%sum : i32)
^left:
  %r = call @helper(%sum) : (i32) -> i32
  cf.br ^done(%r : i32)
^done(%out: i32):
  return %out : i32
}
func.func @other(%a: !toy.box) {
  return
}
`;

const labels = (items) => items.map(({ label }) => label);
const listed = async (file) =>
  (await file.diagnostics).map(({ range, message }) => `${file.show(range)} ${message.split("\n")[0]}`);
const textAt = ({ uri, range: { start, end } }) =>
  readFileSync(fileURLToPath(uri), "utf8").split(/\r?\n/)[start.line].slice(start.character, end.character);

function toyProject(name) {
  const folder = emptyProject(name);
  write(folder, "ods.config.json", '{ "inputs": ["Ops.td"], "load": ["toy.ts"] }');
  write(folder, "Base.td", BASE);
  write(folder, "Ops.td", OPS);
  write(folder, "toy.ts", HOOKS.replace("MARK", JSON.stringify(join(folder, "ran"))));
  return folder;
}

describe("ods-lsp", () => {
  let folder, editor;
  const opened = [];
  const open = (name, text) => opened[opened.push(editor.open(name, text)) - 1];
  before(async () => (editor = await startEditor((folder = toyProject("language server é")))));
  afterEach(() => Promise.all(opened.splice(0).map((file) => file.close())));
  after(async () => expect(await editor.stop()).to.equal(0));

  for (const [saved, save] of Object.entries({
    plainly: (text) => text,
    "with a mark and CRLF": (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  })) {
    describe(`in a .mlir saved ${saved}`, () => {
      it("finds no error in a valid file, with no generated files", async () => {
        expect(await listed(open("a.mlir", save(PROGRAM)))).to.eql([]);
        expect(existsSync(join(folder, "generated"))).to.equal(false);
      });

      it("reports every error at its place", async () => {
        const broken = PROGRAM.replace("other = @helper}", "other = i32x}")
          .replace("call @helper", "call @absent")
          .replace("return %out", "return %lost");
        expect(await listed(open("a.mlir", save(broken)))).to.satisfy((found) => {
          expect(found.map((line) => line.split(" ")[0])).to.eql(["4:i32x", "11:%lost", "8:call"]);
          return true;
        });
      });

      it("goes to definitions and finds references", async () => {
        const file = open("a.mlir", save(PROGRAM));
        const definition = async (marked) => file.show((await file.ask("definition", marked)).range);
        const references = async (marked) =>
          (await file.ask("references", marked, { context: { includeDeclaration: true } })).map(({ range }) =>
            file.show(range),
          );
        expect(await definition("return %o|ut")).to.equal("10:%out");
        expect(await definition("%two#|1")).to.equal("5:%two");
        expect(await definition("cf.br ^d|one")).to.equal("10:^done");
        expect(await definition("other = @h|elper")).to.equal("2:@helper");
        expect(await definition("map = #m|ap")).to.equal("1:#map");
        expect(await references("(%|a: i32")).to.eql(["3:%a", "4:%a", "4:%a", "5:%a"]);
        expect(await references("call @|helper")).to.eql(["2:@helper", "4:@helper", "8:@helper"]);
        expect(textAt(await file.ask("definition", "toy.a|dd"))).to.equal("Toy_AddOp");
        expect(textAt(await file.ask("definition", "!toy.b|ox"))).to.equal("Toy_Box");
        expect(textAt(await file.ask("definition", "  ret|urn"))).to.equal("ReturnOp");
      });
    });

    it(`navigates and reports in a .td saved ${saved}`, async () => {
      const file = open("Ops.td", save(OPS));
      expect(await listed(file)).to.eql([]);
      for (const [marked, name, path] of [
        ["Toy_|Op<", "Toy_Op", "Base.td"],
        ["(in|s I32", "ins", "/ods/mlir/IR/"],
        ["let summ|ary", "summary", "/ods/mlir/IR/"],
      ]) {
        const found = await file.ask("definition", marked);
        expect([textAt(found), found.uri.includes(path)]).to.eql([name, true]);
      }
      expect((await file.ask("definition", 'include "Ba|se')).uri).to.match(/\/Base\.td$/);
      await file.replace("$rhs attr-dict", "$rsh attr-dict");
      expect((await listed(file)).join()).to.match(/^6:\$rsh .*did you mean/);
      await file.replace('not.";', 'not." # Nothing<1>;');
      expect((await listed(file))[0]).to.match(/^3:Nothing unknown class/);
    });
  }

  it("shows documentation and types on hover", async () => {
    const file = open("a.mlir", PROGRAM);
    const hover = async (marked) => (await file.ask("hover", marked)).contents.value;
    expect(await hover("toy.a|dd"))
      .to.contain("Adds two numbers, größer or not.")
      .and.contain("- `lhs`: ");
    expect(await hover("%tw|o#1"))
      .to.contain("%two#1: i1")
      .and.contain("arith.addui_extended");
    expect(await hover("call @h|elper")).to.contain("func.func private @helper(i32) -> i32");
    expect(await hover("arith.add|ui")).to.contain("`overflow`");
    expect(await file.ask("hover", "priv|ate")).to.equal(null);
  });

  it("renames, and refuses a name that is taken or invalid", async () => {
    const file = open("a.mlir", PROGRAM);
    const rename = (marked, newName) =>
      file.ask("rename", marked, { newName }).then(file.applied, ({ message }) => message);
    expect(await rename("%s|um =", "total")).to.equal(PROGRAM.replaceAll("%sum", "%total"));
    expect(await rename("^le|ft:", "^west")).to.equal(PROGRAM.replaceAll("^left", "^west"));
    expect(await rename("@hel|per", "a b")).to.equal(PROGRAM.replaceAll("@helper", '@"a b"'));
    expect(await rename("(%|a: !toy", "sum")).to.equal(PROGRAM.replace("%a: !toy", "%sum: !toy"));
    expect(await rename("%s|um =", "out")).to.equal("the name 'out' is taken");
    expect(await rename("@hel|per", "main")).to.equal("the name 'main' is taken");
    expect(await rename("%s|um =", "a b")).to.equal("'a b' is not a valid name here");
  });

  it("follows nested symbols, and symbols in the generic form", async () => {
    const text = `module @inner {\n  "func.func"() <{sym_name = "f", sym_visibility = "private", function_type = () -> ()}> ({}) : () -> ()\n}\nfunc.func private @f() attributes {to = @inner::@f}\n`;
    const file = open("a.mlir", text);
    expect(file.applied(await file.ask("rename", "::@|f", { newName: "g" }))).to.equal(
      text.replace('"f"', '"g"').replace("::@f", "::@g"),
    );
  });

  it("completes what is being typed", async () => {
    const file = open("a.mlir", PROGRAM);
    const complete = async (typed) => {
      await file.replace("^left:\n", `^left:\n  ${typed}\n`);
      const items = await file.ask("completion", `  ${typed}|\n  %r`);
      await file.replace(`  ${typed}\n  %r`, "  %r");
      return items;
    };
    expect(labels(await complete("%x = toy.add %"))).to.eql(["%two#0", "%two#1", "%sum", "%c", "%a"]);
    const ops = await complete("%x = toy.");
    expect(labels(ops)).to.include.members(["toy.add", "arith.addi", "call"]);
    const resolved = await editor.connection.sendRequest(
      "completionItem/resolve",
      ops.find(({ label }) => label === "toy.add"),
    );
    expect(resolved.documentation.value).to.contain("Adds two numbers");
    expect(labels(await complete("%x = ub.poison : ")))
      .to.include.members(["i32", "!toy.box"])
      .and.not.include("toy.add");
    expect(labels(await complete("call @"))).to.eql(["@helper", "@main", "@other"]);
    expect(labels(await complete("cf.br ^"))).to.eql(["^left", "^done"]);
  });

  it("gives an outline and colours", async () => {
    const file = open("a.mlir", `module @m {\n${PROGRAM.slice(PROGRAM.indexOf("\n")).replace("#map", "1")}}`);
    const [module] = await file.ask("documentSymbol");
    expect([module.name, ...module.children.map(({ name }) => name)]).to.eql(["m", "helper", "main", "other"]);
    const small = open("b.mlir", "func.func @f(%a: i32) {\n  %b = toy.add %a, %lost\n}");
    const { data } = await small.ask("semanticTokens/full");
    const types = data
      .filter((_, n) => n % 5 === 3)
      .map((n) => editor.capabilities.semanticTokensProvider.legend.tokenTypes[n]);
    expect(types).to.eql(["function", "method", "parameter", "type", "variable", "function", "parameter"]);
  });

  it("understands split files and expected errors", async () => {
    const text = `func.func private @f()\n// -----\nfunc.func private @f()\n// expected-error @+1 {{unknown op}}\nno.such\n// -----\n// expected-error @+1 {{never}}\nfunc.func private @f()\nno.such\n`;
    const found = await listed(open("a.mlir", text));
    expect(found.map((line) => line.slice(0, 22))).to.eql(["9:no.such unknown op '", "7:expected-error expec"]);
  });

  it("takes an unsaved edit of a .td to the open .mlir files, and keeps the last good dialect", async () => {
    const [program, ops] = [open("a.mlir", PROGRAM), open("Ops.td", OPS)];
    await Promise.all([program.diagnostics, ops.diagnostics]);
    const after = async (old, text) => {
      program.diagnostics = program.nextDiagnostics();
      await ops.replace(old, text);
      return listed(program);
    };
    expect((await after('"add"', '"plus"')).join()).to.match(/^4:toy\.add unknown op 'toy\.add'[^,]*$/);
    expect(await after('"plus"', '"add"')).to.eql([]);
    expect(await after("I32:$lhs", "I33:$lhs"))
      .to.have.length(1)
      .and.match(/Ops\.td has an error/);
  });

  it("gives references, hover, completion and an outline in a .td", async () => {
    const [base, ops] = [open("Base.td", BASE), open("Ops.td", OPS)];
    const references = await base.ask("references", "class Toy|_Op", { context: { includeDeclaration: false } });
    expect(references.map(({ range }) => ops.show(range))).to.eql(["2:Toy_Op", "8:Toy_Op"]);
    expect(base.show((await base.ask("definition", ", mnem|onic>")).range)).to.equal("5:mnemonic");
    expect((await ops.ask("hover", "Toy_|Op<")).contents.value)
      .to.contain("class Toy_Op<string mnemonic>")
      .and.contain("What all the ops share.");
    expect((await ops.ask("documentSymbol")).map(({ name, detail }) => `${name}:${detail}`)).to.eql([
      "Toy_AddOp:Toy_Op",
      "Toy_EvenOp:Toy_Op",
    ]);
    await ops.replace("  let hasVerifier = 1;\n}", "  let has\n}\ndef New : Toy");
    expect(labels(await ops.ask("completion", "let has|")))
      .to.include.members(["hasFolder", "summary"])
      .and.not.include("Toy_Op");
    expect(labels(await ops.ask("completion", "New : Toy|")))
      .to.include("Toy_Op")
      .and.not.include("I32");
    await ops.replace('$rhs attr-dict";', "$");
    expect(labels(await ops.ask("completion", "`,` $|"))).to.eql(["$lhs", "$rhs", "$sum"]);
  });

  for (const [mistake, old, wrong] of [
    ["a missing semicolon", 'not.";', 'not."'],
    ["an open string", 'not.";', "not.;"],
    ["an open code block", '"Adds two', "[{ It's `two`\n  "],
    ["a missing include", '"Base.td"\n', '"Base.td"\ninclude "Absent.td"\n'],
  ]) {
    it(`navigates in a .td that is opened with ${mistake}`, async () => {
      const file = open("Ops.td", OPS.replace(old, wrong));
      expect(await listed(file)).not.to.eql([]);
      for (const marked of ['Toy_|Op<"add"', 'Toy_|Op<"even"', "(in|s I32Attr", "let |summary", "let |hasVerifier"]) {
        const [name] = /\w*\|\w*/.exec(marked);
        expect(textAt(await file.ask("definition", marked)), marked).to.equal(name.replace("|", ""));
      }
      expect(labels(await file.ask("completion", "let has|Verifier"))).to.include("hasFolder");
    });
  }

  it("follows a $name from a format or a trait to its declaration, also in a class", async () => {
    const text = `include "Base.td"
class Unary<string name, list<Trait> traits> : Op<Toy_Dialect, name, traits> {
  let arguments = (ins AnyTypeOf<[I32, F32]>:$in);
}
def Neg : Unary<"out", [AllTypesMatch<["in", "out"]>]> {
  let results = (outs AnyType:$out); // Not $out.
  let assemblyFormat = "$in attr-dict \`:\` type($out)";
}`;
    const file = open("Neg.td", text);
    const definition = async (marked) => file.show((await file.ask("definition", marked)).range);
    expect(await definition('"|$in attr')).to.equal("3:in");
    expect(await definition('"o|ut"]')).to.equal("6:out");
    expect((await file.ask("hover", '"$i|n attr')).contents.value).to.contain("\nAnyTypeOf<[I32, F32]>:$in\n");
    const references = await file.ask("references", "type($o|ut", { context: { includeDeclaration: false } });
    expect(references.map(({ range }) => file.show(range))).to.eql(["5:out", "7:out"]);
  });

  it("completes the path of an include", async () => {
    const file = open("New.td", 'include "\ninclude "mlir/IR/Op');
    expect(labels(await file.ask("completion", 'include "|')))
      .to.include.members(["Base.td", "mlir/"])
      .and.not.include("toy.ts/");
    const found = (await file.ask("completion", "IR/Op|")).find(({ label }) => label === "OpBase.td");
    expect(file.show(found.textEdit.range)).to.equal("2:Op");
  });

  it("finds the ops of one kind, and says where an unknown dialect would come from", async () => {
    const file = open("a.mlir", `${PROGRAM}other.op`);
    const references = await file.ask("references", "  ret|urn", { context: { includeDeclaration: true } });
    expect(references.map(({ range }) => file.show(range))).to.eql(["11:return", "14:return"]);
    expect((await file.diagnostics)[0].message).to.contain('"inputs" of the nearest ods.config.json');
  });

  it("asks an editor that can watch files to do so, and follows a change on the disk", async () => {
    const own = toyProject("language server watching");
    const capabilities = { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } };
    const watching = await startEditor(own, undefined, undefined, capabilities);
    const file = watching.open("a.mlir", PROGRAM);
    expect(await listed(file)).to.eql([]);
    expect(watching.registered).to.eql(["workspace/didChangeWatchedFiles"]);
    write(own, "Ops.td", OPS.replace('"add"', '"plus"'));
    file.diagnostics = file.nextDiagnostics();
    await watching.connection.sendNotification("workspace/didChangeWatchedFiles", { changes: [] });
    expect((await listed(file)).join()).to.contain("unknown op 'toy.add'");
    await watching.stop();
  });

  it("outlives malformed messages", async () => {
    for (const body of ["{", "null", "[]", '{"id":{}}', '{"jsonrpc":"2.0","method":"textDocument/didOpen"}'])
      editor.sendRaw(`Content-Length: ${body.length}\r\n\r\n${body}`);
    const file = open("a.mlir", PROGRAM);
    for (const contentChanges of [null, [{}], [{ range: {}, text: "" }]])
      await editor.connection.sendNotification("textDocument/didChange", { textDocument: {}, contentChanges });
    expect(await listed(file)).to.eql([]);
    for (const position of [null, { line: -1, character: -1 }, { line: 1e9, character: 1e9 }])
      await file.ask("hover", undefined, { position }).catch(({ code }) => expect(code).to.be.a("number"));
    expect(file.show((await file.ask("definition", "return %o|ut")).range)).to.equal("10:%out");
  });

  it("runs none of the workspace's code unless it is trusted", async () => {
    expect(await listed(open("a.mlir", "toy.even 3"))).to.eql([]);
    expect(existsSync(join(folder, "ran"))).to.equal(false);
    const trusted = await startEditor(toyProject("language server trusted"), { trusted: true });
    expect(await listed(trusted.open("a.mlir", "toy.even 3"))).to.eql(["1:toy.even 'toy.even' op is odd"]);
    await trusted.stop();
  });

  it("loads the hooks once a file that they import is mended", async () => {
    const own = toyProject("language server mended");
    write(own, "ods.config.json", '{ "inputs": ["Ops.td"], "load": ["all.ts"] }');
    write(own, "all.ts", 'import "./helper.js";\nexport { default } from "./toy.js";');
    write(own, "helper.ts", "const = ;");
    const trusted = await startEditor(own, { trusted: true });
    try {
      const file = trusted.open("a.mlir", "toy.even 2");
      expect((await listed(file)).join()).to.contain("the hooks are not loaded");
      write(own, "helper.ts", "");
      await file.replace("2", "3");
      expect(await listed(file)).to.eql(["1:toy.even 'toy.even' op is odd"]);
      write(own, "helper.ts", 'import "./later.js";');
      await file.replace("3", "5");
      expect((await listed(file)).join()).to.contain("the hooks are not loaded");
      write(own, "later.ts", "");
      await file.replace("5", "7");
      expect(await listed(file)).to.eql(["1:toy.even 'toy.even' op is odd"]);
    } finally {
      await trusted.stop();
    }
  });

  it("says why a config cannot be used", async () => {
    write(folder, "sub/ods.config.json", '{ "input": [] }');
    expect((await listed(open("sub/a.mlir", ""))).join()).to.contain('unknown key "input"');
  });

  it("answers every request on damaged text", async () => {
    const cut = fc.tuple(
      fc.nat(),
      fc.nat(12),
      fc.constantFrom("", '"', "{", "}", "%", "\0", "[{", "/*", "😀", "\r", "<"),
    );
    const requests = [
      "hover",
      "definition",
      "references",
      "completion",
      "documentSymbol",
      "semanticTokens/full",
      "prepareRename",
    ];
    for (const [name, text, runs] of [
      ["a.mlir", PROGRAM, 60],
      ["Ops.td", OPS, 12],
    ]) {
      for (const [seed, length, added] of fc.sample(cut, { seed: 1, numRuns: runs })) {
        const start = seed % text.length;
        const file = editor.open(name, text.slice(0, start) + added + text.slice(start + length));
        const position = { line: text.slice(0, start).split("\n").length - 1, character: seed % 50 };
        for (const request of requests) await file.ask(request, undefined, { position, context: {} });
        expect((await file.diagnostics).every(({ source }) => source === "ods")).to.equal(true);
        await file.close();
      }
    }
    const malformed = await editor.connection.sendRequest("textDocument/hover", {}).catch(({ code }) => code);
    expect(malformed).to.be.a("number");
  });
});
