import {
  DiagnosticError,
  didYouMean,
  type SourceLocation,
  type TdDagArgument,
  type TdRecord,
  type TdString,
} from "../../tablegen/index.js";
import type { Catalog } from "../core/catalog.js";
import { type Expression, parseCppType, type Subject, translateConstraint, translateExpression } from "../cpp/index.js";
import type { OpDeclaration } from "../core/declarations.js";
import { constantBuiltFrom } from "../core/defaults.js";
import {
  bitField,
  codeField,
  dagField,
  intField,
  proseField,
  recordField,
  recordsField,
  requiredRecord,
  stringField,
} from "../core/fields.js";
import type {
  Constraint,
  OpMember,
  OpSignature,
  Property,
  RegionGroup,
  Storage,
  SuccessorGroup,
  ValueGroup,
} from "./op-model.js";
import { writesAttributeForm } from "../core/property-contents.js";
import { attributeStorage, propertyStorage } from "../core/storage.js";
import { ANY_ATTRIBUTE, ANY_TYPE, type ValueType } from "../core/value-type.js";

/** One entry of `ins`, `outs`, `region` or `successor`, with `Arg<...>` and `Res<...>` taken apart. */
interface Entry {
  readonly constraint: TdRecord;
  readonly name: string | undefined;
  readonly summary: string;
  readonly location: SourceLocation;
  readonly decorators: readonly TdRecord[];
}

export interface DecoratedSignature extends OpSignature {
  readonly decorators: ReadonlyMap<OpMember, readonly TdRecord[]>;
}

function readEntry({ value, name, location }: TdDagArgument, classes: readonly string[], wanted: string): Entry {
  const record = value.kind === "def" ? value.record : undefined;
  const variable = record?.isA("OpVariable") ? record : undefined;
  const constraint = variable ? requiredRecord(variable, "constraint") : record;
  if (!constraint || !classes.some((className) => constraint.isA(className))) {
    throw new DiagnosticError(
      location,
      `expected ${wanted}${constraint && !constraint.anonymous ? `, but '${constraint.name}' is not one` : ""}`,
    );
  }
  return {
    constraint,
    name,
    location,
    summary: variable ? proseField(variable, "summary") : "",
    decorators: variable ? recordsField(variable, "decorators") : [],
  };
}

/** A default is the argument of `constBuilderCall`, which is needed only where the plain value is the attribute. */
function defaultCodeOf(record: TdRecord, storage: Storage): TdString | undefined {
  const code = codeField(record, "defaultValue");
  return code && storage.kind === "attribute" ? constantBuiltFrom(code, record) : code;
}

export function readSignature(declaration: OpDeclaration, catalog: Catalog): DecoratedSignature {
  const read = (field: string, operator: string, classes: readonly string[], wanted: string): Entry[] =>
    dagField(declaration.record, field, operator).map((argument) => readEntry(argument, classes, wanted));
  const args = read("arguments", "ins", ["TypeConstraint", "Attr", "Property"], "a type, an attribute or a property");
  const results = read("results", "outs", ["TypeConstraint"], "a type");
  const regions = read("regions", "region", ["RegionConstraint"], "a region");
  const successors = read("successors", "successor", ["SuccessorConstraint"], "a successor");

  const reader = new MemberReader(declaration, catalog, [...args, ...results, ...regions, ...successors]);
  const isOperand = ({ constraint }: Entry): boolean => constraint.isA("TypeConstraint");
  const properties = args.filter((entry) => !isOperand(entry)).map((entry, index) => reader.property(entry, index));
  const operands = args
    .filter(isOperand)
    .map((entry, index, all) => reader.values("operand", entry, index, all.length, properties));
  let [operandCount, propertyCount] = [0, 0];
  return {
    declaration,
    properties,
    operands,
    arguments: args.map((entry) => (isOperand(entry) ? operands[operandCount++] : properties[propertyCount++])),
    results: results.map((entry, index) => reader.values("result", entry, index, results.length, properties)),
    regions: regions.map((entry, index) => reader.region(entry, index, regions.length)),
    successors: successors.map((entry, index) => reader.successor(entry, index, successors.length)),
    decorators: reader.decorators,
  };
}

class MemberReader {
  readonly decorators = new Map<OpMember, readonly TdRecord[]>();
  readonly #declaration: OpDeclaration;
  readonly #catalog: Catalog;
  readonly #names = new Map<string, SourceLocation>();

  constructor(declaration: OpDeclaration, catalog: Catalog, entries: readonly Entry[]) {
    this.#declaration = declaration;
    this.#catalog = catalog;
    for (const { name, location } of entries) {
      if (name === undefined) continue;
      const earlier = this.#names.get(name);
      if (earlier)
        throw new DiagnosticError(location, `the name '${name}' is used twice`, [
          { message: "it is first used here", location: earlier },
        ]);
      this.#names.set(name, location);
    }
  }

