// Runs the `builders` of an op's declaration.
import { Attribute } from "../core/attributes/index.js";
import type { ArgumentKind, BuilderParameterSpec, BuilderSpec } from "../core/ir/builder-spec.js";
import type { Builder } from "../core/ir/builder.js";
import { invoke } from "../core/ir/hooks.js";
import type { OpInfo } from "../core/ir/op-info.js";
import type { OpClass, OpView } from "../core/ir/op-view.js";
import { InvalidIRError } from "../core/types/index.js";
import { bestBuilder, builderByNames, givenIn, noBuilder, widened } from "./builder-arguments.js";
import { create } from "./create.js";

type Arguments = Readonly<Record<string, unknown>>;
type AttributeList = readonly (readonly [name: string, value: Attribute | undefined])[];

const slotOfKey = ({ spec }: OpInfo, wanted: string): number =>
  (spec.properties ?? []).findIndex(({ key, name }) => (key ?? name) === wanted);

function plainValue(info: OpInfo, slot: number, attribute: Attribute): unknown {
  const { codec, name } = info.properties[slot];
  if (!codec || codec.accepts(attribute)) return codec ? codec.decode(attribute) : attribute;
  throw new InvalidIRError(
    `a builder of '${info.name}' gives '${String(attribute)}' to '${name}', which cannot hold it`,
  );
}

/** Brings what a body gives into the form that `create` takes, and sets the attributes that the op does not declare aside. */
function argumentsOfCreate(info: OpInfo, built: Arguments): { args: Arguments; discardable: AttributeList } {
  const args = new Map(givenIn(built));
  const lists = (built["$attributes"] ?? []) as readonly (AttributeList | undefined)[];
  const further = lists.flatMap((list) => list ?? []);
  for (const [slot, { key, name }] of (info.spec.properties ?? []).entries()) {
    const value = further.findLast(([other]) => other === name)?.[1] ?? args.get(key ?? name);
    if (value instanceof Attribute) args.set(key ?? name, plainValue(info, slot, value));
  }
  for (const group of [...info.operands.groups, ...info.results.groups, ...info.successors.groups]) {
    const pieces = args.get(group.key);
    if (Array.isArray(pieces) && !("innerSizes" in group)) args.set(group.key, pieces.flat().filter(Boolean));
  }
  return { args: Object.fromEntries(args), discardable: further.filter(([name]) => info.slotOf(name) === undefined) };
}

/** `overrides` are arguments of `create` that take the place of the body's. */
function run<View extends OpView>(
  builder: Builder,
  opClass: OpClass,
  { parameters, body }: BuilderSpec,
  given: readonly unknown[],
  overrides: Arguments = {},
): View {
  const { context } = builder;
  const info = context.opInfo(opClass);
  const values = parameters.map((it, index) => widened(given[index] ?? it.default?.(context), it.kind));
  if (typeof body === "string") {
    const hook = info.method(body);
    if (!hook) throw info.missing(body);
    return invoke(hook, builder, Object.fromEntries(parameters.map(({ key }, index) => [key, values[index]])));
  }
  const { args, discardable } = argumentsOfCreate(info, invoke(body, ...values, context));
  const view = create<View>(builder, opClass, { ...args, ...Object.fromEntries(givenIn(overrides)) });
  for (const [name, value] of discardable) view.operation.setAttribute(name, value);
  return view;
}

/** The body of every generated `build`. */
export function callBuilder<View extends OpView>(builder: Builder, opClass: OpClass, args: object): View {
  const { name, spec } = builder.context.opInfo(opClass);
  const best = builderByNames(name, spec.builders ?? [], args);
  return run(builder, opClass, best.spec, best.values);
}

const takesAttribute = (kind: ArgumentKind): boolean =>
  typeof kind === "function" && (kind === Attribute || (kind as typeof Attribute).prototype instanceof Attribute);

/** An argument of `create`, in the form that the parameter takes. */
function asParameter(info: OpInfo, key: string, value: unknown, { kind }: BuilderParameterSpec): unknown {
  const slot = slotOfKey(info, key);
  if (slot < 0 || value === undefined) return value;
  const attribute = info.encode(slot, value);
  if (takesAttribute(kind)) return attribute;
  return attribute ? plainValue(info, slot, attribute) : value;
}

/** The keys that the default builder cannot do without, and that `args` lack. */
function missingKeys(info: OpInfo, args: Arguments): string[] {
  const { operands, results, successors, spec } = info;
  const unknown = info.method("inferReturnTypes") ? [] : results.groups.filter(({ infer }) => !infer);
  const holdsSizes = (slot: number): boolean => operands.groups.some(({ innerSizes }) => innerSizes === slot);
  const keys = [
    ...[...operands.groups, ...unknown, ...successors.groups].flatMap(({ key, arity }) => (arity ? [] : key)),
    ...(spec.properties ?? []).flatMap((it, slot) =>
      it.optional || it.default || holdsSizes(slot) ? [] : (it.key ?? it.name),
    ),
  ];
  return keys.filter((key) => args[key] === undefined);
}

/** The body of `create` for an op that skips the default builders. */
export function createThroughBuilder<View extends OpView>(builder: Builder, opClass: OpClass, input: object): View {
  const args = input as Arguments;
  const info = builder.context.opInfo(opClass);
  const builders = (info.spec.builders ?? []).filter(({ servesCreate }) => servesCreate);
  const best = bestBuilder(builders, ({ parameters }) =>
    parameters.map((it) => (it.member === undefined ? undefined : asParameter(info, it.member, args[it.member], it))),
  );
  if (best) return run(builder, opClass, best.spec, best.values, args);
  throw noBuilder(
    info.name,
    args,
    builders.map(({ parameters }) => parameters.flatMap(({ member }) => member ?? [])),
  );
}

/** The body of `create` for an op whose builders can work out some of the arguments. */
export function createOrDerive<View extends OpView>(builder: Builder, opClass: OpClass, args: object): View {
  const isComplete = missingKeys(builder.context.opInfo(opClass), args as Arguments).length === 0;
  return isComplete ? create(builder, opClass, args) : createThroughBuilder(builder, opClass, args);
}

/**
 * How a pattern calls the builder with this index: `args` are arguments of `create`, in the order of its parameters.
 * `resultTypes` is present where the op has a default builder, which serves if the pattern's hooks give types, or if it
 * needs none and the builder's hook is missing.
 */
export function buildWith<View extends OpView>(
  builder: Builder,
  opClass: OpClass<View>,
  index: number,
  args: object,
  resultTypes?: object,
): View {
  const info = builder.context.opInfo(opClass);
  const spec = info.spec.builders?.at(index);
  if (!spec) throw new InvalidIRError(`'${info.name}' lacks a builder that a pattern needs: generate both together`);
  const types = Object.values(resultTypes ?? {});
  const lacksHook = typeof spec.body === "string" && !info.method(spec.body);
  if (resultTypes && types.every(Boolean) && (types.length > 0 || lacksHook))
    return create(builder, opClass, { ...args, ...resultTypes });
  const values = Object.entries(args).map(([key, value], at) => asParameter(info, key, value, spec.parameters[at]));
  return run(builder, opClass, spec, values);
}
