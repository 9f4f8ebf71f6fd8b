// The lists of what ods-ts bundles. They are generated so that a new dialect or pass edits no shared source.
import type { DependentDialect, Model, PassModel } from "../model/index.js";
import { GENERATED_MARK, type GeneratedFile } from "./files.js";
import { layOut } from "./layout/index.js";
import { capitalize } from "./names.js";
import { passFilePath, passNames } from "./passes.js";
import { arrayLiteral, objectLiteral, stringLiteral } from "./text.js";

/** Each export is written "module#name", with the module's path from the output folder. */
export interface RegistryConfig {
  /** The export that implements each pass. */
  readonly passes: Readonly<Record<string, string>>;
  /** For some passes, a form that imports what it needs once it has seen the input. */
  readonly onDemandPasses: Readonly<Record<string, string>>;
  /** The steps of `--lower-to-loops`, in order. */
  readonly loweringsToLoops: readonly string[];
  /** The lowerings that `--lower-to-llvm` runs. Of two that have work, the earlier runs first. */
  readonly loweringsToLLVM: readonly string[];
  /** Those among them that a file in the core dialects does not need. */
  readonly beyondCore: readonly string[];
}

interface Export {
  /** As a literal, from the registry's folder. */
  readonly module: string;
  readonly name: string;
}

function readExport(reference: string): Export {
  const [path, name] = reference.split("#");
  return { module: stringLiteral(`../${path}`), name };
}

const file = (name: string, lines: readonly string[]): GeneratedFile => ({
  path: `registry/${name}.ts`,
  text: layOut([`${GENERATED_MARK}. Do not edit.`, ...lines, ""].join("\n")),
});

const loader = ({ module, name }: Export): string => `async () => (await import(${module})).${name}`;

function entry(
  name: string,
  dependents: readonly DependentDialect[],
  implementation: Export,
  onDemand?: string,
): string {
  return objectLiteral({
    name: stringLiteral(name),
    dependentDialects: arrayLiteral(dependents.map((each) => stringLiteral(each.name))),
    load: loader(implementation),
    ...(onDemand && { loadOnDemand: loader(readExport(onDemand)) }),
  });
}

/** A module that imports each of `references`, and exports them as one list, in which one may repeat. */
function listFile(
  fileName: string,
  listName: string,
  [type, typeModule]: readonly [string, string],
  references: readonly string[],
): GeneratedFile {
  const items = references.map(readExport);
  return file(fileName, [
    `import type { ${type} } from ${stringLiteral(typeModule)};`,
    ...new Set(items.map(({ module, name }) => `import { ${name} } from ${module};`)),
    "",
    `export const ${listName}: readonly ${type}[] = ${arrayLiteral(items.map(({ name }) => name))};`,
  ]);
}

export function emitRegistry({ dialects, passes }: Model, config: RegistryConfig, runtime: string): GeneratedFile[] {
  const implementationOf = ({ name }: PassModel): Export => readExport(config.passes[name]);
  const dialectEntries = dialects.map(({ name, dependentDialects }) =>
    entry(name, dependentDialects, { module: stringLiteral(`ods-ts/dialects/${name}`), name }),
  );
  const passEntries = passes.map((pass) =>
    entry(pass.name, pass.dependentDialects, implementationOf(pass), config.onDemandPasses[pass.name]),
  );
  const coreLowerings = config.loweringsToLLVM.filter((each) => !config.beyondCore.includes(each));
  return [
    file("index", [
      `import type { Dialect, PassFactory, RegistryEntry } from ${stringLiteral(`../${runtime}`)};`,
      "",
      "/** The bundled dialects. None is imported until its `load` is called. */",
      `export const bundledDialects: readonly RegistryEntry<Dialect>[] = ${arrayLiteral(dialectEntries)};`,
      "",
      "/** The bundled passes. None is imported until its `load` is called. */",
      `export const bundledPasses: readonly RegistryEntry<PassFactory>[] = ${arrayLiteral(passEntries)};`,
    ]),
    listFile("lowerings", "bundledLowerings", ["LLVMLowering", "ods-ts/to-llvm"], config.loweringsToLLVM),
    listFile("core-lowerings", "coreLowerings", ["LLVMLowering", "ods-ts/to-llvm"], coreLowerings),
    listFile("steps", "bundledSteps", ["LoweringStep", "ods-ts/to-loops"], config.loweringsToLoops),
    file(
      "pass-exports",
      passes.flatMap((pass) => passExports(pass, implementationOf(pass))),
    ),
  ];
}

/** The generated options go by the name of the pass's record. Users know them by the name of its function. */
function passExports(pass: PassModel, { module, name }: Export): string[] {
  const [{ options }] = passNames([pass]);
  const wanted = `${capitalize(name)}Options`;
  const exported = options.toLowerCase() === wanted.toLowerCase() ? options : `${options} as ${wanted}`;
  const source = stringLiteral(`../${passFilePath(pass)}.js`);
  return [`export { ${name} } from ${module};`, `export type { ${exported} } from ${source};`];
}
