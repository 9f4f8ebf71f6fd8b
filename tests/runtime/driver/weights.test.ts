import { expect } from "chai";
import { DenseElementsAttr, formatDiagnostics, i1, i8, printOperation, RankedTensorType } from "ods-ts";
import { readBytecode, writeBytecode, writeBytecodePieces } from "ods-ts/bytecode";
import { loadInput, openInput, printToChunks, processInput } from "ods-ts/driver";
import { exactText, newContext, parsed } from "../../support/bytecode.js";

const bytesOf = (length, seed = 0) => Uint8Array.from({ length }, (_, at) => at * 37 + (at >> 8) + seed);
const hex = (length, seed = 0) => Buffer.from(bytesOf(length, seed)).toString("hex").toUpperCase();
const dense = (length, seed = 0) => `dense<"0x${hex(length, seed)}"> : tensor<${length}xi8>`;
const holding = (attribute) => `"my.op"() {a = ${attribute}} : () -> ()`;
const firstAttribute = (module) => module.regions[0].entry.first.attribute("a");
const OPTIONS = { allowUnregisteredDialect: true };

function* piecesOf(text, size) {
  const bytes = Buffer.from(text);
  // One buffer serves for all, as it does for a file.
  const buffer = Buffer.alloc(size);
  for (let start = 0; start < bytes.length; start += size) yield buffer.subarray(0, bytes.copy(buffer, 0, start));
}

describe("weights in a text", () => {
  const mixed = hex(600).slice(0, 1100) + hex(600).slice(1100).toLowerCase();
  const text = [
    `"my.é"() {a = ${dense(1001)}, b = ${dense(600, 1).toLowerCase()}} : () -> () "my.after"() : () -> ()`,
    holding(`dense<"0x${mixed}"> : tensor<600xi8>`),
    holding(`["0x${hex(700).toLowerCase()}", "\\"0x${hex(700)}", "0x${hex(700)}F", "0x${hex(700)}Z", "0x", "0"]`),
    holding(`[@"0x${hex(700)}", #my.opaque<"0x${hex(700)}">, dense<"0x${hex(700)}"> : tensor<2x!my.text>]`),
    `// "0x${hex(700)}"`,
    holding(
      `[sparse<[${Array.from({ length: 600 }, (_, at) => `[${at}]`)}], "0x${hex(600)}"> : tensor<700xi8>, dense_resource<w> : tensor<800xi8>]`,
    ),
    `{-# dialect_resources: { builtin: { w: "0x10000000${hex(800)}" } }, external_resources: { t: { k: "0x01000000${hex(900)}" } } #-}`,
  ].join("\n");

  for (const size of [1, 2, 3, 7, 1024, 100_000]) {
    it(`give what the string does, with the same locations, in pieces of ${size}`, async () => {
      const input = await loadInput("<stdin>", piecesOf(text, size));
      expect(input.text.length).to.be.below(text.length / 2);
      expect(exactText((await openInput(input, OPTIONS)).module)).to.equal(exactText(parsed(text)));
    });
  }

  it("are printed in chunks as they are in a string", () => {
    const module = parsed(text);
    expect(Buffer.concat([...printToChunks(module)]).toString()).to.equal(printOperation(module));
  });

  it("stay with their chunk of a split file", async () => {
    const split = [0, 1, 2].map((seed) => holding(dense(600, seed))).join("\n// -----\n");
    const options = { ...OPTIONS, splitInputFile: true, verifyRoundtrip: true };
    const expected = await processInput({ name: "a", text: split }, options);
    expect(expected.output).to.contain(hex(600, 2));
    expect(await processInput({ name: "a", bytes: Buffer.from(split) }, options)).to.eql(expected);
  });

  it("count in the column of an error, and may end the input", async () => {
    for (const wrong of [
      `${holding(dense(600))} ?`,
      `"my.op"() {a = "0x${hex(600)}`,
      `"my.op"() {a = "0x${hex(600)}"`,
    ]) {
      const [fromBytes, fromText] = await Promise.all(
        [{ bytes: Buffer.from(wrong) }, { text: wrong }].map((content) =>
          processInput({ name: "a", ...content }, OPTIONS),
        ),
      );
      expect(formatDiagnostics(fromBytes.diagnostics))
        .to.equal(formatDiagnostics(fromText.diagnostics))
        .and.contain("error");
    }
  });

  it("are not spelled out again without end", () => {
    const module = parsed(`#w = ${dense(100_000)}\n${holding(`[${new Array(2000).fill("#w")}]`)}`);
    expect(() => printToChunks(module)).to.throw("its weights, each as often as it is used, are more than the limit");
  });
});

describe("the bytes of a dense attribute", () => {
  const type = RankedTensorType.get([10_000], i8);

  it("are copied unless they are shared, and go through bytecode with no copy", () => {
    const [copied, shared] = [bytesOf(10_000, 5), bytesOf(10_000, 6)];
    expect(DenseElementsAttr.fromBytes(type, Buffer.from(copied.buffer)).bytes.buffer).not.to.equal(copied.buffer);
    const attribute = DenseElementsAttr.fromBytes(type, shared, { share: true });
    expect(attribute.bytes.buffer).to.equal(shared.buffer);

    const module = parsed(holding("0"));
    module.operation.regions[0].entry.first.setAttribute("a", attribute);
    expect(writeBytecodePieces(module).some(({ buffer }) => buffer === shared.buffer)).to.equal(true);
    const file = writeBytecode(module);
    // Another value, so that the attribute that exists is not found again.
    file[Buffer.from(file.buffer).indexOf(shared.subarray(0, 16))]++;
    const read = readBytecode(newContext(), file, { share: true });
    expect(firstAttribute(read.operation).bytes.buffer).to.equal(file.buffer);
  });

  it("outlive the buffer that they were read from, unless that is shared", async () => {
    for (const [seed, open] of [
      [7, (bytes) => readBytecode(newContext(), bytes).operation],
      [8, async (bytes) => (await openInput({ name: "a", bytes }, { allowUnregisteredDialect: true })).module],
    ]) {
      const module = parsed(holding("0"));
      const weights = bytesOf(10_000, seed);
      module.operation.regions[0].entry.first.setAttribute("a", DenseElementsAttr.fromBytes(type, weights));
      const file = Buffer.from(writeBytecode(module));
      file[file.indexOf(weights.subarray(0, 16))] = ++weights[0];
      const read = await open(file);
      file.fill(0);
      expect(firstAttribute(read).bytes).to.eql(weights);
    }
  });

  it("tell attributes apart by any one byte", () => {
    const oneHot = (at) => DenseElementsAttr.fromBytes(type, new Uint8Array(10_000).with(at, 1));
    const places = Array.from({ length: 200 }, (_, index) => 9800 + index);
    const attributes = places.map(oneHot);
    expect(new Set(attributes).size).to.equal(places.length);
    expect(places.filter((at, index) => oneHot(at) !== attributes[index])).to.eql([]);
  });

  it("have a byte for each i1, and are taken so or packed", () => {
    const mask = RankedTensorType.get([10], i1);
    const unpacked = Uint8Array.of(1, 0, 0, 1, 0, 0, 0, 0, 0, 1);
    const attribute = DenseElementsAttr.fromBytes(mask, Uint8Array.of(9, 2));
    expect(DenseElementsAttr.fromBytes(mask, unpacked)).to.equal(attribute);
    expect([attribute.bytes, attribute.toBytes()]).to.eql([unpacked, Uint8Array.of(9, 2)]);
    expect(DenseElementsAttr.fromBytes(mask, Uint8Array.of(1))).to.equal(DenseElementsAttr.splat(mask, true));
  });
});
