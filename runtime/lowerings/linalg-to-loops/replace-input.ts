// Lets a structured op compute the elements of one of its inputs by itself.
import { type AffineMap, DYNAMIC, type Operation, RankedTensorType, type Rewriter, type Value } from "ods-ts";
import type { Structure } from "ods-ts/dialects/linalg";
import { generalize } from "./generalize.js";

interface Access {
  readonly value: Value;
  readonly map: AffineMap;
}

export interface ElementSource {
  /** What the op must read in its place. */
  readonly inputs: readonly Access[];
  /** Builds the element from one of each of those. */
  element(elements: readonly Value[]): Value;
}

const isSame = (first: Access, second: Access): boolean => first.value === second.value && first.map === second.map;

/** Whether each loop is the whole index of some dimension, and their static sizes agree. */
function givesExtents(accesses: readonly Access[], loopCount: number): boolean {
  const sizes = Array.from({ length: loopCount }, () => new Set<number>());
  for (const { value, map } of accesses) {
    map.results.forEach((expr, dim) => {
      if (expr.kind === "dim") sizes[expr.position].add(value.as(RankedTensorType).type.shape[dim]);
    });
  }
  return sizes.every((found) => found.size === 1 || (found.size === 2 && found.has(DYNAMIC)));
}

/** Gives the op, which is now a `linalg.generic`, or nothing if its loops would lose their extents. */
export function replaceInput(
  rewriter: Rewriter,
  structure: Structure,
  position: number,
  source: ElementSource,
): Operation | undefined {
  const accesses = structure.operands.map((value, n): Access => ({ value, map: structure.maps[n] }));
  const [inputs, inits] = [accesses.slice(0, structure.inputs.length), accesses.slice(structure.inputs.length)];
  const kept = inputs.filter((input) => !isSame(input, inputs[position]));
  if (!givesExtents([...kept, ...source.inputs, ...inits], structure.iterators.length)) return undefined;

  const generic = generalize(rewriter, structure);
  const body = generic.region.entry;
  const replaced = body.arguments.filter((_, n) => n < inputs.length && !kept.includes(inputs[n]));
  const elements = source.inputs.map((input) => {
    const { type } = input.value;
    const known = inputs.findIndex((other) => isSame(other, input));
    if (known >= 0) return body.arguments[known];
    kept.push(input);
    return body.insertArgument(
      inputs.push(input) - 1,
      type instanceof RankedTensorType ? type.elementType : type,
      generic.operation.location,
    );
  });
  rewriter.setInsertionPointToStart(body);
  rewriter.location = generic.operation.location;
  const element = source.element(elements);
  for (const argument of replaced) argument.replaceAllUsesWith(element);
  body.eraseArguments((argument) => replaced.includes(argument));
  generic.inputs = kept.map(({ value }) => value);
  generic.indexing_maps = [...kept, ...inits].map(({ map }) => map);
  return generic.operation;
}
