// How soon the language server's diagnostics follow an edit.
import { startEditor } from "../support/editor.js";
import { write } from "../support/user-project.js";
import type { Outcome } from "./measure.js";

const EDITS = 11;

const dialectOf = (ops: number): string =>
  `include "mlir/IR/OpBase.td"\ndef D : Dialect { let name = "d"; }\n${Array.from(
    { length: ops },
    (_, n) => `def Op${n} : Op<D, "op${n}", [AllTypesMatch<["lhs", "rhs", "out"]>]> {
  let summary = "Edit 0";
  let arguments = (ins AnyInteger:$lhs, AnyInteger:$rhs, OptionalAttr<I64Attr>:$limit);
  let results = (outs AnyInteger:$out);
  let assemblyFormat = "$lhs \`,\` $rhs (\`limit\` $limit^)? attr-dict \`:\` type($out)";
}\n`,
  ).join("")}`;

const functionOf = (n: number): string =>
  `func.func @f${n}(%v0: i32) -> i32 {\n${Array.from(
    { length: 47 },
    (_, k) => `  %v${k + 1} = ${k % 2 ? "arith.addi" : `d.op${k}`} %v${k}, %v0 {note = "Edit 0"} : i32\n`,
  ).join("")}  return %v47 : i32\n}\n`;

/** An edit of the .td counts until the 5,000 lines of IR that use it have their diagnostics too. */
export async function afterAnEdit(folder: string, edited: "mlir" | "td", targetMs: number): Promise<Outcome> {
  write(folder, "editor/ods.config.json", '{ "inputs": ["D.td"] }');
  const editor = await startEditor(`${folder}/editor`);
  const td = editor.open("D.td", dialectOf(50));
  const mlir = editor.open("a.mlir", Array.from({ length: 100 }, (_, n) => functionOf(n)).join(""));
  await Promise.all([td.diagnostics, mlir.diagnostics]);
  const times: number[] = [];
  for (let n = 0; n < EDITS; n++) {
    const started = performance.now();
    const change = [`Edit ${n}"`, `Edit ${n + 1}"`] as const;
    const found = await Promise.all(
      edited === "td" ? [mlir.nextDiagnostics(), td.replace(...change)] : [mlir.replace(...change)],
    );
    times.push(performance.now() - started);
    if (found.flat().length > 0) throw new Error(JSON.stringify(found));
  }
  await editor.stop();
  const [least, median, most] = [0, EDITS >> 1, -1].map((n) =>
    times
      .toSorted((a, b) => a - b)
      .at(n)
      .toFixed(0),
  );
  return { text: `${median} ms (${least} to ${most}; target ${targetMs} ms)`, holds: +median <= targetMs };
}
