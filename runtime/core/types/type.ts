import { type Printer, textOf } from "../syntax/printer.js";
import { INSPECT } from "./display.js";

let nextId = 0;

/** The type of a value. Types are immutable and interned: compare them with `===`. */
export abstract class Type {
  /** @internal Differs between any two types of this process. */
  readonly uniqueId: number = nextId++;
  /** The dialect and the kind, such as "builtin.integer". */
  abstract readonly typeName: string;

  abstract print(printer: Printer): void;

  /** Takes the interface's qualified C++ name, such as "mlir::ShapedType". */
  implementsInterface(_name: string): boolean {
    return false;
  }

  toString(): string {
    return textOf((printer) => printer.printType(this));
  }

  /** @internal */
  [INSPECT](): string {
    return this.toString();
  }
}
