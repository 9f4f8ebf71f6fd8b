import type { OpSpec } from "./op-spec.js";
import type { Operation } from "./operation.js";
import { INSPECT } from "../types/display.js";

/** The base of generated op classes and interfaces. It has one member, so that ODS names do not collide with it. */
export class OpView {
  /** Without this, `instanceof` would give `any` for the types of a generic op's results. */
  declare static [Symbol.hasInstance]: <View>(
    this: new (operation: Operation) => View,
    value: unknown,
  ) => value is View;
  readonly operation: Operation;

  /** Use `operation.as(...)`, which checks the kind. */
  constructor(operation: Operation) {
    this.operation = operation;
  }

  /** @internal Every object has this method, so it need not be declared. */
  toString(): string {
    return this.operation.toString();
  }

  /** @internal */
  [INSPECT](): string {
    return this.operation.toString();
  }
}

/** A generated op class. */
export interface OpClass<T extends OpView = OpView> {
  new (operation: Operation): T;
  readonly operationName: string;
  /** Is called on first use, so that importing a dialect costs nothing. */
  define(): OpSpec;
}
