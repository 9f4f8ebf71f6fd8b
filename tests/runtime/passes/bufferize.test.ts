import { expect } from "chai";
import { PassManager, printOperation } from "ods-ts";
import { elementsOf, Interpreter, viewOf } from "../../support/buffer-interpreter.js";
import { bundledPasses } from "../../support/bundled.js";
import { parse } from "../../support/running.js";

function after(passes, text) {
  const module = parse(text);
  PassManager.parse(`builtin.module(${passes})`, bundledPasses).run(module);
  return module;
}

const [T, ROW] = ["tensor<8x8xi32>", "tensor<8xi32>"];
const SLICE = "[%i, 0] [1, 8] [1, 1]";
const NUMBERS = `${[0, 1, 8].map((n) => `%c${n} = arith.constant ${n} : index`).join("\n")}
  %x = arith.constant 5 : i32`;

const loop = (result, counter, from, carried, body, type = T) =>
  `${result} = scf.for ${counter} = %c0 to %c8 step %c1 iter_args(${carried} = ${from}) -> ${type} {\n${body}\n}`;
const isFirst = (counter) => `%first = arith.cmpi eq, ${counter}, %c0 : index`;
const counting = `%start = tensor.generate {
  ^bb0(%row: index, %column: index):
    %scaled = arith.muli %row, %c8 : index
    %sum = arith.addi %scaled, %column : index
    %element = arith.index_cast %sum : index to i32
    tensor.yield %element : i32
  } : ${T}`;

/** Runs `body`, which makes `%end` of `%start`, before and after bufferization. */
function countsOf(body, functions = "") {
  const text = `${functions}\nfunc.func @main() -> ${T} {\n${NUMBERS}\n${counting}\n${body}\nreturn %end : ${T}\n}`;
  const interpreter = new Interpreter(after("bufferize-and-free", text));
  const [result] = interpreter.call("main");
  expect(elementsOf(result)).to.eql(elementsOf(new Interpreter(parse(text)).call("main")[0]));
  interpreter.free(result);
  expect(interpreter.counts.live).to.equal(0);
  return interpreter.counts;
}

/** `step` makes `%next` of `%t`, eight times. */
const repeated = (step) => loop("%end", "%i", "%start", "%t", `${step}\nscf.yield %next : ${T}`);
const INSERT = `%next = tensor.insert %x into %t[%i, %i] : ${T}`;
const callee = (visibility, body) =>
  `func.func ${visibility} @step(%t: ${T}, %i: index) -> ${T} {\n${NUMBERS}\n${body}\nreturn %next : ${T}\n}`;
const CALL = `%next = func.call @step(%t, %i) : (${T}, index) -> ${T}`;
const onRow = (step) => `%row = tensor.extract_slice %t${SLICE} : ${T} to ${ROW}
  ${step}
  %next = tensor.insert_slice %new into %t${SLICE} : ${ROW} into ${T}`;
const addition = (input, output, map = "(m, n)") => `linalg.generic {
    indexing_maps = [affine_map<(m, n) -> ${map}>, affine_map<(m, n) -> (m, n)>], iterator_types = ["parallel", "parallel"]
  } ins(${input} : ${T}) outs(${output} : ${T}) {
  ^bb0(%in: i32, %out: i32):
    %more = arith.addi %in, %x : i32
    linalg.yield %more : i32
  } -> ${T}`;

