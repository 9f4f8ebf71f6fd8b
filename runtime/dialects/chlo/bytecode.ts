// The attributes that bytecode stores field by field. The others are stored as text.
import { type BytecodeEncoding, encoded, field } from "ods-ts/authoring";
import * as chlo from "../../../generated/dialects/chlo.js";

export const chloEncoding: BytecodeEncoding = {
  attributes: () => [
    encoded(0, chlo.ComparisonDirectionAttr, { value: field.enum(chlo.ComparisonDirection) }),
    encoded(1, chlo.ComparisonTypeAttr, { value: field.enum(chlo.ComparisonType) }),
  ],
};
