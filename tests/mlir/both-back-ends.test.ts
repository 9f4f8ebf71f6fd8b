// What MLIR's own pipeline cannot lower must still print the same as WebAssembly and under mlir-runner.
import { expect } from "chai";
import { execute, odsOpt, outputOf } from "../support/ir-fixtures.js";
import { printedBy } from "../support/running.js";

async function printedByBoth(body) {
  const text = `func.func @main() {\n${body}\nreturn\n}`;
  const printed = await printedBy(text);
  expect(execute(outputOf(odsOpt(["--lower-to-llvm"], text)))).to.equal(printed);
  return printed;
}

const SMALL_FLOATS = [
  "f4E2M1FN",
  "f6E2M3FN",
  "f6E3M2FN",
  "f8E3M4",
  "f8E4M3",
  "f8E4M3B11FNUZ",
  "f8E4M3FN",
  "f8E4M3FNUZ",
  "f8E5M2",
  "f8E5M2FNUZ",
  "f8E8M0FNU",
];

/** Prints each value of a type, and what some ops make of it. A NaN is printed as 99, since its sign is not specified. */
function everyValueOf(type) {
  const width = Number(type[1]);
  const print = (name) => `
    %${name}_wide = arith.extf %${name} : ${type} to f32
    %${name}_nan = arith.cmpf uno, %${name}, %${name} : ${type}
    %${name}_shown = arith.select %${name}_nan, %mark, %${name}_wide : f32
    vector.print %${name}_shown : f32`;
  return `affine.for %i = 0 to ${2 ** width} {
    %mark = arith.constant 99.0 : f32
    %factor = arith.constant 0.7 : f32
    %bits = arith.index_cast %i : index to i${width}
    %x = arith.bitcast %bits : i${width} to ${type} ${print("x")}
    %scaled = arith.mulf %x_wide, %factor : f32
    %y = arith.truncf %scaled : f32 to ${type} ${print("y")}
    %sum = arith.addf %x, %y : ${type} ${print("sum")}
    %size = math.absf %x : ${type}
    %root = math.sqrt %size : ${type} ${print("root")}
  }`;
}

describe("both back ends", () => {
  it("agree on every value of every small float", async () => {
    const printed = await printedByBoth(SMALL_FLOATS.map(everyValueOf).join("\n"));
    // The eighth value of f4E2M1FN is its largest.
    expect(printed.split("\n").slice(28, 32)).to.eql(["6", "4", "6", "2"]);
  });

  it("scale by a power of two", async () => {
    const printed = await printedByBoth(`
      %x = arith.constant dense<[[1.0, 7.0], [-13.0, 100.0]]> : vector<2x2xf32>
      %scale = arith.constant dense<4.0> : vector<2x2xf8E8M0FNU>
      %small = arith.scaling_truncf %x, %scale : vector<2x2xf32>, vector<2x2xf8E8M0FNU> to vector<2x2xf4E2M1FN>
      %back = arith.scaling_extf %small, %scale : vector<2x2xf4E2M1FN>, vector<2x2xf8E8M0FNU> to vector<2x2xf32>
      vector.print %back : vector<2x2xf32>`);
    expect(printed).to.equal("( ( 0, 8 ), ( -12, 24 ) )\n");
  });

  for (const allocation of ["alloc", "alloca"]) {
    it(`give an ${allocation} with strides room for its last element`, async () => {
      const type = "memref<?x40xindex, strided<[?, 3], offset: 500>>";
      const loops = (body) => `affine.for %i = 0 to 9 { affine.for %j = 0 to 40 { ${body} } }`;
      const printed = await printedByBoth(`
        %rows = arith.constant 9 : index
        %stride = arith.constant 200 : index
        %a = memref.${allocation}(%rows)[%stride] : ${type}
        %b = memref.${allocation}(%rows)[%stride] : ${type}
        ${loops(`affine.store %i, %a[%i, %j] : ${type}`)}
        ${loops(`affine.store %j, %b[%i, %j] : ${type}`)}
        ${loops(`%x = affine.load %a[%i, %j] : ${type}  vector.print %x : index`)}
        ${allocation === "alloc" ? `memref.dealloc %a : ${type}` : ""}`);
      expect(printed).to.equal(Array.from({ length: 9 }, (_, row) => `${row}\n`.repeat(40)).join(""));
    });
  }
});