  values(
    kind: "operand" | "result",
    entry: Entry,
    index: number,
    count: number,
    properties: readonly Property[],
  ): ValueGroup {
    const { constraint: record, location } = entry;
    const named = this.#named(kind, entry, index, count);
    const subject = this.#subject(entry, named.name);
    const isWrapped = record.isA("Variadic") || record.isA("Optional");
    const base = isWrapped ? requiredRecord(record, "baseType") : record;
    let innerSizes: Property | undefined;
    if (record.isA("VariadicOfVariadic")) {
      const wanted = stringField(record, "segmentAttrName");
      innerSizes = properties.find(({ name }) => name === wanted);
      if (kind === "result") throw new DiagnosticError(location, "a result cannot be a variadic of variadics");
      if (!innerSizes) {
        const hint = didYouMean(
          wanted,
          properties.map(({ name }) => name),
        );
        throw new DiagnosticError(location, `the op has no attribute '${wanted}' to hold the sizes${hint}`);
      }
    }
    return this.#decorated(entry, {
      ...named,
      kind,
      arity: !isWrapped ? "single" : record.isA("Optional") ? "optional" : "variadic",
      minSize: Number(intField(record, "minSize")),
      constraint: translateConstraint(base, {
        ...this.#subject({ ...entry, constraint: base }, named.name),
        self: ANY_TYPE,
      }),
      declaredType: parseCppType(stringField(record, "cppType"), subject.scope),
      buildable: this.#builderCall(base, subject),
      innerSizes,
    });
  }

  property(entry: Entry, index: number): Property {
    const { constraint: record, name, location } = entry;
    if (name === undefined) throw new DiagnosticError(location, "an attribute or a property needs a name");
    if (record.isA("DerivedAttr"))
      throw new DiagnosticError(location, "a derived attribute is a field of the op, not an argument");
    const subject = this.#subject(entry, name);
    const native = record.isA("Property");
    const constraintOf = (of: TdRecord, self: ValueType): Constraint => translateConstraint(of, { ...subject, self });
    const { storage, plainType } = native
      ? propertyStorage(record, subject.scope)
      : attributeStorage(
          record,
          (attribute) => constraintOf(attribute, ANY_ATTRIBUTE).shape,
          this.#catalog,
          subject.scope,
        );
    const defaultCode = defaultCodeOf(record, storage);
    const valueType = recordField(record, "valueType");
    const hookName = `${this.#declaration.className}_${name}_default`;
    return this.#decorated(entry, {
      ...this.#named("property", entry, index, 0),
      kind: "property",
      record,
      native,
      isAttributeInBytecode: !native || writesAttributeForm(record),
      constraint: constraintOf(record, native ? plainType : ANY_ATTRIBUTE),
      optional: bitField(record, "isOptional"),
      storage,
      plainType,
      default: defaultCode && translateExpression(defaultCode, { ...subject, hookName }, plainType),
      valueType: valueType && this.#builderCall(valueType, subject),
    });
  }

  region(entry: Entry, index: number, count: number): RegionGroup {
    const oneBlock = entry.constraint.isA("SizedRegion") && intField(entry.constraint, "blocks") === 1n;
    return { ...this.#nested("region", "Region", entry, index, count), kind: "region", oneBlock };
  }

  successor(entry: Entry, index: number, count: number): SuccessorGroup {
    return { ...this.#nested("successor", "Block", entry, index, count), kind: "successor" };
  }

  #nested(
    kind: "region" | "successor",
    runtimeName: string,
    entry: Entry,
    index: number,
    count: number,
  ): Omit<SuccessorGroup, "kind"> {
    const named = this.#named(kind, entry, index, count);
    const isVariadic = entry.constraint.isA("VariadicRegion") || entry.constraint.isA("VariadicSuccessor");
    if (isVariadic && index < count - 1)
      throw new DiagnosticError(entry.location, `only the last ${kind} may be variadic`);
    const self: ValueType = { kind: "runtime", name: runtimeName };
    const constraint = translateConstraint(entry.constraint, { ...this.#subject(entry, named.name), self });
    return { ...named, arity: isVariadic ? "variadic" : "single", constraint };
  }

  #named(
    kind: string,
    entry: Entry,
    index: number,
    count: number,
  ): Pick<OpMember, "name" | "summary" | "location" | "index"> {
    const isList = entry.constraint.isA("Variadic");
    let name = entry.name ?? (count > 1 ? `${kind}${index}` : isList ? `${kind}s` : kind);
    while (entry.name === undefined && this.#names.has(name)) name += "_";
    return { name, summary: entry.summary, location: entry.location, index };
  }

  #subject({ constraint }: Entry, name: string): Subject {
    const hookName = constraint.anonymous ? `${this.#declaration.className}_${name}` : constraint.name;
    return { scope: this.#catalog.scopeOf(this.#declaration), hookName };
  }

  #builderCall(type: TdRecord, subject: Subject): Expression | undefined {
    const code = codeField(type, "builderCall");
    return code && translateExpression(code, { ...subject, hookName: `build_${subject.hookName}` }, ANY_TYPE);
  }

  #decorated<Member extends OpMember>({ decorators }: Entry, member: Member): Member {
    this.decorators.set(member, decorators);
    return member;
  }
}
