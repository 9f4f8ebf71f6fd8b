// The ops that stand inside the body of a structured op.
import { type Attachment, attachVerifier, index, IntegerAttr, type OpView } from "ods-ts";
import { counted, equal, formatTypeList, printTypesOf, typesOf } from "ods-ts/authoring";
import { LinalgOp } from "ods-ts/interfaces";
import type { LinalgHooks } from "../../../generated/dialects/linalg.js";
import { elementTypeOf, staticLoopRanges, structureOf } from "./structure.js";

function ownerOf({ operation }: OpView): LinalgOp {
  const owner = operation.parentOp?.tryAs(LinalgOp);
  if (!owner) throw operation.error("must stand directly in the body of a structured op, such as 'linalg.generic'");
  return owner;
}

export const yieldHooks: LinalgHooks["YieldOp"] = {
  parse(parser, state) {
    const operands = parser.parseOperandList();
    parser.parseAttrDict(state);
    if (operands.length === 0) return;
    parser.expect(":");
    state.operands = parser.resolveOperands(operands, parser.parseTypeList());
  },
  print({ operation, values }, printer) {
    if (values.length > 0) printer.write(" ");
    printer.printOperands(values);
    printer.printAttrDict(operation);
    if (values.length > 0) printTypesOf(printer, values);
  },
  verify(op) {
    const [given, wanted] = [typesOf(op.values), ownerOf(op).getDpsInitsMutable().values.map(elementTypeOf)];
    if (equal(given, wanted)) return;
    throw op.operation.error(`yields ${formatTypeList(given)}, but the outputs hold ${formatTypeList(wanted)}`);
  },
};

/** Lets the verifier count the trait of `linalg.index` as checked. */
export const parentRule: Attachment = attachVerifier("ResultsDependOnParent", (op) => {
  if (!op.parentOp) throw op.error("must stand in a region");
});

export const indexHooks: LinalgHooks["IndexOp"] = {
  verify(op) {
    const { length } = ownerOf(op).getIteratorTypesArray();
    if (op.dim >= length) throw op.operation.error(`asks for loop ${op.dim} of an op with ${counted(length, "loop")}`);
  },
  fold({ operation, dim }) {
    const owner = operation.parentOp?.tryAs(LinalgOp);
    return owner && staticLoopRanges(structureOf(owner))[Number(dim)] === 1 ? IntegerAttr.get(index, 0) : undefined;
  },
};
