/** A hook as the runtime stores it. The generated hooks interface of each dialect has the real signatures. */
export type Hook = (...args: never[]) => unknown;

/** Something was asked of a dialect that was loaded without the hook for it. */
export class MissingHookError extends Error {
  /** The hook's path among its dialect's hooks, such as "AddOp.verify". */
  readonly hook: string;

  constructor(dialect: string, hook: string) {
    super(`the dialect '${dialect}' was loaded without the hook ${hook}`);
    this.hook = hook;
  }
}

/** The own member `name` of a table of hooks. */
export function hookMember(table: unknown, name: string): unknown {
  if (typeof table !== "object" || table === null || !Object.hasOwn(table, name)) return undefined;
  return Reflect.get(table, name);
}

export function hookIn(table: unknown, name: string): Hook | undefined {
  const member = hookMember(table, name);
  return typeof member === "function" ? (member as Hook) : undefined;
}

/** Calls a hook with the signature that the generator declared for it. */
export function invoke<Result>(hook: Hook, ...args: unknown[]): Result {
  return (hook as (...args: unknown[]) => Result)(...args);
}

const signatureHooks = new WeakSet<Hook>();

/**
 * Marks a `verify` hook that looks at nothing but its op's types, attributes and counts. It is then asked once for each
 * combination of those, not once for each op.
 */
export function bySignature<Op>(verify: (op: Op) => void): (op: Op) => void {
  signatureHooks.add(verify);
  return verify;
}

export const isBySignature = (hook: Hook | undefined): boolean => hook !== undefined && signatureHooks.has(hook);
