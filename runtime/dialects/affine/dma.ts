// `affine.dma_start` and `affine.dma_wait` have one flat list of operands, which their maps divide.
import { AffineMapAttr, index, MemRefType, type OpPrinter, type Value } from "ods-ts";
import { parseMemRefType, printTypesOf } from "ods-ts/authoring";
import { AffineDmaStartOp, type AffineDmaWaitOp, type AffineHooks } from "../../../generated/dialects/affine.js";
import { resolveSubscripted } from "./accesses.js";
import { type AppliedMap, type Index, inputCountOf } from "./applied.js";
import { parseSubscripted, printSubscripted } from "./syntax.js";
import { checkOperands } from "./validity.js";

export type DmaOp = AffineDmaStartOp | AffineDmaWaitOp;

export interface DmaParts {
  /** The source, the target and the tag, or only the tag. */
  readonly places: readonly (AppliedMap & { readonly memref: Value<MemRefType> })[];
  /** The number of elements, and perhaps the stride and the number of elements in each. */
  readonly counts: readonly Index[];
}

const mapNamesOf = (opName: string): string[] =>
  opName === AffineDmaStartOp.operationName ? ["src_map", "dst_map", "tag_map"] : ["tag_map"];

/** Throws if the operands do not divide as they should. */
export function dmaPartsOf({ operation, operands }: DmaOp): DmaParts {
  const indices = (values: readonly Value[]): Index[] =>
    values.map((value) => {
      if (value.is(index)) return value;
      throw operation.error(`needs indices as its subscripts and counts, but has '${value.type}'`);
    });
  let next = 0;
  const places = mapNamesOf(operation.name).map((name) => {
    const attribute = operation.attribute(name);
    if (!(attribute instanceof AffineMapAttr)) throw operation.error(`needs an affine map as '${name}'`);
    const memref = operands.at(next++);
    if (!memref?.is<MemRefType>(MemRefType)) throw operation.error(`needs a ranked memref for '${name}' to subscript`);
    const map = attribute.value;
    return { memref, map, operands: indices(operands.slice(next, (next += inputCountOf(map)))) };
  });
  const counts = indices(operands.slice(next));
  if (counts.length === 1 || (counts.length === 3 && places.length === 3)) return { places, counts };
  const allowed = places.length === 3 ? `${next + 1}, or ${next + 3} with a stride` : next + 1;
  throw operation.error(`has ${operands.length} operands, but its maps call for ${allowed}`);
}

export const dmaHooks: AffineHooks["AffineDmaStartOp"] & AffineHooks["AffineDmaWaitOp"] = {
  parse(parser, state) {
    const places = mapNamesOf(state.name).map((name) => {
      const place = parseSubscripted(parser);
      parser.expect(",");
      state.setAttribute(name, AffineMapAttr.get(place.map));
      return place;
    });
    const counts = parser.resolveOperands(parser.parseOperandList(), index);
    const subscripted = places.flatMap((place, position) => {
      parser.expect(position === 0 ? ":" : ",");
      return resolveSubscripted(parser, place, parseMemRefType(parser));
    });
    state.operands = [...subscripted, ...counts];
  },
  print(op: DmaOp, printer: OpPrinter) {
    const { places, counts } = dmaPartsOf(op);
    printer.printList(places, (place) => printSubscripted(printer, place), ",");
    printer.write(", ");
    printer.printOperands(counts);
    printTypesOf(
      printer,
      places.map(({ memref }) => memref),
    );
  },
  verify(op: DmaOp) {
    for (const place of dmaPartsOf(op).places) checkOperands(op.operation, place, "either");
  },
};
