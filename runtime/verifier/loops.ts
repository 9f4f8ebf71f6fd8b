import { LoopLikeOpInterface } from "../../generated/interfaces/LoopLikeInterface.js";
import type { Operation } from "../core/ir/operation.js";
import { counted } from "./messages.js";

/** The lists of carried values that a loop tells of must agree with its initial values. */
export function checkLoop(op: Operation): void {
  const loop = op.as(LoopLikeOpInterface);
  const inits = loop.getInitsMutable().map(({ value }) => value);
  const lists = [
    { noun: "carried block argument", values: loop.getRegionIterArgs() },
    { noun: "yielded value", values: loop.getYieldedValuesMutable()?.map(({ value }) => value) },
    { noun: "result", values: loop.getLoopResults() },
  ];
  for (const { noun, values } of lists) {
    if (!values) continue;
    if (values.length !== inits.length) {
      throw op.error(`has ${counted(inits.length, "initial value")}, but ${counted(values.length, noun)}`);
    }
    const wrong = values.findIndex(({ type }, position) => type !== inits[position].type);
    if (wrong < 0) continue;
    throw op.error(`${noun} #${wrong} is '${values[wrong].type}', but its initial value is '${inits[wrong].type}'`);
  }
}
