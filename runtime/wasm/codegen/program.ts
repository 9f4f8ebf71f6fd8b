// What the functions of a module share while they are compiled. Only what the exports reach is compiled.
import { type FunctionType, type Operation, SymbolTableCache, type Type } from "ods-ts";
import { Code } from "../binary/code.js";
import { type Definition, ModuleWriter } from "../binary/module.js";
import type { WasmType } from "../binary/opcodes.js";
import type { Callee, Operand, Signature } from "../binary/operands.js";
import type { Boundary, Site } from "../host/manifest.js";
import { StaticData } from "./data.js";
import type { Rules } from "./function.js";
import { Layouts } from "./types.js";

/** Engines take 1000 parameters or results. A longer list goes through memory. */
const MAX_PASSED = 200;

/** How the parts of a function's arguments, or of its results, are passed. */
export interface Passing {
  readonly types: readonly WasmType[];
  /** Where they are put if they are too many, 16 bytes for each. They are read before anything else runs. */
  readonly address: number | undefined;
}

export interface Convention extends Signature {
  readonly arguments: Passing;
  readonly results: Passing;
}

/** What is known of the module as a whole. */
export interface ProgramFacts {
  readonly rules: Rules;
  readonly checked: boolean;
  readonly maxRank: number;
  /** Whether any memref holds memrefs. */
  readonly nestsMemRefs: boolean;
  /** The type that each function had before it was lowered. */
  readonly sourceTypes: ReadonlyMap<string, FunctionType>;
}

/** Numbers the items that differ in their key. */
class Table<Item> {
  readonly items: Item[] = [];
  readonly #positions = new Map<string, number>();

  positionOf(key: string, item: Item): number {
    const position = this.#positions.get(key) ?? this.items.push(item) - 1;
    this.#positions.set(key, position);
    return position;
  }
}

export class ProgramEmitter {
  readonly facts: ProgramFacts;
  readonly layouts: Layouts;
  readonly module: ModuleWriter = new ModuleWriter();
  readonly data: StaticData = new StaticData();
  readonly symbols: SymbolTableCache = new SymbolTableCache();
  readonly imports: Boundary[] = [];
  readonly files: Table<string> = new Table();
  readonly sites: Table<Site> = new Table();
  readonly messages: Table<string> = new Table();
  /** The addresses of globals. */
  readonly addresses: Map<Operation, number> = new Map();
  /** The op that each function is made for. */
  readonly owners: Map<Definition, Operation> = new Map();
  /** Bodies that are yet to be made. */
  readonly pending: (() => void)[] = [];
  /** One frame of each function. */
  frameBytes: number = 0;
  readonly #functions = new Map<Operation | string, Definition>();
  readonly #conventions = new Map<FunctionType, Convention>();

  constructor(facts: ProgramFacts) {
    this.facts = facts;
    this.layouts = new Layouts(facts.maxRank);
  }

  siteOf({ name, location }: Operation): number {
    const place = location.findFileLocation();
    const site: Site = place ? [name, this.files.positionOf(place.file, place.file), place.line, place.column] : [name];
    return this.sites.positionOf(site.join(), site);
  }

  conventionOf(type: FunctionType): Convention {
    const known = this.#conventions.get(type);
    if (known) return known;
    const [passed, results] = [type.inputs, type.results].map((types) => this.#passingOf(types));
    const [inputs, outputs] = [passed, results].map(({ types, address }) => (address === undefined ? types : []));
    const convention = { inputs, outputs, arguments: passed, results };
    this.#conventions.set(type, convention);
    return convention;
  }

  #passingOf(list: readonly Type[]): Passing {
    const types = list.flatMap((type) =>
      this.layouts.fieldsOf(type).flatMap((field) => (field.known ? [] : field.type)),
    );
    return { types, address: types.length > MAX_PASSED ? this.data.reserve(16 * types.length) : undefined };
  }

  /** The one function for a key. Its body is made later, so that calls can form cycles and long chains. */
  define(
    key: Operation | string,
    name: string,
    { inputs, outputs }: Signature,
    build: (definition: Definition) => void,
  ): Callee {
    const known = this.#functions.get(key);
    if (known) return known;
    const definition = { name, inputs, outputs, index: -1, code: new Code(inputs) };
    this.#functions.set(key, definition);
    this.module.definitions.push(definition);
    this.pending.push(() => build(definition));
    return definition;
  }

  /** Calls a function without effects that is written once for the whole module. */
  callHelper(
    code: Code,
    name: string,
    outputs: readonly WasmType[],
    args: readonly Operand[],
    build: (code: Code, ...parameters: Operand[]) => readonly Operand[],
  ): Operand[] {
    const signature = { inputs: args.map(({ type }) => type), outputs };
    const callee = this.define(name, name, signature, ({ code: own }) => own.return(build(own, ...own.parameters)));
    return code.callPure(callee, ...args);
  }

  /** Calls a function of `host/library.ts`. */
  callLibrary(code: Code, name: string, outputs: readonly WasmType[], ...args: readonly Operand[]): Operand[] {
    return code.callPure(this.module.import(name, { inputs: args.map(({ type }) => type), outputs }), ...args);
  }
}
