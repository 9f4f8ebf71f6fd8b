import { expect } from "chai";
import { RunError } from "ods-ts/run";
import { compiled, rejection } from "../../support/running.js";

describe("a program that cannot be compiled", () => {
  const CANNOT = "cannot be compiled to WebAssembly";
  const CASES = {
    "%x = llvm.mlir.constant(1 : i32) : i32": `2:6: error: 'llvm.mlir.constant' op ${CANNOT}: nothing lowers it`,
    "%x = ub.poison : i129": `2:6: error: 'ub.poison' op ${CANNOT}: the type 'i129' is not supported`,
    "%x = ub.poison : f80": `2:6: error: 'ub.poison' op ${CANNOT}: the type 'f80' is not supported`,
    "%x = ub.poison : vector<[4]xf32>": `2:6: error: 'ub.poison' op ${CANNOT}: 'vector<[4]xf32>' is scalable`,
    "%x = memref.alloc() : memref<4xi8, affine_map<(i) -> (i mod 2)>>": `2:6: error: 'memref.alloc' op ${CANNOT}: the layout of 'memref<4xi8, affine_map<(d0) -> (d0 mod 2)>>' is not strided`,
    "%x = memref.get_global @external : memref<i8>": `5:1: error: 'memref.global' op ${CANNOT}: it is only declared, and nothing can define it`,
    "call @printI64() : () -> ()":
      "6:1: error: 'func.func' op needs the function 'printI64', which is neither defined nor supplied; the option 'print' supplies it",
    "call @toString() : () -> ()":
      "7:1: error: 'func.func' op needs the function 'toString', which is neither defined nor supplied",
  };
  for (const [line, message] of Object.entries(CASES)) {
    it(`is refused for ${line}`, async () => {
      const declarations =
        'memref.global "private" @external : memref<i8>\nfunc.func private @printI64()\nfunc.func private @toString()';
      const use = line.startsWith("%x") ? `; "func.call"(%x) {callee = @use} : (TYPE) -> ()` : "";
      const type = line.split(" : ").at(-1);
      const text = `func.func @main() {\n${line} ${use.slice(1).replace("TYPE", type)}\nreturn\n}\n${declarations}\nfunc.func private @use(${use && type})`;
      expect(await rejection(compiled(text, { imports: { use() {} } }))).to.equal(`test.mlir:${message}`);
    });
  }
});

describe("a program that fails", () => {
  const SOURCE = `func.func @asserts(%ok: i1) {
  cf.assert %ok, "{0} is 100% wrong"
  return
}
func.func @divides(%a: i32, %b: i32) -> i32 {
  %r = arith.remsi %a, %b : i32
  return %r : i32
}
func.func @recurses(%n: i32) -> i32 {
  %r = call @recurses(%n) : (i32) -> i32
  %s = arith.muli %r, %n : i32
  return %s : i32
}
func.func @pushes(%n: index) -> memref<?xi8> {
  %m = memref.alloca(%n) : memref<?xi8>
  return %m : memref<?xi8>
}
func.func @allocates(%n: index) -> memref<?x?xf32> {
  %m = memref.alloc(%n, %n) : memref<?x?xf32>
  return %m : memref<?x?xf32>
}
func.func @loads(%m: memref<?xi32>, %i: index) -> i32 {
  %x = memref.load %m[%i] : memref<?xi32>
  return %x : i32
}
func.func @frees(%a: memref<i8>, %b: memref<i8>) {
  memref.dealloc %a : memref<i8>
  memref.dealloc %b : memref<i8>
  return
}
func.func private @host() -> i8
func.func @calls() -> i8 {
  %x = call @host() : () -> i8
  return %x : i8
}
func.func @casts(%m: memref<?xi32>) -> memref<3xi32> {
  %r = memref.cast %m : memref<?xi32> to memref<3xi32>
  return %r : memref<3xi32>
}`;
  const pair = { shape: [2], data: Int32Array.of(4, 5) };
  const cell = { shape: [], data: Int8Array.of(0) };
  let host;
  const programs = {};
  before(async () => {
    for (const checked of [false, true])
      programs[checked] = await compiled(SOURCE, { checked, imports: { host: () => host() } });
  });

  const CASES = [
    ["asserts", [false], "2:3: error: 'cf.assert' op fails: {0} is 100% wrong"],
    ["divides", [1, 0], "6:8: error: 'arith.remsi' op divides by zero"],
    ["recurses", [1], "10:8: error: 'func.call' op overflows the stack"],
    ["pushes", [2 ** 40], "15:8: error: 'memref.alloca' op overflows the stack"],
    ["allocates", [2 ** 16], "19:8: error: 'memref.alloc' op runs out of memory: 17179869184 more bytes cannot be had"],
    ["allocates", [-1], "19:8: error: 'memref.alloc' op is given the size -1"],
    ["loads", [pair, 2 ** 29], "23:8: error: 'memref.load' op traps: memory access out of bounds"],
    [
      "loads",
      [pair, -1],
      "23:8: error: 'memref.load' op is out of bounds: the index is -1, but dimension 0 has size 2",
      true,
    ],
    [
      "frees",
      [cell, cell],
      "28:3: error: 'memref.dealloc' op frees memory that is not from the heap, or is free already",
    ],
    ["casts", [pair], "37:8: error: 'memref.cast' op is given a memref whose size 0 is 2, not 3", true],
  ];
  for (const [name, args, message, checked = false] of CASES) {
    it(`says: ${message}`, () => {
      const { get } = programs[checked];
      expect(() => get(name)(...args))
        .to.throw(RunError)
        .with.property("message", `test.mlir:${message}`);
      expect(get("loads")(pair, 1)).to.equal(5);
      expect(get("pushes")(2 ** 23).shape).to.eql([2 ** 23]);
    });
  }

  it("reports a host function's error at the call", () => {
    const calls = programs[false].get("calls");
    const cause = new Error("no");
    const failures = [
      [
        () => {
          throw cause;
        },
        "no",
      ],
      [() => 300, "result 1, of type i8: 300 is out of the range of i8"],
      [async () => 1, "it gave a promise, but a program cannot wait"],
    ];
    for (const [each, reason] of failures) {
      host = each;
      expect(calls).to.throw(RunError, `test.mlir:33:8: error: 'func.call' op fails in 'host': ${reason}`);
    }
    host = failures[0][0];
    expect(calls).to.throw().with.property("cause", cause);
    host = () => programs[false].get("divides")(17, 10);
    expect(calls()).to.equal(7);
  });
});