describe("an update in a loop copies nothing", () => {
  // prettier-ignore
  const cases = {
    "tensor.insert": [repeated(INSERT)],
    "a linalg op on its own input": [repeated(`%next = ${addition("%t", "%t")}`)],
    "a transfer": [repeated(`%v = vector.transfer_read %t[%c0, %c1], %x : ${T}, vector<2xi32>
      %next = vector.transfer_write %v, %t[%i, %c0] : vector<2xi32>, ${T}`)],
    "a slice": [repeated(onRow(`%new = linalg.fill ins(%x : i32) outs(%row : ${ROW}) -> ${ROW}`))],
    "a slice in an inner loop": [repeated(onRow(loop("%new", "%j", "%row", "%r", `%s = tensor.insert %x into %r[%j] : ${ROW}\nscf.yield %s : ${ROW}`, ROW)))],
    "one branch of an scf.if": [repeated(`${isFirst("%i")}
      %next = scf.if %first -> ${T} { %u = tensor.insert %x into %t[%i, %i] : ${T}
        scf.yield %u : ${T} } else { scf.yield %t : ${T} }`)],
    "another shape": [repeated(`%flat = tensor.collapse_shape %t [[0, 1]] : ${T} into tensor<64xi32>
      %u = tensor.insert %x into %flat[%i] : tensor<64xi32>
      %next = tensor.expand_shape %u [[0, 1]] output_shape [8, 8] : tensor<64xi32> into ${T}`)],
    "a private callee": [repeated(CALL), callee("private", INSERT)],
    "a public callee": [repeated(CALL), callee("", INSERT)],
    "a callee that is given a slice": [
      repeated(onRow(`%new = func.call @mark(%row, %i, %x) : (${ROW}, index, i32) -> ${ROW}`)),
      `func.func @mark(%r: ${ROW}, %i: index, %x: i32) -> ${ROW} { %s = tensor.insert %x into %r[%i] : ${ROW}\nreturn %s : ${ROW} }`,
    ],
    "a recursive callee": [repeated(CALL), callee("private", `${isFirst("%i")}
      %next = scf.if %first -> ${T} { scf.yield %t : ${T} } else {
        %j = arith.subi %i, %c1 : index
        %u = tensor.insert %x into %t[%i, %j] : ${T}
        %w = func.call @step(%u, %j) : (${T}, index) -> ${T}
        scf.yield %w : ${T} }`)],
    "a callee that loops with branches": [repeated(CALL), callee("private", `cf.br ^head(%t, %c0 : ${T}, index)
      ^head(%h: ${T}, %j: index):
        %goes = arith.cmpi slt, %j, %i : index
        cf.cond_br %goes, ^body, ^exit(%h : ${T})
      ^body:
        %u = tensor.insert %x into %h[%i, %j] : ${T}
        %k = arith.addi %j, %c1 : index
        cf.br ^head(%u, %k : ${T}, index)
      ^exit(%next: ${T}):`)],
    "an scf.while that also carries a constant": [`%fixed = arith.constant dense<3> : ${T}
      %end, %same, %n = scf.while (%a = %start, %b = %fixed, %m = %c0) : (${T}, ${T}, index) -> (${T}, ${T}, index) {
        %goes = arith.cmpi slt, %m, %c8 : index
        scf.condition(%goes) %a, %b, %m : ${T}, ${T}, index
      } do {
      ^bb0(%t: ${T}, %f: ${T}, %i: index):
        %y = tensor.extract %f[%i, %i] : ${T}
        %next = tensor.insert %y into %t[%i, %i] : ${T}
        %k = arith.addi %i, %c1 : index
        scf.yield %next, %f, %k : ${T}, ${T}, index
      }`],
    "an scf.forall": [`%end = scf.forall (%i) in (8) shared_outs(%t = %start) -> ${T} {
        %row = tensor.extract_slice %t${SLICE} : ${T} to ${ROW}
        %new = tensor.insert %x into %row[%i] : ${ROW}
        scf.forall.in_parallel { tensor.parallel_insert_slice %new into %t${SLICE} : ${ROW} into ${T} }
      }`],
  };
  for (const [title, [body, functions]] of Object.entries(cases)) {
    it(`through ${title}`, () => expect(countsOf(body, functions)).to.include({ allocated: 1, copied: 0 }));
  }

  it("when two tensors change places each turn", () => {
    const counts = countsOf(`%other = tensor.splat %x : ${T}
      %end, %rest = scf.for %i = %c0 to %c8 step %c1 iter_args(%t = %start, %u = %other) -> (${T}, ${T}) {
        ${INSERT}
        scf.yield %u, %next : ${T}, ${T}
      }`);
    expect(counts).to.include({ allocated: 2, copied: 0 });
  });
});

