import { Context } from "../../../runtime/context.js";
import { Dialect, type DialectSpec } from "../../../runtime/core/ir/dialect.js";
import type { OpSpec } from "../../../runtime/core/ir/op-spec.js";
import { OpView } from "../../../runtime/core/ir/op-view.js";
import { parseModule } from "../../../runtime/text/index.js";
import { verify } from "../../../runtime/verifier/index.js";

const many = [{ key: "all", arity: "variadic" }] as const;

/** Takes any operands and results. */
export const anyValues: OpSpec = { operands: many, results: many };

const COMMON: Record<string, OpSpec> = {
  op: anyValues,
  end: { operands: many, successors: many, traits: ["IsTerminator"] },
  scope: { ...anyValues, regions: many },
  isolated: { ...anyValues, regions: many, traits: ["IsIsolatedFromAbove"] },
};

/** A context with the dialect `t`. Hooks go under an op's mnemonic. */
export function contextWith(specs: Record<string, OpSpec> = {}, hooks: object = {}, rest: Partial<DialectSpec> = {}) {
  const ops = Object.entries({ ...COMMON, ...specs }).map(([mnemonic, spec]) => [
    mnemonic,
    class extends OpView {
      static readonly operationName = `t.${mnemonic}`;
      static define = () => spec;
    },
  ]);
  const dialect = new Dialect({ name: "t", ops: Object.fromEntries(ops), ...rest }, hooks);
  return new Context([dialect], { allowUnregistered: true });
}

/** Reads generic text, in which an op that ends its line may leave out `: () -> ()`. */
export function read(text: string, context = contextWith()) {
  const complete = text.replace(/^(?!.*->.*$)(?!\s*\^)(.*[)\]}>])$/gm, "$1 : () -> ()");
  return parseModule(context, complete, { verify: false }).operation;
}

export const errorsOf = (op: Parameters<typeof verify>[0]) => verify(op).diagnostics.map(({ message }) => message);

export const errorsIn = (text: string, context?: Context) => errorsOf(read(text, context));

/** The text of one op, with values of its operand types defined before it. */
export function applied(name: string, operands: string[], results: string[] = [], attributes = "") {
  const values = operands.map((type, n) => `%v${n} = "t.op"() : () -> (${type})\n`).join("");
  return `${values}"${name}"(${operands.map((_, n) => `%v${n}`)}) {${attributes}} : (${operands}) -> (${results})`;
}
