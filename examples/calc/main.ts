// Step 5: a whole compiler. It shows each stage on standard error, then runs the program and prints its answer.
import {
  applyPatternsGreedily,
  Builder,
  Context,
  DiagnosticError,
  formatDiagnostics,
  i64,
  PassManager,
  printOperation,
} from "ods-ts";
import { arith } from "ods-ts/dialects/arith";
import { ModuleOp } from "ods-ts/dialects/builtin";
import { buildFunc, func } from "ods-ts/dialects/func";
import { scf } from "ods-ts/dialects/scf";
import { canonicalize } from "ods-ts/passes";
import { compile } from "ods-ts/run";
import { convertCalc } from "./conversion.js";
import { calc } from "./dialect.js";
import { buildExpression } from "./front-end.js";
import { AnswerOp } from "./generated/dialects/calc.js";
import { calc as calcPatterns } from "./generated/patterns/Calc.js";

async function evaluate(source: string): Promise<bigint> {
  const b = new Builder(new Context([arith, calc, func, scf]));
  const module = ModuleOp.create(b);
  const show = (stage: string): void => console.error(`// ${stage}\n${printOperation(module)}`);

  b.setInsertionPointToEnd(module.bodyRegion.entry);
  const main = buildFunc(b, { name: "main", results: [i64] }, (b) => [
    AnswerOp.create(b, { value: buildExpression(b, source) }).result,
  ]);
  show(source);

  applyPatternsGreedily(module, Object.values(calcPatterns({})));
  show("Folded and simplified");

  convertCalc(module);
  new PassManager().add(canonicalize()).run(module);
  show("Converted to arith and scf");

  // The module becomes WebAssembly. The signature of `main` makes its result a bigint.
  const program = await compile(module);
  return program.get(main)();
}

const source = process.argv[2] ?? "sum i from 1 to 2 * 5 of -i * -i";
try {
  console.log(String(await evaluate(source)));
} catch (error) {
  if (!(error instanceof DiagnosticError)) throw error;
  process.stderr.write(formatDiagnostics(error.diagnostics, () => source));
  process.exitCode = 1;
}
