import { i32, IntegerAttr } from "ods-ts";
import { eraseIfUnused } from "ods-ts/authoring";
import { PromotableAllocationOpInterface } from "ods-ts/interfaces";
import { TestConstant, type TestHooks, TestMultiSlotAlloca } from "../../../generated/dialects/test.js";

const INITIAL_CONTENT = 42;

export const allocatorHooks: TestHooks["TestMultiSlotAlloca"] = {
  getPromotableSlots: (op) => op.results.map((ptr) => ({ ptr, valueType: i32 })),
  getDefaultValue: (_op, _slot, builder) =>
    TestConstant.create(builder, { value: IntegerAttr.get(i32, INITIAL_CONTENT), result: i32 }).result,
  handleBlockArgument: () => undefined,
  handlePromotionComplete(op, slot, defaultValue, builder) {
    eraseIfUnused(defaultValue);
    const others = op.results.filter((result) => result !== slot.ptr);
    builder.setInsertionPoint(op.operation);
    const rest =
      others.length > 0 ? TestMultiSlotAlloca.create(builder, { results: others.map(({ type }) => type) }) : undefined;
    rest?.results.forEach((result, index) => others[index].replaceAllUsesWith(result));
    op.operation.erase();
    return rest?.operation.as(PromotableAllocationOpInterface);
  },
};
