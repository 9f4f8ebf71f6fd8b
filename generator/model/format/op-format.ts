import { DiagnosticError, type SourceLocation, type TdString } from "../../tablegen/index.js";
import type { CppScope } from "../core/declarations.js";
import type { OpSignature } from "../ops/op-model.js";
import type { Problems } from "../core/problems.js";
import { checkAmbiguities } from "./ambiguities.js";
import type { OpFormat } from "./elements.js";
import { parseFormat } from "./grammar.js";
import { expressionOf, findImpliedTypes, type FormattedOp } from "./implied-types.js";
import { OpFormatReader } from "./op-reader.js";
import { groupOf } from "./queries.js";
import { startOf } from "./reader.js";

function checkNothingIsLeftOut(op: OpSignature, reader: OpFormatReader, location: SourceLocation): void {
  if (!reader.isBound("attr-dict")) throw new DiagnosticError(location, "the format needs an 'attr-dict'");
  for (const member of [...op.operands, ...op.regions, ...op.successors]) {
    if (reader.hasMembers(groupOf(member))) continue;
    const { kind, name } = member;
    const notes = [{ message: "it is declared here", location: member.location }];
    throw new DiagnosticError(location, `the format lacks the ${kind} '${name}': add $${name}`, notes);
  }
}

function warnOfLostProperties(op: OpSignature, reader: OpFormatReader, problems: Problems): void {
  if (reader.isBound("prop-dict")) return;
  for (const { native, name, location } of op.properties) {
    if (!native || reader.isBound(`$${name}`)) continue;
    const remedy = `add $${name} or 'prop-dict', or an op that sets it is printed in the generic form`;
    problems.warning(location, `the format loses the property '${name}': ${remedy}`);
  }
}

export function readOpFormat(code: TdString, op: FormattedOp, scope: CppScope, problems: Problems): OpFormat {
  const start = startOf(code);
  const reader = new OpFormatReader(op, scope);
  const elements = reader.sequence(parseFormat(code));
  checkNothingIsLeftOut(op, reader, start);
  const { impliedTypes, infersResults } = findImpliedTypes(op, reader, start);
  checkAmbiguities(elements, "op", problems);
  warnOfLostProperties(op, reader, problems);
  if (/[^\w$.]/.test(op.declaration.name))
    problems.warning(
      start,
      `the format cannot be read back: '${op.declaration.name}' may hold only letters, digits and _ $ .`,
    );

  for (const { from } of impliedTypes) reader.needHooksOf(expressionOf(from));
  for (const element of elements) {
    // Outside an optional part, a default is printed like any other value.
    if (element.kind === "attribute" || element.kind === "property") reader.needHooksOf(element.property.default);
  }
  for (const { name, valueType } of op.properties) if (reader.isBound(`$${name}`)) reader.needHooksOf(valueType);
  if (infersResults) reader.hooks.add("inferReturnTypes");
  return { elements, impliedTypes, infersResults, hooks: [...reader.hooks] };
}
