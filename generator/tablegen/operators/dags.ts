import { DiagnosticError } from "../diagnostics.js";
import type { SourceLocation } from "../source.js";
import { didYouMean } from "../../../shared/suggest.js";
import { describe, quote } from "../values/convert.js";
import { computedString } from "../values/strings.js";
import { ANY_RECORD, DAG, INT, isConvertible, isSubtype, listType, STRING } from "../values/types.js";
import { type DagArgument, type DagValue, dagValue, type Operator, UNSET, type Value } from "../values/values.js";
import { binary, type Call, type Signature, unary, uniform } from "./call.js";

/** The position of the argument that `key` numbers or names; undefined while the key is not known. */
function positionOf({ args }: DagValue, key: Value, at: SourceLocation): number | undefined {
  if (key.kind === "int" && key.type === INT) {
    if (key.value >= 0n && key.value < args.length) return Number(key.value);
    throw new DiagnosticError(at, `index ${key.value} is outside a dag with ${args.length} arguments`);
  }
  if (key.kind !== "string") return undefined;
  const position = args.findIndex(({ name }) => name === key.text);
  if (position >= 0) return position;
  const suggestion = didYouMean(
    key.text,
    args.flatMap(({ name }) => name ?? []),
  );
  throw new DiagnosticError(at, `the dag has no argument named '${key.text}'${suggestion}`);
}

const nameValue = (name: string | undefined, at: SourceLocation): Value =>
  name === undefined ? UNSET : computedString(name, at);
const isName = (value: Value): boolean => value.kind === "string" || value.kind === "unset";
const nameOf = (value: Value): string | undefined => (value.kind === "string" ? value.text : undefined);

const CON: Operator = {
  name: "!con",
  fold({ args: [left, right], at }) {
    if (left.kind !== "dag" || right.kind !== "dag") return undefined;
    const operators = [left.operator, right.operator].filter(({ kind }) => kind !== "unset");
    if (operators.some(({ kind }) => kind !== "def")) return undefined;
    if (operators.length === 2 && operators[0] !== operators[1]) {
      throw new DiagnosticError(at, `'!con' needs dags with one operator, not ${operators.map(quote).join(" and ")}`);
    }
    const args = left.args.concat(right.args);
    return dagValue({ operator: operators[0] ?? UNSET, name: left.name ?? right.name, args, location: at });
  },
};

const MAKE_DAG: Operator = {
  name: "!dag",
  fold({ args: [operator, valueList, nameList], at }, { store }) {
    const lists = [valueList, nameList].filter((list) => list.kind === "list");
    if (lists.length === 0 || [valueList, nameList].some(({ kind }) => kind !== "list" && kind !== "unset"))
      return undefined;
    const { length } = lists[0].items;
    if (lists.some(({ items }) => items.length !== length)) return undefined;
    const itemOf = (list: Value, index: number): Value => (list.kind === "list" ? list.items[index] : UNSET);
    if (nameList.kind === "list" && !nameList.items.every(isName)) return undefined;
    store.countSteps(length);
    const args = Array.from({ length }, (_, index) => ({
      value: itemOf(valueList, index),
      name: nameOf(itemOf(nameList, index)),
      location: at,
    }));
    return dagValue({ operator, name: undefined, args, location: at });
  },
};

const GETDAGOP: Operator = {
  name: "!getdagop",
  constantTime: true,
  fold({ args: [dag], type, at }) {
    if (dag.kind !== "dag") return undefined;
    if (dag.operator.type && isSubtype(dag.operator.type, type)) return dag.operator;
    const wanted = type === ANY_RECORD ? "a record" : `of type '${type.name}'`;
    throw new DiagnosticError(at, `the dag's operator, ${describe(dag.operator)}, is not ${wanted}`);
  },
};

const SETDAGOP: Operator = {
  name: "!setdagop",
  fold: ({ args: [dag, operator] }) =>
    dag.kind === "dag" && operator.kind === "def" ? dagValue({ ...dag, operator, name: undefined }) : undefined,
};

