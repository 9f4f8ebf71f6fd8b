import { expect } from "chai";
import { printedBy } from "../../support/running.js";

/** Each body leaves `%r`, a tensor of integers, whose sizes and elements are printed. `%n` is 2, but not visibly. */
// prettier-ignore
const CASES = {
  "a pad with dynamic sizes and a body": [`%d = tensor.cast %row : tensor<3xi32> to tensor<?xi32>
    %r = tensor.pad %d low[%n] high[1] {
    ^bb0(%i: index):
      %0 = arith.index_cast %i : index to i32
      tensor.yield %0 : i32
    } : tensor<?xi32> to tensor<?xi32>`, "?xi32", [6], [0, 1, 7, 8, 9, 5]],
  "a pad whose body is undefined inside": [`%r = tensor.pad %row low[1] high[0] {
    ^bb0(%i: index):
      %0 = arith.subi %c1, %i : index
      %1 = arith.divui %n, %0 : index
      %2 = arith.index_cast %1 : index to i32
      tensor.yield %2 : i32
    } : tensor<3xi32> to tensor<4xi32>`, "4xi32", [4], [2, 7, 8, 9]],
  "a concat along the inner dimension": [`%0 = tensor.extract_slice %grid[0, 1] [2, %n] [1, 1] : tensor<2x3xi32> to tensor<2x?xi32>
    %1 = tensor.empty() : tensor<2x0xi32>
    %r = tensor.concat dim(1) %0, %grid, %1 : (tensor<2x?xi32>, tensor<2x3xi32>, tensor<2x0xi32>) -> tensor<2x?xi32>`,
    "2x?xi32", [2, 5], [2, 3, 1, 2, 3, 5, 6, 4, 5, 6]],
  "a collapse of a slice with gaps": [`%0 = tensor.extract_slice %grid[0, 0] [2, %n] [1, 2] : tensor<2x3xi32> to tensor<2x?xi32>
    %r = tensor.collapse_shape %0 [[0, 1]] : tensor<2x?xi32> into tensor<?xi32>`, "?xi32", [4], [1, 3, 4, 6]],
  "an expansion of a column": [`%0 = tensor.extract_slice %grid[0, 1] [%n, 1] [1, 1] : tensor<2x3xi32> to tensor<?xi32>
    %r = tensor.expand_shape %0 [[0, 1]] output_shape [1, %n] : tensor<?xi32> into tensor<1x?xi32>`, "1x?xi32", [1, 2], [2, 5]],
  "a reshape of a slice": [`%0 = tensor.extract_slice %grid[0, 1] [2, 2] [1, 1] : tensor<2x3xi32> to tensor<2x2xi32>
    %c4 = arith.addi %n, %n : index
    %1 = tensor.from_elements %c4, %c1 : tensor<2xindex>
    %r = tensor.reshape %0(%1) : (tensor<2x2xi32>, tensor<2xindex>) -> tensor<?x?xi32>`, "?x?xi32", [4, 1], [2, 3, 5, 6]],
  "a dynamic splat": ["%r = tensor.splat %x[%n] : tensor<?xi32>", "?xi32", [2], [-1, -1]],
  "a gather of columns": [`%0 = arith.constant dense<[[2], [0]]> : tensor<2x1xi8>
    %r = tensor.gather %grid[%0] gather_dims([1]) : (tensor<2x3xi32>, tensor<2x1xi8>) -> tensor<2x2xi32>`, "2x2xi32", [2, 2], [3, 6, 1, 4]],
  "a gather that keeps its dimensions": [`%0 = arith.constant dense<[1]> : tensor<1xindex>
    %r = tensor.gather %grid[%0] gather_dims([0]) : (tensor<2x3xi32>, tensor<1xindex>) -> tensor<1x3xi32>`, "1x3xi32", [1, 3], [4, 5, 6]],
  "a scatter of elements": [`%0 = arith.constant dense<[[1, 2], [0, 0], [1, 0]]> : tensor<3x2xindex>
    %r = tensor.scatter %row into %grid[%0] scatter_dims([0, 1]) unique : (tensor<3xi32>, tensor<2x3xi32>, tensor<3x2xindex>) -> tensor<2x3xi32>`,
    "2x3xi32", [2, 3], [8, 2, 3, 9, 5, 7]],
  "a bitcast": [`%0 = arith.constant dense<[1.0, -0.0]> : tensor<2xf32>
    %r = tensor.bitcast %0 : tensor<2xf32> to tensor<2xi32>`, "2xi32", [2], [0x3f800000, -0x80000000]],
  "an unranked tensor through a public function": [`%0 = tensor.extract_slice %grid[0, 1] [2, 2] [1, 1] : tensor<2x3xi32> to tensor<2x2xi32>
    %1 = tensor.cast %0 : tensor<2x2xi32> to tensor<*xi32>
    %f = func.constant @same : (tensor<*xi32>) -> tensor<*xi32>
    %2 = func.call_indirect %f(%1) : (tensor<*xi32>) -> tensor<*xi32>
    %3 = tensor.cast %2 : tensor<*xi32> to tensor<?x?xi32>
    %4 = tensor.rank %2 : tensor<*xi32>
    %5 = arith.index_cast %4 : index to i32
    %r = tensor.insert %5 into %3[%c1, %c1] : tensor<?x?xi32>`, "?x?xi32", [2, 2], [2, 3, 5, 2]],
  "a masked transfer, a gather and a scatter of vectors": [`%mask = arith.constant dense<[true, false]> : vector<2xi1>
    %at = arith.constant dense<[2, 0]> : vector<2xindex>
    %other = vector.broadcast %x : i32 to vector<2xi32>
    %0 = vector.gather %row[%c0] [%at], %mask, %other : tensor<3xi32>, vector<2xindex>, vector<2xi1>, vector<2xi32> into vector<2xi32>
    %1 = vector.mask %mask { vector.transfer_write %0, %row[%c0] : vector<2xi32>, tensor<3xi32> } : vector<2xi1> -> tensor<3xi32>
    %r = vector.scatter %1[%c0] [%at], %mask, %other : tensor<3xi32>, vector<2xindex>, vector<2xi1>, vector<2xi32> -> tensor<3xi32>`,
    "3xi32", [3], [9, 8, -1]],
  "elements that are booleans, indices, complex numbers and vectors": [`%flags = arith.constant dense<[true, false, true]> : tensor<3xi1>
    %0 = tensor.insert %false into %flags[%n] : tensor<3xi1>
    %1 = arith.index_cast %row : tensor<3xi32> to tensor<3xindex>
    %2 = tensor.insert %n into %1[%c1] : tensor<3xindex>
    %3 = arith.index_cast %2 : tensor<3xindex> to tensor<3xi32>
    %pairs = arith.constant dense<[(1.0, 20.0), (3.0, 40.0)]> : tensor<2xcomplex<f32>>
    %pair = tensor.extract %pairs[%c1] : tensor<2xcomplex<f32>>
    %4 = tensor.insert %pair into %pairs[%c0] : tensor<2xcomplex<f32>>
    %5 = tensor.extract %4[%c0] : tensor<2xcomplex<f32>>
    %6 = complex.im %5 : complex<f32>
    %7 = arith.fptosi %6 : f32 to i32
    %8 = vector.broadcast %7 : i32 to vector<2xi32>
    %9 = tensor.splat %8 : tensor<2xvector<2xi32>>
    %10 = tensor.extract %9[%c1] : tensor<2xvector<2xi32>>
    %11 = vector.extract %10[1] : i32 from vector<2xi32>
    %12 = tensor.splat %11 : tensor<3xi32>
    %r = arith.select %0, %12, %3 : tensor<3xi1>, tensor<3xi32>`, "3xi32", [3], [40, 2, 9]],
};

