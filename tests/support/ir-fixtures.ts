// The files that tests/fixtures/ir/README.md describes.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fixture, root } from "./user-project.js";

export const SEPARATOR = "// -----\n";
export const chunksOf = (text) => text.split(SEPARATOR);

/** Without comment lines, and without blank lines at the ends. */
export const code = (chunk) => chunk.replace(/^[ \t]*\/\/.*\n/gm, "").trim();

export function irFixtures(kind) {
  const names = readdirSync(fixture("ir"), { recursive: true }).filter((name) => name.endsWith(`.${kind}.mlir`));
  return names.sort().map((name) => {
    const path = fixture(join("ir", name));
    const text = readFileSync(path, "utf8");
    return { name, path, text, flags: /^\/\/ FLAGS: (.*)/.exec(text)?.[1].split(" ") ?? [] };
  });
}

const isForJax = ({ name }) => name.startsWith("stablehlo");

/** MLIR has no StableHLO, so JAX is the reference for that folder. */
export const mlirFixtures = (kind) => irFixtures(kind).filter((each) => !isForJax(each));
export const jaxFixtures = (kind) => irFixtures(kind).filter(isForJax);

export const expectedFor = ({ path }) => readFileSync(path.replace(/pass\.mlir$/, "expected.mlir"), "utf8");

function run(command, args, input) {
  const { error, status, stdout, stderr } = spawnSync(command, args, {
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    timeout: 300_000,
  });
  if (error) throw error;
  return { status, stdout, stderr };
}

export const odsOpt = (flags, input) =>
  run(process.execPath, [join(root, "dist/runtime/cli/ods-opt.js"), ...flags], input);
export const mlirOpt = (flags, input) => run("mlir-opt-22", flags, input);

/** The output of a tool that must succeed. */
export function outputOf({ status, stdout, stderr }) {
  if (status !== 0) throw new Error(`exit status ${status}\n${stderr.slice(0, 2000)}`);
  return stdout;
}

/** What LLVM-dialect IR prints when `mlir-runner` runs its `@main`, which returns `result`. */
export function execute(ir, result = "void") {
  const libraries = outputOf(run("llvm-config-22", ["--libdir"])).trim();
  const utilities = readdirSync(libraries).find((name) => name.startsWith("libmlir_c_runner_utils.so"));
  return outputOf(
    run("mlir-runner-22", [`--entry-point-result=${result}`, `--shared-libs=${join(libraries, utilities)}`], ir),
  );
}

/** The passes that lower the bundled dialects, as both `ods-opt` and `mlir-opt` name them. */
export const LOWERING = [
  "--convert-scf-to-cf",
  "--convert-arith-to-llvm",
  "--finalize-memref-to-llvm",
  "--convert-func-to-llvm",
  "--convert-cf-to-llvm",
  "--convert-ub-to-llvm",
  "--reconcile-unrealized-casts",
];
