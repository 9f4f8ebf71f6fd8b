// Breaks and indents the lines of a generated module as Prettier would. Prettier itself is asynchronous, and would take
// longer than all the rest of the generator, so these rules cover only the syntax that we write. The tests run Prettier
// over the output, and expect it to change nothing.
import { ts } from "ts-morph";
import { fitToWidth, hardline } from "./doc.js";
import { commentsAbove } from "./comments.js";
import { printerFor } from "./nodes.js";
import { followsBlankLine } from "./statements.js";

const PARSE_OPTIONS = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };

/** A text less all that the layout may add or take away. */
const essenceOf = (text: string): string => text.replace(/[\s(),;|"'\\*]+|(?<=\de)\+/g, "");

export function layOut(source: string): string {
  const { statements } = ts.createSourceFile("module.ts", source, PARSE_OPTIONS, true);
  const print = printerFor(source);
  const texts = statements.map((statement, index) => {
    const gap = index > 0 && followsBlankLine(statement, source) ? "\n" : "";
    return gap + fitToWidth([commentsAbove(statement, source), print(statement), hardline]);
  });
  // Syntax that a rule does not know must cost the layout, and never the meaning.
  const laidOut = texts.join("");
  return essenceOf(laidOut) === essenceOf(source) ? laidOut : source;
}
