import { expect } from "chai";
import fc from "fast-check";
import { execute, mlirOpt, odsOpt, outputOf } from "../support/ir-fixtures.js";
import { addRandomOps, insAndOuts, Program, type Tensor, volume } from "../support/linalg-programs.js";

const BUFFERIZE = ["--convert-elementwise-to-linalg", "--one-shot-bufferize", "--convert-bufferization-to-memref"];
const TO_LLVM = [
  "--expand-strided-metadata",
  "--lower-affine",
  "--convert-scf-to-cf",
  "--convert-vector-to-llvm",
  "--convert-to-llvm",
  "--reconcile-unrealized-casts",
];

const ours = (flags: string[], ir: unknown): string => outputOf(odsOpt(flags, String(ir)));
const theirs = (flags: string[], ir: unknown): string => outputOf(mlirOpt(flags, String(ir)));
const printedBy = (ir: unknown, lowering = [...BUFFERIZE, "--convert-linalg-to-loops"]): number[] =>
  execute(theirs([...lowering, ...TO_LLVM], ir))
    .trim()
    .split("\n")
    .map(Number);

/** Every list of indices into a shape, in row-major order. */
const indicesOf = (shape: readonly number[]): number[][] =>
  shape.reduce<number[][]>(
    (all, size) => all.flatMap((start) => Array.from({ length: size }, (_, n) => [...start, n])),
    [[]],
  );
const offsetOf = (shape: readonly number[], indices: readonly number[]): number =>
  indices.reduce((at, n, dim) => at * shape[dim] + n, 0);
const sample = (shape: readonly number[]): number[] =>
  Array.from({ length: volume(shape) }, (_, n) => ((n * 7) % 11) / 4 - 1);

function expectClose(actual: readonly number[], expected: readonly number[]): void {
  expect(actual).to.have.length(expected.length);
  expected.forEach((value, n) => expect(actual[n], `element ${n}`).to.be.closeTo(value, 1e-4 * (1 + Math.abs(value))));
}

