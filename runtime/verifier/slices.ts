import { OffsetSizeAndStrideOpInterface } from "../../generated/interfaces/ViewLikeInterface.js";
import type { Operation } from "../core/ir/operation.js";
import { DYNAMIC } from "../core/types/index.js";
import { counted } from "./messages.js";

const DYNAMIC_ENTRY = BigInt(DYNAMIC);

export function checkSlice(op: Operation): void {
  const slice = op.as(OffsetSizeAndStrideOpInterface);
  const lists = [
    { noun: "offset", entries: slice.getStaticOffsets(), operands: slice.getOffsets() },
    { noun: "size", entries: slice.getStaticSizes(), operands: slice.getSizes() },
    { noun: "stride", entries: slice.getStaticStrides(), operands: slice.getStrides() },
  ];
  const [offsets, sizes, strides] = lists.map(({ entries }) => entries.length);
  // One offset may serve all dimensions, where the op's ranks below allow it.
  if (sizes !== strides || (offsets !== sizes && offsets !== 1)) {
    throw op.error(`needs as many offsets and strides as sizes, but has ${offsets}, ${strides} and ${sizes}`);
  }
  for (const { noun, entries, operands } of lists) {
    const constants = entries.filter((entry) => entry !== DYNAMIC_ENTRY);
    const dynamicCount = entries.length - constants.length;
    if (operands.length !== dynamicCount) {
      throw op.error(
        `has ${counted(dynamicCount, `dynamic ${noun}`)}, but ${counted(operands.length, "operand")} for that`,
      );
    }
    const negative = noun === "stride" ? undefined : constants.find((entry) => entry < 0);
    if (negative !== undefined) throw op.error(`has the negative ${noun} ${negative}`);
  }
  const ranks = slice.getArrayAttrMaxRanks();
  lists.forEach(({ noun, entries }, index) => {
    if (entries.length !== ranks[index])
      throw op.error(`needs ${counted(ranks[index], noun)}, but has ${entries.length}`);
  });
}
