import type { Block } from "../core/ir/block.js";
import type { Builder, RegionInput } from "../core/ir/builder.js";
import { sizesAttr } from "../core/ir/groups.js";
import { notAValue } from "../core/ir/not-a-value.js";
import type { OpInfo } from "../core/ir/op-info.js";
import type { GroupSpec, RegionSpec } from "../core/ir/op-spec.js";
import type { OpClass, OpView } from "../core/ir/op-view.js";
import { inferResults, OperationState } from "../core/ir/operation-state.js";
import type { Operation } from "../core/ir/operation.js";
import { Region } from "../core/ir/region.js";
import { Value } from "../core/ir/value.js";
import { InvalidIRError, type Type } from "../core/types/index.js";

/** The arguments of a generated `create`, whose signature has checked them. */
type Arguments = Readonly<Record<string, unknown>>;

const NONE: readonly never[] = [];
const NONE_GIVEN = [NONE];

/** The body of every generated `create`. */
export function create<View extends OpView>(builder: Builder, opClass: OpClass, input: object): View {
  const args = input as Arguments;
  const info = builder.context.opInfo(opClass);
  const state = new OperationState(builder.context, info, builder.location);
  const properties = info.spec.properties ?? NONE;
  for (let slot = 0; slot < properties.length; slot++) {
    const value = args[properties[slot].key ?? properties[slot].name];
    if (value !== undefined) state.slots[slot] = info.encode(slot, value);
  }
  setOperands(state, args);
  if (info.successors.groups.length > 0) {
    const successors: Block[] = [];
    for (const group of info.successors.groups)
      for (const block of itemsOf<Block>(info, group, args)) successors.push(block);
    state.successors = successors;
  }
  if (info.regions.groups.length > 0) return createWithRegions(builder, state, args).view as View;
  const op = state.create();
  inferResults(op, () => (infersByHook(info, args) ? info.inferReturnTypes(op) : declaredResultTypes(op, args)));
  builder.insert(op);
  return op.view as View;
}

function setOperands(state: OperationState, args: Arguments): void {
  const { info, slots } = state;
  const { groups, segmentSlot } = info.operands;
  const operands: Value[] = [];
  const sizes: number[] | undefined = segmentSlot === undefined ? undefined : [];
  for (const group of groups) {
    const start = operands.length;
    const given = args[group.key];
    if (group.innerSizes !== undefined) {
      const lists = itemsOf<readonly Value[]>(info, group, args);
      slots[group.innerSizes] = sizesAttr(lists.map((list) => list.length));
      for (const list of lists) for (const value of list) operands.push(value);
    } else if (given !== undefined && group.arity !== "variadic") operands.push(given as Value);
    else for (const value of itemsOf<Value>(info, group, args)) operands.push(value);
    for (let n = start; n < operands.length; n++)
      if (!(operands[n] instanceof Value)) throw notAValue(operands[n], `'${group.key}' of '${info.name}'`);
    sizes?.push(operands.length - start);
  }
  if (sizes && segmentSlot !== undefined) slots[segmentSlot] = sizesAttr(sizes);
  state.operands = operands;
}

function createWithRegions(builder: Builder, state: OperationState, args: Arguments): Operation {
  const { info } = state;
  const bodies = info.regions.groups.flatMap((group) => {
    const inputs = group.arity ? itemsOf<RegionInput>(info, group, args) : [args[group.key] as RegionInput | undefined];
    return inputs.map((body) => ({ group, body }));
  });
  state.regions = bodies.map(() => new Region());

  const op = state.create();
  const buildRegions = (): void =>
    bodies.forEach(({ group, body }, index) => fillRegion(builder, state, op.regions[index], group, body));
  // A hook may infer the results from the regions. Otherwise the callbacks should find the op whole and in place.
  const regionsFirst = infersByHook(info, args);
  inferResults(op, () => {
    if (regionsFirst) buildRegions();
    return regionsFirst ? info.inferReturnTypes(op) : declaredResultTypes(op, args);
  });
  builder.insert(op);
  if (!regionsFirst) buildRegions();
  return op;
}

function itemsOf<Item>(info: OpInfo, { key, arity }: GroupSpec, args: Arguments): readonly Item[] {
  const given = args[key];
  if (arity === "variadic" && given !== undefined && !Array.isArray(given))
    throw new InvalidIRError(`'${key}' of '${info.name}' must be an array`);
  if (given !== undefined) return (arity === "variadic" ? given : [given]) as readonly Item[];
  if (arity) return NONE;
  throw new InvalidIRError(`cannot create '${info.name}' without '${key}'`);
}

function infersByHook({ spec, results }: OpInfo, args: Arguments): boolean {
  return (
    spec.hooks?.includes("inferReturnTypes") === true &&
    results.groups.every(({ key }) => args[key] === undefined) &&
    results.groups.some(({ infer }) => !infer)
  );
}

function declaredResultTypes(op: Operation, args: Arguments): readonly Type[] {
  const { info } = op;
  const { groups, segmentSlot } = info.results;
  if (groups.length === 0) return NONE;
  if (groups.length === 1 && segmentSlot === undefined) {
    const { infer, key } = groups[0];
    return infer && args[key] === undefined ? asList(infer(op, NONE_GIVEN)) : itemsOf<Type>(info, groups[0], args);
  }
  const given = groups.map((group) =>
    group.infer && args[group.key] === undefined ? NONE : itemsOf<Type>(info, group, args),
  );
  const types = groups.map(({ infer, key }, index) => {
    if (!infer || args[key] !== undefined) return given[index];
    return asList(infer(op, given));
  });
  if (segmentSlot !== undefined) op.setSlot(segmentSlot, sizesAttr(types.map((group) => group.length)));
  return types.length === 1 ? types[0] : types.flat();
}

const isList = (types: Type | readonly Type[]): types is readonly Type[] => Array.isArray(types);
const asList = (types: Type | readonly Type[]): readonly Type[] => (isList(types) ? types : [types]);

function fillRegion(
  builder: Builder,
  state: OperationState,
  region: Region,
  spec: RegionSpec,
  body?: RegionInput,
): void {
  if (body instanceof Region) {
    region.takeBlocks(body);
    return;
  }
  if (!body && !spec.oneBlock) return;
  const block = builder.createBlock(region, typeof body === "object" ? body.argumentTypes : NONE);
  builder.within(block, () => (typeof body === "object" ? body.build(builder, block.arguments) : body?.(builder)));
  const lastBlock = region.last ?? block;
  const lastBuilt = lastBlock.last;
  state.ensureTerminator(region);
  // Inserting the implicit terminator where it already is lets a rewriter announce it.
  const terminator = lastBlock.last;
  if (terminator && terminator !== lastBuilt) builder.within(lastBlock, () => builder.insert(terminator));
}
