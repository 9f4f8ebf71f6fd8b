import { expect } from "chai";
import ts from "typescript";
import { emptyProject, write } from "../support/user-project.js";
import { entryPoints, exportsOf, programOf } from "./entry-points.js";

/** A module with a constant for each way in which each exported class can narrow something. */
function narrowings(entries) {
  const paths = entries.map(({ path }) => path);
  const program = programOf(paths);
  const checker = program.getTypeChecker();
  const ancestry = (type) => [
    type.symbol.name,
    ...(type.getBaseTypes() ?? []).flatMap((base) => ancestry(base.target ?? base)),
  ];
  const classes = exportsOf(program, paths).filter(
    ({ symbol, isValue }) => isValue && symbol.flags & ts.SymbolFlags.Class,
  );
  const cases = classes.flatMap(({ path, name, symbol }) => {
    const reference = `entry${paths.indexOf(path)}.${name}`;
    const ancestors = ancestry(checker.getDeclaredTypeOfSymbol(symbol));
    const ways = [
      `anything instanceof ${reference} ? anything : fail()`,
      ...(ancestors.includes("Type")
        ? [`value.as(${reference}).type`, `value.is(${reference}) ? value.type : fail()`]
        : []),
      ...(ancestors.slice(1).includes("OpView") ? [`op.as(${reference})`] : []),
    ];
    return ways.map((code) => ({ code, className: symbol.name }));
  });
  const source = [
    ...entries.map(({ name }, index) => `import * as entry${index} from "${name}";`),
    "declare const anything: unknown, value: entry0.Value, op: entry0.Operation, fail: () => never;",
    ...cases.map(({ code }, index) => `export const case${index} = ${code};`),
  ];
  return { cases, source: source.join("\n") };
}

describe("narrowing to an exported class", () => {
  it("gives that class, and never `any` as a type argument", () => {
    const { cases, source } = narrowings(entryPoints());
    const path = write(emptyProject("narrowing"), "cases.ts", source);
    const program = programOf([path]);
    const checker = program.getTypeChecker();
    const declared = new Map(
      exportsOf(
        program,
        entryPoints().map((entry) => entry.path),
      ).map(({ symbol }) => [symbol.name, symbol]),
    );
    const results = exportsOf(program, [path]).map(({ name, symbol }) => {
      const { code, className } = cases[Number(name.slice("case".length))];
      const found = checker.getTypeOfSymbol(symbol);
      const type = checker.typeToString(found, undefined, ts.TypeFormatFlags.NoTruncation);
      // A class that adds no member to its base may be shown as that base.
      const isOfClass =
        new RegExp(`\\b${className}\\b`).test(type) ||
        checker.isTypeAssignableTo(found, checker.getDeclaredTypeOfSymbol(declared.get(className)));
      return { code, type, isOfClass };
    });
    const isWrong = ({ type, isOfClass }) => /\bany\b/.test(type) || !isOfClass;
    expect(results).to.have.length.above(500);
    expect(results.filter(isWrong).map(({ code, type }) => `${code} gives ${type}`)).to.eql([]);
  });
});
