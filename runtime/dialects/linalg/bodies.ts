// Makes the regions of structured ops.
import { type Builder, InvalidIRError, type OperationState, Region, type Value } from "ods-ts";
import { counted } from "ods-ts/authoring";
import { ElementwiseKindAttr, TypeFnAttr, YieldOp } from "../../../generated/dialects/linalg.js";
import { applying, type NamedOp, namedOp } from "./named-ops.js";
import { convertScalar, SCALAR_FUNCTIONS } from "./scalars.js";
import { elementTypeOf } from "./structure.js";

/** A region that takes an element of each operand, and yields what `build` gives. */
export function buildBody(
  builder: Builder,
  operands: readonly Value[],
  build: (elements: readonly Value[]) => readonly Value[],
): Region {
  const region = new Region();
  const block = builder.createBlock(region, operands.map(elementTypeOf));
  builder.within(block, () => YieldOp.create(builder, { values: build(block.arguments) }));
  return region;
}

/** An op, or one that is being made. */
export type Attributed = Pick<OperationState, "name" | "attribute">;

/** Throws unless the op is a named one, and has as many operands as its name says. */
export function descriptionOf(op: Attributed, inputCount: number, outputCount: number): NamedOp {
  const kind = op.attribute("kind");
  const description = namedOp(op.name) ?? (kind instanceof ElementwiseKindAttr ? applying(kind.value) : undefined);
  if (!description) throw new InvalidIRError("has no body that follows from its name or its 'kind'");
  if (inputCount === description.inputCount && outputCount === 1) return description;
  const wanted = `${counted(description.inputCount, "input")} and 1 output`;
  throw new InvalidIRError(`takes ${wanted}, but has ${counted(inputCount, "input")} and ${outputCount}`);
}

/** The region that a named op has by its name, its attributes and its operands' types. */
export function impliedBody(
  builder: Builder,
  op: Attributed,
  inputs: readonly Value[],
  outputs: readonly Value[],
): Region {
  try {
    const { body, cast: usualCast = "cast_signed" } = descriptionOf(op, inputs.length, outputs.length);
    const stated = op.attribute("cast");
    const how = stated instanceof TypeFnAttr ? stated.value : usualCast;
    return buildBody(builder, [...inputs, ...outputs], (elements) => {
      const out = elements[inputs.length];
      const element = body(
        {
          builder,
          out,
          apply: (kind, ...operands) => SCALAR_FUNCTIONS[kind].apply(builder, operands),
          cast: (value, to = out.type) => convertScalar(builder, value, to, how),
        },
        elements.slice(0, -1),
      );
      return [element];
    });
  } catch (error) {
    throw error instanceof InvalidIRError ? new InvalidIRError(`'${op.name}' op ${error.message}`) : error;
  }
}
