import { expect } from "chai";
import { disk } from "../../generator/cli/files.js";
import { readConfig } from "../../generator/driver/config.js";
import { generate } from "../../generator/index.js";
import { bundledDialects } from "../support/bundled.js";
import { Context, parseModule, printOperation } from "../../runtime/index.js";
import { odsOpt } from "../support/ir-fixtures.js";
import { emptyProject, write } from "../support/user-project.js";

const TD = `// A café.
include "mlir/IR/OpBase.td"
def S : Dialect { let name = "s"; }
def S_AddOp : Op<S, "add"> {
  let description = [{
    Adds, naïvely: 加.
    Twice.
  }];
  let arguments = (ins I32:$lhs, I32:$rhs);
  let assemblyFormat = [{
    $lhs \`,\` $rhs
    attr-dict
  }];
}
`;
const MLIR = `// A café.
func.func @"加"(%a: i32) -> i32 {
  return %a : i32 // naïve
}
`;

const VARIANTS = {
  "a byte order mark": (text) => `\uFEFF${text}`,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replaceAll("\n", "\r"),
  tabs: (text) => text.replaceAll("  ", "\t"),
  "no final line end": (text) => text.trimEnd(),
};
const ENCODINGS = {
  "UTF-16 with a byte order mark": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  "UTF-16LE": (text) => Buffer.from(text, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(text, "utf16le").swap16(),
};

describe("a file as people save it", () => {
  let folder;
  before(() => (folder = emptyProject("saved files é")));
  const generated = (text) => generate({ inputs: [write(folder, "s.td", text)] });
  const printed = (text) => printOperation(parseModule(new Context(bundledDialects), Buffer.from(text)));

  for (const [name, vary] of Object.entries(VARIANTS)) {
    it(`gives the clean file's result with ${name}`, () => {
      const { ok, files } = generated(vary(TD));
      expect([ok, files]).to.eql([true, generated(TD).files]);
      expect(printed(vary(MLIR))).to.equal(printed(MLIR));
    });
  }

  for (const [name, encode] of Object.entries(ENCODINGS)) {
    it(`is refused for its encoding if that is ${name}`, () => {
      const refusal = /:1:[12]: error: this file is not UTF-8 text/;
      for (const text of [TD, "def A;", "\n#ifndef A"]) {
        expect(generated(encode(text)).messages.split("\n")[0]).to.match(/error: this file is not UTF-8 text/);
      }
      for (const text of [MLIR, "module {}"]) expect(() => printed(encode(text))).to.throw(refusal);
      const config = write(folder, "ods.config.json", encode('{ "inputs": ["s.td"] }'));
      expect(() => readConfig(disk, config)).to.throw("this file is not UTF-8 text");
    });
  }

  it("is refused as bytecode if it is that", () => {
    expect(() => printed(Buffer.from("ML\xefR\x0d", "latin1"))).to.throw("1:1: error: this is MLIR bytecode");
  });

  for (const name of ["CRLF", "CR"]) {
    it(`has the clean file's errors with ${name}`, () => {
      const td = TD.replace("$lhs `", "$lsh `");
      expect(generated(VARIANTS[name](td)).messages)
        .to.equal(generated(td).messages)
        .and.include("s.td:11:5: error");
      const mlir = "// a\n// -----\n// expected-error @+1 {{an operation}}\n}\n// -----\n\n  }\n";
      const errors = (text) => odsOpt(["--split-input-file", "--verify-diagnostics"], text).stderr;
      expect(errors(VARIANTS[name](mlir)))
        .to.equal(errors(mlir))
        .and.match(/^<stdin>:7:3: error: .*\n {2}\}\n {2}\^\n$/);
    });
  }
});
