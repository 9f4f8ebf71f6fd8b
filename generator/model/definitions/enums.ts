import { DiagnosticError, type TdRecord } from "../../tablegen/index.js";
import type { EnumCase, EnumModel } from "../core/declarations.js";
import {
  bitField,
  intField,
  locationOf,
  optionalString,
  qualify,
  recordsField,
  requiredRecord,
  stringField,
} from "../core/fields.js";
import { MAX_ENUM_CASES, MAX_ENUM_WIDTH } from "../core/limits.js";
import type { Problems } from "../core/problems.js";

export function readEnum(
  record: TdRecord,
  problems: Problems,
): Pick<EnumModel, "width" | "cases" | "bits" | "specializedAttr"> {
  // In the prelude of MLIR 20 and earlier, an enum is always an integer attribute, whose type has the width.
  const isOld = !record.isA("EnumInfo");
  const isFlags = record.isA(isOld ? "BitEnumAttr" : "BitEnumBase");
  const width = Number(intField(isOld ? requiredRecord(record, "valueType") : record, "bitwidth"));
  if (width < 1 || width > MAX_ENUM_WIDTH) {
    throw new DiagnosticError(locationOf(record, "bitwidth"), `an enum must have from 1 to ${MAX_ENUM_WIDTH} bits`);
  }
  const enumerants = recordsField(record, "enumerants");
  if (enumerants.length > MAX_ENUM_CASES) {
    throw new DiagnosticError(record.location, `this enum has more than the limit of ${MAX_ENUM_CASES} cases`);
  }
  const cases = new Map<string, EnumCase>();
  let written = -1n;
  for (const each of enumerants) {
    let spelling = optionalString(each, "str") ?? "";
    const symbol = stringField(each, "symbol");
    // A negative number leaves the numbering to C++. It is meant as it stands for the highest of 64 flags, and in a
    // case that is an attribute, which is tested for that number.
    const number = intField(each, "value");
    written = number < 0n && !isFlags && !each.isA("Attr") ? written + 1n : number;
    const value = BigInt.asUintN(width, written);
    if (written !== value && written !== BigInt.asIntN(width, written)) {
      throw new DiagnosticError(
        each.location,
        `the case '${spelling}' is ${written}, which does not fit ${width} bits`,
      );
    }
    if ((cases.get(spelling)?.value ?? value) !== value) {
      const clash = `two cases of '${record.name}' are spelled '${spelling}'`;
      if (cases.has(symbol)) throw new DiagnosticError(each.location, clash);
      problems.warning(each.location, `${clash}, so this one is spelled '${symbol}'`);
      spelling = symbol;
    }
    const isGroup = each.isA("BitEnumCaseGroup") || each.isA("BitEnumAttrCaseGroup");
    cases.set(spelling, { symbol, spelling, value, isGroup });
  }
  const bits = {
    separator: optionalString(record, "separator") ?? "|",
    printsGroups: bitField(record, "printBitEnumPrimaryGroups"),
    quoted: isOld || bitField(record, "printBitEnumQuoted"),
  };
  const specializedAttr = qualify(stringField(record, "cppNamespace"), stringField(record, "specializedAttrClassName"));
  return {
    width,
    cases: [...cases.values()],
    bits: isFlags ? bits : undefined,
    specializedAttr: bitField(record, "genSpecializedAttr") ? specializedAttr : undefined,
  };
}
