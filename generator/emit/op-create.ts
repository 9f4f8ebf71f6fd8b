// The signature of `create`, which is where the compiler checks an op.
import { type MethodDeclarationStructure, StructureKind } from "ts-morph";
import { describeTransform, hooksIn } from "../model/cpp/index.js";
import {
  type Agreement,
  agreementsOf,
  holdsInnerSizes,
  isDerivedByBuilder,
  operandGivingType,
  type OpMember,
  type OpModel,
  type Property,
  type Subscript,
  type TypedMember,
  type TypeRelation,
  type ValueGroup,
} from "../model/index.js";
import { emitTypeShape } from "./constraints.js";
import { emitShape, emitValueType } from "./expressions/index.js";
import { memberName } from "./names.js";
import type { OutputModule } from "./output-module.js";
import { checkedSubscripts, type ShapeCheck, shapeChecksOf } from "./shape-checks.js";
import { optionalMember, propertyKey, stringLiteral, typeLiteral } from "./text.js";

export const typeParameterName = (index: number): string => (index === 0 ? "T" : `T${index + 1}`);

/** The results whose types are type parameters of the op's class. */
export const genericResults = (op: OpModel): ValueGroup[] =>
  op.results.filter(({ arity, buildable }) => arity === "single" && !buildable);

export function valueType(shape: string): string {
  return shape === "ods.Type" ? "ods.Value" : `ods.Value<${shape}>`;
}

export function emitCreate(op: OpModel, module: OutputModule): MethodDeclarationStructure {
  const signature = new CreateSignature(op, module);
  const isDerived = (member: OpMember): boolean => op.hasDefaultBuilders && isDerivedByBuilder(op.builders, member);
  const entries = [
    ...op.operands,
    ...op.properties,
    ...op.results.filter((result) => signature.takes(result)),
    ...op.regions,
    ...op.successors,
  ]
    .map((member) => ({ key: propertyKey(memberName("op", member.name)), ...signature.argument(member), member }))
    .map((entry) => ({ ...entry, optional: entry.optional || isDerived(entry.member) }));
  const argumentsType = typeLiteral(
    entries.map(({ key, type, optional }) => (optional ? optionalMember(key, type) : `${key}: ${type}`)),
  );
  const className = module.valueName(op.declaration);
  const resultTypes = genericResults(op).map((result) => signature.resultType(result));
  const derives = entries.some(({ member }) => isDerived(member));
  const args = {
    name: "args",
    type: [argumentsType, ...signature.neededLists(isDerived)].join(" & "),
    initializer: entries.every(({ optional }) => optional) ? "{}" : undefined,
  };
  return {
    kind: StructureKind.Method,
    name: "create",
    isStatic: true,
    typeParameters: signature.typeParameters,
    parameters: [{ name: "builder", type: "ods.Builder" }, ...(entries.length > 0 ? [args] : [])],
    returnType: resultTypes.length > 0 ? `${className}<${resultTypes.join(", ")}>` : className,
    statements: `return gen.${derives ? "createOrDerive" : "create"}(builder, ${className}, ${entries.length > 0 ? "args" : "{}"});`,
  };
}

/** Gives a type parameter to each argument whose type tells something about another's, or about a result. */
class CreateSignature {
  readonly #op: OpModel;
  readonly #module: OutputModule;
  readonly #parameters: ReadonlyMap<TypedMember, string>;
  /** For an argument, the relation that it is checked by. */
  readonly #checks = new Map<TypedMember, TypeRelation>();
  readonly #shapeChecks: readonly ShapeCheck[];
  readonly #subscripts: readonly Subscript[];

