import { Builder, Context, i64, printOperation } from "ods-ts";
import { buildFunc, func } from "ods-ts/dialects/func";
import { AtOp, RunningSumOp, SeriesType } from "./generated/dialects/series.js";
import { series } from "./series.js";

const builder = new Builder(new Context([func, series]));
const weekType = SeriesType.get({ length: 7 });
const total = buildFunc(builder, { name: "total", inputs: [weekType], results: [i64] }, (b, week) => {
  const sums = RunningSumOp.create(b, { input: week }).result;
  return [AtOp.create(b, { input: sums, position: 6 }).item];
});
console.log(printOperation(total));
