/** The text of one file, as one `include` or the command line named it. */
export class SourceFile {
  readonly path: string;
  /** Has no byte order mark, and its lines end in `\n` alone. */
  readonly text: string;
  readonly includedFrom?: SourceLocation;

  constructor(path: string, text: string, includedFrom?: SourceLocation) {
    this.path = path;
    const unmarked = text.startsWith("\uFEFF") ? text.slice(1) : text;
    this.text = unmarked.includes("\r") ? unmarked.replace(/\r\n?/g, "\n") : unmarked;
    this.includedFrom = includedFrom;
  }

  /** Without its folder. */
  get name(): string {
    return this.path.replace(/^.*[/\\]/s, "");
  }
}

export interface SourceLocation {
  readonly file: SourceFile;
  /** An index into `file.text`. */
  readonly offset: number;
}

const lineStartsByFile = new WeakMap<SourceFile, readonly number[]>();

function lineStarts(file: SourceFile): readonly number[] {
  const cached = lineStartsByFile.get(file);
  if (cached) return cached;
  const starts = [0];
  for (let end = file.text.indexOf("\n"); end >= 0; end = file.text.indexOf("\n", end + 1)) starts.push(end + 1);
  lineStartsByFile.set(file, starts);
  return starts;
}

/** Both count from 1. */
export function lineAndColumn({ file, offset }: SourceLocation): { line: number; column: number } {
  const starts = lineStarts(file);
  let low = 0;
  let high = starts.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (starts[middle] <= offset) low = middle;
    else high = middle - 1;
  }
  return { line: low + 1, column: offset - starts[low] + 1 };
}
