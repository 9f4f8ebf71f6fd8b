import { ArrayAttr, DictionaryAttr, type InlinerMethods, type Operation } from "ods-ts";

/** After lowering, the call copies such an argument, so that the callee's writes do not reach the caller's memory. */
function passesByValue(op: Operation): boolean {
  const perArgument = op.attribute("arg_attrs");
  return (
    perArgument instanceof ArrayAttr &&
    perArgument.elements.some((each) => each instanceof DictionaryAttr && each.get("llvm.byval") !== undefined)
  );
}

/** The linker may put another body in the place of one with these kinds of linkage. */
const mayBeReplaced = (op: Operation): boolean => /<(weak|linkonce)>/.test(String(op.attribute("llvm.linkage")));

export const inlinerMethods: InlinerMethods = {
  isLegalToInlineCall: (call, callee) =>
    !mayBeReplaced(callee) && ![call, callee].some((op) => op.attribute("no_inline") || passesByValue(op)),
  acceptsManyBlocks: () => true,
};
