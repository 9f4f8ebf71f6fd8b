import { integerConstantOf, type Speculatability, type Value } from "ods-ts";

interface DivisionHooks {
  getSpeculatability(op: { readonly rhs: Value }): Speculatability;
}

/** A division may run ahead of its guard if its divisor is a constant, and none of those that can trap. */
function trapsOn(...divisors: readonly bigint[]): DivisionHooks {
  return {
    getSpeculatability({ rhs }) {
      const divisor = integerConstantOf(rhs);
      return divisor && !divisors.includes(divisor.signedValue) ? "Speculatable" : "NotSpeculatable";
    },
  };
}

export const unsignedDivision: DivisionHooks = trapsOn(0n);
export const signedDivision: DivisionHooks = trapsOn(0n, -1n);
