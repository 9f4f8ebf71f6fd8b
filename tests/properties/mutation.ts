// Mutates seed texts and collects the faults that a check finds. docs/contributing.md lists the variables for longer runs.
import { expect } from "chai";
import fc from "fast-check";
import { readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { emptyProject, write } from "../support/user-project.js";

const { FUZZ_SECONDS, FUZZ_SEED = "1", FUZZ_FOLDERS } = process.env;
const BATCH = 50;
const MAX_SEED_LENGTH = 40_000;

const TOKEN = /\s+|"(?:[^"\\\n]|\\.)*"|[%^#!@$]?[\w.]+|[^]/g;
const WORD = /`[^`]*`|\s+|\$?\w+|[^]/g;
const NUMBERS = ["0", "1", "-1", "2", "3", "64", "65", "2147483648", "9223372036854775807", "-9223372036854775808"];
const ODD_NAMES = ["__proto__", "constructor", "toString", "default", "é"];

/** The files that end in `extension`, below `folders` and below those of FUZZ_FOLDERS. */
export function seedFiles(folders, extension) {
  return [...folders, ...(FUZZ_FOLDERS?.split(delimiter) ?? [])]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => path.endsWith(extension))
    .sort()
    .map((path) => ({ path, text: readFileSync(path, "utf8") }))
    .filter(({ text }) => text.length <= MAX_SEED_LENGTH);
}

/** Swapping a token for one of its kind often leaves text that parses, and so reaches the later stages. */
function kindOf(token) {
  if (/^[if]\d+$|^index$/.test(token)) return "scalar";
  if (/^[a-z]\w*\./.test(token)) return token.slice(0, token.indexOf("."));
  if (/^[A-Z]/.test(token)) return /(Attr|Type|Op|Prop|Interface)$/.exec(token)?.[1] ?? "upper";
  return /^\d/.test(token) ? "number" : /^[a-z]/.test(token) ? "lower" : token[0];
}

const pick = (items, choice) => items[choice % items.length];
const akin = (tokens, token) => tokens.filter((other) => kindOf(other) === kindOf(token));

function editTokens(tokens, [kind, where, what], donor) {
  const places = tokens.flatMap((token, index) => ((kind % 10 < 7 ? /\w/ : /\S/).test(token) ? index : []));
  const at = pick(places, where) ?? 0;
  const token = tokens[at] ?? "";
  const replacements = [
    () => akin(tokens, token),
    () => akin(tokens, token),
    () => akin(tokens, token),
    () => akin(donor, token),
    () => akin(donor, token),
    () => (/^\d/.test(token) ? NUMBERS : akin(donor, token)),
    () => (/^\d/.test(token) ? NUMBERS : ODD_NAMES.map((name) => token.replace(/\w+/, name))),
    () => ["", "?", '""'],
    () => donor.map((other) => `${token} ${other}`),
    () => [token + tokens.slice(at + 1, at + 1 + (what % 8)).join("") + token],
  ];
  return tokens.toSpliced(at, 1, pick(pick(replacements, kind)(), what) ?? "").join("");
}

function edit(text, [kind, where, what, extent], donor) {
  const lines = text.split("\n");
  const at = where % lines.length;
  const tokensOf = (source, pattern = TOKEN) => source.match(pattern) ?? [];
  switch (extent % 10) {
    case 0:
      return lines.toSpliced(at, 1).join("\n");
    case 1:
      return lines.toSpliced(at, 0, pick(kind % 2 ? lines : donor.split("\n"), what)).join("\n");
    case 2:
      return text.replace(pick(tokensOf(text, /\w+/g), where) ?? "", pick(tokensOf(donor, /\w+/g), what) ?? "");
    case 3: {
      const token = pick(tokensOf(text, /\w\w+/g), where) ?? "";
      return text.replaceAll(token, pick([...akin(tokensOf(donor), token), ...ODD_NAMES], what));
    }
    case 4:
    case 5:
      return editTokens(tokensOf(text, WORD), [kind, where, what], tokensOf(donor, WORD));
    default:
      return editTokens(tokensOf(text), [kind, where, what], tokensOf(donor));
  }
}

const choice = fc.noBias(fc.nat());
const mutation = fc.tuple(
  choice,
  choice,
  fc.array(fc.tuple(choice, choice, choice, choice), { minLength: 1, maxLength: 2 }),
);

/** Calls `check` on `runs` mutants, or for FUZZ_SECONDS. It throws on a fault, and else names the outcome. */
export function checkMutants(name, seeds, runs, check) {
  const folder = emptyProject(`mutants-${name}`);
  const end = Date.now() + 1000 * Number(FUZZ_SECONDS);
  const faults = new Map();
  const outcomes = {};
  for (let done = 0; FUZZ_SECONDS ? Date.now() < end : done < runs; done += BATCH) {
    for (const [first, second, edits] of fc.sample(mutation, { seed: Number(FUZZ_SEED) + done, numRuns: BATCH })) {
      const seed = pick(seeds, first);
      const text = edits.reduce((mutant, each) => edit(mutant, each, pick(seeds, second).text), seed.text);
      // What is left here after a hang or a crash is its cause.
      const path = write(folder, `current.${name}`, text);
      try {
        const outcome = check(text, path, seed);
        outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
      } catch (error) {
        const key = `${error.message.split("\n")[0].replace(/\d+/g, "").slice(0, 100)}${/\n +at .*/.exec(error.stack)}`;
        if (faults.has(key)) continue;
        const kept = write(folder, `fault-${faults.size}.${name}`, text);
        write(folder, `fault-${faults.size}.txt`, error.stack);
        faults.set(key, `${kept}: ${error.message.slice(0, 300)}`);
      }
    }
  }
  if (FUZZ_SECONDS) console.log(outcomes);
  expect([...faults.values()].join("\n")).to.equal("");
  return outcomes;
}
