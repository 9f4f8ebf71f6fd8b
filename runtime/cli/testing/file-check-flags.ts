// FileCheck's command line.
import { Mistake } from "../../file-check/errors.js";
import type { FileCheckOptions } from "../../file-check/index.js";

export interface FileCheckCall {
  readonly checkFile: string;
  readonly inputFile?: string;
  readonly options: FileCheckOptions;
}

const SWITCHES = [
  "allow-empty",
  "allow-unused-prefixes",
  "enable-var-scope",
  "ignore-case",
  "match-full-lines",
  "strict-whitespace",
];
/** They change only what FileCheck shows of a failure. */
const DISPLAY_FLAGS = ["dump-input", "dump-input-context", "dump-input-filter"];
const VALUE_FLAGS = ["check-prefix", "check-prefixes", "implicit-check-not", "input-file", "D", ...DISPLAY_FLAGS];

function parseDefinition(text: string): [string, string] {
  const [, name, value] = /^(\$?[A-Za-z_]\w*)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new Mistake(`'-D${text}' is not supported; write -DNAME=text`);
  return [name, value];
}

export function parseFileCheckFlags(args: readonly string[]): FileCheckCall {
  const files: string[] = [];
  const given: [name: string, value: string][] = [];
  const rest = args.map((arg) => arg.replace(/^-D(?=[^=])/, "-D="));
  for (let arg; (arg = rest.shift()) !== undefined;) {
    const [, name, written] = /^--?([^=]+)(?:=(.*))?$/s.exec(arg) ?? [];
    if (name === undefined) files.push(arg);
    else if (SWITCHES.includes(name) && /^(true|false|1|0)$/.test(written ?? "1")) given.push([name, written ?? "1"]);
    else if (VALUE_FLAGS.includes(name)) {
      const value = written ?? rest.shift();
      if (value === undefined) throw new Mistake(`'${arg}' needs a value`);
      given.push([name, value]);
    } else throw new Mistake(`FileCheck's '${arg}' is not supported`);
  }
  if (files.length !== 1) throw new Mistake("FileCheck takes one file of checks, usually %s");
  const valuesOf = (...names: string[]): string[] =>
    given.flatMap(([name, value]) => (names.includes(name) ? value : []));
  const isOn = (name: string): boolean => ["true", "1"].includes(valuesOf(name).at(-1) ?? "0");
  const prefixes = valuesOf("check-prefix", "check-prefixes").flatMap((list) => list.split(","));
  return {
    checkFile: files[0],
    inputFile: valuesOf("input-file").at(-1),
    options: {
      prefixes: prefixes.length > 0 ? prefixes : undefined,
      variables: Object.fromEntries(valuesOf("D").map(parseDefinition)),
      implicitCheckNot: valuesOf("implicit-check-not"),
      allowEmpty: isOn("allow-empty"),
      allowUnusedPrefixes: isOn("allow-unused-prefixes"),
      enableVarScope: isOn("enable-var-scope"),
      ignoreCase: isOn("ignore-case"),
      matchFullLines: isOn("match-full-lines"),
      strictWhitespace: isOn("strict-whitespace"),
    },
  };
}
