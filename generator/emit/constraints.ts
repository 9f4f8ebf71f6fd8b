import { isAlwaysTrue, seesOnlySignature } from "../model/cpp/index.js";
import { definitionsBuiltBy } from "../model/format/index.js";
import type { Constraint, Shape } from "../model/index.js";
import { emitExpression, emitShape } from "./expressions/index.js";
import { arrow } from "./functions.js";
import { pascalCase } from "./names.js";
import type { OutputModule } from "./output-module.js";
import { objectLiteral, stringLiteral, trueOrNothing } from "./text.js";

const titleOf = ({ name, summary }: Constraint): string =>
  pascalCase(name ?? summary.split(/\W+/).slice(0, 5).join(" "));

/** The name of a constraint on `subject`, a TypeScript type. Undefined if it always holds. */
export function emitConstraint(constraint: Constraint, subject: string, module: OutputModule): string | undefined {
  if (isAlwaysTrue(constraint.test)) return undefined;
  const isOnOp = subject === "ods.Operation";
  const name = isOnOp ? "op" : "self";
  const body = emitExpression(
    constraint.test,
    module,
    isOnOp ? { op: name, context: "context" } : { self: name, context: "context" },
  );
  const built = definitionsBuiltBy(constraint.test).filter(({ bundledAs }) => bundledAs === undefined);
  const excuse = built.map((each) => `gen.mayBeKept(context, ${module.valueName(each)})`);
  const value = objectLiteral({
    summary: stringLiteral(constraint.summary),
    bySignature: trueOrNothing(isOnOp && seesOnlySignature(constraint.test)),
    test: arrow([{ name }, { name: "context" }], excuse.length > 0 ? [`(${body})`, ...excuse].join(" || ") : body),
  });
  const hint = `is${titleOf(constraint) || "Valid"}`;
  return module.share(hint, (shared) => `const ${shared}: gen.Constraint<${subject}> = ${value};`);
}

/** The static type of the IR types that meet a constraint. A union gets a name, for the compiler's messages. */
export function emitTypeShape(constraint: Constraint, module: OutputModule): string {
  const { shape } = constraint;
  const text = emitShape(shape, "type", module);
  if (!isUnion(shape)) return text;
  const hint = titleOf(constraint) || "AllowedType";
  return module.share(hint, (shared) => `type ${shared} = ${text};`);
}

const isUnion = (shape: Shape): boolean => shape.kind === "union" && shape.members.length > 1;
