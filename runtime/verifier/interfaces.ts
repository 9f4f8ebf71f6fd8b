// The rules of the interfaces that have no file of their own.
import { CastOpInterface } from "../../generated/interfaces/CastInterfaces.js";
import { PromotableMemOpInterface, PromotableOpInterface } from "../../generated/interfaces/MemorySlotInterfaces.js";
import type { Operation } from "../core/ir/operation.js";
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
