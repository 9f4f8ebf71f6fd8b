import { expect } from "chai";
import fc from "fast-check";
import { FLOAT_FORMATS, type FloatName } from "../../../runtime/core/numbers/index.js";
import { FloatAttr, IntegerAttr, type Attribute } from "../../../runtime/core/attributes/index.js";
import { MAX_OUTPUT_LENGTH } from "../../../runtime/core/syntax/limits.js";
import { Printer, type TypeElision } from "../../../runtime/core/syntax/index.js";
import { DYNAMIC, f32, FloatType, i8, InvalidIRError, type Type } from "../../../runtime/core/types/index.js";
import { parseAttribute } from "./parse.js";

describe("Printer", () => {
  it("writes the pieces of custom syntax", () => {
    const printer = new Printer();
    const pieces = [
      () => printer.printAttributeWithoutType(IntegerAttr.get(i8, 3)),
      () => printer.printKeywordOrString("a b"),
      () => printer.printSymbolName(""),
      () => printer.printFloat(0.5),
      () => printer.printDimensionList([2, DYNAMIC]),
    ];
    printer.printList(pieces, (print) => print(), " ");
    expect(String(printer)).to.equal('3 "a b" @"" 5.000000e-01 2x?');
  });

  it("prints floats of every format so that they read back exactly", () => {
    const names = fc.constantFrom(...(Object.keys(FLOAT_FORMATS) as FloatName[]));
    const property = fc.property(names, fc.bigInt({ min: 0n, max: 2n ** 128n - 1n }), (name, bits) => {
      const type = FloatType.get(name);
      const attribute = FloatAttr.fromBits(type, BigInt.asUintN(type.width, bits));
      return parseAttribute(String(attribute)) === attribute;
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });

  it("lets a subclass replace nested types and attributes", () => {
    class AliasingPrinter extends Printer {
      override printType(type: Type) {
        if (type === f32) this.write("!real");
        else super.printType(type);
      }
      override printAttribute(attribute: Attribute, elision?: TypeElision) {
        if (attribute.attrName === "builtin.affine_map") this.write("#map");
        else super.printAttribute(attribute, elision);
      }
    }
    const printer = new AliasingPrinter();
    printer.printAttribute(parseAttribute("[dense<> : memref<0xf32, affine_map<(d) -> (d + 1)>, 2>]"));
    expect(String(printer)).to.equal("[dense<> : memref<0x!real, #map, 2>]");
  });

  it("keeps long output in order around a capture", () => {
    const printer = new Printer();
    const long = "a".repeat(100_000);
    printer.write(long);
    printer.printDialectSymbol("!", "d", () => printer.write(long));
    expect(String(printer)).to.equal(`${long}!d.${long}`);
  });

  it("refuses output past its limit", () => {
    const half = "a".repeat(MAX_OUTPUT_LENGTH / 2 + 1);
    const printer = new Printer();
    printer.write(half);
    expect(() => printer.write(half)).to.throw(InvalidIRError, "limit");
  });
});
