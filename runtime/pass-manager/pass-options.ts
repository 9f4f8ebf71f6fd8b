// The text of a pass's options: `size=4 verbose names=a,b note="two words"`.
import { type Pass, type PassFactory, type PassOptionSpec, PipelineError } from "../core/ir/pass.js";
import { didYouMean } from "../../shared/suggest.js";

/** The position of the first of `stops` from `start` on that is outside quotes and brackets, or else the text's length. */
export function findOutsideGroups(text: string, start: number, stops: RegExp): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (depth === 0 && stops.test(character)) return at;
    if (character === "{" || (character === "(" && text.includes(")", at))) depth++;
    else if ((character === "}" || character === ")") && depth > 0) depth--;
    else if (character === '"' || character === "'") {
      at = text.indexOf(character, at + 1);
      if (at < 0) throw new PipelineError(`a ${character} in the options of a pass is never closed`);
    }
  }
  if (depth > 0) throw new PipelineError("a { in the options of a pass is never closed");
  return text.length;
}

function split(text: string, separator: RegExp): string[] {
  const parts: string[] = [];
  for (let start = 0; start < text.length;) {
    const end = findOutsideGroups(text, start, separator);
    parts.push(text.slice(start, end).trim());
    start = end + 1;
  }
  return parts;
}

/** Takes off the quotes or braces that enclose the whole text. */
function unwrap(text: string, openers: string): string {
  const closer = text[0] === "{" ? "}" : text[0];
  if (text.length < 2 || !openers.includes(text[0]) || !text.endsWith(closer)) return text;
  const end = closer === "}" ? findOutsideGroups(text, 1, /\}/) : text.indexOf(closer, 1);
  return end === text.length - 1 ? text.slice(1, -1) : text;
}

function readScalar({ kind, cases = [] }: PassOptionSpec, text: string, owner: string): boolean | number | string {
  const refuse = (wanted: string, hint = ""): PipelineError =>
    new PipelineError(`${owner} takes ${wanted}, but got '${text}'${hint}`);
  switch (kind) {
    case "bool":
      if (!/^(true|false|0|1|)$/i.test(text)) throw refuse("true or false");
      return !/^(false|0)$/i.test(text);
    case "integer":
      if (!/^(-?\d+|0x[\da-f]+)$/i.test(text)) throw refuse("an integer");
      if (!Number.isSafeInteger(Number(text))) throw refuse("an integer of at most 53 bits");
      return Number(text);
    case "float":
      if (text === "" || Number.isNaN(Number(text))) throw refuse("a number");
      return Number(text);
    case "enum": {
      const names = cases.map(({ name }) => name);
      if (!names.includes(text)) throw refuse(`one of ${names.join(", ")}`, didYouMean(text, names));
      return text;
    }
    case "string":
      return text;
  }
}

/** Makes the pass called `name`, with the options in `text`. Of two passes with one name, the later counts. */
export function createPass(available: readonly PassFactory[], name: string, text = ""): Pass {
  const factory = available.findLast(({ definition }) => definition.name === name);
  if (!factory) {
    const names = available.map(({ definition }) => definition.name);
    throw new PipelineError(`there is no pass '${name}'${didYouMean(name, names)}`);
  }
  const { options = [] } = factory.definition;
  const values = new Map<string, unknown>();
  for (const setting of split(text, /\s/).filter(Boolean)) {
    const [flag] = setting.split("=", 1);
    const value = setting.slice(flag.length + 1);
    const option = options.find((each) => each.flag === flag);
    if (!option) {
      const flags = options.map((each) => each.flag);
      throw new PipelineError(`the pass '${name}' has no option '${flag}'${didYouMean(flag, flags)}`);
    }
    const read = (item: string): unknown =>
      readScalar(option, unwrap(item, `{"'`), `the option '${flag}' of '${name}'`);
    if (!option.isList) values.set(option.key, read(value));
    else values.set(option.key, [values.get(option.key) ?? [], split(unwrap(value, "{"), /,/).map(read)].flat());
  }
  return factory(Object.fromEntries(values), available);
}
