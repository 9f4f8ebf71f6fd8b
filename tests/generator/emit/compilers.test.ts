// Generated code, and the published types that it rests on, under the oldest and the newest TypeScript.
import { expect } from "chai";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { generate } from "../../../generator/index.js";
import { emptyProject, fixture, root, write } from "../../support/user-project.js";

const INPUTS = [
  ...["Strict", "Sampler", "Cells", "Hostile", "Idioms", "Inferred", "Joiners"].map((name) => `dialects/${name}.td`),
  ...["Forms", "Counted", "Ambiguous"].map((name) => `formats/${name}.td`),
  "patterns/Rules.td",
];

const STRICTEST = {
  module: "nodenext",
  target: "es2022",
  types: [],
  noEmit: true,
  declaration: true,
  skipLibCheck: false,
  strict: true,
  allowUnreachableCode: false,
  allowUnusedLabels: false,
  exactOptionalPropertyTypes: true,
  isolatedModules: true,
  noFallthroughCasesInSwitch: true,
  noImplicitOverride: true,
  noImplicitReturns: true,
  noPropertyAccessFromIndexSignature: true,
  noUncheckedIndexedAccess: true,
  noUnusedLocals: true,
  noUnusedParameters: true,
  verbatimModuleSyntax: true,
};

/** Each package, with the flags that only it knows. */
const COMPILERS = {
  "typescript-5.4": [],
  "typescript-7": ["--erasableSyntaxOnly", "--isolatedDeclarations", "--noUncheckedSideEffectImports"],
};

const CALLER = `import type { Builder } from "ods-ts";
import { DigOp, QueueType } from "./dialects/Strict.td/dialects/strict.js";

export const copy = (builder: Builder, { depth, tool, note }: DigOp): DigOp => DigOp.create(builder, { depth, tool, note });
export const queue = (slots: number | undefined): QueueType => QueueType.get({ slots });
`;

function entryPoints() {
  const { exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const dialects = readdirSync(join(root, "runtime/dialects"), { withFileTypes: true }).filter((it) =>
    it.isDirectory(),
  );
  return Object.keys(exports)
    .filter((path) => exports[path].types)
    .flatMap((path) => (path.endsWith("*") ? dialects.map(({ name }) => path.replace("*", name)) : path))
    .map((path) => `ods-ts${path.slice(1)}`);
}

describe("generated code and the published types", () => {
  let folder;
  before(() => {
    folder = emptyProject("compilers");
    for (const input of INPUTS) {
      const { ok, messages, files } = generate({ inputs: [fixture(input)] });
      expect(ok, messages).to.equal(true);
      for (const { path, text } of files) write(folder, join(input, path), text);
    }
    const entries = entryPoints().map((name, index) => `export * as entry${index} from "${name}";\n`);
    write(folder, "entries.ts", entries.join(""));
    write(folder, "caller.ts", CALLER);
    write(folder, "tsconfig.json", JSON.stringify({ compilerOptions: STRICTEST }));
  });

  for (const [name, flags] of Object.entries(COMPILERS)) {
    it(`pass ${name} with every strictness flag`, () => {
      const tsc = join(root, "node_modules", name, "bin/tsc");
      const { status, stdout, stderr } = spawnSync(process.execPath, [tsc, "-p", folder, ...flags], {
        encoding: "utf8",
      });
      expect(stdout + stderr).to.equal("");
      expect(status).to.equal(0);
    });
  }
});
