// The rows that compare whole commands: with MLIR's, with bare Node.js, or with themselves on less input.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { includeFolder } from "../support/installed-dialects.js";
import { LOWERING } from "../support/ir-fixtures.js";
import { write } from "../support/user-project.js";
import { bin, builtProgram, compare, costOf, type Outcome, run } from "./measure.js";
import { workloads } from "./workloads.js";

type Shape = keyof typeof workloads;

const workload = (folder: string, shape: Shape, count: number): string =>
  write(folder, `${shape}-${count}.mlir`, workloads[shape](count));

const odsOpt = (folder: string, flags: readonly string[], file: string) => () =>
  costOf([[...bin("ods-opt"), ...flags, file, "-o", "ours.mlir"]], folder);

const mlirOpt = (folder: string, flags: readonly string[], file: string) => () =>
  costOf([["mlir-opt-22", "--mlir-disable-threading", ...flags, file, "-o", "theirs.mlir"]], folder);

/** Says if the two outputs differ, since the times then compare different work. */
function withSameOutput(folder: string, { text, holds }: Outcome): Outcome {
  const isSame = readFileSync(join(folder, "ours.mlir")).equals(readFileSync(join(folder, "theirs.mlir")));
  return { text: isSame ? text : `${text}; the outputs differ`, holds };
}

/** On 185,000 ops. */
export function againstMlirOpt(folder: string, flags: readonly string[], time: number): Outcome {
  const file = workload(folder, "wide", 5000);
  return withSameOutput(
    folder,
    compare(odsOpt(folder, flags, file), mlirOpt(folder, flags, file), { time, memory: 2 }),
  );
}

/** The same, by a program that has Node.js's own settings. */
export function apiAgainstMlirOpt(folder: string, flags: readonly string[]): Outcome {
  const file = workload(folder, "wide", 5000);
  const ours = [process.execPath, builtProgram(folder, "through-the-api.ts"), file, "ours.mlir", ...flags];
  return withSameOutput(
    folder,
    compare(() => costOf([ours], folder), mlirOpt(folder, flags, file), {}),
  );
}

export function weights(folder: string): Outcome {
  const file = workload(folder, "weights", 100);
  return withSameOutput(
    folder,
    compare(odsOpt(folder, [], file), mlirOpt(folder, [], file), { time: 1.5, memory: 1.5 }),
  );
}

export function bytecodeInAndOut(folder: string): Outcome {
  const flags = ["--emit-bytecode"];
  run(["mlir-opt-22", ...flags, workload(folder, "wide", 5000), "-o", "wide.mlirbc"], folder);
  return compare(odsOpt(folder, flags, "wide.mlirbc"), mlirOpt(folder, flags, "wide.mlirbc"), { time: 1.5, memory: 2 });
}

export function tenTimes(folder: string, shape: Shape, count: number): Outcome {
  const flags = ["--mem2reg", "--canonicalize", "--cse", ...LOWERING];
  const [large, small] = [count * 10, count].map((size) => odsOpt(folder, flags, workload(folder, shape, size)));
  return compare(large, small, { time: 13, memory: 10 });
}

export function startUp(folder: string): Outcome {
  const bareNode = () => costOf([[process.execPath, "-e", ""]], folder);
  return compare(odsOpt(folder, [], workload(folder, "wide", 1)), bareNode, { time: 2.5 });
}

export function generateSpirv(folder: string): Outcome {
  const input = ["-I", includeFolder(), join(includeFolder(), "mlir/Dialect/SPIRV/IR/SPIRVOps.td")];
  const tblgenRuns = ["dialect", "enum", "attrdef", "op"].flatMap((kind) =>
    ["decls", "defs"].map((part) => ["mlir-tblgen-22", `-gen-${kind}-${part}`, ...input, "-o", "out.inc"]),
  );
  return compare(
    (turn) => costOf([[...bin("ods-gen"), ...input, "-o", `spirv-${turn}`]], folder),
    () => costOf(tblgenRuns, folder),
    { time: 3 },
  );
}
