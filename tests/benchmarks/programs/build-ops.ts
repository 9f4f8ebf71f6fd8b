// Builds one long function through the typed API, walks it, and reports the time and the memory that it takes. Needs --expose-gc.
import { Builder, Context, i32, verify } from "ods-ts";
import { AddIOp, arith, buildConstant, CmpIOp, SelectOp } from "ods-ts/dialects/arith";
import { buildFunc, func } from "ods-ts/dialects/func";

const OP_COUNT = 200_000;
const OPS_PER_STEP = 4;

function heapBytes(): number {
  globalThis.gc?.();
  return process.memoryUsage().heapUsed;
}

const builder = new Builder(new Context([arith, func]));
const bytesBefore = heapBytes();
const started = performance.now();
const { operation } = buildFunc(builder, { name: "f", inputs: [i32], results: [i32] }, (b, input) => {
  let value = input;
  for (let step = 0; step < OP_COUNT / OPS_PER_STEP; step++) {
    const constant = buildConstant(b, i32, step % 1000);
    const sum = AddIOp.create(b, { lhs: value, rhs: constant }).result;
    const condition = CmpIOp.create(b, { predicate: "slt", lhs: sum, rhs: input }).result;
    value = SelectOp.create(b, { condition, true_value: sum, false_value: value }).result;
  }
  return [value];
});
const building = (performance.now() - started) / 1000;
const bytes = heapBytes() - bytesBefore;

const walkStarted = performance.now();
const counts = new Map<string, number>();
operation.walk((op) => void counts.set(op.name, (counts.get(op.name) ?? 0) + 1));
const walking = (performance.now() - walkStarted) / 1000;
const count = [...counts.values()].reduce((sum, each) => sum + each);

const [error] = verify(operation).diagnostics;
if (error) throw new Error(error.message);
console.log(JSON.stringify({ count, building, walking, bytes }));
