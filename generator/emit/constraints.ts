import { isAlwaysTrue, seesOnlySignature } from "../model/cpp/index.js";
import { definitionsBuiltBy } from "../model/format/index.js";
import type { Constraint, Shape } from "../model/index.js";
import { emitExpression, emitShape } from "./expressions/index.js";
import { arrow } from "./functions.js";
import { capitalize, pascalCase } from "./names.js";
import type { OutputModule } from "./output-module.js";
import { objectLiteral, stringLiteral, trueOrNothing } from "./text.js";

/** After its record, or else after the op and the operand that it is written on. */
function namesFor({ title, place }: Constraint, prefix: string, suffixOfPlace = ""): string[] {
  // Numbers in a row keep their separator, so that 1, 2 differs from 12.
  const joined = (words: string): string =>
    words
      .split(/(?<=\d)_(?=\d)/)
      .map(pascalCase)
      .join("_");
  return [...(title === undefined ? [] : [joined(title)]), joined(place) + suffixOfPlace].map((name) => prefix + name);
}

/**
 * The name of a constraint on `subject`, a TypeScript type. Undefined if it always holds. One trait can give each op
 * another test, so `opClass` tells those apart.
 */
export function emitConstraint(
  constraint: Constraint,
  subject: string,
  module: OutputModule,
  opClass?: string,
  details?: string,
): string | undefined {
  if (isAlwaysTrue(constraint.test)) return undefined;
  const isOnOp = subject === "ods.Operation";
  const name = isOnOp ? "op" : "self";
  const body = emitExpression(
    constraint.test,
    module,
    isOnOp ? { op: name, context: "context" } : { self: name, context: "context" },
  );
  const built = definitionsBuiltBy(constraint.test).filter(({ bundledAs }) => bundledAs === undefined);
  const keptTests = built.map((each) => `gen.mayBeKept(context, ${module.valueName(each)})`);
  const value = objectLiteral({
    summary: stringLiteral(constraint.summary),
    bySignature: trueOrNothing(isOnOp && seesOnlySignature(constraint.test)),
    test: arrow(
      [{ name }, { name: "context" }],
      keptTests.length > 0 ? [`(${body})`, ...keptTests].join(" || ") : body,
    ),
    details,
  });
  const place = opClass && constraint.title ? `${opClass}_${constraint.title}` : constraint.place;
  const hints = namesFor({ ...constraint, place }, isOnOp ? "check" : "is");
  return module.share(hints, (shared) => `const ${shared}: gen.Constraint<${subject}> = ${value};`);
}

/** The static type of the IR types that meet a constraint. A union gets a name, for the compiler's messages. */
export function emitTypeShape(constraint: Constraint, module: OutputModule): string {
  const { shape } = constraint;
  const text = emitShape(shape, "type", module);
  if (!isUnion(shape)) return text;
  const hints = namesFor(constraint, "", constraint.name === undefined ? "Type" : "").map(capitalize);
  return module.share(hints, (shared) => `export type ${shared} = ${text};`);
}

const isUnion = (shape: Shape): boolean => shape.kind === "union" && shape.members.length > 1;
