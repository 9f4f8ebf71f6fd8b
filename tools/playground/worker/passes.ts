// The bundled passes, and one that applies the patterns of the .td.
import { applyPatternsGreedily, PassDefinition, type PassFactory } from "ods-ts";
import { importPasses } from "../../../runtime/driver/pipelines.js";
import { FILE_NAMES, type PassInfo } from "../protocol.js";
import { NO_DIALECT, type OwnDialect } from "./own-dialect.js";

const ApplyPatterns = new PassDefinition<object>({
  name: "apply-patterns",
  title: "ApplyPatterns",
  summary: `Apply the patterns of ${FILE_NAMES.dialect}`,
});

/** It neither folds nor moves constants, so that its diff shows the work of the patterns alone. */
export const applyPatterns = ({ patterns }: OwnDialect): PassFactory =>
  ApplyPatterns.implement((op, _options, run) =>
    applyPatternsGreedily(op, patterns, { fold: false, hoistConstants: false }).diagnostics.forEach(run.report),
  );

/** Those that have these names, or all. */
export async function listPasses(names?: readonly string[]): Promise<PassInfo[]> {
  return [applyPatterns(NO_DIALECT), ...(await importPasses(names))].map(({ definition }) => ({
    name: definition.name,
    summary: definition.summary,
    options: definition.options?.map(({ flag }) => flag) ?? [],
  }));
}
