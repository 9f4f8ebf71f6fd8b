import { expect } from "chai";
import { FileLineColLoc, unknownLocation } from "../../../runtime/core/attributes/index.js";
import { checkExpectations } from "../../../runtime/driver/expectations.js";
import { type Diagnostic, note, type Severity } from "../../../runtime/core/syntax/index.js";

const at = (line: number, message: string, severity: Severity = "error", notes: Diagnostic[] = []): Diagnostic => ({
  severity,
  message,
  location: line > 0 ? new FileLineColLoc("f", line, 1) : unknownLocation,
  notes,
});

const check = (lines: string[], diagnostics: Diagnostic[]) =>
  checkExpectations({ name: "f", text: lines.join("\r\n"), firstLine: 11 }, diagnostics).map(
    ({ location, message }) => `${location.findFileLocation()?.line}: ${message}`,
  );

describe("--verify-diagnostics", () => {
  it("finds the line that each directive means", () => {
    const lines = [
      "// expected-error @below {{one}}",
      "// expected-warning@+1 {{two}}",
      "op // a comment",
      "// expected-remark @-1 {{three}}",
      "// expected-note @above {{four}}",
      "op // expected-error {{five}} ",
      "// expected-error @unknown {{six}}",
    ];
    const first = at(13, "just one", "error", [note(new FileLineColLoc("f", 13, 2), "four")]);
    expect(
      check(lines, [first, at(13, "two", "warning"), at(13, "three", "remark"), at(16, "five"), at(0, "six")]),
    ).to.eql([]);
  });

  it("reports what is unexpected and what is missing", () => {
    expect(check(["// expected-error {{a}}", "// expected-error {{b}}"], [at(11, "a", "warning"), at(13, "b")])).to.eql(
      [
        "11: unexpected warning: a",
        "13: unexpected error: b",
        '11: expected error "a" was not produced',
        '12: expected error "b" was not produced',
      ],
    );
  });

  it("takes regular expressions only inside the inner braces", () => {
    const lines = ["// expected-error-re {{(a) {{[0-9]+|x}}.}}"];
    expect(check(lines, [at(11, "(a) 42.")])).to.eql([]);
    expect(check(lines, [at(11, "(a) 42!")])).to.have.length(2);
    expect(check(["// expected-error-re {{a {{(}}}}"], [])[0]).to.include("11: invalid pattern");
  });
});
