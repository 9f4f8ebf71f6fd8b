// The compiler refuses an op where a value belongs. A caller in JavaScript learns of it here.
import { InvalidIRError, Type } from "../types/index.js";
import { OpView } from "./op-view.js";
import type { Operation } from "./operation.js";

// Operation imports this module, so an op is known by its members.
const isOperation = (given: object): given is Operation => "resultCount" in given && "info" in given;

function describeOp({ name, resultCount, info }: Operation, isView: boolean): string {
  if (resultCount === 0) return `the op '${name}', which has no result`;
  const [group] = info.results.groups;
  const member = isView && group ? `.${group.key}${group.arity === "variadic" ? "[0]" : ""}` : ".results[0]";
  return `the op '${name}'; pass ${resultCount === 1 ? "its result," : "one of its results, such as"} \`${member}\``;
}

function describe(given: unknown): string {
  if (given instanceof OpView) return describeOp(given.operation, true);
  if (given instanceof Type) return `the type '${given.toString()}'`;
  if (Array.isArray(given)) return "an array";
  if (given === undefined || given === null) return String(given);
  if (typeof given !== "object") return `a ${typeof given}`;
  return isOperation(given) ? describeOp(given, false) : "another object";
}

/** `role` says what the value was for, as in "operand 0 of 'arith.addi'". */
export const notAValue = (given: unknown, role: string): InvalidIRError =>
  new InvalidIRError(`${role} must be a value, but got ${describe(given)}`);
