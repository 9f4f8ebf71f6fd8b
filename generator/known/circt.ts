// CIRCT. Two of its dialects have a type that is another name for a type, each with casts that look through it.
import type { CppFacts } from "../model/index.js";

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
      isa: ["circt::firrtl::type_isa", "circt::firrtl::type_isa_and_nonnull"],
      cast: ["circt::firrtl::type_cast"],
      dynCast: ["circt::firrtl::type_dyn_cast", "circt::firrtl::type_dyn_cast_or_null"],
    },
  ],
};
