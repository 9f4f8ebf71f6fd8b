import { DiagnosticError } from "../diagnostics.js";
import { didYouMean } from "../../../shared/suggest.js";
import type { Value } from "../values/values.js";
import { ARITHMETIC_SIGNATURES } from "./arithmetic.js";
import { Call, type CallSite, type Signature } from "./call.js";
import { DAG_SIGNATURES } from "./dags.js";
import { LIST_SIGNATURES } from "./lists.js";
import { LOGIC_SIGNATURES } from "./logic.js";
import { LOOP_SIGNATURES } from "./loops.js";
import { RECORD_SIGNATURES } from "./records.js";
import { STRING_SIGNATURES } from "./strings.js";

export const SIGNATURES: ReadonlyMap<string, Signature> = new Map(
  [
    ARITHMETIC_SIGNATURES,
    DAG_SIGNATURES,
    LIST_SIGNATURES,
    LOGIC_SIGNATURES,
    LOOP_SIGNATURES,
    RECORD_SIGNATURES,
    STRING_SIGNATURES,
  ]
    .flat()
    .map((signature) => [signature.name, signature]),
);

function describeCount([least, most]: Signature["operands"]): string {
  const count = least === most ? `${least}` : most === Infinity ? `at least ${least}` : `${least} to ${most}`;
  return `${count} ${count === "1" ? "operand" : "operands"}`;
}

/** Checks a use of a bang operator, and folds it as far as its operands are known. */
export function callOperator(site: CallSite): Value {
  const { name, at } = site.node;
  const signature = SIGNATURES.get(name);
  if (!signature) throw new DiagnosticError(at, `unknown operator '${name}'${didYouMean(name, SIGNATURES.keys())}`);
  const call = new Call(site);
  const [least, most] = signature.operands;
  if (call.count < least || call.count > most)
    throw call.error(`takes ${describeCount(signature.operands)}, not ${call.count}`);
  if (call.typeArgument && !signature.typeArgument) throw call.error("takes no type in angle brackets");
  if (!call.typeArgument && signature.typeArgument === "required") throw call.error("needs a type in angle brackets");
  return signature.build(call);
}
