// `getValues<T>()` and `getSplatValue<T>()` of dense elements.
import type { CppScope } from "../core/declarations.js";
import { ANY_ATTRIBUTE, BOOL } from "../core/value-type.js";
import { castTo } from "./classes.js";
import { convert } from "./convert.js";
import { type Expression, giveUp } from "./expression.js";
import * as n from "./nodes.js";
import { includes } from "./shapes.js";
import { libraryName, type Segment, type TypeSyntax } from "./syntax.js";
import { resolveType } from "./types.js";

const isApInt = ({ name }: TypeSyntax): boolean => libraryName(name) === "APInt";

/** An element, which the runtime gives as an attribute, as the C++ type that was asked for. */
function elementAs(element: Expression, wanted: TypeSyntax, scope: CppScope): Expression {
  const type = resolveType(wanted, scope);
  const as = (name: string): Expression => castTo(element, { kind: "attribute", shape: n.builtin(name) });
  if (type.kind === "attribute") return convert(element, type);
  if (type.kind === "float") return n.field(as("FloatAttr"), "value", n.DOUBLE);
  if (type.kind === "bool") return convert(n.field(as("IntegerAttr"), "value", n.APINT), BOOL);
  if (type.kind === "int") return n.field(as("IntegerAttr"), type.signed ? "signedValue" : "unsignedValue", n.APINT);
  return isApInt(wanted) ? { ...n.field(as("IntegerAttr"), "signedValue", n.APINT), seenAs: "APInt" } : giveUp();
}

export function elementsCall(receiver: Expression, { name, templateArguments }: Segment, scope: CppScope): Expression {
  const { type } = receiver;
  if (type.kind !== "attribute" || !includes(n.builtin("DenseElementsAttr"), type.shape)) giveUp();
  const read = (element: Expression): Expression => elementAs(element, templateArguments[0], scope);
  if (name === "getSplatValue") return read(n.present(n.field(receiver, "splatValue", n.optionalOf(ANY_ATTRIBUTE))));
  // An APInt in a list would lose its width, without which it cannot be read as unsigned.
  if (name !== "getValues" || isApInt(templateArguments[0])) giveUp();
  return n.mapped(n.support("elementsOf", n.listOf(ANY_ATTRIBUTE), receiver), read);
}
