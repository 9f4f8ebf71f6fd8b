// The names that a trait mentions. mlir-tblgen passes an unknown one on to the C++ compiler, or ignores it.
import { DiagnosticError, didYouMean, type SourceLocation, type TdRecord } from "../../tablegen/index.js";
import { conditionText, expandPredicate } from "../cpp/index.js";
import { codeField, codesField, recordField, recordsField, stringField } from "../core/fields.js";
import { placeOfTrait } from "../core/places.js";
import type { Problems } from "../core/problems.js";

const LITERAL_OR_COMMENT = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)'|\/\/.*|\/\*[^]*?\*\//g;
const NAME = /(?<![\w$])\$([A-Za-z]\w*)/g;

export function unknownName(
  owner: TdRecord,
  trait: TdRecord,
  { name, location }: { readonly name: string; readonly location: SourceLocation | undefined },
  declared: Iterable<string>,
): DiagnosticError {
  const place = placeOfTrait(owner, trait, location);
  return new DiagnosticError(
    place,
    `the trait names '${name}', which '${owner.name}' does not have${didYouMean(name, declared)}`,
    place === owner.location ? [{ message: "the trait is first written here", location: trait.location }] : [],
  );
}

function whereMentioned(predicate: TdRecord, name: string): SourceLocation | undefined {
  const pending = new Set([predicate]);
  for (const each of pending) {
    for (const field of ["predExpr", "replacement", "prefix", "suffix"]) {
      const code = codeField(each, field);
      const mention = [...(code?.text.matchAll(NAME) ?? [])].find((match) => match[1] === name);
      if (code && mention) return code.locationAt(mention.index + 1);
    }
    for (const child of recordsField(each, "children")) pending.add(child);
  }
  return undefined;
}

/** Each `$name` in the predicate of a trait must be one of `members`, or a derived attribute. */
export function checkPredicateNames(owner: TdRecord, traits: readonly TdRecord[], members: readonly string[]): void {
  const declared = new Set(members);
  for (const trait of traits) {
    const predicate = trait.isA("PredTrait") ? recordField(trait, "predicate") : undefined;
    if (!predicate) continue;
    const code = conditionText(expandPredicate(predicate)).replace(LITERAL_OR_COMMENT, "");
    for (const [, name] of code.matchAll(NAME)) {
      if (declared.has(name) || recordField(owner, name)?.isA("DerivedAttr")) continue;
      throw unknownName(owner, trait, { name, location: whereMentioned(predicate, name) }, declared);
    }
  }
}

/** Warns of a method in `DeclareOpInterfaceMethods<I, [...]>` that is close to one of the interface's, but is none. */
export function checkMethodNames(owner: TdRecord, traits: readonly TdRecord[], problems: Problems): void {
  for (const trait of traits) {
    const named = codesField(trait, "alwaysOverriddenMethods");
    if (named.length === 0) continue;
    const interfaces = new Set([trait]);
    for (const each of interfaces) for (const base of recordsField(each, "baseInterfaces")) interfaces.add(base);
    const declared = [...interfaces].flatMap((each) =>
      recordsField(each, "methods").map((it) => stringField(it, "name")),
    );
    for (const code of named) {
      const { text } = code;
      // The bundled interfaces leave out methods that only C++ needs, so a name that is a word apart may be right.
      const alike = declared.filter((name) => Math.abs(name.length - text.length) <= 1);
      const hint = declared.includes(text) ? "" : didYouMean(text, alike);
      if (hint)
        problems.warning(
          placeOfTrait(owner, trait, code.locationAt(0)),
          `the interface has no method '${text}'${hint}`,
        );
    }
  }
}
