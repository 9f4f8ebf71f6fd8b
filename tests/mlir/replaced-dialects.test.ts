// A dialect that a user has generated from MLIR's own .td takes the place of the bundled one.
import { expect } from "chai";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { includeFolder } from "../support/installed-dialects.js";
import { generatedProject, root, write } from "../support/user-project.js";

const FILES = [
  "Affine/IR/AffineOps.td",
  "Bufferization/IR/BufferizationOps.td",
  "Complex/IR/ComplexOps.td",
  "Index/IR/IndexOps.td",
  "Linalg/IR/LinalgDoc.td",
  "Quant/IR/QuantOps.td",
  "Tensor/IR/TensorOps.td",
  "Vector/IR/VectorOps.td",
];

const PROGRAM = `func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>, %z: complex<f32>, %v: vector<4xf32>, %q: i8, %x: f32) {
  %i = index.constant 0
  %0 = index.add %i, %i
  %1 = tensor.dim %t, %0 : tensor<4xf32>
  %2 = complex.conj %z : complex<f32>
  %3 = vector.shape_cast %v : vector<4xf32> to vector<4xf32>
  %4 = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  %5 = quant.scast %q : i8 to !quant.uniform<i8:f32, 2.0>
  %6 = "affine.apply"(%1) <{map = affine_map<(d0) -> (d0)>}> : (index) -> index
  %7 = "linalg.fill"(%x, %t) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%in: f32, %out: f32):
    "linalg.yield"(%in) : (f32) -> ()
  }) : (f32, tensor<4xf32>) -> tensor<4xf32>
  return
}`;

/** Prints the name of each op that is of a class from the user's own module. */
const PASS = `import { PassDefinition } from "ods-ts";
import dialects from "./generated/index.js";
${FILES.map((file) => file.split("/")[0].toLowerCase())
  .map((name) => `import * as ${name} from "./generated/dialects/${name}.js";`)
  .join("\n")}
const own = new Set([affine, bufferization, complex, index, linalg, quant, tensor, vector].flatMap(Object.values));
const listOwn = new PassDefinition({ name: "list-own", title: "ListOwn", summary: "" }).implement((root) => {
  root.walk((op) => void (own.has(op.view.constructor) && console.error("own", op.name)));
});
export default [...dialects, listOwn];`;

describe("the structured dialects, generated from MLIR's own .td", () => {
  it("take the place of the bundled ones in ods-opt", function () {
    this.timeout(600_000);
    const inputs = FILES.map((file) => join(includeFolder(), "mlir/Dialect", file));
    const { folder } = generatedProject("replaced", { inputs, includes: [includeFolder()] });
    const flags = ["--load", write(folder, "list.ts", PASS), "--list-own", "--mlir-print-op-generic"];
    const command = [join(root, "dist/runtime/cli/ods-opt.js"), ...flags];
    const { stdout, stderr, status } = spawnSync(process.execPath, command, { input: PROGRAM, encoding: "utf8" });
    expect(status, stderr).to.equal(0);
    expect(stderr.match(/(?<=^own ).*/gm)).to.have.members(PROGRAM.match(/(?<== "?|^ +")[a-z]+\.\w+/gm));
    const theirs = spawnSync("mlir-opt-22", ["--mlir-print-op-generic"], { input: PROGRAM, encoding: "utf8" });
    expect(stdout).to.equal(theirs.stdout);
  });
});
