// Opens the model that model.py exports, lists its ops, rewrites it and runs it. From the repository's root:
//   npx tsx examples/stablehlo/main.ts
import { readFileSync } from "node:fs";
import { applyPatternsGreedily, floatConstantOf, type Operation, pattern, type Value } from "ods-ts";
import { AddOp, BroadcastInDimOp, DivOp, ExpOp, LogisticOp, NegOp } from "ods-ts/dialects/stablehlo";
import { openInput } from "ods-ts/driver";
import { compile, type ShapedArray } from "ods-ts/run";

function listOps(title: string, module: Operation): void {
  const names = new Set<string>();
  module.walk((op) => void (op.dialectName === "stablehlo" && names.add(op.name.replace("stablehlo.", ""))));
  console.log(`${title}: ${[...names].sort().join(" ")}`);
}

const isOne = (value: Value): boolean =>
  floatConstantOf(value.definingOp?.tryAs(BroadcastInDimOp)?.operand ?? value)?.value === 1;

// JAX spells a sigmoid as 1 / (1 + exp(-x)), for which StableHLO has one op.
const fuseLogistic = pattern(DivOp, (quotient, rewriter) => {
  const sum = quotient.rhs.definingOp?.tryAs(AddOp);
  const power = sum?.rhs.definingOp?.tryAs(ExpOp);
  const negation = power?.operand.definingOp?.tryAs(NegOp);
  if (!sum || !power || !negation || !isOne(quotient.lhs) || !isOne(sum.lhs)) return false;
  rewriter.replaceOp(quotient, LogisticOp.create(rewriter, { operand: negation.operand.as(power.operand.type) }));
  return true;
});

const name = "examples/stablehlo/model.mlirbc";
const { module } = await openInput({ name, bytes: readFileSync(name) });
listOps("Exported", module);
applyPatternsGreedily(module, [fuseLogistic]);
listOps("Rewritten", module);

const inside = (await compile(module)).get("main");
const points = [
  [0, 0],
  [0.5, -0.5],
  [1, 1],
];
const { data } = inside({ shape: [3, 2], data: points.flat() }) as ShapedArray<Float32Array>;
points.forEach((point, n) => console.log(`(${point.join(", ")}) is inside with a chance of ${data[n].toFixed(3)}`));
