// The enums of the vector dialect.

#ifndef VECTOR_ATTRIBUTES_TD
#define VECTOR_ATTRIBUTES_TD

include "mlir/Dialect/Vector/IR/Vector.td"
include "mlir/IR/EnumAttr.td"

class Vector_Enum<string name, string summary, list<I32EnumAttrCase> cases> : I32EnumAttr<name, summary, cases> {
  let cppNamespace = "::mlir::vector";
  let genSpecializedAttr = 0;
}

class Vector_EnumAttr<EnumInfo info, string mnemonic> : EnumAttr<Vector_Dialect, info, mnemonic> {
  let assemblyFormat = "`<` $value `>`";
}

// In the order of their numbers.
defvar Vector_Kinds = [
  "add", "mul", "minui", "minsi", "minnumf", "maxui", "maxsi", "maxnumf", "and", "or", "xor", "minimumf", "maximumf"
];

foreach n = !range(Vector_Kinds) in
  def COMBINING_KIND_ # !toupper(Vector_Kinds[n]) : I32EnumAttrCase<!toupper(Vector_Kinds[n]), n, Vector_Kinds[n]>;

def CombiningKind : Vector_Enum<"CombiningKind", "how two elements become one",
    !foreach(kind, Vector_Kinds, !cast<I32EnumAttrCase>("COMBINING_KIND_" # !toupper(kind)))>;
def Vector_CombiningKindAttr : Vector_EnumAttr<CombiningKind, "kind">;

def Vector_IteratorType : Vector_Enum<"IteratorType", "whether a loop of a contraction is summed over",
    [I32EnumAttrCase<"parallel", 0>, I32EnumAttrCase<"reduction", 1>]>;
def Vector_IteratorTypeEnum : Vector_EnumAttr<Vector_IteratorType, "iterator_type">;
def Vector_IteratorTypeArrayAttr : TypedArrayAttrBase<Vector_IteratorTypeEnum, "a list of iterator types">;

class Vector_Mark<string name, int value, string keyword = !tolower(name)> : I32EnumAttrCase<name, value, keyword>;

def PrintPunctuation : Vector_Enum<"PrintPunctuation", "what `vector.print` writes last", [
  Vector_Mark<"NoPunctuation", 0, "no_punctuation">, Vector_Mark<"NewLine", 1>, Vector_Mark<"Comma", 2>,
  Vector_Mark<"Open", 3>, Vector_Mark<"Close", 4>
]>;
def Vector_PrintPunctuation : Vector_EnumAttr<PrintPunctuation, "punctuation">;

#endif // VECTOR_ATTRIBUTES_TD
