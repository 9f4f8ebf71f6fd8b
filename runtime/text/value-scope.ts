import { Block } from "../core/ir/block.js";
import type { UnresolvedOperand } from "../core/ir/op-syntax.js";
import { OpResult, type Value } from "../core/ir/value.js";
import { excerpt, note, type Parser } from "../core/syntax/index.js";
import type { Type } from "../core/types/index.js";
import type { SourceNames } from "./source-names.js";

/** A mistake that does not stop the parser. */
export interface Unresolved {
  readonly message: string;
  readonly position: number;
}

interface ForwardUse {
  readonly placeholder: Value;
  readonly position: number;
}

/** What one `%name` means at present. It outlives its scope, since the next function tends to use the same names. */
class Binding {
  readonly name: string;
  /** The name stands for `count` results from this one on, or for this argument. */
  first: Value | undefined = undefined;
  /** 0 while the name is not defined. */
  count: number = 0;
  position: number = 0;
  /** By result number. */
  forwardUses: Map<number, ForwardUse> | undefined = undefined;

  constructor(name: string) {
    this.name = name;
  }

  /** Undefined unless the name is defined, with that many values. */
  valueAt(number: number): Value | undefined {
    if (number >= this.count) return undefined;
    const { first } = this;
    return number > 0 && first instanceof OpResult ? first.definingOp.resultAt(first.index + number) : first;
  }
}

const ZERO = 0x30;
const LONGEST_NUMBERED_NAME = "%9999999".length;

/** The number in a name such as `%12`, or -1. The lexer lets only digits follow a first digit. */
function numberIn(name: string): number {
  let number = name.charCodeAt(1) - ZERO;
  if (number < 0 || number > 9 || name.length > LONGEST_NUMBERED_NAME || (number === 0 && name.length > 2)) return -1;
  for (let n = 2; n < name.length; n++) number = number * 10 + name.charCodeAt(n) - ZERO;
  return number;
}

const spell = (name: string, number: number): string => excerpt(name) + (number > 0 ? `#${number}` : "");

/** The `%names` that are visible where the parser stands, and those used ahead of their definitions. */
export class ValueScope {
  /** Where to keep the names, if they are wanted. */
  sourceNames: SourceNames | undefined = undefined;
  /** Values whose definitions could not be read. Each takes the type that it is first used as. */
  readonly untyped: Set<Value> = new Set();
  readonly #parser: Parser;
  readonly #named = new Map<string, Binding>();
  /** Printed IR has mostly numbers for names, and an array finds those far quicker. */
  readonly #numbered: Binding[] = [];
  readonly #defined: Binding[] = [];
  #definedCount: number = 0;
  readonly #placeholders = new Block();
  #forwardUseCount: number = 0;

  constructor(parser: Parser) {
    this.#parser = parser;
  }

  /** To be given to `leave` at the end of a region. */
  enter(): number {
    return this.#definedCount;
  }

  leave(mark: number): void {
    const defined = this.#defined;
    for (let n = mark; n < this.#definedCount; n++) defined[n].count = 0;
    this.#definedCount = mark;
  }

  /** Makes `name` stand for `count` values, from `first` on. */
  define(name: string, position: number, first: Value, count: number): void {
    const binding = this.#binding(name);
    if (binding.count > 0) {
      throw this.#error(`redefinition of SSA value '${excerpt(name)}'`, position, "first defined here", binding);
    }
    this.sourceNames?.keep(first, name);
    binding.first = first;
    binding.count = count;
    binding.position = position;
    this.#defined[this.#definedCount++] = binding;
    if (binding.forwardUses) this.#settle(name, binding, binding.forwardUses);
  }

  resolve({ name, number, position }: UnresolvedOperand, type: Type): Value {
    const binding = this.#binding(name);
    const value = binding.valueAt(number);
    if (value) {
      if (value.type === type || this.#adopts(value, type)) return value;
      const message = `'${spell(name, number)}' is used as '${type}', but has type '${value.type}'`;
      throw this.#error(message, position, "defined here", binding);
    }
    if (binding.count > 0) {
      const message = `'${spell(name, number)}' does not exist: the last result number is ${binding.count - 1}`;
      throw this.#parser.error(message, position);
    }
    const earlier = binding.forwardUses?.get(number);
    if (earlier?.placeholder.type === type) return earlier.placeholder;
    if (earlier) {
      const message = `'${spell(name, number)}' is used as '${type}', but before as '${earlier.placeholder.type}'`;
      throw this.#error(message, position, "first used here", earlier);
    }
    const placeholder = this.#placeholders.addArgument(type, this.#parser.locationAt(position));
    (binding.forwardUses ??= new Map()).set(number, { placeholder, position });
    this.#forwardUseCount++;
    return placeholder;
  }

  /** The first use of each value that was never defined. */
  get unresolved(): Unresolved[] {
    if (this.#forwardUseCount === 0) return [];
    return [...this.#named.values(), ...Object.values(this.#numbered)].flatMap(({ name, forwardUses }) =>
      [...(forwardUses ?? [])].map(([number, { position }]) => ({
        message: `use of undeclared SSA value '${spell(name, number)}'`,
        position,
      })),
    );
  }

  /** Undefined unless the name is visible. */
  lookup(name: string, number: number): Value | undefined {
    return this.#binding(name).valueAt(number);
  }

  #adopts(value: Value, type: Type): boolean {
    if (!this.untyped.delete(value)) return false;
    value.setType(type);
    return true;
  }

  #binding(name: string): Binding {
    const number = numberIn(name);
    if (number >= 0) return (this.#numbered[number] ??= new Binding(name));
    let binding = this.#named.get(name);
    if (!binding) this.#named.set(name, (binding = new Binding(name)));
    return binding;
  }

  #settle(name: string, binding: Binding, uses: Map<number, ForwardUse>): void {
    for (let number = 0; number < binding.count; number++) {
      const use = uses.get(number);
      const value = binding.valueAt(number);
      if (!use || !value) continue;
      if (value.type !== use.placeholder.type && !this.#adopts(value, use.placeholder.type)) {
        const message = `'${spell(name, number)}' has type '${value.type}', but was used as '${use.placeholder.type}'`;
        throw this.#error(message, binding.position, "first used here", use);
      }
      use.placeholder.replaceAllUsesWith(value);
      uses.delete(number);
      this.#forwardUseCount--;
    }
  }

  #error(message: string, position: number, remark: string, other: { readonly position: number }): Error {
    return this.#parser.error(message, position, [note(this.#parser.locationAt(other.position), remark)]);
  }
}
