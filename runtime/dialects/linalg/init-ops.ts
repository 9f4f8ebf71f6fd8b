// The maps and rules of `map`, `reduce`, `transpose` and `broadcast`.
import { AffineMap, OperandRange, type OpView, type Region, type Value } from "ods-ts";
import { equal, formatShape, isPermutation, namedResult, range } from "ods-ts/authoring";
import { DestinationStyleOpInterface } from "ods-ts/interfaces";
import type { LinalgHooks, MapOp, ReduceOp, TransposeOp, BroadcastOp } from "../../../generated/dialects/linalg.js";
import { initSyntax } from "./init-syntax.js";
import { projection } from "./notation.js";
import { type LoopKind, shapeOf } from "./structure.js";

type SetName = (value: Value, name: string) => void;

/** A hook that names the elements of the inputs `%in`, and those of the inits `initName`. */
export const namingElements =
  (initName: string) =>
  ({ operation }: OpView, region: Region, setName: SetName): void => {
    const { start } = operation.as(DestinationStyleOpInterface).getDpsInitsMutable();
    region.first?.arguments.forEach((element, position) => setName(element, position < start ? "in" : initName));
  };

/** Sizes must be the same as written: a dynamic one does not match a static one. */
function expectShape({ operation }: OpView, role: string, value: Value, shape: readonly number[]): void {
  if (equal(shapeOf(value), shape)) return;
  throw operation.error(`needs ${role} of the shape ${formatShape(shape)}, but has '${value.type}'`);
}

/** The dimensions of `value` that are not listed. */
function otherDims(value: Value, listed: readonly bigint[]): number[] {
  const set = new Set(listed.map(Number));
  return range(shapeOf(value).length).filter((dim) => !set.has(dim));
}

function expectDims({ operation }: OpView, value: Value, listed: readonly bigint[]): void {
  if (otherDims(value, listed).length + listed.length === shapeOf(value).length) return;
  throw operation.error(`must list dimensions of '${value.type}', each at most once, but has [${listed.join(", ")}]`);
}

const sizesAt = (value: Value, dims: readonly number[]): number[] => dims.map((dim) => shapeOf(value)[dim]);
const rankOf = (value: Value): number => shapeOf(value).length;

function inverted(permutation: readonly number[]): number[] {
  const inverse = [...permutation];
  permutation.forEach((entry, position) => (inverse[entry] = position));
  return inverse;
}

const oneInit = {
  getDpsInitsMutable: (op: MapOp | TransposeOp | BroadcastOp): OperandRange => OperandRange.of(op, "init"),
  getIteratorTypesArray: ({ init }: MapOp | TransposeOp | BroadcastOp): LoopKind[] =>
    shapeOf(init).map(() => "parallel"),
};

type Hooks<Name extends keyof LinalgHooks> = Omit<LinalgHooks[Name], "fold" | "getEffects" | "getSpeculatability">;

export const mapHooks: Hooks<"MapOp"> = {
  ...oneInit,
  ...initSyntax(undefined, (elements) => elements.slice(0, -1)),
  ...namedResult("mapped"),
  getAsmBlockArgumentNames: namingElements("init"),
  getIndexingMapsArray: ({ operation, init }) => operation.operands.map(() => AffineMap.identity(rankOf(init))),
  verify: (op) => op.inputs.forEach((input) => expectShape(op, "inputs", input, shapeOf(op.init))),
};

const keptDims = ({ inputs, dimensions }: ReduceOp): number[] => otherDims(inputs[0], dimensions);

export const reduceHooks: Hooks<"ReduceOp"> = {
  ...initSyntax("dimensions", (elements) => [...elements.slice(1), elements[0]]),
  ...namedResult("reduced"),
  getAsmBlockArgumentNames: namingElements("init"),
  getDpsInitsMutable: (op) => OperandRange.of(op, "inits"),
  getIteratorTypesArray: ({ inputs, dimensions }) =>
    shapeOf(inputs[0]).map((_, dim) => (dimensions.includes(BigInt(dim)) ? "reduction" : "parallel")),
  getIndexingMapsArray(op) {
    const rank = rankOf(op.inputs[0]);
    return [...op.inputs.map(() => AffineMap.identity(rank)), ...op.inits.map(() => projection(rank, keptDims(op)))];
  },
  verify(op) {
    const first = op.inputs.at(0);
    if (!first) throw op.operation.error("needs an input");
    expectDims(op, first, op.dimensions);
    for (const input of op.inputs) expectShape(op, "inputs", input, shapeOf(first));
    for (const init of op.inits) expectShape(op, "inits", init, sizesAt(first, keptDims(op)));
  },
};

export const transposeHooks: Hooks<"TransposeOp"> = {
  ...oneInit,
  ...initSyntax("permutation"),
  ...namedResult("transposed"),
  getIndexingMapsArray: ({ permutation }) => [
    projection(permutation.length, inverted(permutation.map(Number))),
    AffineMap.identity(permutation.length),
  ],
  verify(op) {
    const { operation, input } = op;
    const order = op.permutation.map(Number);
    if (!isPermutation(order, rankOf(input))) {
      throw operation.error(`needs a permutation of the dimensions of '${input.type}', but has [${order.join(", ")}]`);
    }
    expectShape(op, "an init", op.init, sizesAt(input, order));
  },
};

export const broadcastHooks: Hooks<"BroadcastOp"> = {
  ...oneInit,
  ...initSyntax("dimensions"),
  ...namedResult("broadcasted"),
  getIndexingMapsArray: ({ init, dimensions }) => [
    projection(rankOf(init), otherDims(init, dimensions)),
    AffineMap.identity(rankOf(init)),
  ],
  verify(op) {
    expectDims(op, op.init, op.dimensions);
    expectShape(op, "an input", op.input, sizesAt(op.init, otherDims(op.init, op.dimensions)));
  },
};
