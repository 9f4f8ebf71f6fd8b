// The C++ classes of IR types and attributes: how each is named, tested for and cast to.
import type { CppScope, Declaration, Definition, InterfaceDeclaration } from "../core/declarations.js";
import { ANY_SHAPE, BOOL, type Shape, type ValueType } from "../core/value-type.js";
import type { Expression } from "./expression.js";
import { classFromFacts, hasTypeTest } from "./fact-classes.js";
import { askOtherProjects, interfaceFactOf } from "./fact-interfaces.js";
import { bool, builtin, CONTEXT, hook, integer, logical, not, shapeTest, support, text } from "./nodes.js";
import { includes, OPEN_CLASSES, union } from "./shapes.js";
import { lastSegment, libraryName, type Name, nameText } from "./syntax.js";

export interface IrClass {
  readonly kind: "type" | "attribute";
  readonly shape: Shape;
  readonly seenAs?: InterfaceDeclaration | string;
  test(subject: Expression): Expression;
}

/** The names of MLIR's float types, without "Type", and their spellings. */
export const FLOAT_NAMES: ReadonlyMap<string, string> = new Map([
  ["BFloat16", "bf16"],
  ["FloatTF32", "tf32"],
  ...["16", "32", "64", "80", "128", "4E2M1FN", "6E2M3FN", "6E3M2FN", "8E3M4", "8E4M3", "8E4M3FN", "8E4M3FNUZ"]
    .concat(["8E4M3B11FNUZ", "8E5M2", "8E5M2FNUZ", "8E8M0FNU"])
    .map((format): [string, string] => [`Float${format}`, `f${format}`]),
]);

export const signless = (width: number): Shape => builtin("IntegerType", width, "signless");

export const isFloat = (subject: Expression, name: string): Expression =>
  shapeTest("isFloat", builtin("FloatType", name), subject, text(name));

export const instanceTest = (subject: Expression, shape: Shape): Expression => ({
  kind: "is",
  type: BOOL,
  shape,
  operands: [subject],
});

export const implementsTest = (subject: Expression, name: string): Expression =>
  support("hasInterface", BOOL, subject, text(name));

const kindByName = (name: string): IrClass["kind"] => (/Type$|^Type$/.test(name) ? "type" : "attribute");

export const builtinTest = (subject: Expression, name: string): Expression =>
  OPEN_CLASSES.has(name) ? shapeTest(`is${name}`, builtin(name), subject) : instanceTest(subject, builtin(name));

const plainClass = (name: string): [string, IrClass] => [
  name,
  { kind: kindByName(name), shape: builtin(name), test: (subject) => builtinTest(subject, name) },
];

/** Its static type names the dialects' floats too, so that builders take them. */
function floatClass(scope: CppScope): IrClass {
  const shape = builtin("FloatType");
  const test = (subject: Expression): Expression => {
    const floats = scope
      .definitions()
      .filter(({ interfaces }) => interfaces.some(({ cppName }) => cppName === "mlir::FloatType"))
      .map((definition): Shape => ({ kind: "definition", definition }));
    return shapeTest("isFloatType", union([shape, ...floats]), subject);
  };
  return { kind: "type", shape, test };
}

/** A class that is one of the runtime's, narrowed by a support function. */
const refinedClass = (name: string, shape: Shape, testName: string, ...rest: Expression[]): [string, IrClass] => [
  name,
  { kind: kindByName(name), shape, test: (subject) => shapeTest(testName, shape, subject, ...rest) },
];

/** The element types of the dense arrays, by the part of their names that differs. */
export const DENSE_ARRAY_ELEMENTS: ReadonlyMap<string, { readonly spelling: string; readonly shape: Shape }> = new Map([
  ["Bool", { spelling: "i1", shape: signless(1) }],
  ...[8, 16, 32, 64].map((width) => [`I${width}`, { spelling: `i${width}`, shape: signless(width) }] as const),
  ...[32, 64].map(
    (width) => [`F${width}`, { spelling: `f${width}`, shape: builtin("FloatType", `f${width}`) }] as const,
  ),
]);

