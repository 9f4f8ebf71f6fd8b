// C++ types as the types of plain values.
import type { CppScope } from "../core/declarations.js";
import { ANY_ATTRIBUTE, ANY_TYPE, BOOL, STRING, type ValueType } from "../core/value-type.js";
import { classNamed, declarationNamed } from "./classes.js";
import { lookUpFact } from "./fact-classes.js";
import * as n from "./nodes.js";
import { parseType } from "./parser.js";
import { lastSegment, libraryName, type Name, nameText, type TypeSyntax } from "./syntax.js";

const named = (names: string, type: ValueType): [string, ValueType][] => names.split("|").map((name) => [name, type]);
const int = (width: number, signed: boolean): ValueType => ({ kind: "int", width, signed });
const callback = (...parameters: ValueType[]): ValueType => ({ kind: "function", parameters, result: n.VOID });

const SIMPLE_TYPES: ReadonlyMap<string, ValueType> = new Map([
  ...named("void", n.VOID),
  ...named("bool|LogicalResult|ParseResult", BOOL),
  ...named("int8_t|char|signed char", int(8, true)),
  ...named("uint8_t|unsigned char", int(8, false)),
  ...named("int16_t|short|short int", int(16, true)),
  ...named("uint16_t|unsigned short", int(16, false)),
  ...named("int32_t|int|signed|signed int", int(32, true)),
  ...named("uint32_t|unsigned|unsigned int", int(32, false)),
  ...named("int64_t|long|long int|long long|intptr_t", int(64, true)),
  ...named("uint64_t|unsigned long|unsigned long long|uintptr_t", int(64, false)),
  ...named("size_t|ssize_t|ptrdiff_t", n.SIZE),
  ...named("APInt|APSInt", n.APINT),
  ...named("float", { kind: "float", width: 32 }),
  ...named("double|APFloat", n.DOUBLE),
  ...named("StringRef|string|string_view|StringLiteral|Twine|SmallString", STRING),
  ...named("Value", n.VALUE),
  ...named("ValueRange|OperandRange|ResultRange|Operation::operand_range|Operation::result_range", n.listOf(n.VALUE)),
  ...named("TypeRange", n.TYPES),
  ...named("RegionRange", n.listOf(n.runtimeType("Region"))),
  ...named("BlockRange|SuccessorRange", n.listOf(n.runtimeType("Block"))),
  ...named("Block::BlockArgListType|Region::BlockArgListType", n.listOf(n.runtimeType("BlockArgument"))),
  ...named("NamedAttribute", { kind: "tuple", elements: [STRING, ANY_ATTRIBUTE] }),
  ...named("OpAsmSetValueNameFn", callback(n.VALUE, STRING)),
  ...named("OpAsmSetBlockNameFn", callback(n.runtimeType("Block"), STRING)),
  ...named("CallInterfaceCallable", { kind: "union", members: [n.irAttribute("SymbolRefAttr"), n.VALUE] }),
  ...named("DataLayoutEntryKey", { kind: "union", members: [ANY_TYPE, n.irAttribute("StringAttr")] }),
  ...`Operation Region Block BlockArgument OpResult Location AffineMap IntegerSet MemorySlot DeletionKind DataLayout
    SuccessorOperands RegionBranchPoint RegionSuccessor InvocationBounds RegionKind DestructurableMemorySlot
    BufferAccess BufferOrigin BufferRewriter`
    .split(/\s+/)
    .flatMap((name) => named(name, n.runtimeType(name))),
  ...named("OpOperand", n.runtimeType("Use")),
  ...named("OpBuilder|Builder|ImplicitLocOpBuilder", n.runtimeType("Builder")),
  ...named("RewriterBase|PatternRewriter|IRRewriter", n.runtimeType("Rewriter")),
  ...named("MLIRContext", n.runtimeType("Context")),
  ...named("MutableOperandRange", n.runtimeType("OperandRange")),
  ...named("SideEffects::EffectInstance|MemoryEffects::EffectInstance|EffectInstance", n.runtimeType("MemoryEffect")),
  ...named("Speculation::Speculatability|Speculatability", n.runtimeType("Speculatability")),
  ...named("OpFoldResult", n.runtimeType("FoldResult")),
  ...named("SymbolTableCollection", n.runtimeType("SymbolTableCache")),
]);

