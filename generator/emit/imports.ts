// The import declarations at the top of a generated module.
import type { Import, OutputModule } from "./output-module.js";
import { stringLiteral } from "./text.js";

export interface ImportOptions {
  /** The module that exports the runtime, as a file in the output folder would name it. */
  readonly runtime: string;
  /** What relative imports end in. */
  readonly importExtension: string;
}

/** `body` is the rest of the module. */
export function emitImports(module: OutputModule, body: string, { runtime, importExtension }: ImportOptions): string[] {
  const folder = module.path.slice(0, module.path.indexOf("/") + 1);
  const relative = (path: string): string =>
    path.startsWith(folder) ? `./${path.slice(folder.length)}` : `../${path}`;
  const runtimePath = stringLiteral(runtime.startsWith(".") && folder !== "" ? `../${runtime}` : runtime);
  const isBundled = (path: string): boolean => path.startsWith("ods-ts/");
  const paths = [...module.imports].sort(([a], [b]) => Number(isBundled(b)) - Number(isBundled(a)) || (a < b ? -1 : 1));
  return [
    ...(/\bods\.\w/.test(body) ? [`import * as ods from ${runtimePath};`] : []),
    ...(/\bgen\.\w/.test(body) ? [`import { generatedCodeV1 as gen } from ${runtimePath};`] : []),
    ...paths.map(([path, names]) => {
      const specifier = isBundled(path) ? path : relative(path) + importExtension;
      return `import ${importClause(names)} from ${stringLiteral(specifier)};`;
    }),
  ];
}

function importClause(names: Import): string {
  const areAllTypes = [...names.values()].every(({ atRunTime }) => !atRunTime);
  const whole = names.get("*");
  const specifiers = [...names]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, { local, atRunTime }]) => {
      const specifier = local === name ? name : `${name} as ${local}`;
      return atRunTime || areAllTypes ? specifier : `type ${specifier}`;
    });
  return `${areAllTypes ? "type " : ""}${whole ? `* as ${whole.local}` : `{ ${specifiers.join(", ")} }`}`;
}
