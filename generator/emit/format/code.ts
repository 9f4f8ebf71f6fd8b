// The body of one parse or print function while it is written.
import type { Literal, Whitespace } from "../../model/format/index.js";
import { type FunctionParameter, neededParameters, parameterList } from "../functions.js";
import type { OutputModule } from "../output-module.js";
import { indent, orUndefined, stringLiteral } from "../text.js";

export const anyOf = (conditions: readonly string[]): string =>
  conditions.includes("true") ? "true" : [...new Set(conditions)].join(" || ") || "false";

export function not(condition: string): string {
  if (/ (\|\||&&|[!=]==|[<>?]) /.test(condition)) return `!(${condition})`;
  return condition.startsWith("!") ? condition.slice(1) : `!${condition}`;
}

export class Code {
  #lines: string[] = [];
  #depth = 0;
  readonly #nameCounts = new Map<string, number>();

  /** Whether the next line is inside a branch or a loop. */
  protected get isNested(): boolean {
    return this.#depth > 0;
  }

  line(text: string): void {
    this.#lines.push(text);
  }

  /** A name for a local that no other has. */
  fresh(stem: string): string {
    const count = (this.#nameCounts.get(stem) ?? 0) + 1;
    this.#nameCounts.set(stem, count);
    return count === 1 ? stem : `${stem}${count}`;
  }

  block(header: string, write: () => void): void {
    this.#emitBlock(header, this.capture(write));
  }

  /** With nothing in either branch, a condition that reads input is still evaluated. */
  branch(condition: string, whenTrue: () => void, whenFalse: () => void = () => {}): void {
    const [yes, no] = [this.capture(whenTrue), this.capture(whenFalse)];
    if (yes.length > 0 && no.length > 0) {
      for (const line of [`if (${condition}) {`, ...indent(yes), "} else {", ...indent(no), "}"]) this.line(line);
    } else if (yes.length > 0) this.#emitBlock(`if (${condition})`, yes);
    else if (no.length > 0) this.#emitBlock(`if (${not(condition)})`, no);
    else if (/^[\w.]+\(.*\bparser\b|^parser\./.test(condition)) this.line(`${condition};`);
  }

  /** Gives the lines that `write` adds, in place of keeping them. */
  capture(write: () => void): string[] {
    this.flush();
    const outer = this.#lines;
    const inner: string[] = (this.#lines = []);
    this.#depth++;
    write();
    this.flush();
    this.#depth--;
    this.#lines = outer;
    return inner;
  }

  /** Emits the function unless an equal one exists, and gives its name. */
  share(module: OutputModule, hint: string, parameters: readonly FunctionParameter[], result: string): string {
    this.flush();
    const body = indent([...this.preamble(), ...this.#lines]).join("\n");
    const signature = parameterList(neededParameters(parameters, body));
    return module.share(hint, (name) => `function ${name}(${signature}): ${result} {${body && `\n${body}\n`}}`);
  }

  protected preamble(): readonly string[] {
    return [];
  }

  protected flush(): void {}

  #emitBlock(header: string, body: readonly string[]): void {
    const fitsOneLine =
      body.length === 1 && !/^(if|for|const|let) |\n/.test(body[0]) && header.length + body[0].length < 100;
    const lines = fitsOneLine ? [`${header} ${body[0]}`] : [`${header} {`, ...indent(body), "}"];
    for (const line of lines) this.line(line);
  }
}

/** Holds what the parser has read of one member or parameter. */
export interface Local {
  readonly name: string;
  readonly type: string;
  /** Its value where the format reads none. Without one, reading it then is an error that names `what`. */
  readonly initial: string | undefined;
  readonly what: string;
}

export class ParseCode extends Code {
  /** Those that are set only on some paths, and so are declared first. */
  readonly #hoisted = new Map<string, Local>();

  assign(local: Local, value: string): void {
    if (this.isNested) this.#hoisted.set(local.name, local);
    this.line(`${this.isNested ? "" : "const "}${local.name} = ${value};`);
  }

  read({ name, initial, what }: Local): string {
    return this.#hoisted.has(name) && initial === undefined
      ? `gen.required(parser, ${name}, ${stringLiteral(what)})`
      : name;
  }

  protected override preamble(): readonly string[] {
    return [...this.#hoisted.values()].map(({ name, type, initial = "undefined" }) =>
      initial === "undefined" ? `let ${name}: ${orUndefined(type)};` : `let ${name}: ${type} = ${initial};`,
    );
  }
}

/** What MLIR's printers remember of the last element, to decide on a space before the next. */
export interface Spacing {
  readonly wantsSpace: boolean;
  readonly afterPunctuation: boolean;
}

export class PrintCode extends Code {
  spacing: Spacing = { wantsSpace: true, afterPunctuation: false };
  #text = "";

  get spaceIsDue(): boolean {
    return this.spacing.wantsSpace || !this.spacing.afterPunctuation;
  }

  override line(text: string): void {
    this.flush();
    super.line(text);
  }

  /** Neighbouring texts become one call. */
  text(text: string): void {
    this.#text += text;
  }

  /** Comes before each variable and directive. */
  beginValue(): void {
    if (this.spaceIsDue) this.text(" ");
    this.spacing = { wantsSpace: true, afterPunctuation: false };
  }

  literal({ text }: Literal): void {
    const { wantsSpace, afterPunctuation } = this.spacing;
    const isTight = text.length === 1 && (afterPunctuation ? ">)}]," : "<>(){}[],").includes(text);
    this.text(wantsSpace && !isTight ? ` ${text}` : text);
    this.spacing = { wantsSpace: text.length > 1 || !"<({[".includes(text), afterPunctuation: !/^\w/.test(text) };
  }

  /** After whitespace, MLIR spaces the next element differently in an op than in a type or an attribute. */
  whitespace({ text }: Whitespace, of: "op" | "definition"): void {
    if (text === "\n") this.line(of === "op" ? "printer.printNewline();" : "gen.printNewline(printer);");
    else this.text(text);
    if (of === "op" && text === "\n") return;
    const keepsPunctuation = of === "definition" && this.spacing.afterPunctuation;
    this.spacing = { wantsSpace: false, afterPunctuation: text === "" || keepsPunctuation };
  }

  protected override flush(): void {
    if (this.#text !== "") super.line(`printer.write(${stringLiteral(this.#text)});`);
    this.#text = "";
  }
}
