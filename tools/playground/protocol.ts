// What the page and its workers say to each other.

export const PROJECT_FOLDER = "/playground";
export const FILE_NAMES = { dialect: "Dialect.td", ir: "input.mlir" } as const;
export type SourceName = keyof typeof FILE_NAMES;

export interface PassChoice {
  readonly name: string;
  readonly options: string;
}

export interface PassInfo {
  readonly name: string;
  readonly summary: string;
  /** The names of its options. */
  readonly options: readonly string[];
}

/** IR, and the passes to apply to it. */
export interface Program {
  readonly dialect: string;
  readonly ir: string;
  /** The file that `ir` shows with its large constants elided. It is read in place of `ir`. */
  readonly original?: File | undefined;
  readonly passes: readonly PassChoice[];
}

/** Lines and columns count from 1, and a column counts UTF-16 units. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The editor that has the file, if one does. */
  readonly source?: SourceName | undefined;
}

export interface Problem {
  readonly severity: "error" | "warning" | "remark" | "note";
  readonly message: string;
  readonly place?: Place | undefined;
}

/** Errors may leave no value. */
export interface Answer<Value> {
  readonly value?: Value | undefined;
  readonly problems: readonly Problem[];
}

export interface TextFile {
  readonly path: string;
  readonly text: string;
}

/** The input, or what a pass made of it. There is no text from the first failure on. */
export interface Step {
  readonly pass?: PassInfo | undefined;
  readonly text?: string | undefined;
  readonly opCount: number;
  /** What the pass printed. */
  readonly log: string;
  readonly problems: readonly Problem[];
}

export interface Drawing {
  /** The names of the parts that can be drawn. */
  readonly parts: readonly string[];
  readonly part: string;
  readonly svg: string;
}

export interface Signature {
  readonly name: string;
  readonly inputs: readonly string[];
  readonly results: readonly string[];
}

export interface Call {
  readonly entry: string;
  readonly args: readonly string[];
}

/** A result, or a memref argument as the call left it. */
export interface ShownValue {
  readonly label: string;
  readonly type: string;
  readonly text: string;
}

export interface OpenedFile {
  readonly text: string;
  /** Whether the text lacks large constants that the file has. */
  readonly isElided: boolean;
  /** Whether the text seems to use what the .td declares. */
  readonly usesDialect: boolean;
}

/** The input and the value of each job. */
export interface JobTypes {
  generate: [{ readonly dialect: string }, { readonly files: readonly TextFile[]; readonly docs: readonly TextFile[] }];
  listPasses: [object, readonly PassInfo[]];
  step: [Program, readonly Step[]];
  draw: [Program & { readonly part: string }, Drawing];
  listFunctions: [Program, readonly Signature[]];
  run: [Program & Call, readonly ShownValue[]];
  openFile: [{ readonly dialect: string; readonly file: File }, OpenedFile];
  readBundledFile: [{ readonly path: string }, string];
}

export type JobName = keyof JobTypes;
export type JobInput<Name extends JobName> = JobTypes[Name][0];
export type JobValue<Name extends JobName> = JobTypes[Name][1];

export interface JobRequest<Name extends JobName = JobName> {
  readonly name: Name;
  readonly input: JobInput<Name>;
}

/** Jobs are answered in the order in which they came. Text that a program prints comes before its answer. */
export type JobMessage = { readonly printed: string } | { readonly answer: Answer<unknown> };