describe("bufferization copies", () => {
  it("the rows that are swapped, and not their matrix", () => {
    const swap = repeated(`%top = tensor.extract_slice %t[0, 0] [1, 8] [1, 1] : ${T} to ${ROW}
      %row = tensor.extract_slice %t${SLICE} : ${T} to ${ROW}
      %half = tensor.insert_slice %row into %t[0, 0] [1, 8] [1, 1] : ${ROW} into ${T}
      %next = tensor.insert_slice %top into %half${SLICE} : ${ROW} into ${T}`);
    expect(countsOf(swap).copied).to.equal(8 * 4 * 8);
  });

  it("a constant once before a loop updates it", () => {
    const body = loop("%end", "%i", "%fixed", "%t", `${INSERT}\nscf.yield %next : ${T}`);
    expect(countsOf(`%fixed = arith.constant dense<3> : ${T}\n${body}`).copied).to.equal(64);
  });

  it("nothing into an output that is overwritten, and takes a new buffer where the input is transposed", () => {
    expect(countsOf(`%end = ${addition("%start", "%start", "(n, m)")}`)).to.include({ allocated: 2, copied: 0 });
  });

  it("no large constant of one value, which it fills in", () => {
    const text = `func.func @f(%x: f32, %i: index) -> tensor<999xf32> {
      %zeros = arith.constant dense<0.0> : tensor<999xf32>
      %0 = tensor.insert %x into %zeros[%i] : tensor<999xf32>
      return %0 : tensor<999xf32>
    }`;
    expect(printOperation(after("bufferize-and-free", text))).not.to.match(/global|copy/);
  });

  it("before every write under copy-before-write, or in the functions that are named", () => {
    const text = callee("", `%own = bufferization.alloc_tensor() copy(%t) : ${T}\n${INSERT.replace("%t[", "%own[")}`);
    const copies = (option) =>
      printOperation(after(`one-shot-bufferize{${option}}`, text)).match(/memref.copy/g).length;
    const options = ["", "copy-before-write", "no-analysis-func-filter=step", "no-analysis-func-filter=other"];
    expect(options.map(copies)).to.eql([1, 2, 2, 1]);
  });
});

describe("freeing", () => {
  const fresh = (result, input) =>
    `%e${result} = tensor.empty() : ${T}\n%${result} = ${addition(input, `%e${result}`, "(n, m)")}`;

  it("holds two buffers at a time along a chain", () => {
    const chain = Array.from({ length: 20 }, (_, n) => fresh(`v${n + 1}`, `%v${n}`)).join("\n");
    expect(countsOf(`${fresh("v0", "%start")}\n${chain}\n${fresh("end", "%v20")}`)).to.include({
      allocated: 23,
      peak: 2,
    });
  });

  it("holds two buffers at a time in a loop that makes a tensor each turn, also in a callee", () => {
    expect(countsOf(repeated(fresh("next", "%t")))).to.include({ allocated: 9, peak: 2 });
    expect(countsOf(repeated(CALL), callee("private", fresh("next", "%t")))).to.include({ allocated: 9, peak: 2 });
  });

  it("leaves the program's own memrefs alone in --lower-to-loops", () => {
    const functions = `func.func @same(%arg0: memref<i32>) -> memref<i32> {
    return %arg0 : memref<i32>
  }
  func.func @forgets() -> memref<i32> {
    %alloc = memref.alloc() : memref<i32>
    %alloc_0 = memref.alloc() : memref<i32>
    %0 = call @same(%alloc) : (memref<i32>) -> memref<i32>
    return %0 : memref<i32>
  }`;
    expect(printOperation(after("lower-to-loops", `${functions}\n${callee("", INSERT)}`))).to.contain(functions);
  });

  it("does not free a tensor's buffer that the program frees", () => {
    const body = `%own = tensor.splat %x : ${T}
      %buffer = bufferization.to_buffer %own : ${T} to memref<8x8xi32>
      memref.dealloc %buffer : memref<8x8xi32>
      %end = tensor.insert %x into %start[%c0, %c0] : ${T}`;
    const text = `func.func @main() {\n${NUMBERS}\n${counting}\n${body}\nreturn\n}`;
    const interpreter = new Interpreter(after("bufferize-and-free", text));
    interpreter.call("main");
    expect(interpreter.counts).to.include({ allocated: 2, live: 0 });
  });

  it("lowers bufferization.dealloc so that each allocation goes at most once", () => {
    const M = "memref<1xi32>";
    const module = after(
      "convert-bufferization-to-memref",
      `func.func @f(%a: ${M}, %b: ${M}, %kept: ${M}, %p: i1, %q: i1) -> i1 {
        %0 = bufferization.dealloc (%a, %b : ${M}, ${M}) if (%p, %q) retain (%kept : ${M})
        return %0 : i1
      }`,
    );
    for (let bits = 0; bits < 32; bits++) {
      const buffers = [0, 1].map(() => viewOf([1], [0], { isOnHeap: true }));
      const [a, b, kept, p, q] = [0, 1, 2, 3, 4].map((bit) => (bits >> bit) & 1);
      const isOwned = (n) => (a === n && p === 1) || (b === n && q === 1);
      const [spared] = new Interpreter(module).call("f", [buffers[a], buffers[b], buffers[kept], p, q]);
      expect(spared).to.equal(Number(isOwned(kept)));
      expect(buffers.map(({ memory }) => memory.isFreed === true)).to.eql([0, 1].map((n) => isOwned(n) && n !== kept));
    }
  });
});

