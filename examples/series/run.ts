import { Context, parseModule } from "ods-ts";
import { func } from "ods-ts/dialects/func";
import { compile } from "ods-ts/run";
import { series } from "./series.js";

const SOURCE = `func.func @so_far(%sales: !series.of<7>) -> !series.of<7> {
  %sums = series.running_sum %sales : !series.of<7>
  return %sums : !series.of<7>
}`;

const program = await compile(parseModule(new Context([func, series]), SOURCE));
const sums = program.get("so_far")({ shape: [7], data: [3, 1, 4, 5, 6, 7, 8] });
if (typeof sums === "object" && "data" in sums) console.log(`Sales so far: ${sums.data.join(", ")}`);
