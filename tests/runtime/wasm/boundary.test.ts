import { expect } from "chai";
import { build } from "esbuild";
import { printOperation } from "ods-ts";
import { load } from "ods-ts/loader";
import { compile, compileToWasm } from "ods-ts/run";
import { compiled, parse, rejection } from "../../support/running.js";
import { compileErrors, fixture } from "../../support/user-project.js";
import { refusesOnlyWrongLines } from "../../support/wrong-lines.js";

const shaped = (elementType, shape, data) => ({ shape, data, elementType });

/** Hands its argument to the host, and gives what that returns. */
const relay = (type, n = "") => `func.func private @host${n}(${type}) -> ${type} attributes {run.import = "host"}
  func.func @f${n}(%x: ${type}) -> ${type} {
    %r = call @host${n}(%x) : (${type}) -> ${type}
    return %r : ${type}
  }`;

describe("arguments and results", () => {
  const VALUES = [
    ["i1", true],
    ["i7", -64],
    ["ui8", 255],
    ["ui32", 2 ** 32 - 1],
    ["index", -(2n ** 63n)],
    ["ui128", 2n ** 128n - 1n],
    ["si70", -(2n ** 69n)],
    ["f16", -0],
    ["bf16", 2 ** 100],
    ["complex<f64>", [0.1, -2]],
    ["vector<3xi1>", shaped("i1", [3], Uint8Array.of(1, 0, 1))],
    ["vector<2x3xf32>", shaped("f32", [2, 3], Float32Array.of(1, 2, 3, 4, 5, NaN))],
    [
      "vector<200xi16>",
      shaped(
        "i16",
        [200],
        Int16Array.from({ length: 200 }, (_, n) => -n),
      ),
    ],
    ["memref<*xi128>", shaped("i128", [1, 2], [-1n, 2n ** 100n])],
    ["memref<?x0xf64>", shaped("f64", [7, 0], new Float64Array())],
    ["tensor<?xui16>", shaped("ui16", [2], Uint16Array.of(65535, 1))],
    ["tensor<f8E4M3FN>", shaped("f8E4M3FN", [], Float32Array.of(448))],
    ["tensor<1xcomplex<f32>>", shaped("complex<f32>", [1], Float32Array.of(1, -1))],
  ];

  it("of every type go in, out to the host, and back", async () => {
    let seen;
    const { get } = await compiled(VALUES.map(([type], n) => relay(type, n)).join("\n"), {
      imports: { host: (x) => (seen = x) },
    });
    VALUES.forEach(([type, value], n) => expect([get(`f${n}`)(value), seen], type).to.eql([value, value]));
  });

  const WRONG = [
    ["i8", [], "'f' takes 1 argument, but got 0"],
    ["i8", [256], "argument 1 of 'f', of type i8: 256 is out of the range of i8"],
    ["si8", [128], "128 is out of the range of si8"],
    ["ui8", [-1], "-1 is out of the range of ui8"],
    ["i64", [2 ** 53], "expected an integer, but got 9007199254740992"],
    ["f32", ["1"], 'expected a number, but got "1"'],
    ["complex<f32>", [1], "expected [real, imaginary], but got 1"],
    ["memref<2xf32>", [new Float32Array(2)], "expected { shape, data }, but got Float32Array"],
    ["memref<2x?xf32>", [{ shape: [3, 1], data: [1, 2, 3] }], "expected the shape [2, ?], but got [3, 1]"],
    [
      "memref<?xf32>",
      [{ shape: [1], data: new Float64Array(1) }],
      "expected Float32Array as its data, but got Float64Array",
    ],
    ["memref<?xf32>", [{ shape: [2], data: [1] }], "the shape [2] needs data of length 2, but got 1"],
    ["memref<*xf32>", [{ shape: Array(9).fill(1), data: [1] }], "its rank is above the limit of 8"],
  ];
  for (const [type, args, message] of WRONG) {
    it(`are checked: ${message}`, async () => {
      const { get } = await compiled(`func.func @f(%x: ${type}) { return }`);
      expect(() => get("f")(...args)).to.throw(message);
    });
  }

  it("share a buffer where memrefs share their data, and a host function may store to one", async () => {
    const { get } = await compiled(
      `func.func private @double(memref<i32>)
      func.func @f(%a: memref<i32>, %b: memref<i32>) -> i32 {
        call @double(%a) : (memref<i32>) -> ()
        %x = memref.load %b[] : memref<i32>
        return %x : i32
      }`,
      { imports: { double: ({ data }) => void (data[0] *= 2) } },
    );
    const cell = { shape: [], data: Int32Array.of(21) };
    expect([get("f")(cell, { ...cell }), cell.data[0]]).to.eql([42, 42]);
  });

  it("may overlap while they are only read, and lose no store silently", async () => {
    const { get } = await compiled(
      `func.func @read(%a: memref<2xf32>, %b: memref<2xf32>) -> f32 {
        %i = arith.constant 1 : index
        %x = memref.load %b[%i] : memref<2xf32>
        return %x : f32
      }
      func.func @store(%a: memref<2xf32>, %b: memref<2xf32>) {
        %i = arith.constant 1 : index
        %x = arith.constant 7.0 : f32
        memref.store %x, %a[%i] : memref<2xf32>
        return
      }`,
    );
    const all = Float32Array.of(1, 2, 3, 4);
    const pairAt = (start) => ({ shape: [2], data: all.subarray(start, start + 2) });
    expect(get("read")(pairAt(0), pairAt(1))).to.equal(3);
    for (const start of [0, 1])
      expect(() => get("store")(pairAt(0), pairAt(start))).to.throw(RangeError, "overlaps that of argument 2");
    expect([...all]).to.eql([1, 2, 3, 4]);
    get("store")(pairAt(0), pairAt(2));
    expect([...all]).to.eql([1, 7, 3, 4]);
  });

  it("keep their data unrounded unless they are stored to", async () => {
    const { get } = await compiled(
      `func.func @f(%half: memref<f16>, %single: memref<f32>, %out: memref<f16>) {
        %x = memref.load %half[] : memref<f16>
        memref.store %x, %out[] : memref<f16>
        return
      }`,
    );
    const arrays = [Float32Array.of(0.1), [0.1], [0]];
    get("f")(...arrays.map((data) => ({ shape: [], data })));
    expect(arrays).to.eql([Float32Array.of(0.1), [0.1], [0.0999755859375]]);
  });
});

