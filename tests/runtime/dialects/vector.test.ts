import { expect } from "chai";
import { Builder, Context, f32, i32, InvalidIRError, parseModule, PassManager, printOperation, verify } from "ods-ts";
import { buildConstant } from "ods-ts/dialects/arith";
import { func, FuncOp } from "ods-ts/dialects/func";
import * as vector from "ods-ts/dialects/vector";
import { canonicalize, convertVectorToLLVM, lowerToLLVM, lowerVectorToCore } from "ods-ts/passes";
import { parse, printedBy } from "../../support/running.js";
import { compileErrors, fixture } from "../../support/user-project.js";
import { vectorFixtures } from "../../support/vector-fixtures.js";
import { moduleOf, vectorPrograms, wrongPrograms } from "../../support/vector-programs.js";
import { refusesOnlyWrongLines } from "../../support/wrong-lines.js";

function after(text, ...passes) {
  const module = parse(text);
  new PassManager().add(...passes).run(module);
  return printOperation(module);
}

describe("the buffer of a vector", () => {
  const extraction = (size) =>
    after(
      `func.func @f(%v: vector<${size}xf32>, %n: index) -> f32 {
        %x = vector.extract %v[%n] : f32 from vector<${size}xf32>
        return %x : f32
      }`,
      lowerVectorToCore(),
    );

  it("is on the stack if it is small", () => {
    expect(extraction(8)).to.contain("memref.alloca()").and.not.contain("memref.dealloc");
  });

  it("is on the heap once its function has many", () => {
    const inBranch = `scf.if %c {
      %x = vector.extract %v[%n] : f32 from vector<1024xf32>
      vector.print %x : f32
    }\n`;
    const text = `func.func @f(%v: vector<1024xf32>, %n: index, %c: i1) { ${inBranch.repeat(7)} return }`;
    const lowered = after(text, lowerVectorToCore());
    expect(
      ["alloca", "alloc", "dealloc"].map((name) => lowered.split(new RegExp(`memref.${name}\\b`)).length - 1),
    ).to.eql([4, 3, 3]);
  });

  it("is on the heap if it is large", () => {
    expect(extraction(2048)).to.contain("memref.alloc()").and.contain("memref.dealloc");
  });
});

describe("vector builders", () => {
  function inFunction() {
    const context = new Context([func, vector.vector]);
    const module = parseModule(context, "func.func @f(%m: memref<?x?xf32>, %n: index) { return }");
    const { entry } = module.operation.findAll(FuncOp)[0].body;
    const b = new Builder(context);
    b.setInsertionPointToStart(entry);
    return { module, b, image: entry.arguments[0], n: entry.arguments[1] };
  }

  it("work out maps, flags and types", () => {
    const { module, b, image, n } = inFunction();
    const mask = vector.buildCornerMask(b, [3], [n]);
    const read = () => vector.buildTransferRead(b, image, { indices: [n, 0], shape: [3, 2], dims: [0, "broadcast"] });
    const tile = vector.buildMasked(b, mask, read);
    const acc = vector.buildBroadcast(b, buildConstant(b, f32, 0), [2, 2]);
    const product = vector.buildContract(b, "km, kn -> mn", { lhs: tile, rhs: tile, acc });
    const row = vector.buildExtract(b, product, [n]);
    vector.buildTransferWrite(b, vector.buildInsert(b, row, product, [1]), image, { indices: [n, n], inBounds: true });

    expect(verify(module).diagnostics).to.eql([]);
    const text = printOperation(module);
    for (const part of [
      "#map = affine_map<(d0, d1) -> (d0, 0)>",
      "{ vector.transfer_read %arg0[%arg1, %c0], %1 {in_bounds = [false, true], permutation_map = #map} :",
      "#map1 = affine_map<(d0, d1, d2) -> (d2, d0)>",
      'iterator_types = ["parallel", "parallel", "reduction"]',
      "[%arg1] : vector<2xf32> from vector<2x2xf32>",
      "{in_bounds = [true, true]} : vector<2x2xf32>, memref<?x?xf32>",
    ]) {
      expect(text).to.contain(part);
    }
  });

  it("refuse what makes no op", () => {
    const { b, image } = inFunction();
    const acc = buildConstant(b, i32, 0);
    const lhs = vector.buildBroadcast(b, acc, [2, 3]);
    const mask = vector.buildCornerMask(b, [2, 3], [1, 1]);
    for (const [build, message] of [
      [() => vector.buildContract(b, "ab,ab->c", { lhs, rhs: lhs, acc }), "has the dimension 'c'"],
      [() => vector.buildContract(b, "a1,b->", { lhs, rhs: lhs, acc }), "expected indexing"],
      [() => vector.buildTranspose(b, lhs, [1, 1]), "is not a permutation"],
      [() => vector.buildTransferRead(b, image, { indices: [0, 0], shape: [1, 1, 1] }), "needs 'dims'"],
      [() => vector.buildMasked(b, mask, () => lhs), "making the op to be masked"],
    ]) {
      expect(build).to.throw(InvalidIRError, message);
    }
  });

  describe("tell the compiler the shapes", () => {
    const path = fixture("typed-vectors.ts");
    refusesOnlyWrongLines(path, () => compileErrors([path]));
  });
});

