// The text of a pipeline: `builtin.module(func.func(cse, canonicalize{top-down=false}), cse)`.
import { type PassFactory, PipelineError } from "../core/ir/pass.js";
import { MAX_PIPELINE_DEPTH } from "./limits.js";
import { createPass, findOutsideGroups } from "./pass-options.js";
import { ANY_OP, Pipeline } from "./pipeline.js";

/** Reads a pipeline, with the name of the op that it runs on around it. */
export function parsePipeline(text: string, available: readonly PassFactory[]): Pipeline {
  return new PipelineParser(text, available).parse();
}

class PipelineParser {
  readonly #text: string;
  readonly #available: readonly PassFactory[];
  #at = 0;

  constructor(text: string, available: readonly PassFactory[]) {
    this.#text = text;
    this.#available = available;
  }

  parse(): Pipeline {
    const pipeline = new Pipeline(this.#parseName());
    if (pipeline.anchor === "" || !this.#accept("(")) {
      throw new PipelineError("a pipeline starts with the op that it runs on, as in 'builtin.module(cse)'");
    }
    this.#parseSteps(pipeline, 1);
    this.#skipSpaces();
    if (this.#at < this.#text.length) throw this.#expected("nothing more");
    return pipeline;
  }

  /** Reads up to and including the closing parenthesis. */
  #parseSteps(pipeline: Pipeline, depth: number): void {
    if (depth > MAX_PIPELINE_DEPTH) throw new PipelineError(`a pipeline may nest only ${MAX_PIPELINE_DEPTH} deep`);
    if (this.#accept(")")) return;
    do {
      const name = this.#parseName();
      if (name === "") throw this.#expected("the name of a pass or an op");
      if (this.#accept("(")) this.#parseSteps(pipeline.nest(name), depth + 1);
      else this.#parsePass(pipeline, name);
    } while (this.#accept(","));
    if (!this.#accept(")")) throw this.#expected("',' or ')'");
  }

  #parsePass(pipeline: Pipeline, name: string): void {
    let options = "";
    if (this.#accept("{")) {
      const start = this.#at;
      this.#at = findOutsideGroups(this.#text, start, /\}/);
      options = this.#text.slice(start, this.#at);
      if (!this.#accept("}")) throw this.#expected("'}'");
    }
    const pass = createPass(this.#available, name, options);
    const { anchor = pipeline.anchor } = pass.definition;
    if (pipeline.anchor !== ANY_OP && anchor !== pipeline.anchor) {
      throw new PipelineError(`'${name}' runs on '${anchor}', not on '${pipeline.anchor}': write '${anchor}(${name})'`);
    }
    pipeline.add(pass);
  }

  #accept(character: string): boolean {
    this.#skipSpaces();
    if (this.#text[this.#at] !== character) return false;
    this.#at++;
    return true;
  }

  #parseName(): string {
    this.#skipSpaces();
    const start = this.#at;
    while (/[^\s(){},]/.test(this.#text.charAt(this.#at))) this.#at++;
    return this.#text.slice(start, this.#at);
  }

  #skipSpaces(): void {
    while (/\s/.test(this.#text.charAt(this.#at))) this.#at++;
  }

  #expected(what: string): PipelineError {
    const place = this.#at < this.#text.length ? `character ${this.#at + 1}` : "the end";
    return new PipelineError(`expected ${what} at ${place} of the pipeline`);
  }
}
