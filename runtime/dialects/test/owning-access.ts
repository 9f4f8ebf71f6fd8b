import type { Value } from "ods-ts";
import { PromotableMemOpInterface } from "ods-ts/interfaces";
import type { TestHooks, TestOwningAccess } from "../../../generated/dialects/test.js";

/** The first op of a body of exactly two, if it is an access. */
function findAccess(op: TestOwningAccess): PromotableMemOpInterface | undefined {
  const { first, last } = op.body.entry;
  return last && first?.next === last ? first.tryAs(PromotableMemOpInterface) : undefined;
}

function accessOf(op: TestOwningAccess): PromotableMemOpInterface {
  const access = findAccess(op);
  if (!access) throw op.operation.error("does not wrap exactly one access");
  return access;
}

const yieldedBy = (op: TestOwningAccess): Value[] => op.body.entry.last?.operands ?? [];

function yieldsItsResults(op: TestOwningAccess): boolean {
  const yielded = yieldedBy(op);
  return yielded.length === op.results.length && op.results.every(({ type }, index) => type === yielded[index].type);
}

export const owningAccessHooks: TestHooks["TestOwningAccess"] = {
  ownsEmbeddedBlockingUses: (op) => !op.disown && findAccess(op) !== undefined,
  loadsFrom: (op, slot) => findAccess(op)?.loadsFrom(slot) ?? false,
  storesTo: (op, slot) => findAccess(op)?.storesTo(slot) ?? false,
  getStored: (op, ...args) => accessOf(op).getStored(...args),
  canUsesBeRemoved(op, slot, blockingUses, newBlockingUses, layout) {
    const access = findAccess(op);
    // No verifier ties the results to the terminator, and the rewrite must not fail.
    if (op.decline || !access || !yieldsItsResults(op)) return false;
    if ([...blockingUses].some(({ owner }) => owner !== access.operation)) return false;
    return access.canUsesBeRemoved(slot, blockingUses, newBlockingUses, layout);
  },
  removeBlockingUses(op, ...args) {
    accessOf(op).removeBlockingUses(...args);
    op.operation.replaceAllUsesWith(yieldedBy(op));
    return "Delete";
  },
};
