import { expect } from "chai";
import { Builder, Context, i32, RankedTensorType } from "ods-ts";
import { ModuleOp } from "ods-ts/dialects/builtin";
import { buildFunc, func } from "ods-ts/dialects/func";
import { buildConvolution, stablehlo } from "ods-ts/dialects/stablehlo";
import { compile } from "ods-ts/run";
import { seededNumbers } from "../support/running.js";

const context = new Context([func, stablehlo]);

/** Each position of a shape, in row-major order. */
const positions = (shape) =>
  shape.reduce((all, size) => all.flatMap((start) => Array.from({ length: size }, (_, n) => [...start, n])), [[]]);

/** Dimensions are named by letters: `b` batch, `f` feature, `0` place, and `i` and `o` for a kernel's features. */
function randomTensor(sizes, below) {
  const order = Object.keys(sizes)
    .map((name) => [below(100), name])
    .sort(([x], [y]) => x - y)
    .map(([, name]) => name);
  const shape = order.map((name) => sizes[name]);
  const data = positions(shape).map(() => below(19) - 9);
  const at = (place) => data[order.reduce((offset, name) => offset * sizes[name] + place[name], 0)];
  return { order, shape, data, at, type: RankedTensorType.get(shape, i32) };
}

describe("a lowered convolution", () => {
  for (let seed = 1; seed <= 25; seed++) {
    it(`gives the sums of its definition, with the seed ${seed}`, async () => {
      const { below } = seededNumbers(seed);
      const [stride, inputDilation, kernelDilation, width, read, batch] = Array.from({ length: 6 }, () => 1 + below(3));
      const [length, produced, low, high] = [9 + below(9), 1 + below(9), below(5) - 1, below(5) - 1];
      const [featureGroups, batchGroups] = [
        [1, 1],
        [2, 1],
        [1, 2],
      ][below(3)];
      const features = produced * featureGroups * batchGroups;
      const input = randomTensor({ b: batch * batchGroups, f: read * featureGroups, 0: length }, below);
      const kernel = randomTensor({ i: read, o: features, 0: width }, below);
      const places =
        Math.floor(((length - 1) * inputDilation + low + high - (width - 1) * kernelDilation) / stride) + 1;
      const output = randomTensor({ b: batch, f: features, 0: places }, below);

      const expected = positions(output.shape).map((position) => {
        const { b, f, 0: place } = Object.fromEntries(output.order.map((name, dim) => [name, position[dim]]));
        const group = Math.floor(f / produced);
        return positions([width, read]).reduce((sum, [offset, i]) => {
          const under = (place * stride + offset * kernelDilation - low) / inputDilation;
          if (!Number.isInteger(under) || under < 0 || under >= length) return sum;
          const source = { b: b + (group % batchGroups) * batch, f: i + (group % featureGroups) * read, 0: under };
          return sum + input.at(source) * kernel.at({ i, o: f, 0: offset });
        }, 0);
      });

      const options = {
        layout: `[${input.order}]x[${kernel.order}]->[${output.order}]`,
        strides: [stride],
        padding: [[low, high]],
        inputDilation: [inputDilation],
        kernelDilation: [kernelDilation],
        featureGroups,
        batchGroups,
      };
      const signature = { name: "main", inputs: [input.type, kernel.type], results: [output.type] };
      const module = ModuleOp.create(new Builder(context), {
        bodyRegion: (b) => void buildFunc(b, signature, (b, x, k) => [buildConvolution(b, x, k, options)]),
      });
      expect([...(await compile(module)).get("main")(input, kernel).data]).to.eql(expected);
    });
  }
});
