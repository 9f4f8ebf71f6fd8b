// The rules of control flow, and of the ops that apply a region to elements.
import { type Operation, ShapedType, type Type } from "ods-ts";
import { equal, formatShape, formatTypeList, range, typesOf } from "ods-ts/authoring";
import {
  argumentTypes,
  checkDimensions,
  checkLength,
  checkOneShape,
  numbers,
  returnedTypes,
  tensorTypes,
} from "./checks.js";
import { areAlike, checkGivesBoolean, checkReducer, checkTakesScalars, scalarGivenBy } from "./reducers.js";
import { areAllCompatible, areCompatible, extentsOf, merged, tensorOf, widest } from "./sizes.js";
import type { Rules } from "./types.js";
import { placesOf, windowOf } from "./windows.js";

function inferFromBranches({ operation }: { readonly operation: Operation }): Type[] {
  const branches = operation.regions.map(({ entry }) => returnedTypes(entry));
  if (branches.length === 0) throw operation.error("needs at least one branch");
  const stray = branches.find((types) => !areAllCompatible(branches[0], types));
  if (stray)
    throw operation.error(`has branches that give ${formatTypeList(branches[0])} and ${formatTypeList(stray)}`);
  return branches[0].map((type, n) =>
    type instanceof ShapedType
      ? merged(
          branches.map((types) => types[n]).filter((each) => each instanceof ShapedType),
          widest,
        )
      : type,
  );
}

function checkCarries(op: Operation, what: string, types: readonly Type[]): void {
  const carried = typesOf(op.operands);
  if (!areAllCompatible(carried, types))
    throw op.error(`carries ${formatTypeList(carried)}, but its ${what} ${formatTypeList(types)}`);
}

export const regionRules = {
  IfOp: { inferReturnTypes: inferFromBranches },
  CaseOp: { inferReturnTypes: inferFromBranches },
  OptimizationBarrierOp: { inferReturnTypes: ({ operand }) => typesOf(operand) },
  ReduceWindowOp: {
    inferReturnTypes(op) {
      const { operation, inputs } = op;
      const sizes = numbers(op.window_dimensions);
      checkOneShape(operation, "'inputs'", inputs);
      checkLength(operation, "'window_dimensions'", sizes.length, inputs[0].type.rank);
      const window = windowOf(operation, sizes, op);
      const totals = checkReducer(operation, op.body.entry, tensorTypes(inputs), tensorTypes(op.init_values), sizes);
      return inputs.map(({ type }, n) =>
        tensorOf(
          extentsOf(type).map((each, dim) => placesOf(each, window[dim])),
          totals[n],
        ),
      );
    },
  },
  SelectAndScatterOp: {
    inferReturnTypes(op) {
      const {
        operation,
        operand: { type },
        source,
      } = op;
      const sizes = numbers(op.window_dimensions ?? []);
      checkTakesScalars(operation, op.select.entry, [type.elementType, type.elementType], areAlike);
      checkGivesBoolean(operation, op.select.entry);
      const [total] = checkReducer(operation, op.scatter.entry, [source.type], [op.init_value.type]);
      checkLength(operation, "'window_dimensions'", sizes.length, type.rank);
      const window = windowOf(operation, sizes, op);
      const places = tensorOf(
        extentsOf(type).map((each, dim) => placesOf(each, window[dim])),
        source.type.elementType,
      );
      if (!areCompatible(places, source.type) || !areAlike(type.elementType, source.type.elementType))
        throw operation.error(
          `needs a 'source' of the type '${places.withElementType(type.elementType)}', not '${source.type}'`,
        );
      return [type.withElementType(total)];
    },
  },
  SortOp: {
    inferReturnTypes({ operation, inputs, dimension, comparator }) {
      checkOneShape(operation, "'inputs'", inputs);
      const { rank } = inputs[0].type;
      if (dimension < -rank || dimension >= rank)
        throw operation.error(`cannot sort dimension ${dimension} of rank ${rank}`);
      checkTakesScalars(
        operation,
        comparator.entry,
        inputs.flatMap(({ type }) => [type.elementType, type.elementType]),
      );
      checkGivesBoolean(operation, comparator.entry);
      return typesOf(inputs);
    },
  },
  MapOp: {
    inferReturnTypes({ operation, inputs, dimensions, computation }) {
      checkOneShape(operation, "'inputs'", inputs);
      checkTakesScalars(
        operation,
        computation.entry,
        inputs.map(({ type }) => type.elementType),
      );
      const all = range(inputs[0].type.rank);
      if (!equal(numbers(dimensions), all)) throw operation.error(`needs the dimensions ${formatShape(all)}`);
      return [merged(tensorTypes(inputs)).withElementType(scalarGivenBy(operation, computation.entry))];
    },
  },
} satisfies Rules;

export const whileRules = {
  inferReturnTypes({ operation, cond, body }) {
    checkCarries(operation, "condition takes", argumentTypes(cond.entry));
    checkCarries(operation, "body takes", argumentTypes(body.entry));
    checkCarries(operation, "body gives", returnedTypes(body.entry));
    checkGivesBoolean(operation, cond.entry);
    return typesOf(operation.operands);
  },
  // A loop may never end.
  getSpeculatability: () => "NotSpeculatable" as const,
} satisfies Rules["WhileOp"];

export const reduceRules = {
  inferReturnTypes({ operation, inputs, init_values, dimensions, body }) {
    checkOneShape(operation, "'inputs'", inputs);
    const dims = numbers(dimensions);
    const type = merged(tensorTypes(inputs));
    checkDimensions(operation, "'dimensions'", dims, type.rank);
    const kept = extentsOf(type).filter((_, dim) => !dims.includes(dim));
    const totals = checkReducer(
      operation,
      body.entry,
      tensorTypes(inputs),
      tensorTypes(init_values),
      kept.map(({ size }) => size),
    );
    return totals.map((total) => tensorOf(kept, total));
  },
} satisfies Rules["ReduceOp"];
