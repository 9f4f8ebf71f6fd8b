// A few bundled ops with just enough hooks of their own, so that these tests do not depend on the real folders.
import { expect } from "chai";
import { ArithDialect, ConstantOp } from "../../../generated/dialects/arith.js";
import { CfDialect } from "../../../generated/dialects/cf.js";
import { FuncDialect } from "../../../generated/dialects/func.js";
import { MemrefDialect } from "../../../generated/dialects/memref.js";
import { ScfDialect } from "../../../generated/dialects/scf.js";
import * as ods from "../../../runtime/index.js";
import { Dialect } from "../../../runtime/core/ir/dialect.js";
import type { OpSpec } from "../../../runtime/core/ir/op-spec.js";
import { MemoryEffectOpInterface } from "../../../runtime/interfaces/index.js";

const arithHooks = {
  materializeConstant: (builder, value) =>
    value instanceof ods.IntegerAttr ? ConstantOp.create(builder, { value }).result : undefined,
  ConstantOp: { fold: (op) => op.value },
  MulIOp: {
    fold(op, constantOf) {
      const [lhs, rhs] = [constantOf(op.lhs), constantOf(op.rhs)];
      if (rhs?.value === 0n) return op.rhs;
      if (rhs?.value === 1n) return op.lhs;
      return lhs && rhs ? ods.IntegerAttr.wrap(lhs.type, lhs.value * rhs.value) : undefined;
    },
  },
};

const passing = (op, key) => ({ forwarded: ods.OperandRange.of(op, key) });
const cfHooks = {
  BranchOp: { getSuccessorOperands: (op) => passing(op, "destOperands") },
  CondBranchOp: { getSuccessorOperands: (op, index) => passing(op, index ? "falseDestOperands" : "trueDestOperands") },
};

const many = [{ key: "all", arity: "variadic" }] as const;
const pure = { operands: many, results: many, interfaces: [MemoryEffectOpInterface], effects: [] };
const TRAIT_OPS: Record<string, OpSpec> = {
  pure,
  abs: { ...pure, traits: ["IsIdempotent"] },
  neg: { ...pure, traits: ["IsInvolution"] },
  sum: { ...pure, traits: ["IsCommutative"] },
};

/** `arith` replaces or adds hooks of that dialect. */
export function contextWith(arith = {}) {
  const ops = Object.entries(TRAIT_OPS).map(([mnemonic, spec]) => [
    mnemonic,
    class extends ods.OpView {
      static readonly operationName = `t.${mnemonic}`;
      static define = () => spec;
    },
  ]);
  const dialects = [
    ArithDialect.withSomeHooks({ ...arithHooks, ...arith }),
    CfDialect.withSomeHooks(cfHooks),
    ...[FuncDialect, MemrefDialect, ScfDialect].map((definition) => definition.withSomeHooks({})),
    new Dialect({ name: "t", ops: Object.fromEntries(ops) }, {}),
  ];
  return new ods.Context(dialects, { allowUnregistered: true });
}

/** `use %a, %b` stands for an op that may do anything with some i32 values, and `end` for a return. */
export function functionText(body: string, name = "f") {
  const expanded = body
    .replace(/\buse (.*)/g, (_, values) => `"x.use"(${values}) : (${values.split(",").fill("i32")}) -> ()`)
    .replace(/\bend$/gm, '"func.return"() : () -> ()');
  return `"func.func"() <{sym_name = "${name}", function_type = (i32, i32, i1, memref<i32>) -> ()}> ({
    ^entry(%a: i32, %b: i32, %c: i1, %m: memref<i32>):\n${expanded}\n}) : () -> ()\n`;
}

/** A module of one function, whose arguments are %a and %b of i32, %c of i1 and %m of memref<i32>. */
export function read(body: string, context = contextWith()) {
  const module = ods.parseModule(context, functionText(body), { fileName: "in.mlir" }).operation;
  const region = module.regions[0].entry.first.regions[0];
  return { module, region, ops: region.entry.operations, context };
}

export function expectBody(module, body: string) {
  expect(ods.verify(module).diagnostics).to.eql([]);
  expect(ods.printOperation(module)).to.equal(ods.printOperation(read(body).module));
}

export function expectPass(pass, before: string, after = before, context = contextWith()) {
  const { module } = read(before, context);
  expect(new ods.PassManager().add(pass).run(module)).to.eql([]);
  expectBody(module, after);
}

export const ifText = (result: string, thenBody: string, elseBody: string) =>
  `${result ? `${result} = ` : ""}"scf.if"(%c) ({\n${thenBody}\n}, {\n${elseBody}\n}) : (i1) -> (${result && "i32"})`;
