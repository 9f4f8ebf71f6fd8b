// The text of the IR before the first pass and after each.
import { SPLIT_MARKER } from "../../../runtime/driver/split.js";
import type { PassInfo, Program, Step } from "../protocol.js";
import { Compilation } from "./compilation.js";
import { countOps } from "./count-ops.js";
import { printElided } from "./elide.js";
import { listPasses } from "./passes.js";

function stepOf({ modules, problems }: Compilation, pass?: PassInfo, log: string = ""): Step {
  const texts = modules.map((module) => printElided(module).text);
  return {
    pass,
    text: texts.length > 0 ? texts.join(`\n\n${SPLIT_MARKER}\n\n`) : undefined,
    opCount: modules.reduce((sum, module) => sum + countOps(module) - 1, 0),
    log,
    problems: [...problems],
  };
}

export async function stepThrough(program: Program): Promise<Step[]> {
  const known = await listPasses(program.passes.map(({ name }) => name));
  const compilation = await Compilation.read(program);
  const steps = [stepOf(compilation)];
  for (const pass of program.passes) {
    const log = await compilation.apply(pass);
    steps.push(
      stepOf(
        compilation,
        known.find(({ name }) => name === pass.name),
        log,
      ),
    );
  }
  return steps;
}
