// Properties: plain values that an op stores without an attribute around them.

#ifndef PROPERTIES
#define PROPERTIES

include "mlir/IR/Constraints.td"

// The C++ bodies below are only outlines: to generate C++ for a dialect, use
// MLIR's own prelude. There, a list or an optional keeps no record of its element,
// so the generator tells what it holds from a few words of `parser`, `printer` and
// the two attribute conversions. The outlines have the same words, in the same order.
class Property<string storageTypeParam = "", string desc = "",
               string interfaceTypeParam = storageTypeParam>
    : PropConstraint<TruePred, desc, interfaceTypeParam> {
  string description = "";
  code storageType = storageTypeParam;
  // The property that this one wraps.
  Property baseProperty = ?;
  // The value where none is given, as `interfaceType` and, if that is spelled
  // differently, as `storageType`.
  string defaultValue = "";
  string storageTypeValueOverride = "";

  // Only a property that has an `optionalParser` can open an optional group.
  code optionalParser = "";
  code parser = "return parse($_parser, $_storage);";
  code printer = "$_printer << $_storage";

  code assignToStorage = "$_storage = $_value";
  code convertFromStorage = "$_storage";
  code convertFromAttribute = "";
  code convertToAttribute = "";
  code hashProperty = "";
  code readFromMlirBytecode = "";
  code writeToMlirBytecode = "";
}

// Values for the two bytecode fields. With them, bytecode holds the attribute form.
defvar writeMlirBytecodeWithConvertToAttribute =
    "$_writer.writeAttribute(convertToAttribute($_storage))";
defvar readMlirBytecodeUsingConvertFromAttribute = "";

// Mix in where the first token shows whether the property is there.
class _OdsPeekable {
  code optionalParser = "return parseIfPresent($_parser, $_storage);";
}

//--- Single values

class IntProp<string storageTypeParam, string desc = "">
    : Property<storageTypeParam, _OdsOrElse<desc, storageTypeParam>.ret>,
      _OdsPeekable;
def I64Prop : IntProp<"int64_t">;
def I32Prop : IntProp<"int32_t">;

class _cls_BoolProp : IntProp<"bool", "true or false">;
def BoolProp : _cls_BoolProp;

class _cls_StringProp
    : Property<"std::string", "string", "::llvm::StringRef">, _OdsPeekable;
def StringProp : _cls_StringProp;

// A flag. As the anchor of an optional group, it is set when the group is there.
class _cls_UnitProp : Property<"bool", "flag">, _OdsPeekable {
  let defaultValue = "false";
  let printer = [{printFlag($_storage, "unit", "unit_absent")}];
  let convertToAttribute = "ifSet($_storage, ::mlir::UnitAttr::get($_ctxt))";
}
def UnitProp : _cls_UnitProp;

//--- Lists: `[a, b]`

class ArrayProp<Property elem = Property<>, string newSummary = "">
    : Property<!strconcat("::llvm::SmallVector<", elem.storageType, ">"),
               _OdsOrElse<newSummary, "list of " # elem.summary>.ret,
               !strconcat("::llvm::ArrayRef<", elem.storageType, ">")>,
      _OdsPeekable {
  let parser = "parseEach(" # elem.parser # ")";
  let printer = "printEach(" # elem.printer # ")";
  let convertFromAttribute = elem.convertFromAttribute;
  let convertToAttribute = "elems = convertEach(" # elem.convertToAttribute #
                           "); return ::mlir::ArrayAttr::get($_ctxt, elems);";
  let predicate = !if(!ne(elem.predicate, TruePred),
                      _OdsEach<"$_self", elem.interfaceType, elem.predicate>,
                      TruePred);
}

// In the generic form this is a dense array, not an array of attributes.
class IntArrayProp<Property elem, string newSummary = "">
    : ArrayProp<elem, newSummary> {
  let convertToAttribute = "";
}

//--- Wrappers

