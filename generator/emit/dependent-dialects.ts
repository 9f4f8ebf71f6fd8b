import type { DependentDialect } from "../model/index.js";
import type { OutputModule } from "./output-module.js";
import { arrayLiteral } from "./text.js";

/** The `dependentDialects` member of a dialect's or a pass's description. */
export function emitDependentDialects(dialects: readonly DependentDialect[], module: OutputModule): string | undefined {
  return dialects.length > 0 ? `() => ${arrayLiteral(dialects.map((each) => module.dialectName(each)))}` : undefined;
}
