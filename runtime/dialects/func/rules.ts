// How the users of a function are checked against it.
import { hint, type Operation, type SymbolTableCache, type Type } from "ods-ts";
import { FuncOp } from "../../../generated/dialects/func.js";

export function functionNamed(name: string, user: Operation, symbols: SymbolTableCache): FuncOp {
  const found = symbols.lookup(user, name)?.tryAs(FuncOp);
  if (!found) throw user.error(`refers to '@${name}', which is not a function`);
  return found;
}

export function checkAgainst(
  callee: FuncOp,
  op: Operation,
  noun: string,
  actual: readonly Type[],
  expected: readonly Type[],
): void {
  const fail = (message: string): Error => op.error(message, [hint(callee.operation.location, "the function is here")]);
  if (actual.length !== expected.length)
    throw fail(`has ${actual.length} ${noun}(s), but '@${callee.sym_name}' needs ${expected.length}`);
  const wrong = actual.findIndex((type, index) => type !== expected[index]);
  if (wrong >= 0)
    throw fail(`${noun} #${wrong} is '${actual[wrong]}', but '@${callee.sym_name}' needs '${expected[wrong]}'`);
}
