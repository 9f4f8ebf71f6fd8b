import { instance, type Viz } from "@viz-js/viz";
import type { Answer, Drawing, Program } from "../protocol.js";
import { Compilation } from "./compilation.js";
import { partsOf } from "./graph-parts.js";
import { graphOf } from "./graph.js";

let viz: Viz | undefined;

/** Draws the part that is named, or else the first. */
export async function draw(program: Program, wanted: string): Promise<Answer<Drawing>> {
  const { modules, problems } = await Compilation.transform(program, true);
  const parts = partsOf(modules);
  const part = parts.find(({ name }) => name === wanted) ?? parts.at(0);
  if (!part?.ops.length) return { problems };
  const layout = viz ?? (await instance());
  // Graphviz is not fit for use after it has failed.
  viz = undefined;
  const svg = layout.renderString(graphOf(part.ops), { format: "svg_inline" });
  viz = layout;
  return { value: { parts: parts.map(({ name }) => name), part: part.name, svg }, problems };
}
