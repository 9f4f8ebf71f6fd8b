// One pattern as a function that matches and rewrites.
import type { Local, PatternModel, Step, Term } from "../../model/index.js";
import { emitCodec } from "../codecs.js";
import { emitExpression } from "../expressions/index.js";
import { memberName, NameAllocator, uncapitalize } from "../names.js";
import type { OutputModule } from "../output-module.js";
import { access, arrayLiteral, bracketed, indent, propertyKey, stringLiteral } from "../text.js";
import type { Callees } from "./callees.js";

/** The names of the file's private functions and imports, which no local may hide. */
const TOP_LEVEL = /^(is|make|rewrite)[A-Z\d]|Dialect\d*$|^interfaces\d*$/;

function addLocals(term: Term, used: Set<Local>): void {
  if (term.kind === "local") used.add(term.local);
  for (const operand of term.operands) addLocals(operand, used);
}

export class RewriteFunction {
  readonly statements: readonly string[];
  usesHooks: boolean = false;
  readonly #module: OutputModule;
  readonly #callees: Callees;
  readonly #used = new Set<Local>();
  readonly #names = new Map<Local, string>();
  readonly #allocator = new NameAllocator(["op", "rewriter", "hooks"]);

  constructor({ steps }: PatternModel, module: OutputModule, callees: Callees) {
    this.#module = module;
    this.#callees = callees;
    const needed = steps.toReversed().filter((step) => {
      if (step.kind === "name" && !this.#used.has(step.local)) return false;
      addLocals(step.term, this.#used);
      return true;
    });
    const loops = steps.some(({ kind }) => kind === "either");
    this.statements = [...this.#block(needed.reverse(), "return false"), ...(loops ? ["return false;"] : [])];
  }

  /** All that follows an `either` is the body of its loop, so that any later mismatch tries the other order. */
  #block(steps: readonly Step[], giveUp: string): string[] {
    const lines: string[] = [];
    for (const [index, step] of steps.entries()) {
      const code = this.#term(step.term);
      switch (step.kind) {
        case "either": {
          const names = step.locals.map((local) => (this.#used.has(local) ? this.#name(local) : ""));
          const body = indent(this.#block(steps.slice(index + 1), "continue"));
          return [...lines, `for (const [${names.join(", ")}] of ${code}) {`, ...body, "}"];
        }
        case "name":
        case "make":
          lines.push(this.#used.has(step.local) ? `const ${this.#name(step.local)} = ${code};` : `${code};`);
          break;
        case "find": {
          const name = this.#name(step.local);
          lines.push(`const ${name} = ${code};`, `if (!${name}) ${giveUp};`);
          break;
        }
        case "require":
          lines.push(`if (!${code}) ${giveUp};`);
          break;
        case "locate":
          lines.push(`rewriter.location = ${code};`);
          break;
        case "replace":
          lines.push(code === "[]" ? "rewriter.eraseOp(op);" : `rewriter.replaceOp(op, ${code});`, "return true;");
      }
    }
    return lines;
  }

  #name(local: Local): string {
    const hint = uncapitalize(local.hint);
    const name = this.#names.get(local) ?? this.#allocator.allocate(TOP_LEVEL.test(hint) ? `${hint}$` : hint);
    this.#names.set(local, name);
    return name;
  }

  #term(term: Term): string {
    const operands = term.operands.map((operand) => this.#term(operand));
    const [first] = operands;
    switch (term.kind) {
      case "root":
        return "op";
      case "rewriter":
        return "rewriter";
      case "local":
        return this.#name(term.local);
      case "plain":
        return typeof term.value === "string" ? stringLiteral(term.value) : String(term.value);
      case "literal":
        return emitExpression(term.value, this.#module, {});
      case "class":
        return this.#module.valueName(term.op);
      case "codec":
        return emitCodec(term.storage, this.#module);
      case "list":
        return arrayLiteral(operands);
      case "spread":
        return `...${first}`;
      case "member":
        return access(first, memberName("op", term.member.name));
      case "field":
        return `${first}.${term.name}`;
      case "item":
        return `${first}[${term.index}]`;
      case "lambda":
        return `(${term.parameters.map((local) => this.#name(local)).join(", ")}) => ${first}`;
      case "arguments": {
        const keys = term.members.map(({ name }) => propertyKey(memberName("op", name)));
        const entries = keys.map((key, index) => (key === operands[index] ? key : `${key}: ${operands[index]}`));
        return bracketed("{", entries, "}");
      }
      case "support":
        // The arguments of a new op break over lines by themselves.
        if (term.operands.at(-1)?.kind === "arguments") return `gen.${term.name}(${operands.join(", ")})`;
        return bracketed(`gen.${term.name}(`, operands, ")");
      case "call":
        this.usesHooks ||= !term.callee.body;
        return bracketed(`${this.#callees.refer(term.callee)}(`, operands, ")");
    }
  }
}
