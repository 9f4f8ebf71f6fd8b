// The ops that move the elements of vectors, at sizes that are held in part of a register, in several, and in memory.
import { expect } from "chai";
import { compiled, printedBy } from "../../support/running.js";

const range = (count, from = 0) => Array.from({ length: count }, (_, n) => from + n);

describe("compiled vectors", () => {
  for (const [rows, columns, element] of [
    [2, 3, "i8"],
    [3, 4, "f32"],
    [2, 5, "i64"],
    [3, 7, "i1"],
    [2, 2, "i128"],
    [3, 50, "f16"],
    [2, 130, "i32"],
  ]) {
    const [matrix, row] = [`vector<${rows}x${columns}x${element}>`, `vector<${columns}x${element}>`];
    const buffer = `memref<${rows + 1}x${columns + 1}x${element}>`;
    const valueAt = (n) => (element === "i1" ? Number(n % 3 === 0) : n);
    const mask = range(columns).map((n) => (7 * n + 1) % (2 * columns));

    it(`of type ${matrix} are loaded, rearranged, carried and stored`, async () => {
      const { get } = await compiled(`func.func private @swap(%a: ${row}, %b: ${row}) -> (${row}, ${row}) {
          return %b, %a : ${row}, ${row}
        }
        func.func @f(%m: ${buffer}, %turns: index) -> ${matrix} {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %whole = vector.load %m[%c1, %c1] : ${buffer}, ${matrix}
          %first = vector.extract %whole[0] : ${row} from ${matrix}
          %second = vector.extract %whole[1] : ${row} from ${matrix}
          %turned:2 = scf.for %i = %c0 to %turns step %c1 iter_args(%a = %first, %b = %second) -> (${row}, ${row}) {
            scf.yield %b, %a : ${row}, ${row}
          }
          %back:2 = call @swap(%turned#0, %turned#1) : (${row}, ${row}) -> (${row}, ${row})
          %mixed = vector.shuffle %back#0, %back#1 [${mask}] : ${row}, ${row}
          %corner = vector.extract %whole[${rows - 1}, ${columns - 1}] : ${element} from ${matrix}
          %withRow = vector.insert %mixed, %whole[1] : ${row} into ${matrix}
          %changed = vector.insert %corner, %withRow[0, 1] : ${element} into ${matrix}
          vector.store %changed, %m[%c0, %c0] : ${buffer}, ${matrix}
          return %whole : ${matrix}
        }`);
      const argument = { shape: [rows + 1, columns + 1], data: range((rows + 1) * (columns + 1)).map(valueAt) };
      const whole = range(rows, 1).map((n) => range(columns, n * (columns + 1) + 1).map(valueAt));
      const changed = whole.with(0, whole[0].with(1, whole.at(-1).at(-1))).with(
        1,
        mask.map((n) => whole.flat()[n]),
      );
      const expected = argument.data.map(
        (old, n) => changed[Math.floor(n / (columns + 1))]?.[n % (columns + 1)] ?? old,
      );
      expect(Array.from(get("f")(argument, 3).data, Number)).to.eql(whole.flat());
      expect(argument.data.map(Number)).to.eql(expected);
    });
  }

  for (const [from, to, bits] of [
    [8, 32, 96],
    [1, 8, 24],
    [16, 4, 32],
    [24, 16, 48],
    [1, 32, 160],
    [8, 16, 2080],
    [128, 1, 128],
  ]) {
    it(`keep their bits from i${from} to i${to}`, async () => {
      const [source, result] = [from, to].map((width) => `vector<${bits / width}xi${width}>`);
      const { get } = await compiled(`func.func @f(%v: ${source}) -> ${result} {
        %r = vector.bitcast %v : ${source} to ${result}
        return %r : ${result}
      }`);
      const split = (width) =>
        range(bits / width).map((n) => BigInt.asUintN(width, (3n ** 1400n) >> BigInt(n * width)));
      const { data } = get("f")({ shape: [bits / from], data: split(from) });
      expect(Array.from(data, (value) => BigInt.asUintN(to, BigInt(value)))).to.eql(split(to));
    });
  }

  it("repeat a load as it was before a store", async () => {
    const { get } = await compiled(`func.func @f(%m: memref<f32>, %x: f32) -> (vector<4xf32>, vector<4xf32>) {
      %old = memref.load %m[] : memref<f32>
      %a = vector.broadcast %old : f32 to vector<4xf32>
      memref.store %x, %m[] : memref<f32>
      %b = vector.broadcast %old : f32 to vector<4xf32>
      return %a, %b : vector<4xf32>, vector<4xf32>
    }`);
    expect(get("f")({ shape: [], data: [1] }, 2).flatMap(({ data }) => [...data])).to.eql(Array(8).fill(1));
  });

  it("print numbers, punctuation and text", async () => {
    const lines = Object.entries({ i1: "true", index: "-1 : index", i8: "-1 : i8", bf16: "1.1 : bf16" }).map(
      ([type, value]) => `%${type} = arith.constant ${value}\nvector.print %${type} : ${type} punctuation <comma>`,
    );
    expect(await printedBy(`func.func @main() {\n${lines.join("\n")}\nvector.print str "größe"\nreturn\n}`)).to.equal(
      "1, 18446744073709551615, -1, 1.10156, größe",
    );
  });
});
