import type { Location } from "../attributes/index.js";
import { InvalidIRError, Type } from "../types/index.js";
import type { GenericClass, InstanceTest } from "../types/instance-test.js";
import type { Block } from "./block.js";
import { noteChangeIn, noteChangeOf } from "./changes.js";
import { notAValue } from "./not-a-value.js";
import type { Operation } from "./operation.js";
import type { Region } from "./region.js";
import { declaredNameOf, INSPECT } from "../types/display.js";
import { argumentText } from "./ir-text.js";

/** Picks out types: one exact type, a class of types, or a guard. */
export type TypeMatcher<T extends Type> = ((type: Type) => type is T) | T | { readonly prototype: T };

/** An SSA value: the result of an operation, or the argument of a block. */
export abstract class Value<out T extends Type = Type> {
  declare static [Symbol.hasInstance]: InstanceTest<Value>;
  readonly type: T;
  /** @internal The newest use. */
  firstUse: Use | undefined = undefined;
  /** @internal The place in the printer's table of names. It may be left over from an earlier table. */
  nameIndex: number = 0;

  /** @internal */
  constructor(type: T) {
    this.type = type;
  }

  abstract readonly location: Location;
  /** Undefined for a block argument. */
  abstract readonly definingOp: Operation | undefined;
  /** The block in which the value is defined. */
  abstract readonly block: Block | undefined;

  /** The op that defines a result, less its regions, or the name and type of an argument. */
  abstract toString(): string;

  /** @internal */
  [INSPECT](): string {
    return this.toString();
  }

  get region(): Region | undefined {
    return this.block?.region;
  }

  /** A snapshot, newest first, so the IR may change while it is iterated. */
  get uses(): Use[] {
    const uses: Use[] = [];
    for (let use = this.firstUse; use; use = use.next) uses.push(use);
    return uses;
  }

  /** Whether `test` holds for each use. It stops at the first that fails, and takes no snapshot. */
  everyUse(test: (use: Use) => boolean): boolean {
    for (let use = this.firstUse; use; use = use.next) if (!test(use)) return false;
    return true;
  }

  get hasUses(): boolean {
    return this.firstUse !== undefined;
  }

  get hasOneUse(): boolean {
    return this.firstUse !== undefined && this.firstUse.next === undefined;
  }

  // A guard has a signature of its own: every function has a `prototype` of type `any`, which would be taken for `U`.
  is<U extends Type>(guard: (type: Type) => type is U): this is Value<U>;
  is<U extends Type>(genericClass: GenericClass<U>): this is Value<U>;
  is<U extends Type>(matcher: TypeMatcher<U>): this is Value<U>;
  is<U extends Type>(matcher: TypeMatcher<U> | GenericClass<U>): this is Value<U> {
    return matches(this.type, matcher);
  }

  /** Narrows a value whose type is known only at run time. Throws if the type does not match. */
  as<U extends Type>(guard: (type: Type) => type is U): Value<U>;
  as<U extends Type>(genericClass: GenericClass<U>): Value<U>;
  as<U extends Type>(matcher: TypeMatcher<U>): Value<U>;
  as<U extends Type>(matcher: TypeMatcher<U> | GenericClass<U>): Value<U> {
    const { type } = this;
    if (matches(type, matcher)) return this as Value as Value<U>;
    const wanted = typeof matcher === "function" ? declaredNameOf(matcher) || "the guard" : String(matcher);
    throw new InvalidIRError(`a value of type ${type.toString()} does not match ${wanted}`);
  }

  /** Changes the type in place. What the compiler knows of this value's type is then out of date. */
  setType(type: Type): void {
    (this as { type: Type }).type = type;
    noteChangeIn(this.block?.parentOp);
    this.definingOp?.signatureChanged();
    for (let use = this.firstUse; use; use = use.next) use.owner.signatureChanged();
  }

  replaceAllUsesWith(replacement: Value): void {
    if (!(replacement instanceof Value)) throw notAValue(replacement, "a replacement");
    if (replacement === this) return;
    while (this.firstUse) this.firstUse.set(replacement);
  }

  replaceUsesIf(replacement: Value, shouldReplace: (use: Use) => boolean): void {
    for (const use of this.uses) if (shouldReplace(use)) use.set(replacement);
  }
}

/** Whether a matcher picks out a type. */
export function matches(type: Type, matcher: TypeMatcher<Type> | GenericClass<Type>): boolean {
  if (typeof matcher !== "function") return type === matcher;
  const isClass = matcher.prototype === Type.prototype || matcher.prototype instanceof Type;
  return isClass ? type instanceof matcher : matcher(type);
}

export class OpResult<out T extends Type = Type> extends Value<T> {
  declare static [Symbol.hasInstance]: InstanceTest<OpResult>;
  readonly definingOp: Operation;
  readonly index: number;

  /** @internal */
  constructor(type: T, definingOp: Operation, index: number) {
    super(type);
    this.definingOp = definingOp;
    this.index = index;
  }

  get location(): Location {
    return this.definingOp.location;
  }

  get block(): Block | undefined {
    return this.definingOp.block;
  }

  toString(): string {
    return this.definingOp.context.textOf(this);
  }
}

export class BlockArgument<out T extends Type = Type> extends Value<T> {
  declare static [Symbol.hasInstance]: InstanceTest<BlockArgument>;
  readonly block: Block;
  location: Location;
  /** @internal */
  position: number;

  /** @internal */
  constructor(type: T, block: Block, index: number, location: Location) {
    super(type);
    this.block = block;
    this.position = index;
    this.location = location;
  }

  get index(): number {
    return this.position;
  }

  get definingOp(): undefined {
    return undefined;
  }

  toString(): string {
    return argumentText(this, this.block, this.position);
  }
}

/** One operand of one operation, linked into the use list of its value. */
export class Use {
  readonly owner: Operation;
  /** @internal */
  position: number;
  /** @internal */
  current: Value;
  /** @internal */
  next: Use | undefined = undefined;
  #previous: Use | undefined = undefined;
  /** @internal The owner's next operand. */
  nextOperand: Use | undefined = undefined;

  /** @internal */
  constructor(owner: Operation, index: number, value: Value) {
    this.owner = owner;
    this.position = index;
    this.current = value;
    this.link();
  }

  get index(): number {
    return this.position;
  }

  get value(): Value {
    return this.current;
  }

  set(value: Value): void {
    if (!(value instanceof Value)) throw notAValue(value, `operand ${this.position} of '${this.owner.name}'`);
    if (value.type !== this.current.type) this.owner.hasValidSignature = false;
    noteChangeOf(this.owner);
    this.unlink();
    this.current = value;
    this.link();
  }

  /** @internal Leaves the use list. Doing so twice is harmless. */
  unlink(): void {
    if (this.#previous) this.#previous.next = this.next;
    else if (this.current.firstUse === this) this.current.firstUse = this.next;
    if (this.next) this.next.#previous = this.#previous;
    this.#previous = this.next = undefined;
  }

  /** @internal A private method would take a word in every use. */
  link(): void {
    this.next = this.current.firstUse;
    if (this.next) this.next.#previous = this;
    this.current.firstUse = this;
  }
}