  constructor(op: OpModel, module: OutputModule) {
    this.#op = op;
    this.#module = module;
    const given = op.results.filter((result) => this.takes(result) && result.arity === "single");
    const candidates: TypedMember[] = [
      ...op.operands.filter(({ arity }) => arity !== "variadic"),
      ...op.properties.filter(({ storage, optional }) => storage.kind === "attribute" && !optional),
      ...given,
    ];
    const isStatic = ({ source, transform }: TypeRelation): boolean =>
      candidates.includes(source) &&
      (source.kind === "property" || source.arity === "single") &&
      (!transform || describeTransform(transform) !== undefined);
    const generic = new Set<TypedMember>([...given, ...given.flatMap((result) => this.#likenesses(result))]);
    for (const relation of op.traits.relations.filter(isStatic)) {
      const { source, target, transform } = relation;
      const inference = op.inference.get(target);
      if (inference?.kind === "relation" && inference.source === source) generic.add(source);
      // Of the two directions of an equality, the later argument is checked against the earlier.
      const isChecked =
        candidates.includes(target) && (transform || candidates.indexOf(source) < candidates.indexOf(target));
      if (!isChecked || this.#checks.has(target)) continue;
      this.#checks.set(target, relation);
      generic.add(source).add(target);
    }
    this.#shapeChecks = shapeChecksOf(op, candidates);
    this.#subscripts = checkedSubscripts(op, candidates);
    for (const { member, against } of this.#shapeChecks)
      for (const each of [member, ...against]) if (typeof each !== "string") generic.add(each);
    for (const { shaped, indices } of this.#subscripts) generic.add(shaped).add(indices);
    const members = [...op.operands, ...op.properties, ...given].filter((member) => generic.has(member));
    this.#parameters = new Map(members.map((member, index) => [member, typeParameterName(index)]));
  }

  get typeParameters(): { name: string; constraint: string; default: string | undefined }[] {
    let followsDefault = false;
    return [...this.#parameters].map(([member, name]) => {
      const constraint = this.#bound(member);
      const type = this.#defaultType(member);
      // Once one parameter has a default, all after it need one.
      followsDefault ||= type !== undefined;
      const within = type && (constraint === "ods.Type" ? type : `gen.Within<${type}, ${constraint}>`);
      return { name, constraint, default: followsDefault ? (within ?? constraint) : undefined };
    });
  }

  /**
   * An operand's parameter stands for the value and not for its type, since the compiler infers no union from
   * `Value<A> | Value<B>` for `Value<T>`.
   */
  #bound(member: TypedMember): string {
    const shape = this.#shape(member);
    if (member.kind !== "operand") return shape;
    // The empty tuple makes the compiler keep the length of a list that is written out.
    return member.arity === "variadic" ? `readonly ${valueType(shape)}[] | []` : valueType(shape);
  }

  /** The static type of the member's IR type, or of the first in a list. Undefined if it has no type parameter. */
  #typeOf(member: TypedMember): string | undefined {
    const name = this.#parameters.get(member);
    if (name === undefined || member.kind !== "operand") return name;
    return member.arity === "variadic" ? `gen.TypeAt<${name}, 0>` : `${name}["type"]`;
  }

  /** What makes a list of indices a required argument where the rank shows that it cannot be empty. */
  neededLists(isDerived: (member: OpMember) => boolean): string[] {
    return this.#subscripts
      .filter(({ indices, shaped }) => !isDerived(indices) && shaped.arity === "single" && !isDerived(shaped))
      .map(({ indices, shaped }) => [stringLiteral(memberName("op", indices.name)), this.#typeOf(shaped)])
      .map(([key, shaped]) => `gen.NeededUnlessRankZero<${key}, ${shaped}>`);
  }

  /** The operand whose type a builder gives to a result that the caller leaves out. */
  #defaultSource(member: TypedMember): ValueGroup | undefined {
    const { builders, hasDefaultBuilders, inference, hooks } = this.#op;
    if (member.kind !== "result" || !hasDefaultBuilders) return undefined;
    return inference.has(member) || hooks.includes("inferReturnTypes")
      ? undefined
      : operandGivingType(builders, member);
  }

  /** The first operand that has to agree, in one respect, with a result that a hook infers. */
  #inferredLike(member: TypedMember, aspect: Agreement["on"]): ValueGroup | undefined {
    const { hooks, inference, operands } = this.#op;
    if (member.kind !== "result" || inference.has(member) || !hooks.includes("inferReturnTypes")) return undefined;
    const agreements = agreementsOf(this.#op).filter(({ on, members }) => on === aspect && members.includes(member));
    return operands.find(
      (operand) =>
        operand.arity !== "optional" &&
        !operand.innerSizes &&
        agreements.some(({ members }) => members.includes(operand)),
    );
  }

  /** The operands that tell something about a result's type where the caller leaves it out. */
  #likenesses(result: ValueGroup): ValueGroup[] {
    const operands = [
      this.#defaultSource(result),
      this.#inferredLike(result, "shape"),
      this.#inferredLike(result, "elementType"),
    ];
    return operands.filter((operand) => operand !== undefined);
  }

  /** What the compiler knows of a result's type where the caller leaves it out, beyond its constraint. */
  #defaultType(member: TypedMember): string | undefined {
    const source = this.#defaultSource(member);
    if (source) return this.#typeOf(source);
    const [shape, element] = (["shape", "elementType"] as const)
      .map((aspect) => this.#inferredLike(member, aspect))
      .map((operand) => operand && this.#typeOf(operand));
    if (shape === element) return shape;
    const bound = this.#shape(member);
    return `gen.Like<${bound}, ${element ?? bound}, ${shape ?? bound}>`;
  }

  /** Whether the caller can give the result's type. */
  takes(result: ValueGroup): boolean {
    const inference = this.#op.inference.get(result);
    if (!inference || inference.kind === "default") return true;
    const expression = inference.kind === "relation" ? inference.transform : inference.type;
    return expression !== undefined && hooksIn(expression).length > 0;
  }

  argument(member: OpMember): { type: string; optional: boolean } {
    const listed = (type: string, isList: boolean): string =>
      isList ? `readonly ${/[ |]/.test(type.replace(/<.*>/, "")) ? `(${type})` : type}[]` : type;
    switch (member.kind) {
      case "operand": {
        const type = this.#checked(member, listed(valueType(this.#shape(member)), member.arity === "variadic"));
        return { type: listed(type, member.innerSizes !== undefined), optional: member.arity !== "single" };
      }
      case "result": {
        const isInferred = this.#op.inference.has(member) || this.#op.hooks.includes("inferReturnTypes");
        const type = this.#checked(member, this.#shape(member));
        return { type: listed(type, member.arity === "variadic"), optional: isInferred || member.arity !== "single" };
      }
      case "property": {
        const holdsSizes = holdsInnerSizes(this.#op, member);
        return {
          type: this.#propertyType(member),
          optional: member.optional || member.default !== undefined || holdsSizes,
        };
      }
      case "region":
        return { type: listed("ods.RegionInput", member.arity === "variadic"), optional: true };
      case "successor":
        return { type: listed("ods.Block", member.arity === "variadic"), optional: member.arity === "variadic" };
    }
  }

  resultType(result: ValueGroup): string {
    const shape = this.#shape(result);
    const inference = this.#op.inference.get(result);
    const own = this.#parameters.get(result);
    if (own || inference?.kind !== "relation") return own ?? shape;
    const { source, transform } = inference;
    const isResult = source.kind === "result" && source.arity === "single";
    const type = this.#related(inference, isResult ? this.resultType(source) : this.#typeOf(source));
    if (type === undefined) return shape;
    return shape === "ods.Type" || (!transform && shape === this.#shape(source))
      ? type
      : `gen.Within<${type}, ${shape}>`;
  }

  /** The type of an argument, with all that is checked of it. `plain` serves where it has no type parameter. */
  #checked(member: ValueGroup, plain: string): string {
    const name = this.#parameters.get(member);
    if (name === undefined) return plain;
    const isList = member.arity === "variadic";
    const own = isList ? `gen.TypeAt<${name}, At>` : this.#typeOf(member);
    const relation = member.kind === "operand" ? this.#checks.get(member) : undefined;
    const related = relation && this.#related(relation, this.#typeOf(relation.source));
    const checks = [
      ...(related ? [{ name: "SameTypeAs", against: [related] }] : []),
      ...this.#shapeChecks.filter((check) => check.member === member),
    ].map((check) => {
      const others = check.against.map((each) => (typeof each === "string" ? each : this.#typeOf(each)));
      return `gen.${check.name}<${[own, ...others].join(", ")}>`;
    });
    const counts = this.#subscripts
      .filter(({ indices }) => indices === member)
      .map(({ shaped }) => `gen.OnePerDimension<${name}, ${this.#typeOf(shaped)}>`);
    const forEach = isList && checks.length > 0 ? [`{ [At in keyof ${name}]: ${checks.join(" & ")} }`] : checks;
    return [name, ...forEach, ...counts].join(" & ");
  }

  #propertyType(property: Property): string {
    const plain = emitValueType(property.plainType, this.#module, "input");
    const own = this.#parameters.get(property);
    if (!own) return plain;
    return /^ods\.(Attribute|TypedAttr)$/.test(plain) ? `ods.TypedAttr<${own}>` : `(${plain}) & ods.TypedAttr<${own}>`;
  }

  /** The static type that a relation gives its target, where its source has the static type `source`. */
  #related({ transform }: TypeRelation, source: string | undefined): string | undefined {
    if (source === undefined || !transform) return source;
    const described = describeTransform(transform);
    if (described?.kind === "element") return `gen.ElementOf<${source}>`;
    return described && `gen.WithElement<${source}, ${emitShape(described.element, "type", this.#module)}>`;
  }

  #shape(member: TypedMember): string {
    return member.kind === "property" ? "ods.Type" : emitTypeShape(member.constraint, this.#module);
  }
}
