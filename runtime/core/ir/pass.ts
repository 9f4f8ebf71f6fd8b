import type { Diagnostic } from "../syntax/index.js";
import type { InstanceTest } from "../types/instance-test.js";
import type { HasDependents } from "./dialect.js";
import type { OpView } from "./op-view.js";
import type { Operation, OpKind } from "./operation.js";

/** What generated code says about one option of a pass. */
export interface PassOptionSpec {
  /** Its name in code. */
  readonly key: string;
  /** Its name on the command line. */
  readonly flag: string;
  /** For a list, the kind of its items. */
  readonly kind: "bool" | "integer" | "float" | "string" | "enum";
  readonly isList?: true;
  readonly default?: boolean | number | string | readonly never[];
  readonly description: string;
  readonly cases?: readonly { readonly name: string; readonly description: string }[];
}

/** What generated code says about a pass. */
export interface PassSpec extends HasDependents {
  /** Its name on the command line. */
  readonly name: string;
  /** The name of its TableGen record. */
  readonly title: string;
  readonly summary: string;
  /** The name of the only op that it runs on. */
  readonly anchor?: string;
  /** The qualified C++ name of an interface that the ops it runs on must have. */
  readonly anchorInterface?: string;
  readonly options?: readonly PassOptionSpec[];
}

/** A class whose instances hold facts about an op and all inside it, such as `DominanceInfo`. */
export type Analysis<Result extends object = object> = new (op: Operation, analyses: Analyses) => Result;

/** The analyses of one op. Each is made on first use, and is kept until a pass may have made it wrong. */
export interface Analyses {
  get<Result extends object>(analysis: Analysis<Result>): Result;
  /** Undefined if `get` would have to make it. */
  getCached<Result extends object>(analysis: Analysis<Result>): Result | undefined;
  /** Forgets these analyses and those that were made from them, or all if none is named. */
  invalidate(...analyses: readonly Analysis[]): void;
}

/** What a running pass can ask of its pass manager. */
export interface PassRun {
  /** Keeps a warning or a remark for the user. To fail, a pass throws, as in `throw op.error(...)`. */
  report(diagnostic: Diagnostic): void;
  /** Gives the user text that is not IR, such as a table. `ods-opt` prints it to standard error, with a line break. */
  log(text: string): void;
  /** Those of the op that the pass runs on. When the pass ends, the ones that it has not preserved are forgotten. */
  readonly analyses: Analyses;
  /** Says that these analyses still hold after what the pass has changed. */
  preserve(...analyses: readonly Analysis[]): void;
  /** Says that the pass has left the IR exactly as it was, which preserves all analyses and spares verifying again. */
  markUnchanged(): void;
  /** Runs other passes on the same op, with the same verification, printing and timing. */
  runPasses(passes: readonly Pass[]): void;
}

/** What the body of a pass is given besides the op and the options. */
export interface PassRunOn<Op> extends PassRun {
  /** The op, as the class or interface that the pass is declared for. An `Operation` if the pass runs on any op. */
  readonly op: Op;
}

/** A pass with its options chosen. It changes only what is inside the op that it is given. */
export interface Pass {
  readonly definition: PassSpec;
  readonly run: (op: Operation, run: PassRun) => void;
  /** `ods-opt` waits for it before the pipeline runs on `input`, so that the pass can import only what that needs. */
  readonly prepare?: (input: Operation) => Promise<void>;
}

/** Makes a pass. An option that is left out has its default. */
export interface PassFactory<Options extends object = object> {
  /** `available` holds the passes that may be named in an option which is itself a pipeline. */
  (options?: Partial<Options>, available?: readonly PassFactory[]): Pass;
  readonly definition: PassSpec;
}

/** A pipeline or a pass's options cannot be understood. */
export class PipelineError extends Error {
  override readonly name: string = "PipelineError";
}

/** A generated pass, waiting for its body. */
export class PassDefinition<Options extends object, Op extends OpView | Operation = Operation> {
  declare static [Symbol.hasInstance]: InstanceTest<PassDefinition<object, OpView | Operation>>;
  readonly #spec: PassSpec;
  readonly #kind: (() => OpKind<Op & OpView>) | undefined;

  /** `kind` is a function because the op's module may still be loading. */
  constructor(spec: PassSpec, kind?: () => OpKind<Op & OpView>) {
    this.#spec = spec;
    this.#kind = kind;
  }

  implement(body: (op: Operation, options: Options, run: PassRunOn<Op>) => void): PassFactory<Options> {
    const definition = this.#spec;
    const make = (given: Partial<Options> = {}): Pass => {
      const values = new Map<string, unknown>(definition.options?.map((option) => [option.key, option.default]));
      for (const [key, value] of Object.entries(given)) {
        if (!values.has(key)) throw new PipelineError(`the pass '${definition.name}' has no option '${key}'`);
        if (value !== undefined) values.set(key, value);
      }
      const options = Object.fromEntries(values) as Options;
      return { definition, run: (op, run) => body(op, options, this.#runOn(op, run)) };
    };
    return Object.assign(make, { definition });
  }

  #runOn(operation: Operation, run: PassRun): PassRunOn<Op> {
    const kind = this.#kind;
    return {
      ...run,
      // Only on demand, since a pass may also run on an op of that name whose dialect is not loaded.
      get op(): Op {
        return kind ? operation.as(kind()) : (operation as Op);
      },
    };
  }
}

export const isPassFactory = (value: unknown): value is PassFactory =>
  typeof value === "function" && "definition" in value;
