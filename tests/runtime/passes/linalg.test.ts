import { expect } from "chai";
import { type Pass, PassManager, printOperation } from "ods-ts";
import { canonicalize, oneShotBufferize } from "ods-ts/passes";
import { insAndOuts, Program, type Tensor, volume } from "../../support/linalg-programs.js";
import { parse, printedBy } from "../../support/running.js";

/** What a program prints once `passes` have run on it. */
async function numbersFrom(program: Program, ...passes: Pass[]): Promise<number[]> {
  const module = parse(String(program));
  new PassManager().add(...passes).run(module);
  return (await printedBy(printOperation(module))).trim().split("\n").map(Number);
}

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

describe("the decompositions of linalg's ops", () => {
  it("pack puts each element in its tile, and unpack brings it back", async () => {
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
    expect(await numbersFrom(program)).to.eql(expected);
    expect(await numbersFrom(program, canonicalize())).to.eql(expected);
  });

  it("softmax does not overflow, on tensors or on memrefs", async () => {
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
    expectClose(await numbersFrom(program), expected);
    expectClose(await numbersFrom(program, oneShotBufferize()), expected);
  });

  it("the Winograd transforms make up a convolution", async () => {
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
    expectClose(await numbersFrom(winograd), await numbersFrom(direct));
  });
});
