import { expect } from "chai";
import { join } from "node:path";
import { findTestFiles, InvalidTestError, runTestFile, TestFailure } from "ods-ts/testing";
import { emptyProject, write } from "../../support/user-project.js";

const VALID = `func.func @f(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = arith.addi %a, %zero : i32
  return %sum : i32
}`;
const INVALID = "%0 = arith.addi %missing, %missing : i32";

describe("runTestFile", () => {
  let folder;
  before(() => (folder = emptyProject("run lines 'é' %t")));
  const running = (lines, ir = VALID, options = {}) => {
    const path = write(folder, "a test.mlir", `${lines.map((line) => `// ${line}\r\n`).join("")}${ir}`);
    return () => runTestFile(path, options);
  };

  it("runs pipes, continued lines, redirections and several prefixes", () => {
    const lines = [
      "RUN: mlir-opt < %s | my-opt \\",
      `RUN:   --pass-pipeline='builtin.module(canonicalize)' > %t.out`,
      `RUN: FileCheck %s --input-file "%t.out" --implicit-check-not=arith`,
      "RUN: not FileCheck %s --check-prefix=CHECK-KEPT < %t.out",
      "CHECK: return %arg0",
      "CHECK-KEPT: arith.addi",
    ];
    expect(running(lines, VALID, { aliases: ["my-opt"] })).not.to.throw();
  });

  it("runs a program with ods-run", () => {
    const program = "func.func @main() -> i32 { %n = arith.constant 7 : i32  return %n : i32 }";
    expect(running(["RUN: ods-run %s | FileCheck %s --match-full-lines", "CHECK: 7"], program)).not.to.throw();
    expect(running(["RUN: not ods-run %s"], program, { load: ["absent.ts"] })).to.throw(TestFailure, "cannot load");
  });

  it("fails where a check does, also on a later line", () => {
    expect(running(["RUN: ods-opt %s -o %t", "RUN: FileCheck %s < %t", "CHECK: arith.muli"])).to.throw(
      TestFailure,
      /mlir:2:4: error: FileCheck failed[^]*mlir:3:4: error: CHECK finds no match/,
    );
  });

  it("fails if any command of a pipe does", () => {
    expect(running(["RUN: ods-opt %s 2>&1 | FileCheck %s", "CHECK: error"], INVALID)).to.throw(
      TestFailure,
      /ods-opt failed[^]*undeclared/,
    );
  });

  it("checks the errors of a command after not", () => {
    for (const redirection of ["2>&1", "2>&1 >/dev/null"]) {
      const lines = [`RUN: not ods-opt %s ${redirection} | FileCheck %s`, "CHECK: :[[@LINE+1]]:17: error:"];
      expect(running(lines, INVALID)).not.to.throw();
    }
  });

  it("lets not expect nothing but an error in the input", () => {
    expect(running(["RUN: not ods-opt %s"])).to.throw(TestFailure, "'not' expects it to fail");
    expect(running(["RUN: not ods-opt %s --no-such-pass"])).to.throw(TestFailure, "unknown option");
    expect(running(["RUN: not ods-opt %s"], INVALID, { load: ["absent.ts"] })).to.throw(TestFailure, "cannot load");
    expect(running(["RUN: not FileCheck %s < %s", "CHECK: {{(}}"])).to.throw(InvalidTestError, "not valid");
  });

  it("stops a command that takes too long", () => {
    const load = [write(folder, "stuck.ts", "for (;;);")];
    expect(running(["RUN: not ods-opt %s"], VALID, { load, timeout: 300 })).to.throw(TestFailure, "did not end");
  });

  const refused = {
    "no command here": "has no RUN line",
    "RUN:": "lacks a command",
    "RUN : ods-opt %s": "a colon must follow",
    "RUN: ods-opt %s |": "lacks a command",
    "RUN: ods-opt %s \\": "unfinished \\",
    "RUN: ods-opt '%s": "unfinished '",
    "RUN: ods-opt %s >": "a file must follow",
    "RUN: ods-opt %s | grep x": "'grep' is not supported",
    "RUN: not --crash ods-opt %s": "'--crash' is not supported",
    "RUN: ods-opt %s || ods-opt %s": "'||' is not supported",
    "RUN: ods-opt %s && ods-opt %s": "'&&' is not supported",
    "RUN: ods-opt %s; ods-opt %s": "';' is not supported",
    "RUN: ods-opt %s >> %t": "'>>' is not supported",
    "RUN: ods-opt $FILE": "'$' is not supported",
    'RUN: ods-opt "$FILE"': "'$' is not supported",
    "RUN: ods-opt *.mlir": "'*' is not supported",
    "RUN: ods-opt %{input}": "'%{' is not one of",
    "RUN: FileCheck %s --odd": "'--odd' is not supported",
    "RUN: FileCheck": "takes one file",
    "RUN: FileCheck %t": "cannot read",
    "XFAIL: *": "'XFAIL:' is not supported",
    "REQUIRES: asserts": "'REQUIRES:' is not supported",
  };
  for (const [line, message] of Object.entries(refused))
    it(`refuses ${line}`, () => expect(running([line])).to.throw(InvalidTestError, message));

  it("refuses a file that is not there", () => {
    expect(() => runTestFile(join(folder, "absent.mlir"))).to.throw(InvalidTestError, "cannot read");
  });
});

describe("findTestFiles", () => {
  it("lists the .mlir files below a folder, and never none", () => {
    const folder = emptyProject("find-test-files");
    write(folder, "node_modules/other.mlir", "");
    expect(() => findTestFiles(folder)).to.throw(InvalidTestError, "no .mlir file");
    const files = ["a/b.mlir", "c.mlir"].map((path) => write(folder, path, ""));
    expect(findTestFiles(folder)).to.eql(files);
  });
});
