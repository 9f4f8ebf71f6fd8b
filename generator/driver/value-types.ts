// The TypeScript types that the config gives to C++ types. They go into generated code as they are written.
import { ts } from "ts-morph";
import type { CppFacts } from "../model/index.js";

/** Whether the text is one type and nothing else, so that it can stand wherever generated code has a type. */
function isTypeScriptType(type: string): boolean {
  const source = `type T = ${type};`;
  const { statements } = ts.createSourceFile("type.ts", source, ts.ScriptTarget.Latest);
  const [alias] = statements;
  if (statements.length !== 1 || !ts.isTypeAliasDeclaration(alias) || alias.type.end !== source.length - 1)
    return false;
  return !/[\r\n]/.test(type) && ts.transpileModule(source, { reportDiagnostics: true }).diagnostics?.length === 0;
}

/** An error, ready to print, for each entry that is no type. */
export const valueTypeErrors = ({ valueTypes = {} }: CppFacts = {}): string[] =>
  Object.entries(valueTypes)
    .filter(([, type]) => !isTypeScriptType(type))
    .map(([name]) => `error: '${name}' under "cpp.valueTypes" must be a TypeScript type, on one line\n`);
