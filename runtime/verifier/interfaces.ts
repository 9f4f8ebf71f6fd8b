// The rules of the interfaces that have no file of their own.
import { CastOpInterface } from "../../generated/interfaces/CastInterfaces.js";
import { DestinationStyleOpInterface } from "../../generated/interfaces/DestinationStyleOpInterface.js";
import { PromotableMemOpInterface, PromotableOpInterface } from "../../generated/interfaces/MemorySlotInterfaces.js";
import type { Operation } from "../core/ir/operation.js";
import { BaseMemRefType, TensorType } from "../core/types/index.js";
import { formatTypeList } from "./messages.js";
import { operandTypes } from "./type-traits.js";

export function checkCast(op: Operation): void {
  const [inputs, outputs] = [operandTypes(op), op.resultTypes];
  if (outputs.length === 0) throw op.error("is a cast, so it needs at least one result");
  if (op.as(CastOpInterface).areCastCompatible(inputs, outputs)) return;
  throw op.error(`cannot cast ${formatTypeList(inputs)} to ${formatTypeList(outputs)}`);
}

export function checkAliaser(op: Operation): void {
  if (op.is(PromotableOpInterface) || op.is(PromotableMemOpInterface)) return;
  throw op.error(
    "implements PromotableAliaserInterface, so it needs PromotableOpInterface or PromotableMemOpInterface",
  );
}

export function checkDestinations(op: Operation): void {
  const inits = op
    .as(DestinationStyleOpInterface)
    .getDpsInitsMutable()
    .values.map(({ type }) => type);
  const stray = inits.find((type) => !(type instanceof TensorType || type instanceof BaseMemRefType));
  if (stray) throw op.error(`needs a tensor or a memref as each destination, but has '${stray}'`);
  const [wanted, given] = [inits, op.resultTypes].map((types) => types.filter((type) => type instanceof TensorType));
  if (wanted.length === given.length && wanted.every((type, n) => type === given[n])) return;
  throw op.error(
    `must give the types of its tensor destinations, ${formatTypeList(wanted)}, but gives ${formatTypeList(given)}`,
  );
}
