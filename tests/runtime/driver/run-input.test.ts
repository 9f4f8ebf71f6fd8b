import { expect } from "chai";
import { runInput } from "ods-ts/driver";
// Its `await` makes Mocha load this file as an ES module, so that what is imported later shares its runtime.
import "../../support/bundled.js";

/** A file of NumPy's, with its header as that writes it. */
function npy(descr, shape, bytes, { version = 1, isFortran = false } = {}) {
  const fields = `{'descr': '${descr}', 'fortran_order': ${isFortran ? "True" : "False"}, 'shape': ${shape}, }`;
  const length = Buffer.alloc(version === 1 ? 2 : 4);
  const header = `${fields.padEnd(128 - 9 - length.length)}\n`;
  length.writeUInt16LE(header.length);
  return Buffer.concat([
    Buffer.from("\x93NUMPY", "latin1"),
    Buffer.of(version, 0),
    length,
    Buffer.from(header),
    Buffer.from(bytes),
  ]);
}

async function identity(type, bytes, options = {}) {
  let printed = "";
  const text = `func.func @main(%x: ${type}) -> ${type} { return %x : ${type} }`;
  const inputs = bytes ? [{ name: "x.npy", bytes }] : [];
  const { diagnostics, outputs } = await runInput(
    { name: "a.mlir", text },
    { inputs, print: (piece) => (printed += piece), ...options },
  );
  return { printed, outputs, error: diagnostics.at(0)?.message };
}

describe("running an input", () => {
  const READ = [
    ["tensor<2x3xi8>", npy("|i1", "(2, 3)", [1, 4, 2, 5, 3, 255], { isFortran: true }), "[[1, 2, 3],\n [4, 5, -1]]"],
    ["tensor<?xui16>", npy(">u2", "(2,)", [1, 0, 255, 255], { version: 2 }), "[256, 65535]"],
    ["tensor<2xi1>", npy("|b1", "(2,)", [0, 2], { version: 3 }), "[false, true]"],
    ["i8", npy("|u1", "()", [255]), "-1"],
    ["f32", npy("<f4", "()", Float32Array.of(0.1).buffer), "0.1"],
    ["tensor<2xf16>", npy("<f2", "(2,)", [0x66, 0x2e, 0, 0xfc]), "[0.1, -inf]"],
    ["tensor<1xbf16>", npy("<V2", "(1,)", [0xc0, 0x3f]), "[1.5]"],
    ["complex<f32>", npy(">c8", "()", [0x3f, 0x80, 0, 0, 0x80, 0, 0, 0]), "(1, -0)"],
    ["memref<*xindex>", npy("<i8", "(1, 0)", []), "[[]]"],
  ];
  for (const [type, bytes, expected] of READ)
    it(`reads and prints ${type}`, async () =>
      expect(await identity(type, bytes)).to.eql({ printed: `${expected}\n`, outputs: [], error: undefined }));

  it("writes what NumPy writes", async () => {
    const types = {
      "|b1": "i1",
      "|u1": "ui8",
      "<i2": "i16",
      "<u4": "ui32",
      "<i8": "index",
      "<f2": "f16",
      "<f8": "f64",
      "<c16": "complex<f64>",
    };
    for (const [descr, type] of Object.entries(types)) {
      for (const [shaped, shape] of [
        [type, "()"],
        [`tensor<1x${type}>`, "(1,)"],
        [`tensor<1x1x${type}>`, "(1, 1)"],
      ]) {
        const file = npy(descr, shape, Array(Number(descr.slice(2))).fill(1));
        const { outputs, error } = await identity(shaped, file, { outputCount: 1 });
        expect(
          outputs.map((bytes) => Buffer.from(bytes)),
          error,
        ).to.eql([file]);
      }
    }
  });

  const four = [0, 0, 0, 0];
  const REFUSED = [
    [undefined, {}, "'func.func' op takes 1 argument, but 0 inputs are given"],
    [npy("<f4", "(1,)", four), { outputCount: 2 }, "'func.func' op has 1 result, but 2 outputs are given"],
    [npy("<f4", "(1,)", four), { entry: "man" }, "the module has no function 'man'; did you mean 'main'?"],
    [npy("<i4", "(1,)", four), {}, "'x.npy' does not suit it: its dtype is '<i4', but f32 takes 'f4'"],
    [npy("<f4", "(99999999999,)", four), {}, "its shape calls for 399999999996 bytes of data, but it has 4"],
    [npy("<f4", "(1, 1)", four), {}, "expected the shape [1], but got [1, 1]"],
    [npy("<f4", "(-1,)", four), {}, "its header is damaged"],
    [npy("<f4", "(1,)", four).subarray(0, 50), {}, "it ends within its header"],
    [Buffer.from("PK a zip archive"), {}, "it is not a .npy file"],
  ];
  for (const [bytes, options, message] of REFUSED)
    it(`says: ${message}`, async () =>
      expect((await identity("tensor<1xf32>", bytes, options)).error).to.contain(message));
});
