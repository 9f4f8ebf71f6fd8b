import { expect } from "chai";
import * as ods from "ods-ts";
import { bytesToHex, bytesToString } from "../../../runtime/core/syntax/strings.js";

const TOO_LONG = "the printed text would be longer than the limit of 268435456 characters";

describe("text that no string could hold", () => {
  const context = new ods.Context([]);

  it("is refused by parseModule, with the file's name", () => {
    const parse = () => ods.parseModule(context, new Uint8Array(2 ** 29), { fileName: "big.mlir" });
    expect(parse).to.throw(ods.DiagnosticError, "big.mlir:1:1: error: the input has 536870912 bytes, more than");
  });

  it("is refused where escapes would make it", () => {
    const module = ods.parseModule(context, "module {}");
    module.operation.setAttribute("a.blob", ods.StringAttr.get("\x01".repeat(90_000_000)));
    expect(() => ods.printOperation(module)).to.throw(ods.DiagnosticError, TOO_LONG);
  });

  it("is refused where hex digits would make it", () => {
    expect(() => bytesToHex(new Uint8Array(2 ** 28))).to.throw(TOO_LONG);
  });
});

describe("long text with bytes that are not UTF-8", () => {
  for (const padding of ["", "a", "aa", "aaa"]) {
    it(`keeps each character whole after ${padding.length} more bytes`, () => {
      const valid = padding + "\u{1F600}".repeat(40_000);
      expect(bytesToString(Uint8Array.from([0xff, ...Buffer.from(valid)])) === `\udcff${valid}`).to.equal(true);
    });
  }
});
