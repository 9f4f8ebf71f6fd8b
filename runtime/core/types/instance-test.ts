// TypeScript gives `any` for each type argument of a generic class that it learns of through `instanceof` or through the
// class's `prototype`. So each generic class declares, with no code, what its instances are.

/** The type of `Symbol.hasInstance` on a class whose instances are known to be no more than `Instance`. */
export type InstanceTest<Instance> = (value: unknown) => value is Instance;

/** A class that declares an `InstanceTest`. */
export interface GenericClass<Instance> {
  readonly [Symbol.hasInstance]: InstanceTest<Instance>;
}

/** What `instanceof` tells of a value, for any class. */
export type InstanceOf<Class extends { readonly prototype: unknown }> =
  Class extends GenericClass<infer Instance> ? Instance : Class["prototype"];
