// The one predicate language: C++ from .td files becomes typed expressions.
export { conditionText, expandPredicate } from "./expand.js";
export {
  type Binding,
  type Expression,
  hooksIn,
  isAlwaysTrue,
  isNull,
  isWide,
  mayBeUndecided,
  needsHook,
  nodesOf,
  operandsOf,
  someNode,
  usesBinding,
  variablesIn,
} from "./expression.js";
export { isCppExpression } from "./fact-calls.js";
export { wrapperSyntax } from "./fact-classes.js";
export { describeTransform, type Transform } from "./infer-shape.js";
export { allowsAnyShape, type SizePattern, sizesImpliedBy, withoutConversions } from "./infer-sizes.js";
export { declaresMethod } from "./inline-methods.js";
export { includes as shapeIncludes, OPEN_CLASSES } from "./shapes.js";
export { getterOf, type Subject } from "./subject.js";
export { translateConstraint, translateExpression, tryTranslateBody, tryTranslateExpression } from "./translate.js";
export { parseCppType } from "./types.js";
export { seesOnlySignature } from "./reach.js";
