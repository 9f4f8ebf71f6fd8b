import { expect } from "chai";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { generate, memoryFileSystem } from "ods-ts/generator";
import { ODS_GEN, odsGen, toyDialect, toyOp } from "../../support/ods-gen.js";
import { emptyProject, write } from "../../support/user-project.js";

const generateFrom = (files, options = {}) =>
  generate({ inputs: ["td/toy.td"], fileSystem: memoryFileSystem(files), ...options });

describe("a file system that is passed in", () => {
  it("gives what the disk gives, with the prelude and the user's includes", () => {
    const files = {
      "td/toy.td": toyDialect('include "a.td"\ninclude "b.td"'),
      "./td/a.td": toyOp("A"),
      "inc/b.td": new TextEncoder().encode(toyOp("B")),
    };
    const folder = emptyProject("file system");
    for (const [path, content] of Object.entries(files)) write(folder, path, content);
    const generation = generateFrom(files, { includes: ["inc/"], docs: true });
    expect(generation.ops.map(({ name }) => name)).to.eql(["toy.a", "toy.b"]);
    const inFolder = generation.files.map((file) =>
      file.sources ? { ...file, sources: file.sources.map((path) => join(folder, path)) } : file,
    );
    expect({ ...generation, files: inFolder }).to.eql(
      generate({ inputs: [join(folder, "td/toy.td")], includes: [join(folder, "inc")], docs: true }),
    );
  });

  it("is all that is read", () => {
    const { ok, messages } = generateFrom({ "td/toy.td": 'include "package.json"', "packages.json": "" });
    expect(ok).to.equal(false);
    expect(messages).to.contain("cannot find the included file 'package.json'; did you mean 'packages.json'?");
    expect(() => generateFrom({})).to.throw("cannot read 'td/toy.td': no such file");
  });
});

describe("a mistake that is found inside a class", () => {
  it("is reported at the user's line if the class is the prelude's", () => {
    const { messages } = generateFrom({
      "td/toy.td": toyDialect('def Toy_AOp : Op<Toy_Dialect, "a">;\ndef B : I<?>;'),
    });
    expect(messages).to.match(/^td\/toy\.td:4:\d+: error: [^]*note: it comes to light here/);
  });

  it("is reported in the class if that is the user's, wherever its file lies", () => {
    const { messages } = generateFrom({
      "td/toy.td": 'include "mlir/Toy/Base.td"\ndef a : Ratio<0>;',
      "mlir/Toy/Base.td": "class Ratio<int n> { int q = !div(1, n); }",
    });
    expect(messages).to.match(/^mlir\/Toy\/Base\.td:1:30: error: division by zero/);
  });
});

describe("a file that is not UTF-8", () => {
  const bytes = (text) => Buffer.from(text, "latin1");
  const refusal = (place, byte) =>
    `${place}: error: this file is not UTF-8 text: the byte ${byte} suggests an older encoding, such as Windows-1252; save it as UTF-8\n`;

  for (const [where, text, place, byte] of [
    ["a string", 'def A { string s = "caf\xe9"; }', "1:24", "0xE9"],
    ["a comment", "def A;\r\n// \x93quoted\x94\r\n", "2:4", "0x93"],
    ["a branch that is skipped", "#ifdef X\n\xa9\n#endif", "2:1", "0xA9"],
    ["text after a byte order mark and valid characters", "\xef\xbb\xbf// \xc3\xa9\xef\xbf\xbd\xfc", "1:6", "0xFC"],
    ["a character that is cut off at the end", "// \xef\xbf", "1:4", "0xEF"],
  ]) {
    it(`is refused at the byte, in ${where}`, () => {
      const { ok, messages } = generateFrom({ "td/toy.td": bytes(text) });
      expect(ok).to.equal(false);
      expect(messages).to.contain(refusal(`td/toy.td:${place}`, byte));
    });
  }

  it("is refused as an include", () => {
    const { messages } = generateFrom({ "td/toy.td": 'include "a.td"', "td/a.td": bytes("// \xe9") });
    expect(messages).to.contain(refusal("td/a.td:1:4", "0xE9")).and.contain("td/toy.td:1: note: included from here");
  });

  it("is refused as standard input, as a config and as the package file of `init`", () => {
    const folder = emptyProject("encodings");
    const options = { cwd: folder, input: bytes("// \xe9"), encoding: "utf8" } as const;
    expect(spawnSync(process.execPath, [ODS_GEN, "-"], options).stderr).to.contain(refusal("<stdin>:1:4", "0xE9"));
    write(folder, "ods.config.json", bytes('{ "inputs": ["\xe9.td"] }'));
    expect(odsGen(folder).stderr).to.contain(refusal("ods.config.json:1:15", "0xE9"));
    const packageFile = write(folder, "package.json", bytes('{ "name": "\xe9" }'));
    expect(odsGen(folder, "init", "toy").stderr).to.contain(refusal("package.json:1:12", "0xE9"));
    expect(readFileSync(packageFile, "latin1")).to.equal('{ "name": "\xe9" }');
  });

  it("is not one that holds the replacement character", () => {
    const { ok, messages } = generateFrom({ "td/toy.td": Buffer.from(toyDialect("// \uFFFD")) });
    expect([ok, messages]).to.eql([true, ""]);
  });
});
