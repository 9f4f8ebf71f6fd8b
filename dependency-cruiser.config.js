// Which folder may import which. docs/architecture.md shows the same as a table.
import { readFileSync } from "node:fs";

const anyOf = (patterns) => `^(${patterns.join("|")})`;
const PACKAGES = "node_modules/";
const BUILTIN = ["runtime/dialects/builtin/", "generated/dialects/builtin\\.ts"];
const INTERFACES = "generated/interfaces";

/** Files under `folders` may import only each other and `allowed`. */
const room = (name, folders, allowed, except = []) => ({
  name,
  severity: "error",
  from: { path: anyOf(folders), ...(except.length > 0 && { pathNot: anyOf(except) }) },
  to: { pathNot: anyOf([...folders, ...allowed, PACKAGES]), dependencyTypesNot: ["core"] },
});

/** Each room may import those before it, and `always`. */
const stack = (parent, names, always) =>
  names.map((name, position) => {
    const folders = (each) => `${parent}/(${each})[/.]`;
    return room(`${parent}/${name}`, [folders(name)], [...names.slice(0, position).map(folders), ...always]);
  });

const ENTRY_POINTS = ["runtime/index\\.ts", "runtime/(authoring|interfaces)/index\\.ts"];
const dialectEntryPoint = (name) => `runtime/dialects/${name}/index\\.ts`;

const WASM_IMPORTS = [
  "shared/",
  ...ENTRY_POINTS,
  dialectEntryPoint("[^/]+"),
  "runtime/(transforms|wasm/(host|binary))/",
  "runtime/lowerings/to-loops/index\\.ts",
];

const { dialects } = JSON.parse(readFileSync("generated/manifest.json", "utf8"));
const dialectRules = dialects
  .filter(({ name }) => name !== "builtin")
  .map(({ name, dependentDialects }) =>
    room(
      `${name} imports entry points and its dependent dialects`,
      [`runtime/dialects/${name}/`],
      [
        ...ENTRY_POINTS,
        ...["builtin", ...dependentDialects].map(dialectEntryPoint),
        `generated/(dialects/${name}\\.ts|patterns/)`,
      ],
    ),
  );

export default {
  forbidden: [
    room("shared", ["shared/"], []),
    ...stack(
      "generator",
      ["tablegen", "model", "known", "emit", "driver", "browser", "cli|index"],
      ["shared/", "(generated/manifest|package)\\.json"],
    ),
    ...stack("runtime", ["core", "codegen", "base"], ["shared/"]),
    ...stack(
      "runtime",
      [
        "interfaces",
        "analysis",
        "verifier",
        "text",
        "rewrite",
        "conversion",
        "pass-manager",
        "context",
        "index|authoring",
      ],
      ["shared/", "runtime/(core|codegen|base)[/.]", INTERFACES, ...BUILTIN],
    ),
    room("tools/bundler-plugin", ["tools/bundler-plugin/"], ["shared/", "generator/"]),
    room(
      "tools/language-server",
      ["tools/language-server/"],
      ["shared/", "generator/", "generated/", "runtime/(?!cli/)"],
    ),
    room(
      "tools/playground",
      ["tools/playground/"],
      ["tools/language-server/(?!cli/)", "shared/", "generated/", "(generator|runtime)/(?!cli/)", "scripts/"],
    ),
    room("tools/vscode", ["tools/vscode/"], ["tools/language-server/", "generator/", "scripts/"]),
    {
      name: "nothing but a tool imports a tool",
      severity: "error",
      from: { pathNot: "^tools/" },
      to: { path: "^tools/" },
    },
    {
      name: "the runtime never imports the generator",
      severity: "error",
      from: { path: "^(runtime|generated)/" },
      to: { path: "^generator/" },
    },
    // A compiled module is loaded without the compiler, so the host knows no IR.
    room("runtime/wasm/host", ["runtime/wasm/host/"], ["shared/", "runtime/core/numbers/"]),
    room("runtime/wasm/binary", ["runtime/wasm/binary/"], []),
    ...stack(
      "runtime/wasm",
      ["limits", "codegen", "ops|math", "loops", "typed|prepare|emit|compile|index"],
      WASM_IMPORTS,
    ),
    room("runtime/bytecode", ["runtime/bytecode/"], ["runtime/(core|verifier|text|authoring)/", ...BUILTIN]),
    room("runtime/file-check", ["runtime/file-check/"], ["shared/", "runtime/(core|text)/"]),
    room("builtin", ["runtime/dialects/builtin/"], ["runtime/base\\.ts", ...BUILTIN]),
    ...dialectRules,
    {
      name: "a transform imports entry points, and knows no dialect",
      severity: "error",
      from: { path: "^(runtime/transforms/[^/.]+)" },
      to: { pathNot: anyOf(["$1", ...ENTRY_POINTS, dialectEntryPoint("builtin"), "generated/passes/"]) },
    },
    {
      name: "a lowering imports entry points",
      severity: "error",
      from: { path: "^(runtime/lowerings/[^/]+/)" },
      to: {
        pathNot: anyOf([
          "$1",
          ...ENTRY_POINTS,
          dialectEntryPoint("[^/]+"),
          "runtime/(passes|transforms/bufferization|lowerings/to-(llvm|loops))/index\\.ts",
          "generated/(passes/|patterns/|registry/(lowerings|core-lowerings|steps)\\.ts)",
        ]),
      },
    },
    room("runtime/passes", ["runtime/passes/"], ["runtime/(transforms|lowerings)/", "generated/"]),
    {
      name: "the driver and the command reach dialects and passes through the registry",
      severity: "error",
      from: { path: "^runtime/(driver|cli)/" },
      to: { path: "^(generator/|runtime/(dialects|transforms|lowerings|passes)/)" },
    },
    {
      name: "only a command imports its own code",
      severity: "error",
      from: { path: "^runtime/driver/" },
      to: { path: "/cli/" },
    },
    room("generated", ["generated/"], ["runtime/base\\.ts", dialectEntryPoint("[^/]+")], ["generated/registry/"]),
    {
      name: "only the commands and the build scripts need Node.js",
      severity: "error",
      from: { pathNot: "^((generator|runtime)/cli|tools/(bundler-plugin|[^/]+/cli))/|^[^/]+\\.js$" },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "the core and generated code need no package",
      severity: "error",
      from: { path: "^(generated|runtime)/", pathNot: "^runtime/(cli|driver)/" },
      to: { path: PACKAGES },
    },
    {
      name: "the model knows nothing of TypeScript",
      severity: "error",
      from: { path: "^generator/(tablegen|model|known)/" },
      to: { path: "ts-morph" },
    },
    {
      name: "no cycle at run time",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only", "dynamic-import"] } },
    },
    { name: "every import is found", severity: "error", from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    doNotFollow: { path: PACKAGES },
    preserveSymlinks: true,
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["node", "browser", "import", "default"] },
    skipAnalysisNotInRules: true,
  },
};
