// Every field of the classes of ODS, under the class that introduces it, by what becomes of it. docs/ods-fields.md has those that are not honoured.

export interface FieldGroups {
  /** The generator reads them. */
  readonly read?: string;
  /** The prelude turns them into fields that are read, such as a predicate. */
  readonly indirect?: string;
  /** They shape only the C++ that mlir-tblgen writes, or its pages. */
  readonly cppOnly?: string;
  /** Setting one gives a warning. */
  readonly warned?: string;
}

export const ODS_FIELDS: Readonly<Record<string, FieldGroups>> = {
  AllMatchSameOperatorTrait: { read: "values" },
  AllOfType: { indirect: "allowedTypes" },
  AnyAttrOf: { indirect: "allowedAttributes" },
  AnyI: { indirect: "bitwidth" },
  AnyMatchOperatorTrait: { indirect: "values" },
  AnyTypeOf: { indirect: "allowedTypes" },
  Arguments: { read: "arguments" },
  Attr: {
    read: "storageType returnType constBuilderCall defaultValue valueType isOptional baseAttr cppNamespace",
    cppOnly: "convertFromStorage description",
  },
  AttrDef: { read: "cppClassName cppType", cppOnly: "attrName" },
  AttrOrTypeBuilder: { read: "dagParams body", cppOnly: "returnType hasInferredContextParam" },
  AttrOrTypeDef: {
    read: `cppBaseClassName description parameters traits mnemonic assemblyFormat hasCustomAssemblyFormat genVerifyDecl
      extraClassDeclaration extraClassDefinition genMnemonicAlias builders`,
    cppOnly: "storageClass storageNamespace genStorageClass hasStorageCustomConstructor genAccessors",
    warned: "skipDefaultBuilders",
  },
  AttrOrTypeParameter: {
    read: "cppType cppStorageType summary parser printer defaultValue",
    cppOnly: "allocator cppAccessorType convertFromStorage syntax",
    warned: "comparator",
  },
  AttrTypeConstraint: { cppOnly: "cppFunctionName" },
  BitEnumAttr: { cppOnly: "parseSeparatorFn" },
  BitEnumBase: { read: "separator printBitEnumPrimaryGroups printBitEnumQuoted", indirect: "validBits" },
  BuildableType: { read: "builderCall" },
  CArg: { read: "type defaultValue" },
  CPred: { read: "predExpr" },
  CombinedPred: { read: "kind children" },
  Complex: { indirect: "elementType" },
  Concat: { read: "prefix suffix" },
  ConfinedAttr: { indirect: "attrConstraints" },
  ConfinedType: { indirect: "baseType predicateList" },
  ConstantAttr: { read: "attr value" },
  ConstantProp: { read: "value" },
  Constraint: { read: "predicate summary" },
  CppDeprecated: { read: "odsCppDeprecated" },
  DeclareInterfaceMethods: { read: "alwaysOverriddenMethods" },
  Deprecated: { read: "odsDeprecated" },
  DerivedAttr: { read: "body" },
  Dialect: {
    read: `name summary description dependentDialects cppNamespace extraClassDeclaration hasConstantMaterializer
      hasOperationAttrVerify hasRegionArgAttrVerify hasRegionResultAttrVerify useDefaultAttributePrinterParser
      useDefaultTypePrinterParser hasCanonicalizer isExtensible usePropertiesForAttributes`,
    cppOnly: "discardableAttrs hasNonDefaultDestructor",
    warned: "hasOperationInterfaceFallback",
  },
  DialectAttr: { read: "dialect" },
  DialectType: { read: "dialect" },
  EffectOpInterfaceBase: { indirect: "baseEffectName" },
  EffectRange: { indirect: "Value" },
  EnumAttr: { indirect: "enum" },
  EnumAttrInfo: {
    read: "genSpecializedAttr specializedAttrClassName parameterParser parameterPrinter",
    cppOnly: "baseAttrClass",
  },
  EnumCase: { read: "symbol value str", indirect: "width" },
  EnumInfo: {
    read: "summary description cppNamespace className cppType enumerants bitwidth",
    cppOnly: `underlyingType underlyingToSymbolFnName stringToSymbolFnName symbolToStringFnName symbolToStringFnRetType
      maxEnumValFnName`,
  },
  EnumProp: { indirect: "enum" },
  EnumPropWithAttrForm: { indirect: "attrForm storeInCustomAttribute" },
  F: { read: "bitwidth" },
  GenInternalOpTrait: { read: "dependentTraits" },
  GenInternalTrait: { read: "trait" },
  I: { read: "bitwidth" },
  InputAddressIsCombinationOf: { indirect: "inputArgList allowedCombinationList" },
  InputMatchesTypes: { indirect: "inputArgList allowedTypeList" },
  Interface: {
    read: "description cppInterfaceName cppNamespace methods baseInterfaces",
    cppOnly: "extraClassDeclaration extraSharedClassDeclaration",
    warned: "extraClassOf",
  },
  InterfaceMethod: { read: "description name returnType arguments body defaultBody" },
  InterfaceTrait: { cppOnly: "extraTraitClassDeclaration" },
  MixedContainerType: { indirect: "elementType getElementTypesCall" },
  NamedEnumProp: { read: "mnemonic" },
  NamedEnumPropWithAttrForm: { read: "mnemonic" },
  NativeCodeCall: { read: "expression numReturns" },
  NativeOpTrait: { read: "dependentTraits" },
  NativeTrait: { read: "trait cppNamespace extraConcreteClassDeclaration", cppOnly: "extraConcreteClassDefinition" },
  NormalizeIndex: { indirect: "ret" },
  Op: {
    read: `opDialect opName cppNamespace summary description opDocGroup arguments results regions successors builders
      skipDefaultBuilders assemblyFormat hasCustomAssemblyFormat hasVerifier hasRegionVerifier hasCanonicalizer
      hasCanonicalizeMethod hasFolder traits extraClassDeclaration extraClassDefinition`,
    warned: "useCustomPropertiesEncoding",
  },
  OpBuilder: { read: "dagParams body" },
  OpDocGroup: { read: "summary description" },
  OpInterfaceTrait: { read: "verify verifyWithRegions dependentTraits" },
  OpVariable: { read: "constraint summary decorators" },
  Option: { read: "cppName argument type defaultValue description additionalOptFlags" },
  Optional: { read: "baseType" },
  ParamNativeOpTrait: { read: "dependentTraits" },
  PassBase: {
    read: "argument baseClass summary description dependentDialects options",
    cppOnly: "constructor",
    warned: "statistics",
  },
  Pattern: { read: "sourcePattern resultPatterns constraints supplementalPatterns benefitDelta" },
  PredOpTrait: { read: "dependentTraits" },
  PredTrait: { read: "summary predicate" },
  PropConstraint: { cppOnly: "interfaceType" },
  Property: {
    read: "storageType parser optionalParser printer baseProperty defaultValue",
    cppOnly: `description convertFromStorage assignToStorage hashProperty readFromMlirBytecode
      storageTypeValueOverride`,
    warned: "convertToAttribute convertFromAttribute writeToMlirBytecode",
  },
  Resource: { indirect: "name" },
  Results: { read: "results" },
  SI: { read: "bitwidth" },
  SameBuildabilityAs: { read: "builderCall" },
  ShapedTypeMatchesElementCountAndTypes: { read: "shaped elements" },
  SideEffect: {
    read: "effect resource stage effectOnFullRegion",
    cppOnly: "baseEffectName cppNamespace",
    warned: "interfaceTrait",
  },
  SideEffectsTraitBase: { read: "effects", cppOnly: "baseEffectName" },
  SizedRegion: { read: "blocks" },
  Statistic: { cppOnly: "cppName name description" },
  StrFunc: { indirect: "result" },
  SubstLeaves: { read: "pattern replacement" },
  TraitList: { read: "traits" },
  Type: { read: "builderCall", cppOnly: "description" },
  TypeConstraint: { read: "cppType" },
  TypeDef: { read: "cppClassName", cppOnly: "typeName" },
  TypedArrayAttrBase: { read: "elementAttr" },
  TypesMatchWith: { read: "lhs rhs transformer" },
  UI: { read: "bitwidth" },
  Variadic: { read: "baseType minSize" },
  VariadicOfVariadic: { read: "segmentAttrName" },
  firstCharToUpper: { indirect: "ret" },
  snakeCaseToCamelCase: { indirect: "ret" },
};

export const namesIn = (fields = ""): string[] => fields.split(/\s+/).filter(Boolean);
