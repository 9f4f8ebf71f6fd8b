// Writes one translated expression as TypeScript.
import {
  type Binding,
  type Expression,
  isWide,
  mayBeUndecided,
  OPEN_CLASSES,
  someNode,
} from "../../model/cpp/index.js";
import type { Shape } from "../../model/core/value-type.js";
import { memberName } from "../names.js";
import type { OutputModule } from "../output-module.js";
import { access, bracketed, indent, propertyKey, stringLiteral } from "../text.js";
import { emitLiteral } from "./literals.js";
import { Narrowing } from "./narrowing.js";
import { emitValueType, functionType } from "./value-types.js";

/** The code for what an expression may refer to. Each is a name, a member or a call. */
export interface Bindings {
  readonly self?: string;
  /** An `ods.Operation`. */
  readonly op?: string;
  /** The type, the attribute or the view of an interface. */
  readonly instance?: string;
  /** That of the op, if absent. */
  readonly context?: string;
  readonly variables?: ReadonlyMap<string, string>;
}

type Node<Kind extends Expression["kind"]> = Expression & { readonly kind: Kind };

/** Code, and how tightly it binds. */
type Code = readonly [text: string, precedence: number];
const [LOOSEST, OR, AND, COMPARISON, SUM, PRODUCT, PREFIX, TIGHTEST] = [0, 1, 2, 3, 4, 5, 6, 7];
const PRECEDENCE: Readonly<Record<string, number>> = { "+": SUM, "-": SUM, "*": PRODUCT };
const LINE_WIDTH = 90;

const atLeast = (least: number, [text, precedence]: Code): string => (precedence < least ? `(${text})` : text);
const call = (callee: string, args: readonly string[]): Code => [bracketed(`${callee}(`, args, ")"), TIGHTEST];

export class ExpressionWriter {
  readonly #module: OutputModule;
  readonly #bindings: Bindings;
  readonly #locals = new Map<number, string>();
  /** Whether code that may throw on unexpected IR was written since the innermost guard began. */
  #mayFail = false;

  constructor(module: OutputModule, bindings: Bindings) {
    this.#module = module;
    this.#bindings = bindings;
  }

  text(node: Expression, facts: Narrowing, least = LOOSEST): string {
    return atLeast(least, this.#code(node, facts));
  }

  /** For an operand whose truth the code after it cannot rely on. */
  #inner(node: Expression, facts: Narrowing, least = LOOSEST): string {
    const branch = new Narrowing(facts);
    const text = this.text(node, branch, least);
    facts.join(branch);
    return text;
  }

