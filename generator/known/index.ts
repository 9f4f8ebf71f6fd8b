// Facts about particular projects' C++. The model knows no project: it is handed these.
import type { CppFacts } from "../model/index.js";
import { CIRCT } from "./circt.js";
import { MLIR_CLASSES } from "./mlir-classes.js";
import { MLIR_FUNCTIONS } from "./mlir-functions.js";
import { MLIR_INTERFACES } from "./mlir-interfaces.js";
import { STABLEHLO } from "./stablehlo.js";

const BUILT_IN: readonly CppFacts[] = [MLIR_CLASSES, MLIR_FUNCTIONS, MLIR_INTERFACES, CIRCT, STABLEHLO];

/** One table from several. Where two have an entry of one name, `combine` gets the earlier first. */
function merged<Fact>(
  tables: readonly (Readonly<Record<string, Fact>> | undefined)[],
  combine: (earlier: Fact, later: Fact) => Fact = (_, later) => later,
): Record<string, Fact> {
  const facts = new Map<string, Fact>();
  for (const [written, fact] of tables.flatMap((table) => Object.entries(table ?? {}))) {
    const name = written.replace(/^::/, "");
    const earlier = facts.get(name);
    facts.set(name, earlier === undefined ? fact : combine(earlier, fact));
  }
  return Object.fromEntries(facts);
}

/** The built-in facts and a user's. The user's methods, attachments and ops are added; any other entry replaces ours. */
export function knownCpp(added: CppFacts = {}): CppFacts {
  const all = [...BUILT_IN, added];
  const each = <Key extends keyof CppFacts>(key: Key): CppFacts[Key][] => all.map((facts) => facts[key]);
  return {
    classes: merged(each("classes"), (earlier, later) => ({
      ...earlier,
      ...later,
      methods: { ...earlier.methods, ...later.methods },
    })),
    functions: merged(each("functions")),
    interfaces: merged(each("interfaces"), (earlier, later) => ({
      ...earlier,
      ...later,
      attachedTo: [...new Set([...(earlier.attachedTo ?? []), ...(later.attachedTo ?? [])])],
    })),
    completeDialects: merged(each("completeDialects")),
    undeclaredOps: merged(each("undeclaredOps"), (earlier, later) => [...new Set([...earlier, ...later])]),
    valueTypes: merged(each("valueTypes")),
    traits: merged(each("traits")),
    aliases: each("aliases").flatMap((aliases) => aliases ?? []),
    wrappers: merged(each("wrappers")),
    runtimeFunctions: merged(each("runtimeFunctions")),
  };
}
