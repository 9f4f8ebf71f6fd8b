import { expect } from "chai";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const COMMAND = [fileURLToPath(new URL("../../../dist/generator/cli/ods-tblgen.js", import.meta.url))];

describe("ods-tblgen", () => {
  let cwd;
  const run = (args, input = "") =>
    spawnSync(process.execPath, [...COMMAND, ...args], { cwd, input, encoding: "utf8" });

  before(() => {
    cwd = mkdtempSync(join(tmpdir(), "ods tblgen "));
    const files = {
      "main.td": 'include "a.td"\ninclude "b.td"\n#ifdef X\ndef x { int n = 9007199254740993; }\n#endif\n',
      "a.td": "def here;",
      "one/a.td": "def hidden;",
      "one/b.td": "def first;",
      "two/b.td": "def second;",
      "bad.td": "def a : Missing;\n",
      "utf16.td": Buffer.from("\uFEFFdef a;", "utf16le"),
      "latin.td": Buffer.from('def a { string s = "café"; }', "latin1"),
      "many.td": "foreach i = 0...20000 in def a # i;",
    };
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), text);
    }
  });
  after(() => rmSync(cwd, { recursive: true }));

  it("seeks includes in the working folder and then in each -I, and takes LLVM's spellings", () => {
    expect(run(["main.td", "-Ione", "-I", "two", "-DX", "-dump-json", "-o", "out.json"]).status).to.equal(0);
    const text = readFileSync(join(cwd, "out.json"), "utf8");
    expect(JSON.parse(text)).to.have.keys("!instanceof", "!tablegen_json_version", "here", "first", "x");
    expect(text).to.include('"n":9007199254740993');
  });

  it("prints the records of standard input", () => {
    expect(run(["-"], "class A { int n = 1; } def a : A;").stdout).to.match(
      /Defs -+\ndef a {\t\/\/ A\n {2}int n = 1;\n}\n$/,
    );
  });

  it("exits with 1 and writes nothing for bad input", () => {
    const { status, stderr } = run(["bad.td", "-o", "none.json"]);
    expect([status, stderr]).to.deep.equal([
      1,
      "bad.td:1:9: error: unknown class 'Missing'\ndef a : Missing;\n        ^\n",
    ]);
    expect(existsSync(join(cwd, "none.json"))).to.equal(false);
  });

  for (const [args, status, message] of [
    [["absent.td"], 1, "cannot read 'absent.td': no such file"],
    [["utf16.td"], 1, "not UTF-8"],
    [["latin.td"], 1, "latin.td:1:24: error: this file is not UTF-8 text: the byte 0xE9"],
    [["a.td", "-o", "absent/out"], 1, "cannot write 'absent/out'"],
    [["a.td", "--gen-ops"], 2, "unknown option"],
    [["a.td", "-DX=1"], 2, "A macro is a name"],
  ]) {
    it(`exits with ${status} for ${args.join(" ")}`, () => {
      const result = run(args);
      expect(result.status).to.equal(status);
      expect(result.stderr).to.include(message);
    });
  }

  it("takes a closed pipe as no error", async () => {
    const child = spawn(process.execPath, [...COMMAND, "many.td"], { cwd });
    child.stdout.destroy();
    expect(await once(child, "close")).to.deep.equal([0, null]);
  });
});
