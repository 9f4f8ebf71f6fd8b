// What the rules for element-wise ops have in common. Each is written for one element.
import type { Operation, Type } from "ods-ts";
import type { Code } from "../binary/code.js";
import type { FunctionEmitter } from "../codegen/function.js";
import { Integers } from "../codegen/integers.js";
import { type Parts, widthOf } from "../codegen/types.js";

export interface Scalar {
  readonly fn: FunctionEmitter;
  readonly code: Code;
  readonly op: Operation;
  /** The element type of each operand. */
  readonly inputs: readonly Type[];
  /** Which result is wanted, and its element type. */
  readonly result: number;
  readonly output: Type;
}

export type ScalarRule = (at: Scalar, ...args: Parts[]) => Parts;
export type ScalarRules = Readonly<Record<string, ScalarRule>>;

export const integersOf = ({ fn }: Scalar, type: Type): Integers => new Integers(fn, widthOf(type));

export const mapValues = <From, To>(
  table: Readonly<Record<string, From>>,
  change: (value: From) => To,
): Record<string, To> => Object.fromEntries(Object.entries(table).map(([name, value]) => [name, change(value)]));