const BUILTIN_CLASSES: ReadonlyMap<string, IrClass> = new Map([
  ...["Type", "Attribute"].map((name): [string, IrClass] => [
    name,
    { kind: kindByName(name), shape: ANY_SHAPE, test: () => bool(true) },
  ]),
  ...`IntegerType FloatType IndexType NoneType ComplexType TupleType FunctionType OpaqueType ShapedType VectorType
    TensorType RankedTensorType UnrankedTensorType BaseMemRefType MemRefType UnrankedMemRefType TypedAttr ElementsAttr
    IntegerAttr FloatAttr StringAttr UnitAttr TypeAttr SymbolRefAttr ArrayAttr DictionaryAttr DenseArrayAttr
    DenseElementsAttr SparseElementsAttr DenseResourceElementsAttr AffineMapAttr IntegerSetAttr StridedLayoutAttr
    DistinctAttr OpaqueAttr LocationAttr`
    .split(/\s+/)
    .map(plainClass),
  ...[...FLOAT_NAMES].map(([name, spelling]) =>
    refinedClass(`${name}Type`, builtin("FloatType", spelling), "isFloat", text(spelling)),
  ),
  ...[...DENSE_ARRAY_ELEMENTS].map(([name, { spelling, shape }]) =>
    refinedClass(`Dense${name}ArrayAttr`, builtin("DenseArrayAttr", shape), "isDenseArray", text(spelling)),
  ),
  ...[
    ["Int", "integer"],
    ["FP", "float"],
    ["String", "string"],
    ["IntOrFP", "number"],
  ].map(([name, holds]) =>
    refinedClass(`Dense${name}ElementsAttr`, builtin("DenseElementsAttr"), "isDenseElements", text(holds)),
  ),
  ...[
    ["UnknownLoc", "unknown"],
    ["FileLineColLoc", "file"],
    ["FileLineColRange", "file"],
    ["NameLoc", "name"],
    ["CallSiteLoc", "callsite"],
    ["FusedLoc", "fused"],
  ].map(([name, kind]) => refinedClass(name, builtin("LocationAttr"), "isLocation", text(kind))),
  refinedClass("FixedVectorType", builtin("VectorType"), "isVector", bool(false)),
  refinedClass("ScalableVectorType", builtin("VectorType"), "isVector", bool(true)),
  refinedClass("SplatElementsAttr", builtin("DenseElementsAttr"), "isSplat"),
  refinedClass("BoolAttr", builtin("IntegerAttr", signless(1)), "isBoolAttr"),
  refinedClass("FlatSymbolRefAttr", builtin("SymbolRefAttr"), "isFlatSymbolRef"),
]);

/** Builtin interfaces that the runtime's classes implement, for files that use them without their declarations. */
const BUILTIN_INTERFACES: ReadonlyMap<string, IrClass["kind"]> = new Map([
  ["VectorElementTypeInterface", "type"],
  ["MemRefElementTypeInterface", "type"],
  ["PtrLikeTypeInterface", "type"],
  ["MemRefLayoutAttrInterface", "attribute"],
]);

/** What the name refers to, unless that is builtin. A dialect may have a `VectorType` of its own. */
export function declarationNamed(name: Name, scope: CppScope): Declaration | undefined {
  if (name.segments.length === 0) return undefined;
  if (/^(::)?mlir::/.test(nameText(name)) && BUILTIN_CLASSES.has(libraryName(name))) return undefined;
  const found = scope.lookup(nameText(name));
  return found && BUILTIN_CLASSES.has(found.cppName.replace(/^mlir::/, "")) && found.cppName.startsWith("mlir::")
    ? undefined
    : found;
}

const implying = (test: Expression, implies: Shape): Expression => (test.kind === "call" ? { ...test, implies } : test);

/** Undefined unless the name is that of a known class of types or attributes. */
export function classNamed(name: Name, scope: CppScope): IrClass | undefined {
  const declared = declarationNamed(name, scope);
  if (declared) {
    const own = declaredClass(declared, name, scope);
    if (!hasTypeTest(name, scope)) return own;
    // A test from the facts also knows the type where it is kept as text, and the declared class does not.
    const [known, shape] = [classFromFacts(name, scope), own?.shape];
    if (known && shape) return { ...known, test: (subject) => implying(known.test(subject), shape) };
  }
  const plain = libraryName(name);
  if (plain === "FloatType") return floatClass(scope);
  const kind = BUILTIN_INTERFACES.get(plain);
  if (kind)
    return {
      kind,
      shape: ANY_SHAPE,
      seenAs: plain,
      test: (subject) => builtinInterfaceTest(subject, `mlir::${plain}`),
    };
  return BUILTIN_CLASSES.get(plain) ?? classFromFacts(name, scope);
}

/** Only PtrLikeTypeInterface can be attached: the others are asked for when a builtin type is made, without a Context. */
const builtinInterfaceTest = (subject: Expression, cppName: string): Expression =>
  cppName === "mlir::PtrLikeTypeInterface"
    ? support("hasInterfaceIn", BOOL, subject, text(cppName), CONTEXT)
    : implementsTest(subject, cppName);