const LISTS = /^(ArrayRef|MutableArrayRef|SmallVector|SmallVectorImpl|vector|array|initializer_list)$/;
const SETS = /^(SmallPtrSet|SmallPtrSetImpl|DenseSet|SmallDenseSet|SetVector|SmallSetVector|SmallSet|set)$/;
const MAPS = /^(DenseMap|SmallDenseMap|MapVector|SmallMapVector|map|unordered_map)$/;

/** Never fails: what is not known is "opaque". */
export function parseCppType(text: string, scope: CppScope): ValueType {
  const syntax = parseType(text);
  const type = syntax && resolveType(syntax, scope);
  return type && (type.kind !== "opaque" || type.typescript) ? type : { kind: "opaque", cpp: text.trim() };
}

export function resolveType(syntax: TypeSyntax, scope: CppScope): ValueType {
  if (syntax.parameters) {
    const result = resolveType({ ...syntax, parameters: undefined }, scope);
    return {
      kind: "function",
      parameters: syntax.parameters.map((parameter) => resolveType(parameter, scope)),
      result,
    };
  }
  const type = typeNamed(syntax.name, scope);
  if (!syntax.indirect) return type;
  const name = libraryName(syntax.name);
  if (name === "char") return STRING;
  if (name === "void") return { kind: "opaque", cpp: "void *" };
  const isContainer = type.kind === "list" || type.kind === "map" || type.kind === "set";
  return isContainer && !syntax.isConst && !/Ref$|Range$/.test(name) ? { ...type, mutable: true } : type;
}

export function typeNamed(name: Name, scope: CppScope): ValueType {
  const irClass = classNamed(name, scope);
  if (irClass) return { kind: irClass.kind, shape: irClass.shape };
  const declared = declarationNamed(name, scope);
  if (declared?.kind === "enum") return { kind: "enum", definition: declared };
  if (declared?.kind === "op" || declared?.kind === "interface") return { kind: "view", of: declared };
  const [cpp, typescript] = lookUpFact(scope.facts.valueTypes, name, scope) ?? [];
  if (cpp !== undefined) return { kind: "opaque", cpp, typescript };
  const libraryType = SIMPLE_TYPES.get(libraryName(name)) ?? templateType(name, scope);
  if (libraryType) return libraryType;
  // By a convention that all dialects keep, such a class is an attribute, even if only C++ defines it.
  return /Attr(Interface)?$/.test(lastSegment(name).name) ? ANY_ATTRIBUTE : { kind: "opaque", cpp: nameText(name) };
}

function templateType(name: Name, scope: CppScope): ValueType | undefined {
  const template = libraryName(name);
  const args = lastSegment(name).templateArguments.map((argument) => resolveType(argument, scope));
  const [first = n.UNKNOWN, second = n.UNKNOWN] = args;
  if (LISTS.test(template)) return n.listOf(first);
  if (args.length === 0) return undefined;
  if (SETS.test(template)) return { kind: "set", element: first };
  if (MAPS.test(template)) return { kind: "map", key: first, value: second };
  switch (template) {
    case "StringMap":
      return { kind: "map", key: STRING, value: first };
    case "optional":
    case "Optional":
    case "FailureOr":
      return n.optionalOf(first);
    case "pair":
    case "tuple":
      return { kind: "tuple", elements: args };
    case "PointerUnion":
    case "variant":
      return { kind: "union", members: args };
    case "function_ref":
    case "function":
    case "unique_function":
      return first.kind === "function" ? first : undefined;
    case "TypedValue":
      return first.kind === "type" ? { kind: "value", shape: first.shape } : n.VALUE;
    default:
      return undefined;
  }
}
