// From the name in the text to the kind of op, or to an error that says what to do.
import type { Context } from "../core/ir/context.js";
import type { OpInfo } from "../core/ir/op-info.js";
import { excerpt } from "../core/syntax/index.js";
import { InvalidIRError } from "../core/types/index.js";
import { didYouMean } from "../../shared/suggest.js";

function dialectOf(name: string): string {
  return name.slice(0, Math.max(name.indexOf("."), 0));
}

/** The op that a quoted name stands for. */
export function genericOp(context: Context, name: string): OpInfo {
  const registered = context.registeredOp(name);
  if (registered) return registered;
  if (name === "") throw new InvalidIRError("an op's name cannot be empty");
  if (name.includes("\0")) throw new InvalidIRError("an op's name cannot contain a null character");
  const dialect = context.dialect(dialectOf(name));
  if (dialect ? dialect.hasCppOnlyOp(name) : context.allowUnregistered) return context.requireOp(name);
  const problem = dialect
    ? `the dialect '${dialect.name}' has no op '${excerpt(name)}'`
    : `the op '${excerpt(name)}' belongs to no loaded dialect`;
  const advice = dialect
    ? ""
    : "; load its dialect (--load), or allow unregistered ones (--allow-unregistered-dialect)";
  throw new InvalidIRError(problem + (didYouMean(name, context.allOpNames()) || advice));
}

/** The op that a bare name stands for, where `defaultDialect` may be left out. */
export function customOp(context: Context, name: string, defaultDialect: string): OpInfo {
  return context.registeredOp(name) ?? shortOp(context, name, defaultDialect);
}

function shortOp(context: Context, name: string, defaultDialect: string): OpInfo {
  const isShort = !name.includes(".");
  const info = isShort ? context.registeredOp(`${defaultDialect}.${name}`) : undefined;
  if (info) return info;
  const opNames = context.allOpNames();
  const unknown = `unknown op '${excerpt(name)}'`;
  if (isShort) {
    const elsewhere = opNames.find((candidate) => candidate === `${dialectOf(candidate)}.${name}`);
    const hint = elsewhere ? `; did you mean '${elsewhere}'?` : didYouMean(`${defaultDialect}.${name}`, opNames);
    throw new InvalidIRError(unknown + hint);
  }
  const dialect = dialectOf(name);
  const advice = context.dialect(dialect)
    ? ""
    : `: the dialect '${excerpt(dialect)}' is not loaded (--load), so its ops can only be read in the generic form`;
  throw new InvalidIRError(unknown + advice + didYouMean(name, opNames));
}

/** The error for an op that is written in a custom syntax, and has none. */
export function noCustomSyntax({ name, missingSyntaxHook }: OpInfo): InvalidIRError {
  if (!missingSyntaxHook) {
    return new InvalidIRError(`'${name}' has no custom syntax; write it in the generic form: "${name}"(...)`);
  }
  const error = new InvalidIRError(
    `cannot read the custom syntax of '${name}': ${missingSyntaxHook.message}; ` +
      "supply the hook, or give the op in the generic form (mlir-opt --mlir-print-op-generic)",
  );
  return Object.assign(error, { cause: missingSyntaxHook });
}
