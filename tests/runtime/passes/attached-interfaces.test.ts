// The general passes know only interfaces, so an attachment is all that an op needs to take part.
import { expect } from "chai";
import { arith } from "../../../runtime/dialects/arith/index.js";
import { cf, CfDialect } from "../../../runtime/dialects/cf/index.js";
import { func, FuncOp } from "../../../runtime/dialects/func/index.js";
import { AllocOp, memref } from "../../../runtime/dialects/memref/index.js";
import { ExecuteRegionOp, scf } from "../../../runtime/dialects/scf/index.js";
import {
  attachInterface,
  Context,
  MemRefType,
  parseModule,
  PassManager,
  printOperation,
  tryInterface,
} from "../../../runtime/index.js";
import {
  DestructurableAllocationOpInterface,
  DestructurableTypeInterface,
  LoopLikeOpInterface,
} from "../../../runtime/interfaces/index.js";
import { loopInvariantCodeMotion, sccp, sroa } from "../../../runtime/passes/index.js";

function expectResult(parts, pass, input, expected) {
  const context = new Context(parts);
  const module = parseModule(context, input);
  new PassManager().add(pass).run(module);
  expect(printOperation(module)).to.equal(printOperation(parseModule(context, expected)));
}

describe("interfaces that are attached or lack hooks", () => {
  it("let an op be a loop, whose blocks may be in any order", () => {
    const repeats = attachInterface(LoopLikeOpInterface, ExecuteRegionOp, { getLoopRegions: (op) => [op.region] });
    const [square, cube] = ["%square = arith.muli %x, %x : i32", "%cube = arith.muli %square, %x : i32"];
    const program = (before, first, second) => `func.func @f(%x: i32) -> i32 {
      ${before}
      %r = scf.execute_region -> i32 {
        cf.br ^first
      ^second:
        ${second}
        scf.yield %cube : i32
      ^first:
        ${first}
        cf.br ^second
      }
      return %r : i32
    }`;
    const [input, hoisted] = [program("", square, cube), program(`${square}\n${cube}`, "", "")];
    expectResult([arith, cf, func, scf], loopInvariantCodeMotion(), input, input);
    expectResult([arith, cf, func, scf, repeats], loopInvariantCodeMotion(), input, hoisted);
  });

  it("move nothing out of a loop that is isolated from above", () => {
    const repeats = attachInterface(LoopLikeOpInterface, FuncOp, { getLoopRegions: (op) => [op.body] });
    const input = `func.func @f() -> i32 {
      %one = arith.constant 1 : i32
      return %one : i32
    }`;
    expectResult([arith, func, repeats], loopInvariantCodeMotion(), input, input);
  });

  it("let another allocation be split", () => {
    const splits = attachInterface(DestructurableAllocationOpInterface, AllocOp, {
      getDestructurableSlots({ operation, memref: ptr }) {
        const fields = tryInterface(ptr.type, DestructurableTypeInterface, operation.context)?.getSubelementIndexMap();
        return fields ? [{ ptr, valueType: ptr.type, subelementTypes: fields }] : [];
      },
      destructure(op, _slot, usedIndices, builder) {
        const valueType = op.memref.type.elementType;
        const parts = { memref: MemRefType.get([], valueType), dynamicSizes: [], symbolOperands: [] };
        return new Map([...usedIndices].map((at) => [at, { ptr: AllocOp.create(builder, parts).memref, valueType }]));
      },
      handleDestructuringComplete: ({ operation }) => void operation.erase(),
    });
    const program = (type, subscript) => `func.func @f(%x: i32) {
      %c1 = arith.constant 1 : index
      %m = memref.alloc() : ${type}
      memref.store %x, %m[${subscript}] : ${type}
      return
    }`;
    const input = program("memref<4xi32>", "%c1");
    expectResult([arith, func, memref], sroa(), input, input);
    expectResult([arith, func, memref, splits], sroa(), input, program("memref<i32>", ""));
  });

  it("make sccp assume nothing of a branch that cannot tell what it passes", () => {
    const program = (returned) => `func.func @f() -> i32 {
      %one = arith.constant 1 : i32
      cf.br ^next(%one : i32)
    ^next(%x: i32):
      return ${returned} : i32
    }`;
    expectResult([arith, cf, func], sccp(), program("%x"), program("%one"));
    expectResult([arith, CfDialect.withSomeHooks({}), func], sccp(), program("%x"), program("%x"));
  });
});
