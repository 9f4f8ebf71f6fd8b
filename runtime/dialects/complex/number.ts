// The attribute `#complex.number`.
import { ComplexType, FloatAttr, FloatType, InvalidIRError } from "ods-ts";
import { parseTypeOfClass } from "ods-ts/authoring";
import { type ComplexHooks, NumberAttr } from "../../../generated/dialects/complex.js";

export const numberHooks: ComplexHooks["NumberAttr"] = {
  parse(parser) {
    parser.expect("<");
    parser.expect(":");
    const type = parseTypeOfClass(parser, FloatType, "a float type");
    // The printer writes an infinity or a NaN as the bits of this type, so that is how hex digits are read.
    const parsePart = (): FloatAttr => {
      const start = parser.position;
      const part = parser.parseAttribute(type);
      if (part instanceof FloatAttr) return part;
      throw parser.error("expected a float", start);
    };
    const real = parsePart();
    parser.expect(",");
    const imag = parsePart();
    parser.expect(">");
    return NumberAttr.get({ real, imag, type: ComplexType.get(type) });
  },
  print({ real, imag }, printer) {
    printer.write("<:");
    printer.printType(real.type);
    printer.write(" ");
    printer.printList([real, imag], (part) => printer.printAttributeWithoutType(part));
    printer.write(">");
  },
  verify({ real, imag, type }) {
    if (real.type === imag.type && type === ComplexType.get(real.type)) return;
    throw new InvalidIRError(`a number of type '${type}' cannot have the parts ${real} and ${imag}`);
  },
};