const GETDAGOPNAME: Operator = {
  name: "!getdagopname",
  constantTime: true,
  fold: ({ args: [dag] }) => (dag.kind === "dag" ? nameValue(dag.name, dag.location) : undefined),
};

const SETDAGOPNAME: Operator = {
  name: "!setdagopname",
  fold: ({ args: [dag, name] }) =>
    dag.kind === "dag" && name.kind === "string" ? dagValue({ ...dag, name: name.text }) : undefined,
};

const GETDAGARG: Operator = {
  name: "!getdagarg",
  print: ([dag, key], { type }) => `!getdagarg<${type.name}>(${dag}, ${key})`,
  fold({ args: [dag, key], type, at }) {
    if (dag.kind !== "dag") return undefined;
    const position = positionOf(dag, key, at);
    if (position === undefined) return undefined;
    const { value } = dag.args[position];
    return value.type && isConvertible(value.type, type) ? value : UNSET;
  },
};

const GETDAGNAME: Operator = {
  name: "!getdagname",
  constantTime: true,
  fold({ args: [dag, key], at }) {
    if (dag.kind !== "dag" || key.kind !== "int") return undefined;
    const position = positionOf(dag, key, at);
    return position === undefined ? undefined : nameValue(dag.args[position].name, dag.args[position].location);
  },
};

const changingArgument = (
  name: string,
  change: (arg: DagArgument, to: Value) => DagArgument | undefined,
): Operator => ({
  name,
  fold({ args: [dag, key, to], at }) {
    if (dag.kind !== "dag") return undefined;
    const position = positionOf(dag, key, at);
    if (position === undefined) return undefined;
    const changed = change(dag.args[position], to);
    return changed && dagValue({ ...dag, args: dag.args.with(position, changed) });
  },
});

const SETDAGARG = changingArgument("!setdagarg", (arg, value) => ({ ...arg, value }));
const SETDAGNAME = changingArgument("!setdagname", (arg, name) =>
  isName(name) ? { ...arg, name: nameOf(name) } : undefined,
);

function buildDag(call: Call): Value {
  const operator = call.operand(0);
  const values = call.operand(1);
  if (values.type && values.type.kind !== "list") throw call.mismatch(1, "a list", values);
  const names = call.exactly(2, listType(STRING));
  if (!values.type && !names.type) throw call.error("needs arguments or names; both are '?'");
  return call.apply(MAKE_DAG, [operator, values, names], DAG);
}

const key = (call: Call): Value => call.matching(1, "an index or a name", (type) => type === INT || type === STRING);

function buildGetArgument(call: Call): Value {
  const type = call.gives(call.typeArgument ?? DAG);
  const dag = call.like(0, DAG);
  const index = call.matching(1, "an index or a name", (actual) => actual === STRING || isConvertible(actual, INT));
  return call.apply(GETDAGARG, [dag, index], type);
}

const getOperator: Signature = {
  name: "!getdagop",
  operands: [1, 1],
  typeArgument: "optional",
  build(call) {
    const type = call.typeArgument ?? ANY_RECORD;
    if (type.kind !== "record") throw call.error(`needs a class as its type, not '${type.name}'`);
    return call.apply(GETDAGOP, [call.operand(0)], type);
  },
};

export const DAG_SIGNATURES: readonly Signature[] = [
  uniform(CON, DAG, Infinity),
  { name: "!dag", operands: [3, 3], build: buildDag },
  getOperator,
  binary(SETDAGOP, DAG, ANY_RECORD, DAG),
  unary(GETDAGOPNAME, STRING),
  binary(SETDAGOPNAME, DAG, STRING, DAG),
  { name: "!getdagarg", operands: [2, 2], typeArgument: "required", build: buildGetArgument },
  binary(GETDAGNAME, DAG, INT, STRING),
  {
    name: "!setdagarg",
    operands: [3, 3],
    build: (call) => call.apply(SETDAGARG, [call.operand(0), key(call), call.operand(2)], DAG),
  },
  {
    name: "!setdagname",
    operands: [3, 3],
    build: (call) => call.apply(SETDAGNAME, [call.operand(0), key(call), call.exactly(2, STRING)], DAG),
  },
];