/** C++ can attach an interface to any type or attribute, so one that does not list it may still implement it. */
function interfaceTest(subject: Expression, declared: InterfaceDeclaration, name: Name, scope: CppScope): Expression {
  if (declared.of === "op" || BUILTIN_INTERFACES.has(declared.cppName.replace(/^mlir::/, "")))
    return builtinInterfaceTest(subject, declared.cppName);
  const listed = support("hasInterfaceIn", BOOL, subject, text(declared.cppName), CONTEXT);
  const fact = interfaceFactOf(declared, scope);
  if (fact?.open) {
    // What is not declared lists nothing, and is left to the hook.
    const isKnown = support("listsOrHasAttached", BOOL, subject, text(declared.cppName), CONTEXT);
    return logical("or", [isKnown, askOtherProjects(classHook(name), declared.of, [subject], scope)]);
  }
  const orElse = (test: Expression): Expression => logical("or", [listed, test]);
  const asked = foreignClass(name, declared.of).test(subject);
  if (!scope.isImplemented(declared) && (!fact || fact.isListed)) return orElse(asked);
  if (declared.bundledAs !== undefined || fact) return listed;
  // A dialect lists an interface for its own members. If it has C++, that may attach it to those of others.
  const listers = scope.definitions().filter(({ interfaces }) => interfaces.includes(declared));
  const dialects = [...new Set(listers.map(({ dialect }) => dialect))];
  if (!dialects.some((dialect) => scope.hasUndeclaredMembers(dialect))) return listed;
  return orElse(
    logical("and", [...dialects.map((each) => not(support("belongsTo", BOOL, subject, text(each)))), asked]),
  );
}

/** Where `isOpen`, it is undecided for a member of the dialect that the .td does not declare. */
function definitionTest(subject: Expression, definition: Definition, isOpen = false): Expression {
  const shape: Shape = { kind: "definition", definition };
  if (!isOpen && definition.mnemonic !== undefined) return instanceTest(subject, shape);
  const irClass: Expression = {
    kind: "declaration",
    of: definition,
    type: { kind: "opaque", cpp: definition.cppName },
  };
  return shapeTest("isInstance", shape, subject, irClass);
}

function declaredClass(declared: Declaration, name: Name, scope: CppScope): IrClass | undefined {
  switch (declared.kind) {
    case "type":
    case "attribute": {
      const shape: Shape = { kind: "definition", definition: declared };
      return { kind: declared.kind, shape, test: (subject) => definitionTest(subject, declared) };
    }
    case "interface":
      if (declared.of === "op") return undefined;
      return {
        kind: declared.of,
        shape: ANY_SHAPE,
        seenAs: declared,
        test: (subject) => interfaceTest(subject, declared, name, scope),
      };
    case "enum": {
      if (declared.specializedAttr?.split("::").at(-1) !== lastSegment(name).name) return undefined;
      const shape = builtin("IntegerAttr", signless(declared.width));
      const cases: Expression = { kind: "declaration", of: declared, type: { kind: "opaque", cpp: declared.cppName } };
      return {
        kind: "attribute",
        shape,
        test: (subject) => shapeTest("isEnumAttr", shape, subject, cases, integer(declared.width)),
      };
    }
    case "op":
      return undefined;
  }
}

const classHook = (name: Name): string => `is${lastSegment(name).name.replace(/^./, (first) => first.toUpperCase())}`;

/** A class that exists only in C++. A hook tests for it. */
export function foreignClass(name: Name, kind: IrClass["kind"]): IrClass {
  const seenAs = lastSegment(name).name;
  return { kind, shape: ANY_SHAPE, seenAs, test: (subject) => hook(classHook(name), [subject], BOOL) };
}

/** A class that exists only in C++, whose hook is asked only about the values for which the .td does not settle it. */
export function undeclaredClass(name: Name, kind: IrClass["kind"], scope: CppScope): IrClass {
  const foreign = foreignClass(name, kind);
  const cppClass = scope.cppClass(nameText(name));
  if (!cppClass) return foreign;
  const test = (subject: Expression): Expression => {
    const isMember = support("belongsTo", BOOL, subject, text(cppClass.dialect));
    if (cppClass.extent === "dialect") return isMember;
    const isOpen = cppClass.extent === "derived";
    const derived = cppClass.derived
      .filter((each) => each.kind === kind)
      .map((each) => definitionTest(subject, each, isOpen));
    if (isOpen) return logical("or", derived);
    return logical("or", [...derived, logical("and", [isMember, foreign.test(subject)])]);
  };
  return { ...foreign, test };
}

/** The class of a shape that has one, without its arguments. */
export const classShape = (shape: Shape): Shape => (shape.kind === "builtin" ? builtin(shape.name) : shape);

export function castTo(subject: Expression, { kind, shape, seenAs }: Omit<IrClass, "test">): Expression {
  if (subject.type.kind === kind && includes(shape, subject.type.shape)) return { ...subject, seenAs };
  const type: ValueType = { kind, shape };
  return { kind: shape.kind === "union" ? "assume" : "cast", type, operands: [subject] };
}
