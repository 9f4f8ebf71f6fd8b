// Which ops the passes may run where the program would not have.
import { isPure, type Operation } from "ods-ts";

/** These are pure, but the back end stops the program at them: at a negative power of zero, or at a view out of bounds. */
const mayStop = (op: Operation, checked: boolean): boolean =>
  op.name === "math.ipowi" || (checked && op.dialectName === "memref");

/** Whether the op, with all inside it, can do no harm in a loop that never turns or a branch that is not taken. */
export const mayRunNeedlessly = (op: Operation, checked: boolean = false): boolean =>
  isPure(op) && op.walk((inner) => (mayStop(inner, checked) ? "interrupt" : undefined));
