// Comments, which are wrapped so that no line of prose is too long.
import { ts } from "ts-morph";
import { type Doc, hardline, INDENT_WIDTH, join, LINE_WIDTH } from "./doc.js";
import { SyntaxKind } from "./common.js";

/** At the start of a line, such a word would begin a tag, a list, a heading, a quote, a table or a code block. */
const HAS_MEANING_AT_START = /^([@#>|=]|[-+*]+$|\d+[.)]$|```|~~~)/;

/** A line of a table, of indented code, or a heading. */
const CANNOT_WRAP = /^( {4}|\t|\s*[|#])/;

function wrapped(text: string, width: number): string[] {
  if (text.length <= width || CANNOT_WRAP.test(text)) return [text];
  const margin = " ".repeat(/^ *([-+*] +|\d+[.)] +)?/.exec(text)?.[0].length ?? 0);
  const runs: string[] = [];
  for (const word of text.slice(margin.length).split(" ")) {
    if (runs.length > 0 && (word === "" || HAS_MEANING_AT_START.test(word))) runs[runs.length - 1] += ` ${word}`;
    else runs.push(word);
  }
  const lines = [text.slice(0, margin.length) + runs[0]];
  for (const run of runs.slice(1)) {
    if (lines[lines.length - 1].length + 1 + run.length <= width) lines[lines.length - 1] += ` ${run}`;
    else lines.push(margin + run);
  }
  return lines;
}

function docComment(text: string, width: number): string[] {
  const isOneLine = !text.includes("\n");
  if (isOneLine && text.length <= width) return [text];
  const content = isOneLine
    ? [text.slice("/**".length, -"*/".length).trim()]
    : text
        .split("\n")
        .slice(1, -1)
        .map((each) => each.replace(/^\s*\* ?/, ""));
  let isCode = false;
  const lines = content.flatMap((each) => {
    if (/^\s*(```|~~~)/.test(each)) isCode = !isCode;
    return isCode ? each : wrapped(each, width - " * ".length);
  });
  return ["/**", ...lines.map((each) => ` * ${each}`.trimEnd()), " */"];
}

function depthOf(node: ts.Node): number {
  let depth = 0;
  for (let { parent } = node; parent.kind !== SyntaxKind.SourceFile; parent = parent.parent) depth++;
  return depth;
}

/** The comments above a statement or a member, each with its line end. */
export function commentsAbove(node: ts.Node, source: string): Doc[] {
  return (ts.getLeadingCommentRanges(source, node.pos) ?? []).map(({ pos, end }) => {
    const text = source.slice(pos, end);
    const lines = text.startsWith("/**") ? docComment(text, LINE_WIDTH - INDENT_WIDTH * depthOf(node)) : [text];
    return [join(hardline, lines), hardline];
  });
}

/** A mark for bundlers before a call or a `new`, with a space after it. */
export function markBefore(node: ts.Node, source: string): string {
  const isOutermost = node.parent.pos !== node.pos;
  const start = source[node.pos] === " " ? node.pos + 1 : node.pos;
  if (!isOutermost || !source.startsWith("/*", start)) return "";
  return `${source.slice(start, source.indexOf("*/", start))}*/ `;
}
