// The casts that look through an alias type, as the facts about a project's C++ name them.
import type { AliasFact } from "../core/cpp-facts.js";
import type { CppScope, Definition } from "../core/declarations.js";
import { resolveName } from "../core/namespaces.js";
import { ANY_SHAPE, ANY_TYPE, BOOL, type Shape } from "../core/value-type.js";
import { cast, isa } from "./casts.js";
import { classNamed } from "./classes.js";
import { conditional, convert } from "./convert.js";
import type { Expression } from "./expression.js";
import * as n from "./nodes.js";
import { union } from "./shapes.js";
import { lastSegment, type Name, nameText } from "./syntax.js";

const CASTS = ["isa", "cast", "dynCast"] as const;

/** The alias types of one `AliasFact`, as the input declares them. */
class Aliases {
  readonly #scope: CppScope;
  readonly #definitions: Definition[] = [];
  /** The parameter that holds the inner type, by each name that an alias may have at run time. */
  readonly #parameters = new Map<string, string>();
  readonly #shape: Shape;

  constructor({ types }: AliasFact, scope: CppScope) {
    this.#scope = scope;
    for (const { class: cppName, type, parameter } of types) {
      this.#parameters.set(type, parameter);
      const definition = scope.lookup(`::${cppName.replace(/^::/, "")}`);
      if (definition?.kind !== "type") continue;
      this.#definitions.push(definition);
      this.#parameters.set(`${definition.dialect}.${definition.mnemonic ?? definition.className}`, parameter);
    }
    const shapes = this.#definitions.map((definition): Shape => ({ kind: "definition", definition }));
    this.#shape = shapes.length === types.length ? union(shapes) : ANY_SHAPE;
  }

  isa(classes: readonly Name[], type: Expression): Expression {
    const names = [...this.#parameters.keys()].map(n.text);
    const isAlias = { ...n.support("hasTypeName", BOOL, type, ...names), implies: this.#shape };
    const throughAlias = n.logical("and", [isAlias, isa(classes, this.#unwrapped(type), this.#scope)]);
    return n.logical("or", [isa(classes, type, this.#scope), throughAlias]);
  }

  cast(name: Name, type: Expression): Expression {
    const scope = this.#scope;
    const shape = classNamed(name, scope)?.shape ?? ANY_SHAPE;
    // An alias may itself be of the class, of a base class or of an interface, and is then left as it is.
    const mayBeAlias =
      shape.kind === "definition" ? this.#definitions.includes(shape.definition) : shape.kind === "any";
    const inner = this.#unwrapped(type);
    return cast(name, mayBeAlias ? conditional(isa([name], type, scope), type, inner, ANY_TYPE) : inner, scope);
  }

  #unwrapped(type: Expression): Expression {
    const pairs = [...this.#parameters].map((pair) => n.list(pair.map(n.text)));
    return n.support("unwrapAliases", ANY_TYPE, type, ...pairs);
  }
}

/** `name<Classes>(subject)`. Undefined unless the facts list `name` as such a cast. */
export function castThroughAliases(name: Name, subject: Expression, scope: CppScope): Expression | undefined {
  const classes = lastSegment(name).templateArguments.map((argument) => argument.name);
  if (classes.length === 0) return undefined;
  const found = resolveName(nameText(name), scope.namespace, (cppName) =>
    (scope.facts.aliases ?? [])
      .flatMap((fact) => CASTS.map((action) => ({ fact, action })))
      .findLast(({ fact, action }) => fact[action]?.some((each) => each.replace(/^::/, "") === cppName)),
  );
  if (!found) return undefined;

  const aliases = new Aliases(found.fact, scope);
  const type = convert(subject, ANY_TYPE);
  if (found.action === "cast") return aliases.cast(classes[0], type);
  const isPresent = subject.type.kind === "optional" ? [n.isPresent(subject)] : [];
  const test = n.logical("and", [...isPresent, aliases.isa(classes, type)]);
  if (found.action === "isa") return test;
  const value = aliases.cast(classes[0], type);
  return { ...conditional(test, value, n.nothing(), n.optionalOf(value.type)), seenAs: value.seenAs };
}
