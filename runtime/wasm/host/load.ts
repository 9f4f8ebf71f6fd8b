// From the bytes of a module to a program that can be called.
import { didYouMean } from "../../../shared/suggest.js";
import { errorAt } from "./errors.js";
import { type Exports, Instance } from "./instance.js";
import { type Boundary, IMPORT_MODULE, type Manifest, MANIFEST_SECTION, MANIFEST_VERSION } from "./manifest.js";
import { runnerUtility } from "./runner-utilities.js";
import type { HostFunction, RunInput, RunValue } from "./values.js";

// The compiler's own declarations of this come only with those of the DOM.
declare const WebAssembly: {
  compile(bytes: ArrayBuffer | ArrayBufferView): Promise<object>;
  instantiate(module: object, imports: object): Promise<{ readonly exports: Exports }>;
  readonly Module: { customSections(module: object, name: string): ArrayBuffer[] };
};

export interface LoadOptions {
  /** The functions that the program declares, by their names. It reaches nothing else of the host. */
  readonly imports?: Readonly<Record<string, HostFunction>>;
  /** Supplies MLIR's runner utilities and `vector.print`, and is given the text that they print, piece by piece. */
  readonly print?: (text: string) => void;
}

/** The types of a function's arguments and results, as the source spells them. */
export interface Signature {
  readonly inputs: readonly string[];
  readonly results: readonly string[];
}

/** Gives nothing, the one result, or an array of the results. Throws a RunError if the program stops early. */
export type RunFunction = (...args: readonly RunInput[]) => RunValue | RunValue[] | undefined;

/** A compiled module with a memory of its own, in which its globals last from call to call. */
export interface Program {
  /** The functions that can be called, by their names. */
  readonly signatures: ReadonlyMap<string, Signature>;
  /** The present size of its memory. Pages that were never touched count too. */
  readonly memoryBytes: number;
  get(name: string): RunFunction;
}

export interface Segment {
  readonly address: number;
  readonly bytes: Uint8Array;
}

function hostFunctionsOf(manifest: Manifest, { imports = {}, print }: LoadOptions): HostFunction[] {
  return manifest.imports.map(({ name, site }) => {
    const found = Object.hasOwn(imports, name) ? imports[name] : print && runnerUtility(name, print);
    if (typeof found === "function") return found;
    const hint = runnerUtility(name, String)
      ? "; the option 'print' supplies it"
      : didYouMean(name, Object.keys(imports));
    throw errorAt(manifest, site, `needs the function '${name}', which is neither defined nor supplied${hint}`);
  });
}

function initialize(memory: Uint8Array, { fills }: Manifest, segments: readonly Segment[]): void {
  for (const { address, bytes } of segments) memory.set(bytes, address);
  for (const { address, element, count } of fills) {
    const total = element.length * count;
    memory.set(element, address);
    for (let done = element.length; done < total; done *= 2)
      memory.copyWithin(address + done, address, address + Math.min(done, total - done));
  }
}

const signatureOf = ({ inputs, results }: Boundary): Signature => ({
  inputs: inputs.map(({ text }) => text),
  results: results.map(({ text }) => text),
});

function exportedFunction(manifest: Manifest, instance: Instance, name: string): RunFunction {
  const { exports } = manifest;
  const position = exports.findIndex((boundary) => boundary.name === name);
  if (position < 0) {
    const hint = didYouMean(
      name,
      exports.map((boundary) => boundary.name),
    );
    throw new RangeError(`the program has no function '${name}'${hint}`);
  }
  const { inputs, results } = exports[position];
  const opaque = [...inputs, ...results].find(({ kind }) => kind === "opaque");
  if (opaque)
    throw errorAt(
      manifest,
      exports[position].site,
      `cannot be called from outside: '${opaque.text}' has no form there`,
    );
  return (...args) => {
    const values = instance.call(position, args);
    return values.length > 1 ? values : values.at(0);
  };
}

async function instantiate(
  module: object,
  manifest: Manifest,
  segments: readonly Segment[],
  options: LoadOptions,
): Promise<Program> {
  const instance = new Instance(manifest, hostFunctionsOf(manifest, options));
  const { exports } = await WebAssembly.instantiate(module, { [IMPORT_MODULE]: instance.imports() });
  initialize(new Uint8Array(exports.memory.buffer), manifest, segments);
  instance.start(exports);
  return {
    signatures: new Map(manifest.exports.map((boundary) => [boundary.name, signatureOf(boundary)])),
    get memoryBytes() {
      return exports.memory.buffer.byteLength;
    },
    get: (name) => exportedFunction(manifest, instance, name),
  };
}

/** A module whose parts are not joined, so that its constants are copied only once: into its memory. */
export interface Compiled {
  readonly code: Uint8Array;
  readonly manifest: Manifest;
  readonly segments: readonly Segment[];
}

export const loadCompiled = async ({ code, manifest, segments }: Compiled, options: LoadOptions): Promise<Program> =>
  instantiate(await WebAssembly.compile(code), manifest, segments, options);

/** Takes what `compileToWasm` gave or `ods-run --emit-wasm` wrote. */
export async function load(bytes: ArrayBuffer | ArrayBufferView, options: LoadOptions = {}): Promise<Program> {
  const module = await WebAssembly.compile(bytes);
  const [section] = WebAssembly.Module.customSections(module, MANIFEST_SECTION);
  if (!section) throw new TypeError("this WebAssembly module was not written by ods-ts");
  const manifest: Manifest = JSON.parse(new TextDecoder().decode(section));
  if (manifest.version !== MANIFEST_VERSION)
    throw new TypeError(
      `this module has format ${manifest.version}, but the loader reads ${MANIFEST_VERSION}: compile it again`,
    );
  return instantiate(module, manifest, [], options);
}
