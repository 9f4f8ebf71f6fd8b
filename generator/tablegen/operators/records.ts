import { DiagnosticError } from "../diagnostics.js";
import { CAST } from "../values/convert.js";
import { compareText, computedString } from "../values/strings.js";
import { ANY_RECORD, INT, isConvertible, isSubtype, listType, STRING, type Type } from "../values/types.js";
import { listValue, operation, type Operator, truthValue, type Value } from "../values/values.js";
import type { Call, Signature } from "./call.js";
import { compileRegex } from "./regex.js";

export const fieldOperator = (field: string): Operator => ({
  name: field,
  constantTime: true,
  obstacle: ({ args: [base] }) => (base.kind === "unset" ? `'?' has no field '${field}'` : undefined),
  print: ([record]) => `${record}.${field}`,
  fold({ args: [base], at }, context) {
    if (base.kind !== "def") return undefined;
    if (base.record === context.record) {
      throw new DiagnosticError(at, `'${base.record.name}' cannot read its field '${field}' through its own name`);
    }
    const value = base.record.value(field);
    return value?.concrete ? value : undefined;
  },
});

const withType = (name: string, type: Type): Pick<Operator, "name" | "print"> => ({
  name,
  print: ([operand]) => `${name}<${type.name}>(${operand})`,
});

const isaOperator = (type: Type): Operator => ({
  ...withType("!isa", type),
  constantTime: true,
  fold({ args: [value] }) {
    if (value.kind === "unset") return undefined;
    if (isConvertible(value.type, type)) return truthValue(true);
    // A record that is not yet known may turn out to be of a subclass.
    return type.kind === "record" && !value.concrete ? undefined : truthValue(false);
  },
});

const existsOperator = (type: Type): Operator => ({
  ...withType("!exists", type),
  late: true,
  fold({ args: [name] }, { store, record, final }) {
    if (name.kind !== "string") return undefined;
    const found = store.defs.get(name.text) ?? (final && record?.hasName(name.text) ? record : undefined);
    if (found) return truthValue(isSubtype(found.type, type));
    return final ? truthValue(false) : undefined;
  },
});

/** Orders names as text, except that runs of digits go by their length first. */
function compareNames(first: string, second: string): number {
  const digits = /\d*/y;
  const digitsAt = (text: string, index: number): string => {
    digits.lastIndex = index;
    return digits.exec(text)?.[0] ?? "";
  };
  for (let index = 0; index < first.length; index++) {
    const [left, right] = [digitsAt(first, index), digitsAt(second, index)];
    if (left && right && left.length !== right.length) return left.length - right.length;
    if (first[index] !== second[index]) break;
  }
  return compareText(first, second);
}

const instancesOperator = (type: Type): Operator => ({
  ...withType("!instances", type),
  late: true,
  fold({ args: [pattern], at }, { store, record, final }) {
    if (pattern.kind !== "string" || (record && !final)) return undefined;
    store.countSteps(100 + store.defs.size);
    const matches = compileRegex(pattern.text, at);
    const candidates = [...store.defs.values()].filter((def) => isSubtype(def.asValue.type, type));
    store.countSteps(candidates.length * 20);
    const found = candidates.filter(({ name }) => matches(name)).sort((a, b) => compareNames(a.name, b.name));
    return listValue(
      found.map((def) => def.asValue),
      type,
      at,
    );
  },
});

const typeOf = (call: Call): Type => call.typeArgument ?? ANY_RECORD;

const text = (call: Call): Value => call.matching(0, "a string", (type) => type === STRING);

function buildInstances(call: Call): Value {
  const type = typeOf(call);
  const pattern = call.count === 0 ? computedString(".*", call.at) : text(call);
  const operator = instancesOperator(type);
  // In the body of a loop operator, as in that of a record, the lookup is put off until a record is defined.
  return call.inLoop
    ? operation(operator, [pattern], listType(type), call.at)
    : call.apply(operator, [pattern], listType(type));
}

const typed = (name: string, build: Signature["build"], least: number = 1): Signature => ({
  name,
  operands: [least, 1],
  typeArgument: "required",
  build,
});

export const RECORD_SIGNATURES: readonly Signature[] = [
  typed("!cast", (call) => call.apply(CAST, [call.operand(0)], typeOf(call))),
  typed("!isa", (call) => call.apply(isaOperator(typeOf(call)), [call.operand(0)], INT)),
  typed("!exists", (call) => call.apply(existsOperator(typeOf(call)), [text(call)], INT)),
  typed("!instances", buildInstances, 0),
];
