// The bundled dialects declare the same ops as the .td files that MLIR 22 installs.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "chai";

/** Each file has the same path under both include roots. */
const DIALECTS = [
  { name: "arith", file: "mlir/Dialect/Arith/IR/ArithOps.td" },
  { name: "cf", file: "mlir/Dialect/ControlFlow/IR/ControlFlowOps.td" },
  { name: "func", file: "mlir/Dialect/Func/IR/FuncOps.td" },
  { name: "linalg", file: "mlir/Dialect/Linalg/IR/LinalgDoc.td" },
  { name: "memref", file: "mlir/Dialect/MemRef/IR/MemRefOps.td" },
  { name: "ptr", file: "mlir/Dialect/Ptr/IR/PtrOps.td" },
  { name: "scf", file: "mlir/Dialect/SCF/IR/SCFOps.td" },
  { name: "ub", file: "mlir/Dialect/UB/IR/UBOps.td" },
  { name: "affine", file: "mlir/Dialect/Affine/IR/AffineOps.td" },
  { name: "bufferization", file: "mlir/Dialect/Bufferization/IR/BufferizationOps.td" },
  { name: "complex", file: "mlir/Dialect/Complex/IR/ComplexOps.td" },
  { name: "index", file: "mlir/Dialect/Index/IR/IndexOps.td" },
  { name: "linalg", file: "mlir/Dialect/Linalg/IR/LinalgDoc.td" },
  { name: "quant", file: "mlir/Dialect/Quant/IR/QuantOps.td" },
  { name: "tensor", file: "mlir/Dialect/Tensor/IR/TensorOps.td" },
  { name: "vector", file: "mlir/Dialect/Vector/IR/VectorOps.td" },
];

/** MLIR writes these ops in C++ alone. */
const NOT_IN_TABLEGEN = ["affine.dma_start", "affine.dma_wait"];

/** Ours name a group that MLIR leaves without a name. */
const DIFFERENCES: Record<string, object> = {
  "affine.if": { arguments: ["operands", "condition"] },
};

const BUNDLED_ROOT = fileURLToPath(new URL("../../ods", import.meta.url));

interface Dag {
  args: [value: unknown, name: string | null][];
}

interface OpRecord {
  opDialect: { def: string };
  opName: string;
  arguments: Dag;
  results: Dag;
  regions: Dag;
  successors: Dag;
  assemblyFormat: string | null;
}

function output(command: string, args: string[]) {
  return execFileSync(command, args, { encoding: "utf8", maxBuffer: Infinity });
}

const names = (dag: Dag) => dag.args.map(([, name]) => name);

/** Spacing in a format means nothing, nor does "no space" after a space. But an empty format differs from none. */
const tokens = (format: string | null) =>
  format === null ? null : (format.replace("` ` ``", "` `").match(/`[^`]*`|[\w$-]+|\S/g) ?? []);

/** One dialect's ops, types and attributes, reduced to what a class and its syntax are made from. */
function readDialect(root: string, file: string, dialect: string) {
  const records = JSON.parse(output("llvm-tblgen-22", ["--dump-json", "-I", root, join(root, file)]));
  const ops = new Map<string, object>();
  for (const def of records["!instanceof"].Op) {
    const op: OpRecord = records[def];
    if (records[op.opDialect.def].name !== dialect || NOT_IN_TABLEGEN.includes(`${dialect}.${op.opName}`)) continue;
    ops.set(op.opName, {
      def,
      arguments: names(op.arguments),
      results: names(op.results),
      regions: names(op.regions),
      successors: names(op.successors),
      format: tokens(op.assemblyFormat),
    });
  }
  const typesAndAttrs = new Map<string, object>();
  for (const def of records["!instanceof"].AttrOrTypeDef ?? []) {
    const { dialect: owner, mnemonic, parameters, assemblyFormat } = records[def];
    if (records[owner.def].name !== dialect) continue;
    typesAndAttrs.set(def, { mnemonic, parameters: names(parameters), format: tokens(assemblyFormat) });
  }
  return { ops, typesAndAttrs };
}

describe("the bundled declarations", () => {
  for (const { name, file } of DIALECTS) {
    describe(name, () => {
      let bundled: ReturnType<typeof readDialect>;
      let installed: typeof bundled;

      before(() => {
        bundled = readDialect(BUNDLED_ROOT, file, name);
        installed = readDialect(output("llvm-config-22", ["--includedir"]).trim(), file, name);
      });

      it("has every op of MLIR 22, and no other", () => {
        expect(installed.ops.size).to.be.above(0);
        expect([...bundled.ops.keys()]).to.have.members([...installed.ops.keys()]);
      });

      it("gives each op the same def name, parts and format", () => {
        for (const [mnemonic, op] of bundled.ops) {
          const wanted = { ...installed.ops.get(mnemonic), ...DIFFERENCES[`${name}.${mnemonic}`] };
          expect(op, `${name}.${mnemonic}`).to.deep.equal(wanted);
        }
      });

      it("has the same types and attributes", () => {
        expect(bundled.typesAndAttrs).to.deep.equal(installed.typesAndAttrs);
      });

      it("is accepted by mlir-tblgen with the bundled prelude alone", () => {
        const code = output("mlir-tblgen-22", ["-gen-op-defs", "-I", BUNDLED_ROOT, join(BUNDLED_ROOT, file)]);
        expect(code).to.include(`::mlir::${name}::`);
      });
    });
  }
});
