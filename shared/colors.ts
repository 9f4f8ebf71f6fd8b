const COLORS = { "error:": "red", "warning:": "magenta", "remark:": "blue", "note:": "cyan", "^": "green" } as const;
type Mark = keyof typeof COLORS;

/** A line's first severity, unless the line is quoted source; or the caret under such a line. */
const MARK = /^(?:(.*?: )??(error:|warning:|remark:|note:)(?!.*\n[ \t]*\^$)|([ \t]*)\^$)/gm;

/** Passes the severities and carets of printed diagnostics through `paint`. */
export function colorDiagnostics(text: string, paint: (color: (typeof COLORS)[Mark], text: string) => string): string {
  return text.replace(
    MARK,
    (_: string, place: string = "", mark: Mark = "^", indent: string = "") =>
      place + indent + paint(COLORS[mark], mark),
  );
}
