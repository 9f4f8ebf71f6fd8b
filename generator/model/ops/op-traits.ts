import { DiagnosticError, type TdRecord } from "../../tablegen/index.js";
import type { Catalog } from "../core/catalog.js";
import { declaresMethod, isAlwaysTrue, translateConstraint, translateExpression } from "../cpp/index.js";
import { factIn } from "../core/cpp-facts.js";
import type { CppScope } from "../core/declarations.js";
import { qualify, recordsField, stringField, stringsField, traitsOf } from "../core/fields.js";
import { memberNamesOf } from "./op-members.js";
import type { Constraint, OpSignature, OpTraits, ValueGroup } from "./op-model.js";
import { checkPositions } from "./op-positions.js";
import { readRelations } from "./op-relations.js";
import { placeOfTrait } from "../core/places.js";
import type { Problems } from "../core/problems.js";
import { ANY_SHAPE, BOOL } from "../core/value-type.js";
import { checkMethodNames, checkPredicateNames } from "./trait-names.js";

/** The native traits that the runtime checks, or that only mark an op. Any other may have a rule that exists only in C++. */
const KNOWN_TRAITS: ReadonlySet<string> = new Set(
  `AffineScope AlwaysSpeculatableImplTrait AttrSizedOperandSegments AttrSizedResultSegments AutomaticAllocationScope
  ConstantLike Elementwise HasOnlyGraphRegion HasRecursiveMemoryEffects InferShapedTypeOpAdaptor InferTensorType
  InferTypeOpAdaptor IsCommutative IsIdempotent IsInvolution IsIsolatedFromAbove IsTerminator MemRefsNormalizable
  NoRegionArguments NoTerminator RecursivelySpeculatableImplTrait ResultsAreBoolLike ResultsAreFloatLike
  ResultsBroadcastableShape ReturnLike SameOperandsAndResultElementType SameOperandsAndResultRank
  SameOperandsAndResultShape SameOperandsAndResultType SameOperandsElementType SameOperandsShape SameTypeOperands
  Scalarizable SingleBlock SymbolTable Tensorizable Vectorizable`.split(/\s+/),
);

const OP_TRAIT = /^mlir::OpTrait::/;
const NAMES_OPS = /^(HasParent|SingleBlockImplicitTerminator)<(.*)>::Impl$/;

function traitName(trait: TdRecord): string {
  const namespace = stringField(trait, "cppNamespace");
  const name = stringField(trait, "trait");
  // The arguments of a parameterised trait keep their own `::`.
  return `${qualify(namespace, "")}::${name}`.replace(/^(::)+/, "").replace(OP_TRAIT, "");
}

