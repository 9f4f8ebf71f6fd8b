import { EMPTY_WORK, type Work } from "../page/work.js";
import curve from "./curve.mlir";
import curveDialect from "./curve.td";
import dealloc from "./dealloc.mlir";
import linalg from "./linalg.mlir";
import owningWrapper from "./owning-wrapper.mlir";
import ptrAdd from "./ptr-add.mlir";
import stablehlo from "./stablehlo.mlir";

export interface Example {
  readonly title: string;
  readonly work: Work;
}

/** It opens on the diff of its first pass. A pass is written as `name options`. */
function example(title: string, passes: readonly string[], work: Partial<Work>): Example {
  const choices = passes.map((pass) => pass.split(" ")).map(([name, options = ""]) => ({ name, options }));
  return { title, work: { ...EMPTY_WORK, passes: choices, step: 1, ...work } };
}

export const EXAMPLES: readonly Example[] = [
  example("A dialect of your own", ["apply-patterns", "canonicalize", "inline"], {
    dialect: curveDialect,
    ir: curve,
    part: "@height",
  }),
  example("mem2reg through an owning wrapper", ["mem2reg", "convert-scf-to-cf"], { ir: owningWrapper, args: ["101"] }),
  example("The ptr_add fold", ["canonicalize"], { ir: ptrAdd }),
  example("Lowering dealloc", ["finalize-memref-to-llvm", "convert-func-to-llvm", "reconcile-unrealized-casts"], {
    ir: dealloc,
  }),
  example(
    "From linalg to loops",
    [
      "linalg-generalize-named-ops",
      "one-shot-bufferize bufferize-function-boundaries",
      "convert-linalg-to-loops",
      "canonicalize",
    ],
    { ir: linalg, args: ["[[1, 2, 3], [4, 5, 6]]", "[[1, 0], [0, 1], [10, 100]]"] },
  ),
  example("A StableHLO classifier", ["stablehlo-legalize-to-linalg", "linalg-fuse-elementwise-ops", "lower-to-loops"], {
    ir: stablehlo,
    args: ["[1, 2]"],
  }),
];
