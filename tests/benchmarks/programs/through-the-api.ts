// Does what `ods-opt INPUT -o OUTPUT [--canonicalize --cse]` does, as a user's program would.
import { readFileSync, writeFileSync } from "node:fs";
import { Context, parseModule, PassManager, printOperation } from "ods-ts";
import { arith } from "ods-ts/dialects/arith";
import { cf } from "ods-ts/dialects/cf";
import { func } from "ods-ts/dialects/func";
import { memref } from "ods-ts/dialects/memref";
import { scf } from "ods-ts/dialects/scf";

const [input, output, ...flags] = process.argv.slice(2);
const module = parseModule(new Context([arith, cf, func, memref, scf]), readFileSync(input, "utf8"));
if (flags.length > 0) {
  const { canonicalize, cse } = await import("ods-ts/passes");
  new PassManager().add(canonicalize(), cse()).run(module);
}
writeFileSync(output, `${printOperation(module, { assumeVerified: true })}\n`);
