import {
  DiagnosticError,
  didYouMean,
  type SourceLocation,
  type TdRecord,
  type TdString,
} from "../../tablegen/index.js";
import { codeField, madeUpCode } from "./fields.js";
import type { OpSignature, Property } from "../ops/op-model.js";
import { placeIn } from "./places.js";
import type { Problems } from "./problems.js";

const QUALIFIED_CASE = /^(?:::)?(?:\w+::)*?(\w+)::(\w+)$/;

/** The C++ that makes an attribute of its plain default. A record that is no attribute leaves the default as it is. */
export function constantBuiltFrom(value: TdString, attribute: TdRecord): TdString {
  const builder = codeField(attribute, "constBuilderCall");
  return builder ? madeUpCode(builder.text.split("$0").join(value.text), value.locationAt(0)) : value;
}

/** A default that cannot be translated is left to a hook. That must not hide a slip of the pen. */
export function checkDefaults({ declaration, properties }: OpSignature, problems: Problems): void {
  for (const property of properties) {
    const code = codeField(property.record, "defaultValue");
    if (!code || property.default?.kind !== "hook") continue;
    const place = (offset: number): SourceLocation =>
      placeIn(declaration.record, code.locationAt(offset), property.location);
    refuseUnknownCase(property, code.text, place);
    problems.warning(place(0), `the default of '${property.name}' cannot be translated, so a hook must give it`);
  }
}

function refuseUnknownCase({ plainType }: Property, text: string, place: (offset: number) => SourceLocation): void {
  const [, owner, symbol] = QUALIFIED_CASE.exec(text) ?? [];
  if (plainType.kind !== "enum" || owner !== plainType.definition.className) return;
  const symbols = plainType.definition.cases.map((each) => each.symbol);
  if (symbols.includes(symbol)) return;
  const message = `the enum '${owner}' has no case '${symbol}'${didYouMean(symbol, symbols)}`;
  throw new DiagnosticError(place(text.length - symbol.length), message);
}
