import { type ClassDeclarationStructure, Scope, StructureKind } from "ts-morph";
import {
  type DerivedAttribute,
  holdsInnerSizes,
  membersOf,
  type OpMember,
  type OpModel,
  type Property,
  type ValueGroup,
} from "../model/index.js";
import { emitTypeShape } from "./constraints.js";
import { emitExpression, emitValueType } from "./expressions/index.js";
import { capitalize, memberName } from "./names.js";
import { emitFactories } from "./op-builders.js";
import { genericResults, typeParameterName, valueType } from "./op-create.js";
import { emitOpSpec } from "./op-spec.js";
import type { OutputModule } from "./output-module.js";
import { docs, propertyKey, stringLiteral, withDeprecation } from "./text.js";

interface Accessor {
  readonly type: string;
  readonly get: string;
  readonly set?: { readonly type: string; readonly statement: string };
}

export function emitOpClass(op: OpModel, module: OutputModule): ClassDeclarationStructure {
  const { name, summary, description } = op.declaration;
  const accessors = [
    ...membersOf(op).map((member) => ({ member, ...accessorOf(op, member, module) })),
    ...op.derived.map((member) => ({ member, ...derivedAccessor(member, module) })),
  ].map((accessor) => ({ ...accessor, name: propertyKey(memberName("op", accessor.member.name)) }));
  return {
    kind: StructureKind.Class,
    name: module.valueName(op.declaration),
    isExported: true,
    extends: "ods.OpView",
    docs: withDeprecation(
      docs(summary ? `\`${name}\`: ${summary}` : `\`${name}\``, description),
      op.declaration.deprecation,
    ),
    typeParameters: genericResults(op).map(({ constraint }, index) => {
      const shape = emitTypeShape(constraint, module);
      return { name: typeParameterName(index), constraint: shape, default: shape };
    }),
    properties: [
      { name: "operationName", isStatic: true, isReadonly: true, initializer: stringLiteral(name) },
      // Keeps ops with equal members apart for the compiler.
      { name: "$nominal", hasDeclareKeyword: true, scope: Scope.Private, isReadonly: true, type: "never" },
    ],
    getAccessors: accessors.map(({ name, member, type, get }) => ({
      name,
      docs: docs(member.summary),
      returnType: type,
      statements: `return ${get};`,
    })),
    setAccessors: accessors.flatMap(({ name, set }) =>
      set ? { name, parameters: [{ name: "value", type: set.type }], statements: `${set.statement};` } : [],
    ),
    methods: [
      ...emitFactories(op, module),
      { name: "define", isStatic: true, returnType: "gen.OpSpec", statements: `return ${emitOpSpec(op, module)};` },
    ],
  };
}

function accessorOf(op: OpModel, member: OpMember, module: OutputModule): Accessor {
  const call = (name: string, ...more: string[]): string =>
    `gen.${name}(${["this.operation", member.index, ...more].join(", ")})`;
  const accessor = (name: string, type: string, input?: string): Accessor => ({
    type,
    get: call(name),
    set: input === undefined ? undefined : { type: input, statement: call(`set${capitalize(name)}`, "value") },
  });
  switch (member.kind) {
    case "operand": {
      const type = groupType(member, emitTypeShape(member.constraint, module));
      return accessor(
        member.innerSizes ? "operandLists" : member.arity === "variadic" ? "operands" : "operand",
        type,
        type,
      );
    }
    case "result": {
      const generic = genericResults(op).indexOf(member);
      const shape = generic < 0 ? emitTypeShape(member.constraint, module) : typeParameterName(generic);
      return accessor(member.arity === "variadic" ? "results" : "result", groupType(member, shape));
    }
    case "property": {
      // The operand's setter keeps the inner sizes right.
      const holdsSizes = holdsInnerSizes(op, member);
      return accessor(
        "property",
        propertyType(member, module, "output"),
        holdsSizes ? undefined : propertyType(member, module, "input"),
      );
    }
    case "region":
      return member.arity === "single"
        ? accessor("region", "ods.Region")
        : accessor("regions", "readonly ods.Region[]");
    case "successor": {
      const type = member.arity === "single" ? "ods.Block" : "readonly ods.Block[]";
      return accessor(member.arity === "single" ? "successor" : "successors", type, type);
    }
  }
}

function groupType({ arity, innerSizes }: ValueGroup, shape: string): string {
  const value = valueType(shape);
  if (innerSizes) return `readonly (readonly ${value}[])[]`;
  return { single: value, optional: `${value} | undefined`, variadic: `readonly ${value}[]` }[arity];
}

function propertyType(
  { plainType, optional, default: fallback, storage }: Property,
  module: OutputModule,
  use: "input" | "output",
): string {
  const mayBeAbsent =
    use === "output" ? optional && !fallback : (optional || fallback !== undefined) && storage.kind !== "unit";
  return emitValueType(
    mayBeAbsent && plainType.kind !== "optional" ? { kind: "optional", element: plainType } : plainType,
    module,
    use,
  );
}

function derivedAccessor(derived: DerivedAttribute, module: OutputModule): Accessor {
  const get = derived.body
    ? emitExpression(derived.body, module, { op: "this.operation", context: "this.operation.context" })
    : `gen.callOpHook(this.operation, ${stringLiteral(derived.hookName)})`;
  return { type: emitValueType(derived.type, module, "output"), get };
}