// A value of `p`, or none. It is written as `p` is, or left out, if
// `canDelegateParsing` is set and `p` has an optional parser and no default.
// Otherwise it is written `some<...>` or `none`.
class OptionalProp<Property p, bit canDelegateParsing = 1>
    : Property<!strconcat("std::optional<", p.storageType, ">"),
               p.summary # ", if present",
               !strconcat("std::optional<", p.interfaceType, ">")>,
      _OdsPeekable {
  defvar needsKeyword = !or(!not(canDelegateParsing), !empty(p.optionalParser),
                            !ne(p.defaultValue, ""));
  let parser = p.parser;
  let printer = [{printOr("none", }] # !if(needsKeyword, [{"some<", }], "") #
                p.printer # ")";
  let convertFromAttribute = p.convertFromAttribute;
  let convertToAttribute = p.convertToAttribute;
  let defaultValue = "std::nullopt";
  let predicate = !if(!eq(p.predicate, TruePred), TruePred,
                      Or<[Neg<CPred<"$_self.has_value()">>,
                          _OdsOn<"(*$_self)", p.predicate>]>);

  assert !or(needsKeyword, !eq(defaultValue, "std::nullopt")),
         "an OptionalProp with a default of its own needs canDelegateParsing = 0";
}

// Mix in to store, read and write values as `inner` does.
class _OdsWrapsProp<Property inner> {
  Property baseProperty = inner;
  string description = inner.description;
  code optionalParser = inner.optionalParser;
  code parser = inner.parser;
  code printer = inner.printer;
  code assignToStorage = inner.assignToStorage;
  code convertFromStorage = inner.convertFromStorage;
  code convertFromAttribute = inner.convertFromAttribute;
  code convertToAttribute = inner.convertToAttribute;
  code hashProperty = inner.hashProperty;
  code readFromMlirBytecode = inner.readFromMlirBytecode;
  code writeToMlirBytecode = inner.writeToMlirBytecode;
}

// The values of `p` that also pass `pred`.
class ConfinedProp<Property p, Pred pred, string newSummary = "">
    : Property<p.storageType, _OdsOrElse<newSummary, p.summary>.ret,
               p.interfaceType>,
      _OdsWrapsProp<p> {
  let storageTypeValueOverride = p.storageTypeValueOverride;
  let defaultValue = p.defaultValue;
  let predicate = !if(!eq(p.predicate, TruePred), pred, And<[p.predicate, pred]>);
}

// One value, for rewrite patterns to match or make.
class ConstantProp<Property prop, string val>
    : ConfinedProp<prop, CPred<"$_self == " # val>, "equal to " # val> {
  string value = val;
}

class DefaultValuedProp<Property p, string default = "",
                        string storageDefault = "">
    : Property<p.storageType, p.summary, p.interfaceType>, _OdsWrapsProp<p> {
  let predicate = p.predicate;
  let storageTypeValueOverride = storageDefault;
  let defaultValue = default;
}

//--- Former names

class _OdsRenamed<string stem> : Deprecated<"write " # stem # "Prop instead">;

def BoolProperty : _cls_BoolProp, _OdsRenamed<"Bool">;
def I32Property : IntProp<"int32_t">, _OdsRenamed<"I32">;
def I64Property : IntProp<"int64_t">, _OdsRenamed<"I64">;
def StringProperty : _cls_StringProp, _OdsRenamed<"String">;
def UnitProperty : _cls_UnitProp, _OdsRenamed<"Unit">;

class ArrayProperty<Property elem = Property<>, string newSummary = "">
    : ArrayProp<elem, newSummary>, _OdsRenamed<"Array">;
class ConfinedProperty<Property p, Pred pred, string newSummary = "">
    : ConfinedProp<p, pred, newSummary>, _OdsRenamed<"Confined">;
class DefaultValuedProperty<Property p, string default = "",
                            string storageDefault = "">
    : DefaultValuedProp<p, default, storageDefault>, _OdsRenamed<"DefaultValued">;
class IntArrayProperty<Property elem, string newSummary = "">
    : IntArrayProp<elem, newSummary>, _OdsRenamed<"IntArray">;
class IntProperty<string storageTypeParam, string desc = "">
    : IntProp<storageTypeParam, desc>, _OdsRenamed<"Int">;
class OptionalProperty<Property p, bit canDelegateParsing = 1>
    : OptionalProp<p, canDelegateParsing>, _OdsRenamed<"Optional">;

#endif // PROPERTIES
