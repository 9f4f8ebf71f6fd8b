import type { OpSpec } from "./op-spec.js";
import type { Operation } from "./operation.js";

/** The base of generated op classes and interfaces. It has one member, so that ODS names do not collide with it. */
export class OpView {
  readonly operation: Operation;

  /** Use `operation.as(...)`, which checks the kind. */
  constructor(operation: Operation) {
    this.operation = operation;
  }
}

/** A generated op class. */
export interface OpClass<T extends OpView = OpView> {
  new (operation: Operation): T;
  readonly operationName: string;
  /** Is called on first use, so that importing a dialect costs nothing. */
  define(): OpSpec;
}