describe("linalg's passes under mlir-runner", () => {
  describe("on random programs", () => {
    const program = new Program("i32");
    let expected: number[];
    before(() => {
      const seed = Number(process.env.SEED ?? 1);
      for (const choices of fc.sample(fc.array(fc.nat(9999), { minLength: 400, maxLength: 400 }), {
        seed,
        numRuns: 30,
        unbiased: true,
      })) {
        addRandomOps(program, choices);
      }
      expected = printedBy(program);
    });

    for (const flags of [
      "--canonicalize --cse",
      "--linalg-generalize-named-ops",
      "--convert-elementwise-to-linalg --linalg-fuse-elementwise-ops",
      "--canonicalize --convert-elementwise-to-linalg --linalg-fuse-elementwise-ops --canonicalize",
    ]) {
      it(`${flags} keeps the results`, () => expect(printedBy(ours(flags.split(" "), program))).to.eql(expected));
    }

    it("--convert-linalg-to-loops keeps the results", () => {
      const loops = ours(["--convert-linalg-to-loops"], theirs(BUFFERIZE, program));
      expect(loops).not.to.contain("linalg.");
      expect(printedBy(loops, [])).to.eql(expected);
    });
  });

  it("pack puts each element in its tile, and unpack brings it back", () => {
    const program = new Program("i32");
    const expected: number[] = [];
    const layouts = [
      { shape: [4, 6, 2], outer: [0, 1, 2], dims: [1, 0], tiles: [3, 2] },
      { shape: [4, 6, 2], outer: [2, 0, 1], dims: [1], tiles: [2] },
      { shape: [5, 3, 4], outer: [1, 2, 0], dims: [2, 0], tiles: [3, 2] },
    ];
    for (const { shape, outer, dims, tiles } of layouts) {
      const values = Array.from({ length: volume(shape) }, (_, n) => n);
      const tileOf = (dim: number): number => tiles[dims.indexOf(dim)] ?? 1;
      const packedShape = [...outer.map((dim) => Math.ceil(shape[dim] / tileOf(dim))), ...tiles];
      const packedValues = indicesOf(packedShape).map((at) => {
        const plain = shape.map(
          (_, dim) => at[outer.indexOf(dim)] * tileOf(dim) + (dims.includes(dim) ? at[3 + dims.indexOf(dim)] : 0),
        );
        return plain.every((n, dim) => n < shape[dim]) ? offsetOf(shape, plain) : -1;
      });
      for (const isDynamic of [false, true]) {
        const typed = (tensor: Tensor): Tensor => (isDynamic ? program.hide(tensor) : tensor);
        // A sum is no constant until it is folded.
        const unknown = (size: number): string =>
          program.emit(`arith.addi ${[size, 0].map((n) => program.emit(`arith.constant ${n} : index`))} : index`);
        const layout = `outer_dims_perm = [${outer}] inner_dims_pos = [${dims}] inner_tiles = [${isDynamic ? tiles.map(unknown) : tiles}]`;
        const move = (op: string, source: Tensor, dest: Tensor, padding = ""): Tensor =>
          program.tensor(
            `${op} ${source.name} ${padding} ${layout} into ${dest.name} : ${source.type} -> ${dest.type}`,
            dest.shape,
            dest.type,
          );
        const padding = packedValues.includes(-1)
          ? `padding_value(${program.emit("arith.constant -1 : i32")} : i32)`
          : "";
        const packed = move(
          "linalg.pack",
          typed(program.constant(shape, values)),
          typed(program.empty(packedShape)),
          padding,
        );
        program.print(packed);
        program.print(move("linalg.unpack", packed, typed(program.empty(shape))));
        expected.push(...packedValues, ...values);
      }
    }
    expect(printedBy(ours(["--linalg-decompose"], program))).to.eql(expected);
    expect(printedBy(ours(["--canonicalize", "--linalg-decompose", "--linalg-fuse-elementwise-ops"], program))).to.eql(
      expected,
    );
  });

  it("softmax does not overflow, on tensors or on memrefs", () => {
    const program = new Program("f32");
    const shape = [2, 3, 4];
    const values = sample(shape).map((value) => value + 500);
    const expected = [0, 1, 2].flatMap((dim) => {
      const [input, output] = [program.constant(shape, values), program.empty(shape)].map((each) =>
        dim === 1 ? program.hide(each) : each,
      );
      program.print(
        program.tensor(
          `linalg.softmax dimension(${dim}) ${insAndOuts([input], output)} -> ${output.type}`,
          shape,
          output.type,
        ),
      );
      const power = (at: number[]): number => Math.exp(values[offsetOf(shape, at)]);
      return indicesOf(shape).map(
        (at) => power(at) / indicesOf([shape[dim]]).reduce((sum, [n]) => sum + power(at.with(dim, n)), 0),
      );
    });
    expectClose(printedBy(ours(["--linalg-decompose", "--linalg-fuse-elementwise-ops"], program)), expected);
    expectClose(printedBy(ours(["--linalg-decompose"], theirs(BUFFERIZE, program))), expected);
  });

  it("the Winograd transforms make up a convolution", () => {
    const [direct, winograd] = [new Program("f64"), new Program("f64")];
    for (const [m, r, isFlat] of [
      [2, 3, 0],
      [4, 3, 0],
      [2, 5, 0],
      [4, 3, 1],
    ]) {
      const [alpha, rows] = [m + r - 1, 2];
      const [tall, height, filterHeight] = isFlat ? [1, rows, 1] : [alpha, rows * m, r];
      const shapes = [
        [1, height + filterHeight - 1, alpha, 2],
        [3, filterHeight, r, 2],
        [1, height, m, 3],
      ];
      const [a, b] = [direct, winograd].map((program) => shapes.map((shape) => program.constant(shape, sample(shape))));
      direct.print(
        direct.tensor(`linalg.conv_2d_nhwc_fhwc ${insAndOuts([a[0], a[1]], a[2])} -> ${a[2].type}`, shapes[2]),
      );

      const transform = (part: string, input: Tensor, output: Tensor): Tensor =>
        winograd.tensor(
          `linalg.winograd_${part}_transform fmr(F_${m}_${r}) ${insAndOuts([input], output)} -> ${output.type}`,
          output.shape,
        );
      const image = transform("input", b[0], winograd.empty([tall, alpha, rows, 1, 1, 2]));
      const filter = transform("filter", b[1], winograd.empty([tall, alpha, 2, 3]));
      const zeros = winograd.constant([tall, alpha, rows, 1, 1, 3], [0]);
      const maps = ["a, b, h, w, n, c", "a, b, c, f", "a, b, h, w, n, f"].map(
        (results) => `affine_map<(a, b, h, w, n, f, c) -> (${results})>`,
      );
      const products = winograd.tensor(
        `linalg.contract indexing_maps = [${maps}] ${insAndOuts([image, filter], zeros)} -> ${zeros.type}`,
        zeros.shape,
      );
      winograd.print(transform("output", products, b[2]));
    }
    expectClose(printedBy(ours(["--linalg-decompose"], winograd)), printedBy(direct));
  });
});
