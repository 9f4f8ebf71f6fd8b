import type { Diagnostic, TdRecord } from "../../tablegen/index.js";
import { Catalog, type Unit } from "./catalog.js";
import { type CppFacts, factIn } from "./cpp-facts.js";
import type { MemberKind } from "./cpp-members.js";
import type { Expression } from "../cpp/index.js";
import type { Declaration, Documented, EnumModel, InterfaceDeclaration } from "./declarations.js";
import type { DefinitionModel } from "../definitions/definition-model.js";
import { readDefinition } from "../definitions/definitions.js";
import { warnOfDeprecatedUses } from "./deprecations.js";
import { bitField, proseField, qualify, stringField } from "./fields.js";
import { type DependentDialect, DependentDialects } from "../definitions/dependent-dialects.js";
import { defaultOf, type InheritedMethod, methodsOf, warnOfOverloads } from "../definitions/interfaces.js";
import type { Manifest } from "./manifest.js";
import type { OpModel } from "../ops/op-model.js";
import { readOp } from "../ops/ops.js";
import { type PassModel, readPasses } from "../definitions/passes.js";
import { readPatternFiles } from "../patterns/index.js";
import type { PatternFile } from "../patterns/pattern-model.js";
import { Problems } from "./problems.js";
import { warnOfUnsupportedFields } from "./unsupported-fields.js";

/** All that is to be generated. What is bundled appears only where these refer to it. */
export interface Model {
  readonly declarations: readonly Declaration[];
  readonly dialects: readonly DialectModel[];
  readonly interfaces: readonly InterfaceModel[];
  /** The enums outside every dialect's namespace. */
  readonly enums: readonly EnumModel[];
  readonly passes: readonly PassModel[];
  readonly patternFiles: readonly PatternFile[];
}

export interface DialectModel extends Documented {
  readonly name: string;
  readonly record: TdRecord;
  readonly enums: readonly EnumModel[];
  readonly definitions: readonly DefinitionModel[];
  readonly ops: readonly OpModel[];
  readonly hooks: readonly DialectHook[];
  readonly dependentDialects: readonly DependentDialect[];
  /** The kinds of which it may have members that exist only in C++. */
  readonly undeclared: readonly MemberKind[];
  /** The full names of the ops that it is known to have only in C++. */
  readonly cppOnlyOps: readonly string[];
  /** For each interface of the input that C++ is known to attach, the types or attributes that get it. */
  readonly attachedInCpp: ReadonlyMap<string, readonly string[]>;
}

export interface InterfaceModel {
  readonly declaration: InterfaceDeclaration;
  /** Inherited ones too. */
  readonly methods: readonly (InheritedMethod & { readonly default: Expression | undefined })[];
}

const DIALECT_HOOKS = [
  ["hasConstantMaterializer", "materializeConstant"],
  ["hasCanonicalizer", "canonicalizationPatterns"],
  ["hasOperationAttrVerify", "verifyOperationAttribute"],
  ["hasRegionArgAttrVerify", "verifyRegionArgAttribute"],
  ["hasRegionResultAttrVerify", "verifyRegionResultAttribute"],
] as const;

export type DialectHook = (typeof DIALECT_HOOKS)[number][1];

/** The model is whole only if no diagnostic is an error. */
export function buildModel(
  units: readonly Unit[],
  manifest: Manifest,
  facts: CppFacts,
): { model: Model; diagnostics: readonly Diagnostic[] } {
  const problems = new Problems();
  const catalog = new Catalog(units, manifest, facts, problems);
  const dependents = new DependentDialects(catalog, manifest, problems);
  for (const { records } of units) {
    warnOfDeprecatedUses(records, problems);
    warnOfUnsupportedFields(records, catalog, problems);
  }
  const declarations = catalog.declarations.filter(({ bundledAs }) => bundledAs === undefined);
  const enumsOf = (dialect: string | undefined): EnumModel[] =>
    declarations.flatMap((each) => (each.kind === "enum" && each.dialect === dialect ? each : []));

  const attachedInCpp = new Map(
    catalog.declarations.flatMap(({ kind, cppName }) => {
      const { attachedTo = [] } = (kind === "interface" && factIn(facts.interfaces, cppName)) || {};
      return attachedTo.length > 0 ? [[cppName, attachedTo] as const] : [];
    }),
  );

  const dialects = [...catalog.dialects].flatMap(([name, record]): DialectModel[] => {
    const members = declarations.filter(({ dialect }) => dialect === name);
    const isImported = catalog.importedDialects.has(name);
    if (isImported && members.length === 0) return [];
    const read = <Built>(member: Declaration, build: () => Built): Built | [] =>
      problems.attempt(member.record, build) ?? [];
    return [
      {
        name,
        record,
        summary: proseField(record, "summary"),
        description: proseField(record, "description"),
        enums: enumsOf(name),
        definitions: members.flatMap((member) =>
          member.kind === "type" || member.kind === "attribute"
            ? read(member, () => readDefinition(member, catalog, problems))
            : [],
        ),
        ops: members.flatMap((member) =>
          member.kind === "op" ? read(member, () => readOp(member, catalog, problems)) : [],
        ),
        attachedInCpp: members.length === 0 ? new Map() : attachedInCpp,
        undeclared: catalog.undeclaredIn(name),
        cppOnlyOps: factIn(facts.undeclaredOps, qualify(stringField(record, "cppNamespace"), "")) ?? [],
        dependentDialects: isImported || members.length === 0 ? [] : dependents.of(record),
        hooks: isImported ? [] : DIALECT_HOOKS.flatMap(([field, hook]) => (bitField(record, field) ? hook : [])),
      },
    ];
  });

  const interfaces = declarations.flatMap((declaration) => {
    if (declaration.kind !== "interface") return [];
    warnOfOverloads(declaration, problems);
    const methods = methodsOf([declaration]).map((each) => ({
      ...each,
      default: defaultOf(each, catalog.scopeOf(each.owner)),
    }));
    return { declaration, methods };
  });

  dialects.sort((a, b) => (a.name < b.name ? -1 : 1));
  return {
    model: {
      declarations,
      dialects,
      interfaces,
      enums: enumsOf(undefined),
      passes: readPasses(units, catalog, dependents, problems),
      patternFiles: readPatternFiles(units, manifest, catalog, problems),
    },
    diagnostics: problems.diagnostics,
  };
}
