// `npm run docs:api` writes the API reference to api-reference/. It has a section for each entry point of the package.
import { readdirSync, readFileSync } from "node:fs";
import { Converter } from "typedoc";

const { name, exports } = JSON.parse(readFileSync("package.json", "utf8"));
const dialects = readdirSync("runtime/dialects", { withFileTypes: true }).filter((entry) => entry.isDirectory());

/** The name that users import, by the path of its source without the extension. */
const specifiers = new Map(
  Object.entries(exports).flatMap(([subpath, { types }]) => {
    if (types === undefined) return [];
    const source = types.slice("./dist/".length, -".d.ts".length);
    const fillings = subpath.includes("*") ? dialects.map((entry) => entry.name) : [""];
    return fillings.map((each) => [source.replace("*", each), name + subpath.slice(1).replace("*", each)]);
  }),
);

/** TypeDoc names a module after its file, less any `/index`. */
function nameModulesAsImported({ converter }) {
  converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const module of project.children ?? [])
      module.name = specifiers.get(module.name) ?? specifiers.get(`${module.name}/index`) ?? module.name;
  });
}

export default {
  entryPoints: [...specifiers.keys()].map((source) => `${source}.ts`),
  plugin: [nameModulesAsImported],
  out: "api-reference",
  readme: "none",
  excludeInternal: true,
  excludePrivate: true,
  disableSources: true,
  // The build has checked the types.
  skipErrorChecking: true,
  // Examples in MLIR's own syntax are shown plain.
  ignoredHighlightLanguages: ["mlir", "tablegen"],
};
