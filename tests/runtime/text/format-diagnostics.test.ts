import { expect } from "chai";
import { FileLineColLoc, unknownLocation } from "../../../runtime/core/attributes/index.js";
import { type Diagnostic, note } from "../../../runtime/core/syntax/index.js";
import { formatDiagnostics } from "../../../runtime/text/index.js";
import { MAX_SHOWN_DIAGNOSTICS, MAX_SHOWN_LINE, MAX_SHOWN_NOTES } from "../../../runtime/text/limits.js";
import { lines } from "./toy.js";

const errorAt = (line: number, column: number, notes: Diagnostic[] = []): Diagnostic => ({
  severity: "error",
  message: "wrong",
  location: new FileLineColLoc("f", line, column),
  notes,
});

describe("formatDiagnostics", () => {
  it("shows the line, a caret under the byte column, and the notes", () => {
    const diagnostic = errorAt(2, 5, [note(unknownLocation, "somewhere")]);
    expect(formatDiagnostics([diagnostic], () => "a\r\n\té x\u001b\r\n")).to.equal(
      lines("f:2:5: error: wrong", "\té x\ufffd", "\t  ^", "note: somewhere"),
    );
  });

  it("shows no line where there is none", () => {
    expect(formatDiagnostics([errorAt(1, 1)])).to.equal(lines("f:1:1: error: wrong"));
    expect(formatDiagnostics([errorAt(0, 0), errorAt(9, 1)], () => "a")).to.equal(
      lines("f:0:0: error: wrong", "f:9:1: error: wrong"),
    );
  });

  it("clips a long line around the caret", () => {
    const text = `${"a".repeat(5000)}X${"b".repeat(5000)}`;
    const [, shown, caret] = formatDiagnostics([errorAt(1, 5001)], () => text).split("\n");
    expect(shown).to.match(/^\.\.\.a+Xb+\.\.\.$/);
    expect(shown).to.have.length(MAX_SHOWN_LINE + 6);
    expect(caret.indexOf("^")).to.equal(shown.indexOf("X"));
  });

  it("caps errors and notes", () => {
    const noted = errorAt(1, 1, Array(MAX_SHOWN_NOTES + 1).fill(note(unknownLocation, "more")));
    const text = formatDiagnostics([noted, ...Array(MAX_SHOWN_DIAGNOSTICS + 4).fill(errorAt(1, 1))]);
    expect(text.match(/error: wrong/g)).to.have.length(MAX_SHOWN_DIAGNOSTICS);
    expect(text.match(/note: more/g)).to.have.length(MAX_SHOWN_NOTES);
    expect(text).to.include("note: 1 more note not shown\n").and.include("note: 5 more errors not shown\n");
  });
});