describe("vector programs", () => {
  for (const [title, programs, passes] of [
    ["on small vectors", vectorPrograms(1, 4), []],
    ["on large vectors", vectorPrograms(2, 1, { large: true }), []],
    ["after canonicalization", vectorPrograms(3, 4), [canonicalize()]],
  ]) {
    it(`give the right elements ${title}`, async () => {
      const text = passes.length > 0 ? after(moduleOf(programs), ...passes) : moduleOf(programs);
      expect(wrongPrograms(programs, await printedBy(text, { checked: true }))).to.eql([]);
    });
  }

  vectorFixtures().forEach(({ text, expected }, n) => {
    it(`print what fixture ${n + 1} says`, async () => expect(await printedBy(text)).to.equal(expected));
  });
});

describe("the lowering of vectors", () => {
  const chain = (size, steps) => {
    const type = `vector<${size}x${size}xf32>`;
    const step = (n) => `%t${n} = vector.transpose %v${n}, [1, 0] : ${type} to ${type}
      %v${n + 1} = arith.addf %t${n}, %v${n} : ${type}`;
    return `func.func @f(%m: memref<?x?xf32>, %i: index, %pad: f32) {
      %v0 = vector.transfer_read %m[%i, %i], %pad : memref<?x?xf32>, ${type}
      ${Array.from({ length: steps }, (_, n) => step(n)).join("\n")}
      vector.transfer_write %v${steps}, %m[%i, %i] : ${type}, memref<?x?xf32>
      return
    }`;
  };

  it("makes code that does not grow with the vectors", () => {
    const [small, huge] = [64, 100_000].map((size) => after(chain(size, 2), lowerToLLVM()).split("\n").length);
    expect(huge).to.equal(small);
  });

  it("takes no more buffers for a longer chain of ops", () => {
    expect(after(chain(64, 20), lowerVectorToCore()).match(/memref\.alloc\b/g)).to.have.length(3);
  });

  it("calls a printing function that the program declares", () => {
    const text = "func.func private @printF32(f32)  func.func @f(%x: f32) { vector.print %x : f32  return }";
    expect(after(text, convertVectorToLLVM())).to.contain("call @printF32(%arg0) : (f32) -> ()");
  });

  for (const [signature, op, message] of [
    [
      "%a: vector<3xf32>, %b: f32",
      "vector.multi_reduction <xor>, %a, %b [0] : vector<3xf32> to f32",
      "combined by 'xor'",
    ],
    [
      "%m: memref<?xi8>, %i: index, %p: i8",
      "vector.transfer_read %m[%i], %p : memref<?xi8>, vector<1xi32>",
      "not those of",
    ],
    ["%a: vector<[4]xi8>", "vector.print %a : vector<[4]xi8>", "no function that prints"],
    ["%a: i128", "vector.print %a : i128", "no function that prints"],
  ]) {
    it(`gives a located error for ${op}`, () => {
      const lower = () => after(`func.func @f(${signature}) {\n${op}\nreturn }`, lowerToLLVM());
      expect(lower).to.throw(new RegExp(`test.mlir:2:[^]*(${message})`));
    });
  }
});
