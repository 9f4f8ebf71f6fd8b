// CIRCT. Two of its dialects have a type that is another name for a type, each with casts that look through it.
import type { CppFacts } from "../model/index.js";

/** The ops of `chirrtl` use the constraints of `firrtl`, which name these functions without a namespace. */
const inFirrtl = (...names: string[]): string[] =>
  names.flatMap((name) => [`circt::firrtl::${name}`, `circt::chirrtl::${name}`]);

export const CIRCT: CppFacts = {
  aliases: [
    {
      types: [{ class: "circt::hw::TypeAliasType", type: "hw.typealias", parameter: "innerType" }],
      isa: ["circt::hw::type_isa", "circt::hw::type_isa_and_nonnull"],
      cast: ["circt::hw::type_cast"],
      dynCast: ["circt::hw::type_dyn_cast"],
    },
    {
      types: [{ class: "circt::firrtl::BaseTypeAliasType", type: "firrtl.alias", parameter: "innerType" }],
      isa: inFirrtl("type_isa", "type_isa_and_nonnull"),
      cast: inFirrtl("type_cast"),
      dynCast: inFirrtl("type_dyn_cast", "type_dyn_cast_or_null"),
    },
  ],
};
