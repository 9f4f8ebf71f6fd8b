// From source to printed result: ods-run beside mlir-opt's plain lowering and mlir-runner -O3.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "../support/user-project.js";
import { bin, compare, costOf, type Outcome, run } from "./measure.js";

const KERNELS = join(root, "tests/benchmarks/kernels");
const [MEAN_TARGET, WORST_TARGET] = [1.25, 2.5];

const LOWERING = [
  "--convert-elementwise-to-linalg",
  "--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops",
  ..."convert-bufferization-to-memref convert-linalg-to-loops convert-vector-to-scf expand-strided-metadata lower-affine"
    .split(" ")
    .map((name) => `--${name}`),
  ...["--convert-scf-to-cf", "--convert-vector-to-llvm", "--convert-to-llvm", "--reconcile-unrealized-casts"],
];

export function kernels(folder: string): Outcome {
  const libraries = run(["llvm-config-22", "--libdir"], folder).stdout.trim();
  const utilities = readdirSync(libraries).find((name) => name.startsWith("libmlir_c_runner_utils.so"));
  const runner = ["mlir-runner-22", "-O3", "--entry-point-result=void", `--shared-libs=${join(libraries, utilities)}`];
  const rows = readdirSync(KERNELS).map((name) => {
    const ours = [[...bin("ods-run"), join(KERNELS, name)]];
    const theirs = [
      ["mlir-opt-22", ...LOWERING, join(KERNELS, name), "-o", "lowered.mlir"],
      [...runner, "lowered.mlir"],
    ];
    const [given, wanted] = [ours, theirs].map((commands) => commands.map((each) => run(each, folder).stdout).join(""));
    if (!(Math.abs(Number(given) - Number(wanted)) <= 1e-4 * Math.abs(Number(wanted))))
      throw new Error(`${name} prints ${given} in place of ${wanted}`);
    return {
      name,
      ...compare(
        () => costOf(ours, folder),
        () => costOf(theirs, folder),
        {},
      ),
    };
  });
  const ratios = rows.map(({ timeRatio }) => timeRatio);
  const [mean, worst] = [ratios.reduce((a, b) => a * b) ** (1 / ratios.length), Math.max(...ratios)];
  const summary = `geometric mean ${mean.toFixed(2)}x, target ${MEAN_TARGET}x; worst ${worst.toFixed(2)}x, target ${WORST_TARGET}x`;
  return {
    text: [summary, ...rows.map(({ name, text }) => `  ${name}: ${text}`)].join("\n"),
    holds: mean <= MEAN_TARGET && worst <= WORST_TARGET,
  };
}
