// The rows that run a model from JAX under ods-ts/run and under XLA, each on one thread.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { openInput } from "ods-ts/driver";
import { compile, type ShapedArray } from "ods-ts/run";
import { firstDifference, python } from "../support/jax.js";
import type { Outcome } from "./measure.js";

const CALLS = 10;

interface Reference {
  readonly seconds: number;
  readonly shapes: readonly number[][];
  readonly version: string;
}

const milliseconds = (time: number): string => `${time.toFixed(1)} ms`;

/** `model` is a key in models.py. There is no target for the time, so the row holds if the results agree. */
export async function againstXla(folder: string, model: string): Promise<Outcome> {
  const { seconds, shapes, version }: Reference = python("tests/benchmarks/models.py", [folder, model, `${CALLS}`]);
  const floats = (n: number): Float32Array =>
    new Float32Array(new Uint8Array(readFileSync(join(folder, `${n}.f32`))).buffer);
  const args = shapes.map((shape, n) => ({ shape, data: floats(n) }));

  setFlagsFromString("--no-liftoff");
  const opening = performance.now();
  const { module } = await openInput({ name: model, bytes: readFileSync(join(folder, "model.mlirbc")) });
  const main = (await compile(module)).get("main");
  const { data } = main(...args) as ShapedArray;
  const firstResult = performance.now() - opening;
  const times = Array.from({ length: CALLS }, () => {
    const started = performance.now();
    main(...args);
    return performance.now() - started;
  });

  const [ours, theirs] = [Math.min(...times), seconds * 1000];
  const difference = firstDifference(data, [...floats(shapes.length)], 1e-4);
  const ratio = `${milliseconds(ours)} against ${milliseconds(theirs)} with JAX ${version}, ${(ours / theirs).toFixed(1)}x`;
  return {
    text: `${ratio}; first result after ${milliseconds(firstResult)}${difference ? `; but ${difference}` : ""}`,
    holds: !difference,
  };
}
