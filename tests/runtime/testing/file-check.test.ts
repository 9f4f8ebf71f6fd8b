import { expect } from "chai";
import { fileCheck, InvalidTestError, TestFailure } from "ods-ts/testing";
import { fileCheckCases, verdict } from "../../support/file-check-cases.js";

describe("fileCheck", () => {
  for (const { checks, input, flags, expected } of fileCheckCases)
    it(`${JSON.stringify(checks)} ${flags.join(" ")} ${expected} on ${JSON.stringify(input)}`, () =>
      expect(verdict(checks, input, flags)).to.equal(expected));

  it("refuses the slips that FileCheck would skip in silence", () => {
    for (const slip of ["CHECK-NXET: b", "CHECK-next: b", "CHECK : b", "CHECK-NOT a", "CHECK{REGEX}: b"])
      expect(() => fileCheck(`// CHECK: a\n// ${slip}`, "a"), slip).to.throw(InvalidTestError, "<checks>:2:4: error");
    expect(() => fileCheck("CHECK-LABLE: a", "a")).to.throw("did you mean 'CHECK-LABEL'?");
  });

  it("skips the lines of other prefixes", () => {
    expect(() => fileCheck("CHECK: a\nCHECK-FAST-NOT: a", "a a", { otherPrefixes: ["CHECK-FAST"] })).not.to.throw();
  });

  it("refuses what it does not support, also where no match is wanted", () => {
    for (const pattern of ["[[#mul(2,3)]]", "[[#%.4x,]]", "[[#010]]", "{{(a)\\1}}", "{{[[.a.]]}}"])
      expect(() => fileCheck(`CHECK-NOT: ${pattern}`, "z"), pattern).to.throw(InvalidTestError, "not supported");
  });

  it("holds a literal pattern to the full line too", () => {
    expect(verdict("CHECK{LITERAL}: a", "a b", ["--match-full-lines"])).to.equal("fails");
  });

  it("takes a byte order mark and CRLF", () => {
    expect(verdict("\ufeffCHECK: {{^}}a\r\nCHECK-NEXT: b{{$}}\r\n", "\ufeffa\r\nb\r\n")).to.equal("passes");
  });

  it("shows the directive, its variables and the input", () => {
    const checks = { name: "t.mlir", text: "// CHECK: [[V:%.]] = one\n// CHECK: use [[V]]" };
    expect(() => fileCheck(checks, "    %0  = one\n  use %1\n"))
      .to.throw(TestFailure)
      .with.property(
        "message",
        [
          "t.mlir:2:4: error: CHECK finds no match, where V is '%0'",
          "// CHECK: use [[V]]",
          "   ^",
          "<input>:1:14: note: searched from here",
          "    %0  = one",
          "             ^",
          "    2 |   use %1",
        ].join("\n"),
      );
  });
});
