// Fixtures in which each line that must not compile ends in `// wrong: ` and a part of the message.
import { expect } from "chai";
import { readFileSync } from "node:fs";
import { basename } from "node:path";

/** Declares the tests of such a fixture. `compile` is called once, and gives `file`, `line` and `message` of each error. */
export function refusesOnlyWrongLines(path, compile) {
  const wrongLines = readFileSync(path, "utf8")
    .split("\n")
    .flatMap((text, index) => {
      const [, code, clue] = /^(.*;) \/\/ wrong: (.*)/.exec(text) ?? [];
      return code ? { line: index + 1, code: code.trim(), clue } : [];
    });
  let errors;
  before(() => (errors = compile()));
  const errorsAt = (line) => errors.filter((error) => error.line === line && basename(error.file) === basename(path));

  it("accepts every right call", () => {
    const expected = wrongLines.flatMap(({ line }) => errorsAt(line));
    expect(errors.filter((error) => !expected.includes(error))).to.deep.equal([]);
  });

  for (const { line, code, clue } of wrongLines) {
    it(`refuses ${code}`, () => {
      const messages = errorsAt(line).map(({ message }) => message);
      expect(messages.join("\n")).to.contain(clue);
    });
  }
}
