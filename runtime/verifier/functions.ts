import { FunctionOpInterface } from "../../generated/interfaces/FunctionInterfaces.js";
import { ArrayAttr, DictionaryAttr, TypeAttr } from "../core/attributes/index.js";
import { MissingHookError } from "../core/ir/hooks.js";
import type { Operation } from "../core/ir/operation.js";
import { FunctionType, type Type } from "../core/types/index.js";
import { askDialect } from "./dialect-attributes.js";
import type { Findings } from "./findings.js";
import { counted, formatTypeList } from "./messages.js";

interface Signature {
  readonly inputs: readonly Type[];
  readonly results: readonly Type[];
  /** False where it is read off `function_type` for lack of hooks. Such an op may give its body further arguments. */
  readonly isFromHooks: boolean;
}

const ATTRIBUTE_LISTS = {
  argument: { attribute: "arg_attrs", hook: "verifyRegionArgAttribute" },
  result: { attribute: "res_attrs", hook: "verifyRegionResultAttribute" },
} as const;

export function checkFunction(op: Operation, findings: Findings): void {
  if (op.regions.length !== 1) throw op.error("is a function, so it needs exactly one region");
  const { inputs, results, isFromHooks } = signatureOf(op, findings);
  checkAttributeList(op, "argument", inputs.length, findings);
  checkAttributeList(op, "result", results.length, findings);
  const actual = op.regions[0].first?.arguments.map(({ type }) => type);
  if (!actual || op.info.spec.uncheckable?.includes("verifyBody")) return;
  if (inputs.some((type, index) => type !== actual[index]) || (isFromHooks && actual.length > inputs.length)) {
    throw op.error(
      `has an entry block that takes ${formatTypeList(actual)}, but its type says ${formatTypeList(inputs)}`,
    );
  }
}

function signatureOf(op: Operation, findings: Findings): Signature {
  const view = op.as(FunctionOpInterface);
  try {
    return { inputs: view.getArgumentTypes(), results: view.getResultTypes(), isFromHooks: true };
  } catch (error) {
    const stored = op.attribute("function_type");
    const type: unknown = stored instanceof TypeAttr && stored.value;
    if (!(error instanceof MissingHookError && type instanceof FunctionType)) throw error;
    findings.leaveUnchecked(op, error.message);
    return { inputs: type.inputs, results: type.results, isFromHooks: false };
  }
}

function checkAttributeList(op: Operation, noun: "argument" | "result", count: number, findings: Findings): void {
  const { attribute, hook } = ATTRIBUTE_LISTS[noun];
  const list = op.attribute(attribute);
  if (!list) return;
  if (!(list instanceof ArrayAttr) || list.elements.length !== count) {
    throw op.error(`has ${counted(count, noun)}, so '${attribute}' must be an array of as many dictionaries`);
  }
  list.elements.forEach((dictionary: unknown, index) => {
    if (!(dictionary instanceof DictionaryAttr))
      throw op.error(`element #${index} of '${attribute}' must be a dictionary`);
    for (const [name, value] of dictionary.entries) {
      if (!name.includes(".")) throw op.error(`attribute '${name}' of ${noun} #${index} needs a dialect prefix`);
      askDialect(hook, name, op, [0, index, name, value], findings);
    }
  });
}
