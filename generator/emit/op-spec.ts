// The description of an op that the runtime builds, verifies, parses and prints from.
import { definitionsImplying } from "../model/format/index.js";
import {
  type Constraint,
  type Effect,
  type OpModel,
  type Property,
  type RegionGroup,
  subscriptsOf,
  type SuccessorGroup,
  type ValueGroup,
} from "../model/index.js";
import { emitCodec, emitPropertyLayout } from "./codecs.js";
import { emitConstraint } from "./constraints.js";
import { emitExpression, emitValueType } from "./expressions/index.js";
import { emitOpFormat } from "./format/index.js";
import { arrow } from "./functions.js";
import { emitMethodTable } from "./methods.js";
import { memberName } from "./names.js";
import { emitBuilderSpecs } from "./op-builders.js";
import type { OutputModule } from "./output-module.js";
import { arrayLiteral, listOrNothing, objectLiteral, stringLiteral, stringsOrNothing, trueOrNothing } from "./text.js";

export function emitOpSpec(op: OpModel, module: OutputModule): string {
  const { traits } = op;
  const group = (
    member: ValueGroup | RegionGroup | SuccessorGroup,
    subject: string,
    more: Record<string, string | undefined>,
  ): string =>
    objectLiteral({
      key: stringLiteral(memberName("op", member.name)),
      arity: member.arity === "single" ? undefined : stringLiteral(member.arity),
      constraint: emitConstraint(member.constraint, subject, module),
      ...more,
    });
  const receiver = { name: "view", type: "ods.OpView" };
  return objectLiteral({
    operands: listOrNothing(
      op.operands.map((each) => group(each, "ods.Type", { innerSizes: each.innerSizes?.index.toString() })),
    ),
    properties: listOrNothing(op.properties.map((each) => emitProperty(each, module))),
    attributesInDictionary: trueOrNothing(op.attributesInDictionary),
    results: listOrNothing(
      op.results.map((each) => group(each, "ods.Type", { infer: emitInference(op, each, module) })),
    ),
    resultNames: stringsOrNothing(op.resultNames),
    regions: listOrNothing(
      op.regions.map((each) => group(each, "ods.Region", { oneBlock: trueOrNothing(each.oneBlock) })),
    ),
    successors: listOrNothing(op.successors.map((each) => group(each, "ods.Block", {}))),
    traits: stringsOrNothing(traits.names),
    parents: stringsOrNothing(traits.parents),
    implicitTerminator: traits.implicitTerminator && stringLiteral(traits.implicitTerminator),
    checks: listOrNothing(
      traits.checks.flatMap(
        (check) =>
          emitConstraint(check, "ods.Operation", module, op.declaration.className, emitDetails(op, check)) ?? [],
      ),
    ),
    uncheckable: stringsOrNothing([...traits.uncheckable, ...traits.unknownTraits]),
    interfaces: listOrNothing(traits.interfaces.map((each) => module.valueName(each))),
    effects: op.effects && arrayLiteral(op.effects.map(emitEffect)),
    methods: emitMethodTable(
      op.implementations,
      receiver,
      { op: "view.operation", context: "view.operation.context" },
      module,
    ),
    builders: emitBuilderSpecs(op, module),
    hooks: stringsOrNothing(op.hooks),
    methodHooks: stringsOrNothing([
      ...op.derived.filter(({ body }) => !body).map(({ hookName }) => hookName),
      ...op.implementations.filter(({ source }) => source.kind === "hook").map(({ method }) => method.name),
    ]),
    formatOpens: op.format && listOrNothing(definitionsImplying(op.format).map((each) => module.valueName(each))),
    format: op.format && emitOpFormat(op, module),
  });
}

function emitProperty(property: Property, module: OutputModule): string {
  const { name, native, constraint, storage, plainType } = property;
  const key = memberName("op", name);
  const plain = (use: "input" | "output"): string => emitValueType(plainType, module, use);
  return objectLiteral({
    name: stringLiteral(name),
    key: key === name ? undefined : stringLiteral(key),
    constraint: native ? undefined : emitConstraint(constraint, "ods.Attribute", module),
    plainConstraint: native ? emitConstraint(constraint, plain("output"), module) : undefined,
    codec: storage.kind === "attribute" ? undefined : emitCodec(storage, module),
    optional: trueOrNothing(property.optional),
    default:
      property.default &&
      arrow([{ name: "context" }], emitExpression(property.default, module, { context: "context" })),
    native: trueOrNothing(native),
    bytecode: native ? emitPropertyLayout(property, module) : undefined,
  });
}

function emitEffect({ kind, on, resource, stage, full }: Effect): string {
  return objectLiteral({
    kind: stringLiteral(kind),
    ...(on && { [on.kind === "property" ? "symbol" : on.kind]: String(on.index) }),
    resource: resource && stringLiteral(resource),
    stage: stage === 0 ? undefined : String(stage),
    full: trueOrNothing(full),
  });
}

function emitInference(op: OpModel, result: ValueGroup, module: OutputModule): string | undefined {
  const typesOf = (member: ValueGroup | Property): string => {
    const { index } = member;
    if (member.kind === "property") return `gen.typeOfAttribute(op, ${index})`;
    const isList = member.arity === "variadic";
    if (member.kind === "operand") return isList ? `gen.operandTypes(op, ${index})` : `gen.operand(op, ${index}).type`;
    const inference = op.inference.get(member);
    if (!inference) return isList ? `given[${index}]` : `given[${index}][0]`;
    if (inference.kind !== "relation") return emitExpression(inference.type, module, { op: "op" });
    const self = typesOf(inference.source);
    return inference.transform ? emitExpression(inference.transform, module, { self, context: "op.context" }) : self;
  };
  return op.inference.has(result) ? arrow([{ name: "op" }, { name: "given" }], typesOf(result)) : undefined;
}

/** A rule on the number of indices says, when it is broken, how many there are. */
function emitDetails(op: OpModel, check: Constraint): string | undefined {
  const subscript = subscriptsOf(op, [check]).find(({ shaped }) => shaped.arity === "single");
  if (!subscript) return undefined;
  const { indices, shaped } = subscript;
  return `(op) => gen.describeSubscript(gen.operands(op, ${indices.index}), gen.${shaped.kind}(op, ${shaped.index}))`;
}