  #code(node: Expression, facts: Narrowing): Code {
    const module = this.#module;
    const all = (operands: readonly Expression[]): string[] => operands.map((operand) => this.#inner(operand, facts));
    const object = (operand: Expression): string => this.#inner(operand, facts, TIGHTEST);
    switch (node.kind) {
      case "literal": {
        const text = emitLiteral(node);
        return [text, /^[-\d]/.test(text) ? PREFIX : TIGHTEST];
      }
      case "binding":
        return [this.#binding(node.name), TIGHTEST];
      case "variable":
        return [this.#bindings.variables?.get(node.name) ?? unbound(node.name), TIGHTEST];
      case "local":
        return [this.#locals.get(node.id) ?? unbound("a local"), TIGHTEST];
      case "constant":
        return [`ods.${node.name}`, TIGHTEST];
      case "declaration":
        return [module.valueName(node.of), TIGHTEST];
      case "lambda":
        return this.#lambda(node, facts);
      case "list":
        return [bracketed("[", all(node.operands), "]"), TIGHTEST];
      case "and":
      case "or":
        return this.#logical(node.kind, node.operands, facts);
      case "not": {
        const [operand] = node.operands;
        if (operand.kind === "equal" || operand.kind === "isPresent") return this.#comparison(operand, false, facts);
        return [`!${this.#inner(operand, facts, PREFIX)}`, PREFIX];
      }
      case "equal":
      case "isPresent":
        return this.#comparison(node, true, facts);
      case "binary": {
        const precedence = PRECEDENCE[node.operator] ?? (node.type.kind === "bool" ? COMPARISON : LOOSEST);
        const least = precedence === LOOSEST ? PREFIX : precedence + 1;
        return [
          node.operands.map((operand) => this.#inner(operand, facts, least)).join(` ${node.operator} `),
          precedence,
        ];
      }
      case "conditional": {
        const [test, ifTrue, ifFalse] = node.operands;
        const branch = new Narrowing(facts);
        const start = `${this.text(test, branch, OR)} ? ${this.text(ifTrue, branch, OR)}`;
        facts.join(branch);
        return [`${start} : ${this.#inner(ifFalse, facts)}`, LOOSEST];
      }
      case "convert":
        return this.#conversion(node, all(node.operands));
      case "assume":
        return call(`gen.assume<${emitValueType(node.type, module, "output")}>`, all(node.operands));
      case "cast":
        return this.#cast(node, facts);
      case "is":
        return this.#instanceTest(node, facts);
      case "guard":
        return this.#guard(node, facts);
      case "field":
        return [`${object(node.operands[0])}.${node.name}`, TIGHTEST];
      case "parameter": {
        const [owner] = node.operands;
        return [
          access(object(owner), memberName(owner.type.kind === "type" ? "type" : "attribute", node.parameter.name)),
          TIGHTEST,
        ];
      }
      case "call":
        this.#mayFail ||= node.mayFail === true;
        if (node.of === "object") return call(`${object(node.operands[0])}.${node.name}`, all(node.operands.slice(1)));
        return call(`${node.of === "support" ? "gen" : "ods"}.${node.name}`, all(node.operands));
      case "interfaceCall":
        return call(access(object(node.operands[0]), memberName(node.of.of, node.name)), all(node.operands.slice(1)));
      case "opMember":
        return this.#opMember(node);
      case "construct": {
        const { kind, parameters } = node.definition;
        const entries = all(node.operands).map(
          (value, index) => `${propertyKey(memberName(kind, parameters[index].name))}: ${value}`,
        );
        this.#mayFail ||= entries.length > 0;
        return [
          `${module.valueName(node.definition)}.get(${parameters.length > 0 ? bracketed("{", entries, "}") : ""})`,
          TIGHTEST,
        ];
      }
      case "hook": {
        const type = functionType(
          node.operands.map((operand) => operand.type),
          node.type,
          module,
        );
        module.groupHooks.push({ group: "functions", name: node.name, type });
        const names = [module.hookOwner, node.name].map(stringLiteral);
        const falseFor = node.falseFor ? [bracketed("[", node.falseFor.dialects.map(stringLiteral), "]")] : [];
        const callee = node.falseFor
          ? "ods.generatedCodeV1Mlir.askBeyond"
          : `gen.callHook<${emitValueType(node.type, module, "output")}>`;
        return call(callee, [this.#binding("context"), ...names, ...falseFor, ...all(node.operands)]);
      }
    }
  }

  #binding(name: Binding): string {
    const { op } = this.#bindings;
    return this.#bindings[name] ?? (name === "context" && op !== undefined ? `${op}.context` : unbound(name));
  }

  #lambda({ id, operands: [body] }: Node<"lambda">, facts: Narrowing): Code {
    const { variables, ...fixed } = this.#bindings;
    const visible = [...Object.values(fixed), ...(variables?.values() ?? []), ...this.#locals.values()];
    const taken = new Set(visible.flatMap((code) => code?.split(/[^\w$]+/) ?? []));
    let name = "item";
    for (let count = 2; taken.has(name); count++) name = `item${count}`;
    this.#locals.set(id, name);
    const text = this.text(body, new Narrowing(facts));
    this.#locals.delete(id);
    return [`(${someNode(body, (part) => part.kind === "local" && part.id === id) ? name : ""}) => ${text}`, LOOSEST];
  }

  #logical(kind: "and" | "or", operands: readonly Expression[], facts: Narrowing): Code {
    // Once one operand may be undecided, those after it must still be asked.
    const firstUndecided = operands.slice(0, -1).findIndex(mayBeUndecided);
    const direct = firstUndecided < 0 ? operands : operands.slice(0, firstUndecided);
    const precedence = kind === "and" ? AND : OR;
    const branches: Narrowing[] = [];
    const parts = direct.map((operand): Code => {
      if (kind === "and") return this.#code(operand, facts);
      // A test that turns out false narrows nothing, unless it is negated or its operand has few values.
      const branch = new Narrowing(facts);
      const code = this.#code(operand, branch);
      if (someNode(operand, (part) => ["not", "equal", "isPresent", "conditional"].includes(part.kind)))
        facts.join(branch);
      branches.push(branch);
      return code;
    });
    if (firstUndecided >= 0) {
      const thunks = operands
        .slice(firstUndecided)
        .map((operand) => `() => ${this.text(operand, new Narrowing(facts))}`);
      parts.push(call(kind === "and" ? "gen.allOf" : "gen.anyOf", thunks));
    }
    for (const branch of branches) facts.join(branch);
    const kept = [...new Map(parts.map((part) => [part[0], part])).values()].filter(
      ([text]) => kind === "or" || text !== "true",
    );
    if (kept.length <= 1) return kept[0] ?? ["true", TIGHTEST];
    const operator = kind === "and" ? "&&" : "||";
    const [first, ...rest] = kept.map((part) => atLeast(AND + 1, part));
    const line = [first, ...rest].join(` ${operator} `);
    return [
      line.length <= LINE_WIDTH
        ? line
        : [first, ...rest.map((part) => indent([part]).join("\n"))].join(` ${operator}\n`),
      precedence,
    ];
  }

  #comparison(node: Node<"equal" | "isPresent">, expected: boolean, facts: Narrowing): Code {
    const sides = node.operands.map((operand) => this.#inner(operand, facts, COMPARISON + 1));
    if (node.kind !== "equal") {
      facts.test(sides[0]);
      return [`${sides[0]} ${expected ? "!==" : "==="} undefined`, COMPARISON];
    }
    const isNew = sides.map(
      (side, index) => node.operands[index].kind === "literal" || !isReference(side) || facts.test(side),
    );
    if (isNew.every(Boolean) && comparesByIdentity(node)) return [sides.join(expected ? " === " : " !== "), COMPARISON];
    const [text] = call("gen.equal", sides);
    return expected ? [text, TIGHTEST] : [`!${text}`, PREFIX];
  }

  #conversion({ type, operands: [{ type: from }] }: Node<"convert">, args: string[]): Code {
    if (from.kind === "enum") return call(`${this.#module.valueName(from.definition)}.toInteger`, args);
    if (type.kind !== "enum") return call(type.kind === "bool" ? "Boolean" : isWide(type) ? "BigInt" : "Number", args);
    this.#mayFail = true;
    return call("gen.enumValue", [this.#module.valueName(type.definition), ...args]);
  }

  #classOf(shape: Shape): string {
    if (shape.kind === "definition") return this.#module.valueName(shape.definition);
    return shape.kind === "builtin" ? `ods.${shape.name}` : unbound("a class");
  }

  #cast({ type, operands: [operand] }: Node<"cast">, facts: Narrowing): Code {
    const text = this.#inner(operand, facts);
    const shape = "shape" in type ? type.shape : unbound("a class");
    if (facts.hasNarrowed(text, shape.kind === "builtin" ? { ...shape, arguments: [] } : shape))
      return [text, TIGHTEST];
    this.#mayFail = true;
    if (shape.kind === "builtin" && OPEN_CLASSES.has(shape.name)) return call(`gen.as${shape.name}`, [text]);
    return call("gen.cast", [text, this.#classOf(shape)]);
  }

  #instanceTest({ shape, operands: [operand] }: Node<"is">, facts: Narrowing): Code {
    const text = this.#inner(operand, facts, COMPARISON + 1);
    if (facts.knows(text, shape)) return ["true", TIGHTEST];
    const isOpen = "shape" in operand.type && operand.type.shape.kind === "any";
    if (isReference(text) && !(facts.test(text) && isOpen)) return call("gen.isa", [text, this.#classOf(shape)]);
    facts.learn(text, shape);
    return [`${text} instanceof ${this.#classOf(shape)}`, COMPARISON];
  }

  #guard({ operands: [operand] }: Node<"guard">, facts: Narrowing): Code {
    const outer = this.#mayFail;
    this.#mayFail = false;
    // A test that narrows a plain name cannot fail, so it is never hidden in the callback.
    const code = this.#code(operand, facts);
    const needsCallback = this.#mayFail;
    this.#mayFail = outer;
    return needsCallback ? [`gen.holds(() => ${code[0]})`, TIGHTEST] : code;
  }

  #opMember({ member, stored, type }: Node<"opMember">): Code {
    const args = [this.#binding("op"), String(member.index)];
    const typed = (name: string): Code => call(`gen.${name}<${emitValueType(type, this.#module, "output")}>`, args);
    if (member.kind === "property") return typed(stored ? "attribute" : "property");
    if (member.arity === "optional") return typed(member.kind);
    return call(`gen.${member.kind}${member.arity === "variadic" ? "s" : ""}`, args);
  }
}

/** Whether the compiler narrows it. */
const isReference = (text: string): boolean => /^[\w$.]+$/.test(text);

/** Whether `===` is right, and is sure to compile. */
function comparesByIdentity({ operands }: Node<"equal">): boolean {
  const [{ type }] = operands;
  if ("shape" in type) return operands.some((side) => "shape" in side.type && side.type.shape.kind === "any");
  if (operands.some(({ kind }) => kind === "conditional")) return false;
  return type.kind === "enum"
    ? !type.definition.bits
    : ["bool", "int", "size", "apint", "float", "string"].includes(type.kind);
}

function unbound(name: string): never {
  throw new Error(`an expression refers to ${name}, which is not bound`);
}
