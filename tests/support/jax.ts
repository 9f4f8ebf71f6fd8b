// JAX, which is the reference for StableHLO. `JAX_PYTHON` names a Python that has it.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { root } from "./user-project.js";

/** Runs a script of this repository that takes and gives JSON. */
export function python(script: string, args: readonly string[] = [], input: unknown = null) {
  const interpreter = process.env.JAX_PYTHON ?? "python3";
  const options = { input: JSON.stringify(input), encoding: "utf8", maxBuffer: 2 ** 28 } as const;
  const { error, status, stdout, stderr } = spawnSync(interpreter, [join(root, script), ...args], options);
  if (status === 0) return JSON.parse(stdout);
  throw new Error(
    `${script} failed. Does JAX_PYTHON name a Python that has JAX?\n${stderr?.slice(-2000) ?? error?.message}`,
  );
}

/** JSON has no infinities, so numbers come from Python as text. */
export const fromPython = (text: string): number => Number(text.replace("inf", "Infinity"));

/** The first element that is further from the expected one than a part of that one's size, or of 1. */
export function firstDifference(actual: Iterable<number | bigint>, expected: readonly number[], tolerance: number) {
  const numbers = Array.from(actual, Number);
  if (numbers.length !== expected.length) return `there are ${numbers.length} elements, not ${expected.length}`;
  const isNear = (want: number, n: number): boolean =>
    Object.is(numbers[n], want) || Math.abs(numbers[n] - want) <= tolerance * (1 + Math.abs(want));
  const n = expected.findIndex((want, position) => !isNear(want, position));
  return n < 0 ? undefined : `element ${n} is ${numbers[n]}, not ${expected[n]}`;
}
