// What the generated code can do before any hook is written.
import { type Expression, hooksIn, needsHook, nodesOf } from "../cpp/index.js";
import type { Declaration, Definition } from "./declarations.js";
import type { DefinitionModel } from "../definitions/definition-model.js";
import { definitionsImplying, definitionsOpenedBy, strippedInDefinition, strippedInOp } from "../format/index.js";
import { hasVerifier } from "../definitions/interfaces.js";
import type { DialectModel, Model } from "./model.js";
import { membersOf } from "../ops/op-members.js";
import type { OpModel } from "../ops/op-model.js";

/** What an op can do with no hook supplied. */
export interface OpCoverage {
  readonly name: string;
  /** It reads and prints as MLIR writes it. */
  readonly syntax: boolean;
  /** All that its .td declares is checked. A rule that the .td only names, and leaves to C++, does not count. */
  readonly constraints: boolean;
  /** The hooks that would complete it. */
  readonly missing: readonly string[];
}

type Expressions = readonly (Expression | undefined)[];

const functionsIn = (expressions: Expressions): string[] =>
  expressions.flatMap((expression) => (expression ? hooksIn(expression) : [])).map((name) => `functions.${name}`);

/** Each implementer answers these in its own way, which is C++ unless the interface is bundled. */
const interfaceCallsIn = (expressions: Expressions): string[] =>
  expressions
    .flatMap((expression) => (expression ? nodesOf(expression) : []))
    .flatMap((node) =>
      node.kind === "interfaceCall" && node.of.bundledAs === undefined ? `${node.of.className}.${node.name}` : [],
    );

const hasCppRules = ({ hooks, traits }: OpModel): boolean =>
  hooks.some((hook) => hook === "verify" || hook === "verifyRegions" || hook === "inferReturnTypes") ||
  traits.unknownTraits.length > 0 ||
  traits.interfaces.some(hasVerifier);

/** MLIR's format leaves the terminator out, and reading it back takes the terminator's name. */
const hasUnknownTerminator = ({ traits }: OpModel): boolean =>
  traits.uncheckable.some((name) => name.startsWith("SingleBlockImplicitTerminator<"));

export class Coverage {
  readonly #definitions: ReadonlyMap<Definition, DefinitionModel>;
  readonly #nameOf: (declaration: Declaration) => string;

  constructor({ dialects }: Model, nameOf: (declaration: Declaration) => string) {
    this.#definitions = new Map(
      dialects.flatMap(({ definitions }) => definitions).map((each) => [each.declaration, each]),
    );
    this.#nameOf = nameOf;
  }

  of(op: OpModel): OpCoverage {
    const { format, traits } = op;
    const withOwner = (hook: string): string => (hook.includes(".") ? hook : `${this.#nameOf(op.declaration)}.${hook}`);
    const methods = op.implementations.flatMap(({ method, source }) => (source.kind === "hook" ? method.name : []));
    const derived = op.derived.flatMap(({ body, hookName }) => (body ? [] : hookName));
    const shared = [
      ...op.implementations.flatMap(({ method, owner, source }) =>
        source.kind === "sharedHook" ? `interfaces["${owner.cppName}"].${method.name}` : [],
      ),
      ...traits.interfaces.filter(hasVerifier).map(({ cppName }) => `interfaces["${cppName}"].verify`),
    ];
    const tests = [...membersOf(op).map(({ constraint }) => constraint), ...traits.checks].map(({ test }) => test);
    const forValues = [...interfaceCallsIn(tests), ...this.#syntaxHooks(definitionsOpenedBy(tests))];
    const forChecks = [...functionsIn(tests), ...forValues];
    const stripped = format ? strippedInOp(format).filter((each) => !this.#isBracketed(each)) : [];
    const forSyntax = [
      ...(format ? [...format.hooks, ...this.#syntaxHooks([...definitionsImplying(format), ...stripped])] : []),
      ...[...op.hooks, ...methods].filter((hook) => hook === "parse" || hook === "getDefaultDialect"),
    ];
    const forDefaults = functionsIn(op.properties.map((property) => property.default));
    return {
      name: op.declaration.name,
      syntax: forSyntax.length === 0 && !(format && hasUnknownTerminator(op)),
      constraints: !tests.some(needsHook) && forValues.length === 0 && traits.uncheckable.length === 0,
      missing: [
        ...new Set(
          [...op.hooks, ...derived, ...methods, ...shared, ...forSyntax, ...forChecks, ...forDefaults].map(withOwner),
        ),
      ],
    };
  }

  /** One line on a dialect. */
  summary({ name, ops }: DialectModel): string {
    if (ops.length === 0) return `${name}: no ops`;
    const covered = ops.map((op) => this.of(op));
    const count = (field: "syntax" | "constraints"): number => covered.filter((op) => op[field]).length;
    return (
      `${name}: ${ops.length} ${ops.length === 1 ? "op" : "ops"}; without hooks, ${count("syntax")} with their syntax, ` +
      `${count("constraints")} with all declared constraints; ${ops.filter(hasCppRules).length} with further rules in C++`
    );
  }

  /** The hooks without which these, or what they spell out inside them, are kept as text. */
  #syntaxHooks(definitions: readonly Definition[]): string[] {
    const hooks: string[] = [];
    const reached = new Set(definitions);
    for (const definition of reached) {
      const model = this.#definitions.get(definition);
      if (!model) continue;
      if (!model.format) hooks.push(...["parse", "print"].map((hook) => `${this.#nameOf(definition)}.${hook}`));
      else {
        hooks.push(...model.format.hooks);
        for (const inner of strippedInDefinition(model.format)) reached.add(inner);
      }
    }
    return hooks;
  }

  /** Text between `<` and `>` can be kept even where no mnemonic comes before it. */
  #isBracketed(definition: Definition): boolean {
    const elements = this.#definitions.get(definition)?.format?.elements ?? [];
    const literals = elements.map((element) => (element.kind === "literal" ? element.text : ""));
    return literals[0] === "<" && literals.at(-1) === ">";
  }
}
