import { type StatementStructures, StructureKind } from "ts-morph";
import type { EnumModel } from "../model/index.js";
import type { OutputModule } from "./output-module.js";
import { exportedConstant, PURE } from "./statements.js";
import { arrayLiteral, docs, objectLiteral, stringLiteral, stringsOrNothing, withDeprecation } from "./text.js";

/** A union of the cases' spellings, and a table of the same name with their numbers. */
export function emitEnum(model: EnumModel, module: OutputModule): StatementStructures[] {
  const { cases, bits, summary, className } = model;
  const name = module.valueName(model);
  const spellings = cases.map(({ spelling }) => stringLiteral(spelling));
  const table = arrayLiteral(cases.map(({ value }, index) => `[${spellings[index]}, ${value}n]`));
  const groups = cases.filter(({ isGroup }) => isGroup).map(({ spelling }) => spelling);
  const syntax =
    bits &&
    objectLiteral({
      separator: stringLiteral(bits.separator),
      printsGroups: String(bits.printsGroups),
      groups: bits.printsGroups ? stringsOrNothing(groups) : undefined,
      quoted: String(bits.quoted),
    });
  const enumClass = bits ? "gen.BitEnum" : "gen.IntEnum";
  const union = spellings.join(" | ") || "never";
  return [
    {
      kind: StructureKind.TypeAlias,
      name,
      isExported: true,
      docs: withDeprecation(docs(summary), model.deprecation),
      type: union,
    },
    exportedConstant(
      name,
      `${enumClass}<${name}>`,
      `${PURE} new ${enumClass}(${[stringLiteral(className), table, ...(syntax ? [syntax] : [])].join(", ")})`,
    ),
  ];
}
