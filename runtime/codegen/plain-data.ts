// The parameters to which the config gives a TypeScript type. They are compared by what they hold.
import { AffineMap, Attribute, IntegerSet } from "../core/attributes/index.js";
import { Interner, InvalidIRError, Type } from "../core/types/index.js";

const copies = new Interner<object>();
const identities = new WeakMap<object, number>();
let nextIdentity = 0;

/** A text that is the same for two values exactly if they are one primitive or one object. */
export function identityKey(value: unknown): string {
  if (value instanceof Type) return `!${value.uniqueId}`;
  if (value instanceof Attribute) return `#${value.uniqueId}`;
  if (typeof value === "string") return `${value.length}"${value}`;
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "function" && (typeof value !== "object" || value === null))
    return Object.is(value, -0) ? "-0" : String(value);
  if (!identities.has(value)) identities.set(value, nextIdentity++);
  return `@${identities.get(value)}`;
}

const isAffineExpr = (value: object): boolean => "uniqueId" in value && "knownDivisor" in value;

const isInterned = (value: object): boolean =>
  [Type, Attribute, AffineMap, IntegerSet].some((kind) => value instanceof kind) || isAffineExpr(value);

function sharedCopy(value: unknown, enclosing: readonly unknown[]): unknown {
  if (value === null || !["object", "function", "symbol"].includes(typeof value)) return value;
  if (typeof value === "object" && isInterned(value)) return value;
  if (enclosing.includes(value)) throw new InvalidIRError("a parameter cannot contain itself");
  const copyOf = (part: unknown): unknown => sharedCopy(part, [...enclosing, value]);
  if (Array.isArray(value)) {
    const items = Array.from(value, copyOf);
    return copies.get(`[${items.map(identityKey).join()}]`, () => Object.freeze(items));
  }
  const prototype: object | null = Object.getPrototypeOf(value);
  if (prototype !== Object.prototype && prototype !== null) {
    throw new InvalidIRError(
      `a parameter cannot hold a ${prototype.constructor.name}, which has no content to compare; ` +
        "use primitives, arrays, plain objects, types and attributes",
    );
  }
  const entries = Object.entries(Object(value))
    .filter(([, member]) => member !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, member]) => [key, copyOf(member)]);
  return copies.get(`{${entries.flat().map(identityKey).join()}}`, () => Object.freeze(Object.fromEntries(entries)));
}

/** The one frozen copy of all data that equals `value`. The order of keys, and members that are undefined, do not count. */
export const plainData = <Data>(value: Data): Data => sharedCopy(value, []) as Data;
