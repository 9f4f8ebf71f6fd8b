import { InvalidIRError } from "../core/types/index.js";
import type { InstanceTest } from "../core/types/instance-test.js";

/** What the cases of both kinds of enum have in common. */
export interface Enum<Plain, Input = Plain> {
  readonly name: string;
  /** The spelling and the number of each case, in the order declared. */
  readonly cases: ReadonlyMap<string, bigint>;
  toInteger(value: Input): bigint;
  /** Undefined if the number is not a value of this enum. */
  fromInteger(value: bigint): Plain | undefined;
}

export type EnumCases<Case> = readonly (readonly [spelling: Case, value: bigint])[];

function valueOfCase({ name, cases }: Enum<unknown, never>, spelling: string): bigint {
  const value = cases.get(spelling);
  if (value === undefined) throw new InvalidIRError(`'${spelling}' is not a case of ${name}`);
  return value;
}

/** An enum whose value is one case. */
export class IntEnum<Case extends string> implements Enum<Case> {
  declare static [Symbol.hasInstance]: InstanceTest<IntEnum<string>>;
  readonly name: string;
  readonly cases: ReadonlyMap<Case, bigint>;
  readonly #spellings: ReadonlyMap<bigint, Case>;

  constructor(name: string, cases: EnumCases<Case>) {
    this.name = name;
    this.cases = new Map(cases);
    this.#spellings = new Map(cases.toReversed().map(([spelling, value]) => [value, spelling]));
  }

  toInteger(value: Case): bigint {
    return valueOfCase(this, value);
  }

  fromInteger(value: bigint): Case | undefined {
    return this.#spellings.get(value);
  }
}

/** Flags as a builder takes them: one case, or a list. A case may stand for several bits, or for none. */
export type Flags<Case extends string> = Case | readonly Case[];

export interface BitEnumSyntax {
  /** With its spaces, as it is printed. */
  readonly separator: string;
  /** Whether a case that stands for several bits is printed in their place. */
  readonly printsGroups: boolean;
  /** The cases that are declared as groups. One of several bits counts as a group in any case. */
  readonly groups?: readonly string[];
  /** Whether a value that is not a single case is printed as a string. */
  readonly quoted: boolean;
}

export const isOneBit = (bits: bigint): boolean => bits !== 0n && (bits & (bits - 1n)) === 0n;

const KEPT_LIST_COUNT = 256;

/** An enum whose value is a set of flags, read back as the list of its single-bit cases. */
export class BitEnum<Case extends string> implements Enum<readonly Case[], Flags<Case>> {
  declare static [Symbol.hasInstance]: InstanceTest<BitEnum<string>>;
  readonly name: string;
  readonly cases: ReadonlyMap<Case, bigint>;
  readonly syntax: BitEnumSyntax;
  /** Ops use few combinations of flags, and each reading of their flags asks for one. */
  readonly #lists = new Map<bigint, readonly Case[]>();

  constructor(name: string, cases: EnumCases<Case>, syntax: BitEnumSyntax) {
    this.name = name;
    this.cases = new Map(cases);
    this.syntax = syntax;
  }

  toInteger(flags: Flags<Case>): bigint {
    if (typeof flags === "string") return valueOfCase(this, flags);
    return flags.reduce((bits, flag) => bits | valueOfCase(this, flag), 0n);
  }

  fromInteger(value: bigint): readonly Case[] | undefined {
    const known = this.#lists.get(value);
    if (known) return known;
    const flags = this.#list(value);
    if (flags && this.#lists.size < KEPT_LIST_COUNT) this.#lists.set(value, flags);
    return flags;
  }

  #list(value: bigint): readonly Case[] | undefined {
    const contained = [...this.cases].filter(([, bits]) => bits !== 0n && (value & bits) === bits);
    const flags: Case[] = [];
    let left = value;
    // A group is named only for bits that have no case of their own.
    for (const single of [true, false]) {
      for (const [spelling, bits] of contained) {
        if (isOneBit(bits) !== single || (left & bits) === 0n) continue;
        flags.push(spelling);
        left &= ~bits;
      }
    }
    return left === 0n ? Object.freeze(flags) : undefined;
  }
}
