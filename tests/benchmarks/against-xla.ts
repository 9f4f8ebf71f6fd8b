// The rows that run a model from JAX under ods-ts/run and under XLA, each on one thread.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { openInput } from "ods-ts/driver";
import { compile, type ShapedArray } from "ods-ts/run";
import { firstDifference, python } from "../support/jax.js";
import { median, type Outcome, spread } from "./measure.js";

const CALLS = 11;

interface Reference {
  readonly milliseconds: readonly number[];
  readonly shapes: readonly number[][];
  readonly version: string;
}

/** `model` is a key in models.py. There is no target for the time, so the row holds if the results agree. */
export async function againstXla(folder: string, model: string): Promise<Outcome> {
  const { milliseconds, shapes, version }: Reference = python("tests/benchmarks/models.py", [
    folder,
    model,
    `${CALLS}`,
  ]);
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

  const difference = firstDifference(data, [...floats(shapes.length)], 1e-4);
  const parts = [
    `${spread(times, " ms", 1)} against ${spread(milliseconds, " ms", 1)} with JAX ${version}`,
    `time ${(median(times) / median(milliseconds)).toFixed(1)}x`,
    `first result after ${firstResult.toFixed(0)} ms`,
    difference ?? "the results agree",
  ];
  return { text: parts.join("; "), holds: !difference };
}
