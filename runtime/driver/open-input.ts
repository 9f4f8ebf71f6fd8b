// From text or bytecode to verified IR, with each bundled dialect imported only if the input names it.
import type * as bytecodeModule from "../bytecode/index.js";
import { Context } from "../context.js";
import { FileLineColLoc } from "../core/attributes/index.js";
import type { Attachment } from "../core/ir/attachments.js";
import type { Dialect } from "../core/ir/dialect.js";
import type { Operation } from "../core/ir/operation.js";
import { type Diagnostic, DiagnosticError } from "../core/syntax/index.js";
import { parseSource } from "../text/parse.js";
import { type UncheckedRule, type Verification, verify } from "../verifier/index.js";
import { type Input, textOrBytecode } from "./input.js";
import { dialectsNamedIn, LazyDialects } from "./lazy-dialects.js";
import type { Chunk } from "./split.js";

export interface OpenOptions {
  /** Dialects of one's own. The bundled ones are imported as the input names them. */
  readonly dialects?: readonly Dialect[];
  readonly attachments?: readonly Attachment[];
  /** If false, the input must have one op at the top, and no module is put around it. */
  readonly implicitModule?: boolean;
  /** Prints values with the names that they have in the input. */
  readonly keepValueNames?: boolean;
  readonly allowUnregisteredDialect?: boolean;
  readonly host?: {
    /** Says why reading must stop, if memory is running out. */
    heapProblem?(): string | undefined;
  };
}

export interface Opened {
  /** Its context has the dialects that the input names. A pass loads those that it declares. */
  readonly module: Operation;
  /** Warnings and remarks. */
  readonly diagnostics: readonly Diagnostic[];
}

export type BytecodeModule = typeof bytecodeModule;

/** How much of a text is searched for dialects before it is first read. Nearly always, the rest has no others. */
const SEARCHED_LENGTH = 2 ** 18;

export const hasErrors = (diagnostics: readonly Diagnostic[]): boolean =>
  diagnostics.some(({ severity }) => severity === "error");

function keptTextWarning({ op, keptName }: UncheckedRule): Diagnostic[] {
  if (keptName === undefined) return [];
  const message = `'${keptName}' is unchecked and kept as text, since neither a .td nor a hook gives its syntax`;
  return [{ severity: "warning", location: op.location, message, notes: [] }];
}

/** Gives warnings and remarks, and throws if there is an error among them. */
export function requireValid({ diagnostics, unchecked }: Verification): readonly Diagnostic[] {
  if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
  return [...diagnostics, ...unchecked.flatMap(keptTextWarning)];
}

/** What `textOrBytecode` does, for any input. Throws DiagnosticError. */
export function decoded(input: Input): Input {
  if ("text" in input) return input;
  try {
    return textOrBytecode(input);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw DiagnosticError.at(new FileLineColLoc(input.name, 1, 1), `the input cannot be read: ${error.message}`);
  }
}

/** What must be imported before the synchronous work on an input, and the reading of it. */
export class InputReader {
  readonly bundled: LazyDialects = new LazyDialects();
  readonly #options: OpenOptions;
  #initial: readonly Dialect[] = [];
  #bytecode: BytecodeModule | undefined = undefined;

  constructor(options: OpenOptions) {
    this.#options = options;
  }

  get bytecode(): BytecodeModule {
    if (!this.#bytecode) throw new Error("the code for bytecode is not imported");
    return this.#bytecode;
  }

  /** With `everyDialect`, each context starts with all that are bundled. */
  async prepare(
    input: Input,
    wanted: { readonly bytecode?: boolean; readonly everyDialect?: boolean } = {},
  ): Promise<void> {
    const { bundled } = this;
    if (wanted.bytecode || "bytes" in input) this.#bytecode = await import("../bytecode/index.js");
    // A user's dialect adds to the bundled one of its name, and takes its place for the members that both define.
    const initial = wanted.everyDialect ? bundled.names : (this.#options.dialects ?? []).map(({ name }) => name);
    [this.#initial] = await Promise.all([
      bundled.import(initial),
      bundled.import(this.#namedIn(input, SEARCHED_LENGTH)),
    ]);
  }

  /** Runs `attempt`, and again if it has met a dialect that was not imported. */
  supply<Result>(input: Input, attempt: () => Result | Promise<Result>): Promise<Result> {
    return this.bundled.supply(attempt, () => this.#namedIn(input, Infinity));
  }

  newContext(): Context {
    const { dialects = [], attachments = [], allowUnregisteredDialect: allowUnregistered = false } = this.#options;
    const context = new Context([...dialects, ...attachments], { allowUnregistered, onDemand: this.bundled });
    context.loadDialects(this.#initial);
    return context;
  }

  /** Gives the outermost op, in a new context. It has not been verified. */
  read(chunk: Chunk): Operation {
    const { implicitModule, keepValueNames, host } = this.#options;
    const reading = { start: chunk.start, objection: host?.heapProblem, implicitModule, keepValueNames };
    if ("text" in chunk) return parseSource(this.newContext(), chunk, reading);
    return this.bytecode.readUnverified(this.newContext(), chunk.name, chunk.bytes, { ...reading, share: chunk.share });
  }

  #namedIn(input: Input, length: number): readonly string[] {
    if ("text" in input) return dialectsNamedIn(input.text.slice(0, length));
    try {
      return this.bytecode.inspectBytecode(input.bytes).dialects;
    } catch {
      // Reading it will say what is wrong.
      return [];
    }
  }
}

/** Reads and verifies text or bytecode. Rejects with a DiagnosticError. */
export async function openInput(given: Input, options: OpenOptions = {}): Promise<Opened> {
  const input = decoded(given);
  const reader = new InputReader(options);
  await reader.prepare(input);
  const opened = await reader.supply(input, () => {
    const module = reader.read(input);
    return { module, diagnostics: requireValid(verify(module)) };
  });
  reader.bundled.offerOnlyImported();
  return opened;
}
