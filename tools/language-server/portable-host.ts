// A host that needs neither Node.js nor esbuild, and so loads no hooks. It is for bundling whole, with esbuild.
import { ts } from "ts-morph";
import type { Host } from "./host.js";

const COMPILER_OPTIONS = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022, removeComments: true };

/** Those that generated code imports. */
function importEntryPoint(specifier: string): Promise<unknown> {
  if (specifier === "ods-ts") return import("ods-ts");
  if (specifier === "ods-ts/interfaces") return import("ods-ts/interfaces");
  return import(`../../runtime/dialects/${specifier.replace("ods-ts/dialects/", "")}/index.ts`);
}

export const portableHost = (installation: Host["installation"], files: Host["files"]): Host => ({
  installation,
  files,
  toCommonJS: async (code) => ts.transpileModule(code, { compilerOptions: COMPILER_OPTIONS }).outputText,
  importEntryPoint,
});