function program(body, shape, rank) {
  const counters = Array.from({ length: rank }, (_, dim) => `%at${dim}`);
  return `func.func @same(%t: tensor<*xi32>) -> tensor<*xi32> { return %t : tensor<*xi32> }
    func.func @test(%n: index) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %x = arith.constant -1 : i32
      %false = arith.constant false
      %row = arith.constant dense<[7, 8, 9]> : tensor<3xi32>
      %grid = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
      ${body}
      ${counters.map((_, dim) => `%size${dim} = tensor.dim %r, %c${dim} : tensor<${shape}>\nvector.print %size${dim} : index`).join("\n")}
      ${counters.map((counter, dim) => `scf.for ${counter} = %c0 to %size${dim} step %c1 {`).join("\n")}
      %element = tensor.extract %r[${counters}] : tensor<${shape}>
      vector.print %element : i32
      ${"}".repeat(rank)}
      return
    }
    func.func @main() {
      %n = arith.constant 2 : index
      call @test(%n) : (index) -> ()
      return
    }`;
}

describe("bufferized ops compute", () => {
  for (const [title, [body, shape, sizes, elements]] of Object.entries(CASES)) {
    it(title, async () => {
      const printed = await printedBy(program(body, shape, sizes.length), { checked: true });
      expect(printed.trim().split("\n").map(Number)).to.eql([...sizes, ...elements]);
    });
  }
});
