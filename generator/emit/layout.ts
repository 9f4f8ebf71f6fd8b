// The layout that ts-morph has no setting for. Only white space changes, and no string literal spans lines.

const indentOf = (line: string): number => line.search(/\S|$/);

/** ts-morph indents a bracketed type or value of several lines, with its closing bracket, one level too far. */
function withoutHangingIndents(text: string): string {
  const lines = text.split("\n");
  for (let start = 0; start < lines.length - 1; start++) {
    const depth = indentOf(lines[start]);
    if (!/[{[(]$/.test(lines[start]) || indentOf(lines[start + 1]) !== depth + 4) continue;
    for (let next = start + 1; next < lines.length && indentOf(lines[next]) > depth; next++)
      lines[next] = lines[next].slice(2);
  }
  return lines.join("\n");
}

const SHORT_ACCESSOR = /^( {2}[gs]et .*\{)\n {4}(.*;)\n {2}\}\n(?:\n(?= {2}(?:[gs]et |\/\*\*)))?/gm;

export const tidied = (text: string): string =>
  withoutHangingIndents(text)
    .replace(SHORT_ACCESSOR, "$1 $2 }\n")
    .replace(/^(export type \S+ =) (.*)\n {4}\| /gm, "$1\n  | $2\n  | ")
    .replace(/^ {4}\| (?=")/gm, "  | ")
    .replace(/^(\S.*;)\n(?=\/\*\*)/gm, "$1\n\n");