describe("--one-shot-bufferize", () => {
  it("gives signatures the layouts that it is asked for", () => {
    const signatureFor = (layout) =>
      String(
        after(
          `one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=${layout}-layout-map}`,
          "func.func private @f(tensor<?xi8>) -> tensor<2xi8>",
        ).operation.regions[0].entry.first.view.function_type,
      );
    expect(["identity", "infer", "fully-dynamic"].map(signatureFor)).to.eql([
      "(memref<?xi8>) -> memref<2xi8>",
      "(memref<?xi8, strided<[?], offset: ?>>) -> memref<2xi8>",
      "(memref<?xi8, strided<[?], offset: ?>>) -> memref<2xi8, strided<[?], offset: ?>>",
    ]);
  });

  it("leaves the dialects that the filter does not name", () => {
    const text = `func.func @f(%i: index) -> i8 {
      %0 = arith.constant dense<[1, 2]> : tensor<2xi8>
      %1 = tensor.extract %0[%i] : tensor<2xi8>
      return %1 : i8
    }`;
    const printed = printOperation(
      after("one-shot-bufferize{dialect-filter=tensor unknown-type-conversion=identity-layout-map}", text),
    );
    expect(printed).to.contain(
      "bufferization.to_buffer %cst read_only : tensor<2xi8> to memref<2xi8>\n    %1 = memref.load",
    );
  });

  const inFunction = (body) => `func.func @f(%t: ${T}, %m: memref<8x8xi32>) {\n${NUMBERS}\n${body}\nreturn\n}`;
  // prettier-ignore
  const refusals = [
    ["", `%0 = arith.addi %t, %t : ${T}`, "6:6: error: 'arith.addi' op cannot be bufferized: run --convert-elementwise-to-linalg first"],
    ["", `%0 = tensor.cast %t : ${T} to tensor<*xi32>\n%1 = arith.addi %0, %0 : tensor<*xi32>`, "it needs tensors of a known rank"],
    ["", `%0 = builtin.unrealized_conversion_cast %t : ${T} to i32`, "it does not implement BufferizableOpInterface"],
    ["", "%0 = tensor.empty() : tensor<2x!quant.any<i8:f32>>", "whose elements no memref can hold"],
    ["buffer-alignment=3", "", "which is no power of two"],
    ["allow-return-allocs-from-loops=false", loop("%0", "%i", "%t", "%u", `%1 = tensor.splat %x : ${T}\nscf.yield %1 : ${T}`), "'scf.yield' op passes on another buffer"],
    ["", `%0 = bufferization.to_tensor %m restrict writable : memref<8x8xi32> to ${T}
      %1 = bufferization.materialize_in_destination %t in %0 : (${T}, ${T}) -> ${T}
      %2 = tensor.extract %0[%c0, %c0] : ${T}`, "cannot write into its destination"],
  ];
  for (const [options, body, message] of refusals) {
    it(`says: ${message}`, () =>
      expect(() => after(`one-shot-bufferize{${options}}`, inFunction(body))).to.throw(message));
  }
});
