// Each generated op spells out its accessors and its declaration, which reads well, but most of them are those of
// another op too. In dist/ they are written once. The lines that they leave stay, empty, for the source maps.

const OP_CLASS = /^export class \w+ extends ods\.OpView \{\n[^]*?^\}$/gm;
const ACCESSOR = /^ {2}[gs]et \w+\(\w*\) \{\n {4}(return )?gen\.\w+\(this\.operation, \d+(, value)?\);\n {2}\}$/gm;
const SPEC = /(?<=^ {2}static define\(\): gen\.OpSpec \{\n {4}return )\{\n[^]*?^ {4}\}(?=;$)/gm;
const FIELD_VALUE = /(?<=^ {6}\w+: )\S.*(?:\n(?: {7}| {6}[\]})]).*)*(?=,$)/gm;

/** Anything shorter is no longer than the name that would take its place. */
const SHORTEST = 20;

const lineBreaksOf = (text) => text.replace(/./g, "");

function repeatedAmong(texts) {
  const seen = new Set();
  return [...new Set(texts.filter((text) => text.length >= SHORTEST && (seen.has(text) || !seen.add(text))))];
}

/** Makes a function of each part of a declaration that `pattern` matches twice. */
function withSharedParts(source, pattern, prefix) {
  const repeated = repeatedAmong((source.match(SPEC) ?? []).flatMap((spec) => spec.match(pattern) ?? []));
  const shared = (text) =>
    repeated.includes(text) ? `${prefix}${repeated.indexOf(text)}()${lineBreaksOf(text)}` : text;
  const functions = repeated.map((text, index) => `const ${prefix}${index} = () => (${text});\n`);
  return source.replace(SPEC, (spec) => spec.replace(pattern, shared)) + functions.join("");
}

/** Takes a generated module as TypeScript. */
export const withSharedSpecs = (source) =>
  withSharedParts(withSharedParts(source, FIELD_VALUE, "$field"), /[^]+/g, "$spec");

/** Takes a generated module as JavaScript, and gives the ops that have the same accessors one base class. */
export function withSharedAccessors(code) {
  const accessorsOf = (opClass) => (opClass.match(ACCESSOR) ?? []).join("").replaceAll("\n", "");
  const repeated = repeatedAmong((code.match(OP_CLASS) ?? []).map(accessorsOf));
  const bases = repeated.map((accessors, index) => `class $Accessors${index} extends ods.OpView {${accessors}} `);
  const derived = (opClass) => {
    const index = repeated.indexOf(accessorsOf(opClass));
    return index < 0
      ? opClass
      : opClass.replace("ods.OpView", () => `$Accessors${index}`).replace(ACCESSOR, lineBreaksOf);
  };
  return bases.join("") + code.replace(OP_CLASS, derived);
}