describe("ods-ts/run", () => {
  const SOURCE = `func.func private @twice(%x: tensor<2xf32>) -> tensor<2xf32> {
    %weights = arith.constant dense<[2.0, -2.0]> : tensor<2xf32>
    %r = arith.mulf %x, %weights : tensor<2xf32>
    return %r : tensor<2xf32>
  }
  func.func @fails() {
    ub.unreachable
  }`;
  const argument = { shape: [2], data: Float32Array.of(1, 2) };

  it("leaves the module as it is, and exports what it is asked to", async () => {
    const module = parse(SOURCE);
    const before = printOperation(module);
    const program = await compile(module, { exports: ["twice"] });
    expect(printOperation(module)).to.equal(before);
    expect([...program.signatures]).to.eql([["twice", { inputs: ["tensor<2xf32>"], results: ["tensor<2xf32>"] }]]);
    expect(program.get("twice")(argument).data).to.eql(Float32Array.of(2, -4));
    expect(() => program.get("twise")).to.throw("the program has no function 'twise'; did you mean 'twice'?");
    expect([...(await compile(module)).signatures.keys()]).to.eql(["fails"]);
  });

  it("gives a file that the loader runs", async () => {
    const { get } = await load(await compileToWasm(parse(SOURCE), { exports: ["twice", "fails"] }));
    expect(get("twice")(argument).data).to.eql(Float32Array.of(2, -4));
    expect(get("fails")).to.throw("test.mlir:7:5: error: 'ub.unreachable' op is reached");
    expect(await rejection(load(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)))).to.contain("was not written by ods-ts");
  });

  it("has a loader that is small, and needs no Node.js", async () => {
    const entryPoints = ["dist/runtime/wasm/host/index.js"];
    const { outputFiles } = await build({ entryPoints, bundle: true, minify: true, format: "esm", write: false });
    expect(outputFiles[0].contents.length).to.be.below(25_000);
  });

  describe("types the functions that buildFunc made", () => {
    const path = fixture("typed-runs.ts");
    refusesOnlyWrongLines(path, () => compileErrors([path]));
  });
});
