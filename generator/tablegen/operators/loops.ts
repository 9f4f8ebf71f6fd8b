import { resolve, Substitution } from "../values/resolve.js";
import { DAG, INT, isSubtype, listType, type Type } from "../values/types.js";
import {
  type Context,
  type DagValue,
  dagValue,
  integerOf,
  listValue,
  type Operator,
  type Value,
} from "../values/values.js";
import type { Call, Signature } from "./call.js";
import { elementOf } from "./lists.js";

function evaluateBody(body: Value, bindings: [string, Value][], { store, record }: Context): Value {
  store.countSteps(2);
  return resolve(body, new Substitution(store, record, new Map(bindings)));
}

function mapDag(dag: DagValue, map: (item: Value) => Value): Value {
  const operator = map(dag.operator);
  const args = dag.args.map((arg) => ({
    ...arg,
    value: arg.value.kind === "dag" ? mapDag(arg.value, map) : map(arg.value),
  }));
  return dagValue({ ...dag, operator, args });
}

const foreachOperator = (item: string): Operator => ({
  name: "!foreach",
  binds: [item],
  print: ([sequence, body]) => `!foreach(${item}, ${sequence}, ${body})`,
  fold({ args: [sequence, body], type, at }, context) {
    const map = (value: Value): Value => evaluateBody(body, [[item, value]], context);
    if (sequence.kind === "dag") return mapDag(sequence, map);
    return sequence.kind === "list" ? listValue(sequence.items.map(map), elementOf(type), at) : undefined;
  },
});

const filterOperator = (item: string): Operator => ({
  name: "!filter",
  binds: [item],
  print: ([list, predicate]) => `!filter(${item}, ${list}, ${predicate})`,
  fold({ args: [list, predicate], type, at }, context) {
    if (list.kind !== "list") return undefined;
    const kept: Value[] = [];
    for (const value of list.items) {
      const keep = integerOf(evaluateBody(predicate, [[item, value]], context));
      if (keep === undefined) return undefined;
      if (keep !== 0n) kept.push(value);
    }
    return listValue(kept, elementOf(type), at);
  },
});

const foldlOperator = (total: string, item: string): Operator => ({
  name: "!foldl",
  binds: [total, item],
  print: ([start, list, body]) => `!foldl(${start}, ${list}, ${total}, ${item}, ${body})`,
  fold({ args: [start, list, body] }, context) {
    if (list.kind !== "list") return undefined;
    const step = (sum: Value, value: Value): Value =>
      evaluateBody(
        body,
        [
          [total, sum],
          [item, value],
        ],
        context,
      );
    return list.items.reduce(step, start);
  },
});

/** The type that the surrounding code expects of the list's items. */
function expectedElement(call: Call): Type | undefined {
  if (!call.expected || call.expected.kind === "list") return call.expected?.element;
  throw call.error(`gives a list, where '${call.expected.name}' is needed`);
}

function buildForeach(call: Call): Value {
  const sequence = call.matching(1, "a list or a dag", (type) => type.kind === "list" || type === DAG);
  const item = call.variable(0, elementOf(sequence.type));
  const operator = foreachOperator(item.name);
  if (sequence.type === DAG)
    return call.apply(operator, [sequence, call.operand(2, undefined, [item])], call.gives(DAG));
  const body = call.operand(2, expectedElement(call), [item]);
  if (!body.type) throw call.mismatch(2, "a value with a type", body);
  return call.apply(operator, [sequence, body], listType(body.type));
}

function buildFilter(call: Call): Value {
  const { value, type } = call.list(1);
  const item = call.variable(0, type.element);
  const predicate = call.operand(2, expectedElement(call) && INT, [item]);
  return call.apply(filterOperator(item.name), [value, predicate], type);
}

function buildFoldl(call: Call): Value {
  const start = call.typed(0);
  const list = call.list(1);
  const total = call.variable(2, start.type);
  const item = call.variable(3, list.type.element);

  const body = call.operand(4, undefined, [total, item]);
  if (!body.type || !isSubtype(body.type, start.type)) {
    throw call.mismatch(4, `a value of type '${start.type.name}', like its start,`, body);
  }
  return call.apply(foldlOperator(total.name, item.name), [start, list.value, body], start.type);
}

export const LOOP_SIGNATURES: readonly Signature[] = [
  { name: "!foreach", operands: [3, 3], build: buildForeach },
  { name: "!filter", operands: [3, 3], build: buildFilter },
  { name: "!foldl", operands: [5, 5], build: buildFoldl },
];
