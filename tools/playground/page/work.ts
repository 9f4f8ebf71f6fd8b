// All that a reload or a link keeps.
import * as z from "zod/mini";
import { MAX_PASSES } from "../limits.js";

export const VIEW_NAMES = ["Passes", "Graph", "Run", "TypeScript", "Reference"] as const;
export type ViewName = (typeof VIEW_NAMES)[number];

const schema = z.object({
  dialect: z.string(),
  ir: z.string(),
  passes: z.array(z.object({ name: z.string(), options: z.string() })).check(z.maxLength(MAX_PASSES)),
  /** How many of the passes have been applied to what the views show. */
  step: z.int().check(z.gte(0)),
  view: z.enum(VIEW_NAMES),
  /** The part of the graph that is drawn. */
  part: z.string(),
  /** The function to run, and its arguments as they were typed. */
  entry: z.string(),
  args: z.array(z.string()),
});

export type Work = Readonly<z.infer<typeof schema>>;

export const EMPTY_WORK: Work = {
  dialect: "",
  ir: "",
  passes: [],
  step: 0,
  view: "Passes",
  part: "",
  entry: "",
  args: [],
};

/** As an editor has it. */
export const withLineFeeds = (text: string): string => text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");

/** Throws if the JSON is not that of a `Work`. */
export function parseWork(json: string): Work {
  const work = schema.parse(JSON.parse(json));
  const step = Math.min(work.step, work.passes.length);
  return { ...work, step, dialect: withLineFeeds(work.dialect), ir: withLineFeeds(work.ir) };
}

export const hasSameSources = (a: Work, b: Work): boolean => a.dialect === b.dialect && a.ir === b.ir;
