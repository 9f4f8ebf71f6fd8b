import type { Expression, Statement } from "../syntax/ast.js";
import type { Store } from "../values/store.js";

function markNameAsFailed(store: Store, name: Expression | undefined, asPrefix: boolean): void {
  if (name?.kind === "paste") markNameAsFailed(store, name.operands[0], true);
  else if (name?.kind === "name") store.markAsFailed(name.text, asPrefix);
  else if (name?.kind === "string" && name.pieces[0].text.length > 2)
    store.markAsFailed(name.pieces[0].text.slice(1, -1), asPrefix);
}

/** Keeps the names that a failed statement would have defined from being reported as unknown. */
export function markNamesAsFailed(store: Store, statement: Statement): void {
  switch (statement.kind) {
    case "broken":
      for (const name of statement.names) store.markAsFailed(name);
      for (const prefix of statement.prefixes) store.markAsFailed(prefix, true);
      return;
    case "def":
    case "defm":
      return markNameAsFailed(store, statement.name, statement.kind === "defm");
    case "assert":
    case "dump":
      return;
    case "let":
    case "foreach":
    case "if":
    case "defset": {
      if (statement.kind === "defset") store.markAsFailed(statement.name.text);
      const otherwise = statement.kind === "if" ? (statement.otherwise?.statements ?? []) : [];
      for (const inner of [...statement.body.statements, ...otherwise]) markNamesAsFailed(store, inner);
      return;
    }
    default:
      store.markAsFailed(statement.name.text);
  }
}