export function readTraits(op: OpSignature, catalog: Catalog, problems: Problems): OpTraits {
  const { record, className } = op.declaration;
  const scope = catalog.scopeOf(op.declaration);
  const traits = traitsOf(record);
  const names = new Set<string>();
  const uncheckable: string[] = [];
  const namedOps = new Map<string, string[]>();

  for (const trait of traits) {
    if (!trait.isA("NativeTrait") || trait.isA("InterfaceTrait")) continue;
    const name = traitName(trait);
    const [, kind, classes] = NAMES_OPS.exec(name) ?? [];
    if (!kind) {
      names.add(name);
      continue;
    }
    const opNames = classes.split(",").flatMap((each) => catalog.opName(each, scope) ?? []);
    if (opNames.length === classes.split(",").length) {
      namedOps.set(kind, opNames);
    } else {
      uncheckable.push(`${kind}<${classes}>`);
      problems.warning(
        placeOfTrait(record, trait),
        `${kind}<${classes}> names an op that is not declared, so it is not checked`,
      );
    }
  }
  checkDependencies(record, traits, catalog);
  const internal = new Set(traits.filter((trait) => trait.isA("GenInternalTrait")).map(traitName));
  checkVariableGroups(op.operands, "Operand", names, internal);
  checkVariableGroups(op.results, "Result", names, internal);

  const relations = readRelations(op, traits, names, scope);
  checkPredicateNames(record, traits, memberNamesOf(op));
  checkMethodNames(record, traits, problems);
  const predicates = traits.filter((trait) => trait.isA("PredTrait"));
  const checks = predicates.map((trait, index) =>
    translateConstraint(trait, { scope, op, hookName: trait.anonymous ? `${className}_trait${index}` : trait.name }),
  );
  checks.forEach(({ test }, index) => checkPositions(op, predicates[index], test));
  const overriddenMethods = traits.flatMap((trait) => stringsField(trait, "alwaysOverriddenMethods"));
  // A function may replace, in C++, the rule that its entry block follows its type.
  const checksOwnBody = overriddenMethods.includes("verifyBody") || declaresMethod(record, "verifyBody");
  return {
    names: [...names],
    resembled: [...names].flatMap((name) => factIn(scope.facts.traits, name) ?? []),
    parents: namedOps.get("HasParent"),
    implicitTerminator: namedOps.get("SingleBlockImplicitTerminator")?.[0],
    checks: [...checks.filter(({ test }) => !isAlwaysTrue(test)), ...minSizeChecks(op, scope)],
    uncheckable,
    unknownTraits: [...[...names].filter((name) => !KNOWN_TRAITS.has(name)), ...(checksOwnBody ? ["verifyBody"] : [])],
    interfaces: catalog.interfacesIn(traits),
    overriddenMethods,
    relations,
  };
}

function minSizeChecks(op: OpSignature, scope: CppScope): Constraint[] {
  return [...op.operands, ...op.results]
    .filter(({ minSize }) => minSize > 0)
    .map(({ name, minSize }) => ({
      name: undefined,
      title: undefined,
      place: `${op.declaration.className}_${name}_minSize`,
      summary: `'${name}' has at least ${minSize} ${minSize === 1 ? "value" : "values"}`,
      test: translateExpression({ text: `$${name}.size() >= ${minSize}` }, { scope, op, hookName: name }, BOOL),
      shape: ANY_SHAPE,
    }));
}

function checkDependencies(op: TdRecord, traits: readonly TdRecord[], catalog: Catalog): void {
  // An interface counts also as a copy that `DeclareOpInterfaceMethods` makes, and as the base of another.
  const interfaces = catalog.interfacesIn(traits);
  const has = (needed: TdRecord): boolean =>
    traits.includes(needed) || interfaces.some((each) => each === catalog.of(needed));
  // The rules of a bundled interface are the runtime's, and check what they rely on.
  for (const trait of traits.filter((each) => catalog.of(each)?.bundledAs === undefined)) {
    const missing = recordsField(trait, "dependentTraits").find((needed) => !needed.isA("TraitList") && !has(needed));
    if (!missing) continue;
    const title = (each: TdRecord): string => (each.anonymous ? traitName(each) : each.name);
    throw new DiagnosticError(
      placeOfTrait(op, trait),
      `the trait '${title(trait)}' needs the trait '${title(missing)}'`,
    );
  }
}

function checkVariableGroups(
  groups: readonly ValueGroup[],
  noun: "Operand" | "Result",
  names: ReadonlySet<string>,
  internal: ReadonlySet<string>,
): void {
  const variable = groups.filter(({ arity }) => arity !== "single");
  const [sized, same] = [`AttrSized${noun}Segments`, `SameVariadic${noun}Size`];
  if (variable.length > 1 && !names.has(sized) && !internal.has(same)) {
    const message = `an op with several optional or variadic ${noun.toLowerCase()}s needs the trait '${sized}' or '${same}'`;
    throw new DiagnosticError(variable[1].location, message);
  }
  if (variable.length > 0 && names.has(sized) && internal.has(same)) {
    throw new DiagnosticError(variable[0].location, `the traits '${sized}' and '${same}' exclude each other`);
  }
}
