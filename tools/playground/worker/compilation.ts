// A program's modules as they go through its passes. A file has one for each part between `// -----` lines.
import { type Diagnostic, type Operation, verify } from "ods-ts";
import { buildPipeline } from "ods-ts/driver";
import { InputReader, requireValid } from "../../../runtime/driver/open-input.js";
import { type Chunk, SPLIT_MARKER, splitInput } from "../../../runtime/driver/split.js";
import { recoverSource } from "../../../runtime/text/recovery/index.js";
import { ALLOW_UNREGISTERED, flagsOf } from "../../language-server/mlir/flags.js";
import { FILE_NAMES, type PassChoice, type Problem, type Program } from "../protocol.js";
import { loadOwnDialect, type OwnDialect } from "./own-dialect.js";
import { applyPatterns } from "./passes.js";
import { problemsOf, problemsOfError } from "./problems.js";
import { readInput } from "./read-input.js";

export class Compilation {
  readonly own: OwnDialect;
  /** Those that have had no error so far. */
  modules: readonly Operation[] = [];
  readonly problems: Problem[] = [];
  readonly #ir: string;

  private constructor(own: OwnDialect, ir: string) {
    this.own = own;
    this.#ir = ir;
  }

  /** With `recover`, a text with errors gives as much as can be read, which no pass may be given. */
  static async read({ dialect, ir, original }: Program, recover: boolean = false): Promise<Compilation> {
    const compilation = new Compilation(await loadOwnDialect(dialect), ir);
    const input = original ? await readInput(original) : { name: FILE_NAMES.ir, text: ir };
    const reader = new InputReader({
      dialects: compilation.own.dialects,
      keepValueNames: true,
      allowUnregisteredDialect: flagsOf(ir).includes(ALLOW_UNREGISTERED),
    });
    // A pattern may make ops of any dialect.
    await reader.prepare(input, { everyDialect: true });
    compilation.modules = splitInput(input, SPLIT_MARKER).flatMap(
      (chunk) => compilation.#readChunk(reader, chunk) ?? (recover ? recovered(reader, chunk) : []),
    );
    return compilation;
  }

  /** The same after all its passes. */
  static async transform(program: Program, recover: boolean = false): Promise<Compilation> {
    const compilation = await Compilation.read(program, recover && program.passes.length === 0);
    for (const pass of program.passes) await compilation.apply(pass);
    return compilation;
  }

  /** Gives what the pass printed. */
  async apply(pass: PassChoice): Promise<string> {
    if (this.modules.length === 0) return "";
    const lines: string[] = [];
    const pipeline = await buildPipeline([pass], [applyPatterns(this.own)]).catch((error) => this.report(error));
    this.modules = this.modules.filter((module) => {
      try {
        const diagnostics = pipeline?.run(module, { log: (line) => lines.push(line) });
        this.note(diagnostics ?? []);
        return diagnostics !== undefined;
      } catch (error) {
        return this.report(error);
      }
    });
    return lines.join("\n");
  }

  note(diagnostics: readonly Diagnostic[]): void {
    this.problems.push(...problemsOf(diagnostics, this.#ir));
  }

  report(error: unknown): undefined {
    this.problems.push(...problemsOfError(error, this.#ir));
  }

  #readChunk(reader: InputReader, chunk: Chunk): Operation | undefined {
    try {
      const module = reader.read(chunk);
      this.note(requireValid(verify(module)));
      return module;
    } catch (error) {
      return this.report(error);
    }
  }
}

function recovered(reader: InputReader, chunk: Chunk): Operation[] {
  return "text" in chunk ? [recoverSource(reader.newContext(), chunk).module.operation] : [];
}
