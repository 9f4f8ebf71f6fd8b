import { expect } from "chai";
import { Heap } from "../../../runtime/wasm/host/heap.js";
import { compiled, printedBy, seededNumbers } from "../../support/running.js";

const counting = (...shape) => ({
  shape,
  data: Int32Array.from({ length: shape.reduce((a, b) => a * b, 1) }, (_, n) => n),
});
const plain = ({ shape, data }) => [shape, [...data]];
const INDICES = [0, 1, 2, 3].map((n) => `%c${n} = arith.constant ${n} : index`).join("\n");

describe("compiled memrefs", () => {
  /** Gives `%r` from `%m`, which counts up from 0. */
  async function viewed(type, shape, resultType, body) {
    const text = `func.func @f(%m: ${type}) -> ${resultType} {\n${INDICES}\n${body}\nreturn %r : ${resultType}\n}`;
    return plain((await compiled(text, { checked: true })).get("f")(counting(...shape)));
  }
  const STRIDED = "memref<?x?xi32, strided<[?, ?], offset: ?>>";

  it("take slices, forward and backward", async () => {
    const body = `%back = arith.constant -1 : index
      %r = memref.subview %m[%c2, 1, %c1] [%c2, 1, %c2] [%back, 1, %c2] : memref<?x2x?xi32> to ${STRIDED}`;
    expect(await viewed("memref<?x2x?xi32>", [3, 2, 4], STRIDED, body)).to.eql([
      [2, 2],
      [21, 23, 13, 15],
    ]);
  });

  it("transpose, expand and collapse", async () => {
    const body = `%flat = memref.collapse_shape %m [[0, 1]] : memref<?x?xi32> into memref<?xi32>
      %wide = memref.expand_shape %flat [[0, 1]] output_shape [%c2, %c3] : memref<?xi32> into memref<?x?xi32>
      %turned = memref.transpose %wide (i, j) -> (j, i) : memref<?x?xi32> to memref<?x?xi32, strided<[1, ?]>>
      %r = memref.cast %turned : memref<?x?xi32, strided<[1, ?]>> to ${STRIDED}`;
    expect(await viewed("memref<?x?xi32>", [3, 2], STRIDED, body)).to.eql([
      [3, 2],
      [0, 3, 1, 4, 2, 5],
    ]);
  });

  it("reshape to a rank that only the program knows, and copy without a rank", async () => {
    const body = `%sizes = memref.alloca(%c2) : memref<?xindex>
      memref.store %c3, %sizes[%c0] : memref<?xindex>
      memref.store %c2, %sizes[%c1] : memref<?xindex>
      %any = memref.reshape %m(%sizes) : (memref<6xi32>, memref<?xindex>) -> memref<*xi32>
      %rank = memref.rank %any : memref<*xi32>
      %rows = memref.dim %any, %c0 : memref<*xi32>
      %new = memref.alloc(%rows, %rank) {alignment = 256} : memref<?x?xi32>
      %r = memref.cast %new : memref<?x?xi32> to memref<*xi32>
      memref.copy %any, %r : memref<*xi32> to memref<*xi32>`;
    expect(await viewed("memref<6xi32>", [6], "memref<*xi32>", body)).to.eql([
      [3, 2],
      [0, 1, 2, 3, 4, 5],
    ]);
  });

  it("grow by realloc, and update atomically", async () => {
    const body = `%old = memref.alloc() : memref<2xi32>
      memref.copy %m, %old : memref<2xi32> to memref<2xi32>
      %r = memref.realloc %old(%c3) : memref<2xi32> to memref<?xi32>
      %low = arith.constant -7 : i32
      %was = memref.atomic_rmw maxu %low, %r[%c1] : (i32, memref<?xi32>) -> i32
      memref.store %was, %r[%c2] : memref<?xi32>
      %unused = memref.generic_atomic_rmw %r[%c0] : memref<?xi32> {
      ^bb0(%now: i32):
        %less = arith.subi %now, %low : i32
        memref.atomic_yield %less : i32
      }`;
    expect(await viewed("memref<2xi32>", [2], "memref<?xi32>", body)).to.eql([[3], [7, -7, 1]]);
  });

  it("cross the boundary with the layout that their type states", async () => {
    const type = "memref<2x?xi32, strided<[-1, ?], offset: 5>>";
    const { get } = await compiled(`func.func @f(%m: ${type}) -> (i32, index, index) {
      ${INDICES}
      %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : ${type} -> memref<i32>, index, index, index, index, index
      %flat = memref.reinterpret_cast %base to offset: [4], sizes: [1], strides: [1] : memref<i32> to memref<1xi32, strided<[1], offset: 4>>
      %x = memref.load %flat[%c0] : memref<1xi32, strided<[1], offset: 4>>
      memref.store %x, %m[%c0, %c2] : ${type}
      return %x, %offset, %strides#1 : i32, index, index
    }`);
    const argument = counting(2, 3);
    expect(get("f")(argument)).to.eql([3, 5n, 2n]);
    expect([...argument.data]).to.eql([0, 1, 3, 3, 4, 5]);
  });

  it("keep globals from call to call", async () => {
    const globals = {
      "memref<3xi1>": ["dense<[true, false, true]>", [1, 0, 1]],
      "memref<2xui24>": ["dense<[16777215, 2]>", [16777215, 2]],
      "memref<2xsi100>": ["dense<[-1, 5]>", [-1n, 5n]],
      "memref<5xf16>": ["dense<1.5>", [1.5, 1.5, 1.5, 1.5, 1.5]],
      "memref<2x2xi8>": ["sparse<[[1, 0]], [9]>", [0, 0, 9, 0]],
      "memref<1xcomplex<f32>>": ["dense<(1.0, -2.0)>", [1, -2]],
      "memref<2xi16>": ["dense_resource<blob>", [1, -2]],
    };
    const definitions = Object.entries(globals).map(
      ([type, [value]], n) => `memref.global @g${n} : ${type} = ${value}
        func.func @f${n}() -> ${type} {
          %g = memref.get_global @g${n} : ${type}
          return %g : ${type}
        }`,
    );
    const { get } = await compiled(`${definitions.join("\n")}
      memref.global @kept : memref<memref<i32>> = uninitialized
      func.func @keep(%x: i32) {
        %cell = memref.alloc() : memref<i32>
        memref.store %x, %cell[] : memref<i32>
        %g = memref.get_global @kept : memref<memref<i32>>
        memref.store %cell, %g[] : memref<memref<i32>>
        return
      }
      func.func @recall(%noise: memref<9xi32>) -> memref<i32> {
        %g = memref.get_global @kept : memref<memref<i32>>
        %cell = memref.load %g[] : memref<memref<i32>>
        return %cell : memref<i32>
      }
      {-# dialect_resources: { builtin: { blob: "0x020000000100FEFF" } } #-}`);
    Object.values(globals).forEach(([, expected], n) => expect([...get(`f${n}`)().data]).to.eql(expected));
    get("keep")(41);
    expect(plain(get("recall")(counting(9)))).to.eql([[], [41]]);
  });

  it("use constant memory in loops and over many calls", async () => {
    const program = await compiled(`func.func @f(%m: memref<?xi32>, %turns: index) -> memref<?xi32> {
      ${INDICES}
      %size = memref.dim %m, %c0 : memref<?xi32>
      scf.for %i = %c0 to %turns step %c1 {
        %onStack = memref.alloca(%size) : memref<?xi32>
        %onHeap = memref.alloc(%size) : memref<?xi32>
        memref.copy %m, %onStack : memref<?xi32> to memref<?xi32>
        memref.copy %onStack, %onHeap : memref<?xi32> to memref<?xi32>
        memref.copy %onHeap, %m : memref<?xi32> to memref<?xi32>
        memref.dealloc %onHeap : memref<?xi32>
      }
      %leaked = memref.alloc(%size) : memref<?xi32>
      memref.copy %m, %leaked : memref<?xi32> to memref<?xi32>
      return %leaked : memref<?xi32>
    }`);
    const [f, argument] = [program.get("f"), counting(1000)];
    f(argument, 1);
    const { memoryBytes } = program;
    expect(f(argument, 10_000).data).to.eql(argument.data);
    for (let n = 0; n < 10_000; n++) f(argument, 1);
    expect(program.memoryBytes).to.equal(memoryBytes);
  });

  it("use constant memory where each turn and each call makes a tensor", async () => {
    const program = await compiled(`func.func @f(%start: tensor<?xi32>, %turns: index) -> tensor<?xi32> {
      ${INDICES}
      %size = tensor.dim %start, %c0 : tensor<?xi32>
      %last = arith.subi %size, %c1 : index
      %end = scf.for %turn = %c0 to %turns step %c1 iter_args(%t = %start) -> tensor<?xi32> {
        %reversed = tensor.generate %size {
        ^bb0(%i: index):
          %from = arith.subi %last, %i : index
          %x = tensor.extract %t[%from] : tensor<?xi32>
          tensor.yield %x : i32
        } : tensor<?xi32>
        scf.yield %reversed : tensor<?xi32>
      }
      return %end : tensor<?xi32>
    }`);
    const [f, argument] = [program.get("f"), counting(1000)];
    f(argument, 3);
    const { memoryBytes } = program;
    expect(f(argument, 10_001).data).to.eql(argument.data.toReversed());
    for (let n = 0; n < 10_000; n++) f(argument, 1);
    expect(program.memoryBytes).to.equal(memoryBytes);
  });

  it("give an alloca that leaves its turn of a loop memory of its own", async () => {
    const { get } = await compiled(`func.func @f() -> index {
      ${INDICES}
      %first = memref.alloca() : memref<index>
      %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%older = %first, %old = %first) -> (memref<index>, memref<index>) {
        %new = memref.alloca() : memref<index>
        memref.store %i, %new[] : memref<index>
        scf.yield %old, %new : memref<index>, memref<index>
      }
      %x = memref.load %r#0[] : memref<index>
      return %x : index
    }`);
    expect(get("f")()).to.equal(1n);
  });

  it("print as MLIR's runner utilities do", async () => {
    const numbers = ["1.0e10", "100000.5", "0.00001", "-0.0", "1234565.0", "0xFF800000"];
    const printed =
      await printedBy(`memref.global @g : memref<2x3xf32> = dense<[[${numbers.slice(0, 3)}], [${numbers.slice(3)}]]>
      func.func private @printMemrefF32(memref<*xf32>)
      func.func @main() {
        %g = memref.get_global @g : memref<2x3xf32>
        %any = memref.cast %g : memref<2x3xf32> to memref<*xf32>
        call @printMemrefF32(%any) : (memref<*xf32>) -> ()
        return
      }`);
    expect(printed.replace(/0x\w+/, "0x").split("\n")).to.eql([
      "Unranked Memref base@ = 0x rank = 2 offset = 0 sizes = [2, 3] strides = [3, 1] data = ",
      "[[1e+10,   100000,   1e-05], ",
      " [-0,   1.23456e+06,   -inf]]",
      "",
    ]);
  });
});

describe("the allocator", () => {
  it("never overlaps blocks, and joins all that is freed", () => {
    const memory = new WebAssembly.Memory({ initial: 1 });
    const [heap, { below }] = [new Heap(memory, 64), seededNumbers(3)];
    const live = [];
    for (let n = 0; n < 5000; n++) {
      if (live.length > 50) expect(heap.free(live.splice(below(live.length), 1)[0].start)).to.equal(true);
      const size = below(2 ** below(15));
      const start = heap.allocate(size);
      expect(live.some((block) => start < block.end && block.start < start + Math.max(size, 1))).to.equal(false);
      live.push({ start, end: start + Math.max(size, 1) });
    }
    const { byteLength } = memory.buffer;
    expect(byteLength).to.be.at.most(2 ** 18);
    for (const { start } of live) heap.free(start);
    expect(heap.free(live[0].start)).to.equal(false);
    expect(heap.allocate(byteLength - 64)).to.equal(64);
  });
});
