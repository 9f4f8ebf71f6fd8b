import { DiagnosticError } from "../diagnostics.js";
import type { SourceLocation } from "../source.js";
import { commonType, DAG, INT, listType, STRING, type Type } from "../values/types.js";
import {
  checkLength,
  integerOf,
  intValue,
  type ListValue,
  listValue,
  type Operation,
  type Operator,
  truthValue,
  type Value,
} from "../values/values.js";
import type { Call, Signature } from "./call.js";
import { byteLength } from "./strings.js";

export const elementOf = (type: Type): Type => (type.kind === "list" ? type.element : type);

function itemAt({ items }: ListValue, index: Value): Value | undefined {
  return index.kind === "int" ? items[Number(index.value)] : undefined;
}

function indexOutside({ args: [list, indices] }: Operation): string | undefined {
  if (list.kind !== "list") return undefined;
  const candidates = indices.kind === "list" ? indices.items : [indices];
  const outside = candidates.find((index) => index.kind === "int" && !itemAt(list, index));
  return outside && `index ${integerOf(outside)} is outside a list of length ${list.items.length}`;
}

/** The integers from `start` up or down to `end`, which is left out. */
function integers(start: bigint, end: bigint, step: bigint, at: SourceLocation): bigint[] {
  const count = (end - start + step + (step > 0n ? -1n : 1n)) / step;
  checkLength(count, at);
  return Array.from({ length: Math.max(0, Number(count)) }, (_, index) => start + BigInt(index) * step);
}

/** The integers from `first` up or down to `last`. */
export const span = (first: bigint, last: bigint, at: SourceLocation): bigint[] =>
  first <= last ? integers(first, last + 1n, 1n, at) : integers(first, last - 1n, -1n, at);

export const LISTCONCAT: Operator = {
  name: "!listconcat",
  fold: ({ args: [left, right], at }) =>
    left.kind === "list" && right.kind === "list"
      ? listValue(left.items.concat(right.items), left.type.element, at)
      : undefined,
};

export const ELEMENT: Operator = {
  name: "[]",
  constantTime: true,
  print: ([list, index]) => `${list}[${index}]`,
  obstacle: indexOutside,
  fold: ({ args: [list, index] }) => (list.kind === "list" ? itemAt(list, index) : undefined),
};

export const SLICE: Operator = {
  name: "[]",
  print: ELEMENT.print,
  obstacle: indexOutside,
  fold({ args: [list, indices], at }) {
    if (list.kind !== "list" || indices.kind !== "list") return undefined;
    const items: Value[] = [];
    for (const index of indices.items) {
      const item = itemAt(list, index);
      if (!item) return undefined;
      items.push(item);
    }
    return listValue(items, list.type.element, at);
  },
};

export const SPAN: Operator = {
  name: "...",
  print: ([first, last]) => `${first}...${last}`,
  fold({ args: [first, last], at }, { store }) {
    if (first.kind !== "int" || last.kind !== "int") return undefined;
    const items = span(first.value, last.value, at).map(intValue);
    store.countSteps(items.length * 2);
    return listValue(items, INT, at);
  },
};

const RANGE: Operator = {
  name: "!range",
  fold({ args: [start, end, step], at }, { store }) {
    if (start.kind !== "int" || end.kind !== "int" || step.kind !== "int") return undefined;
    if (step.value === 0n) throw new DiagnosticError(at, "the step of '!range' cannot be 0");
    const items = integers(start.value, end.value, step.value, at).map(intValue);
    store.countSteps(items.length * 2);
    return listValue(items, INT, at);
  },
};

const LISTSPLAT: Operator = {
  name: "!listsplat",
  fold({ args: [value, count], at }) {
    if (value.kind === "unset" || count.kind !== "int") return undefined;
    if (count.value < 0n) throw new DiagnosticError(at, `'!listsplat' cannot make ${count.value} copies`);
    checkLength(count.value, at);
    return listValue(new Array<Value>(Number(count.value)).fill(value), value.type, at);
  },
};

/** Equal for values that `!eq` finds equal, and undefined for those that it cannot compare. */
const identity = (value: Value): unknown =>
  value.kind === "string" ? value.text : value.kind === "def" ? value.record : integerOf(value);

const LISTREMOVE: Operator = {
  name: "!listremove",
  fold({ args: [list, unwanted], at }, { store }) {
    if (list.kind !== "list" || unwanted.kind !== "list") return undefined;
    store.countSteps(list.items.length + unwanted.items.length);
    const removed = new Set(unwanted.items.map(identity));
    removed.delete(undefined);
    return listValue(
      list.items.filter((item) => !removed.has(identity(item))),
      list.type.element,
      at,
    );
  },
};

const LISTFLATTEN: Operator = {
  name: "!listflatten",
  fold({ args: [list], at }) {
    if (list.kind !== "list") return undefined;
    if (list.type.element.kind !== "list") return list;
    const lists = list.items.filter((item) => item.kind === "list");
    if (lists.length < list.items.length) return undefined;
    return listValue(
      lists.flatMap(({ items }) => items),
      list.type.element.element,
      at,
    );
  },
};

const emptyList = ({ operator, args: [list] }: Operation): string | undefined =>
  list.kind === "list" && list.items.length === 0 ? `'${operator.name}' needs a list that is not empty` : undefined;

const HEAD: Operator = {
  name: "!head",
  constantTime: true,
  obstacle: emptyList,
  fold: ({ args: [list] }) => (list.kind === "list" ? list.items[0] : undefined),
};

const TAIL: Operator = {
  name: "!tail",
  obstacle: emptyList,
  fold: ({ args: [list], at }) =>
    list.kind === "list" && list.items.length > 0 ? listValue(list.items.slice(1), list.type.element, at) : undefined,
};

const countOf = (value: Value): number | undefined =>
  value.kind === "list" ? value.items.length : value.kind === "dag" ? value.args.length : undefined;

const SIZE: Operator = {
  name: "!size",
  constantTime: true,
  fold({ args: [value] }, { store }) {
    if (value.kind === "string") store.countSteps(value.text.length >> 6);
    const size = value.kind === "string" ? byteLength(value.text) : countOf(value);
    return size === undefined ? undefined : intValue(size);
  },
};

const EMPTY: Operator = {
  name: "!empty",
  constantTime: true,
  fold({ args: [value] }) {
    const size = value.kind === "string" ? value.text.length : countOf(value);
    return size === undefined ? undefined : truthValue(size === 0);
  },
};

const measuring = (operator: Operator): Signature => ({
  name: operator.name,
  operands: [1, 1],
  build(call) {
    const accepts = (type: Type): boolean => type.kind === "list" || type === STRING || type === DAG;
    return call.apply(operator, [call.matching(0, "a list, a string or a dag", accepts)], INT);
  },
});

const onList = (operator: Operator, result: (element: Type) => Type): Signature => ({
  name: operator.name,
  operands: [1, 1],
  build(call) {
    const { value, type } = call.list(0);
    if (value.kind === "list" && !value.items[0]?.type)
      throw call.mismatch(0, "a list that starts with a value", value);
    return call.apply(operator, [value], result(type.element));
  },
});

/** An operator on lists whose result has their common type. */
const onLists = (operator: Operator, most: number): Signature => ({
  name: operator.name,
  operands: [2, most],
  build(call) {
    let type = call.expected;
    const args = call.each((index) => {
      const value = type ? call.like(index, type) : call.list(index).value;
      type = type ? commonType(type, value.type) : value.type;
      return value;
    });
    if (type?.kind !== "list") throw call.mismatch(0, "a list", args[0]);
    return call.chain(operator, args, type);
  },
});

function buildSplat(call: Call): Value {
  const value = call.typed(0);
  const type = call.gives(listType(value.type));
  return call.apply(LISTSPLAT, [value, call.matching(1, "a value of type 'int'", (count) => count === INT)], type);
}

function buildRange(call: Call): Value {
  const args: Value[] = call.each((index) => {
    const takesList = call.count === 1;
    const wanted = takesList ? "a list or a value of type 'int'" : "a value of type 'int'";
    const value = call.matching(index, wanted, (type) => type === INT || (takesList && type.kind === "list"));
    return value.type === INT ? value : call.apply(SIZE, [value], INT);
  });
  if (args.length === 1) args.unshift(intValue(0n));
  if (args.length === 2) args.push(intValue(1n));
  return call.apply(RANGE, args, listType(INT));
}

export const LIST_SIGNATURES: readonly Signature[] = [
  onLists(LISTCONCAT, Infinity),
  onLists(LISTREMOVE, 2),
  { name: "!listsplat", operands: [2, 2], build: buildSplat },
  { name: "!range", operands: [1, 3], build: buildRange },
  onList(LISTFLATTEN, (element) => listType(elementOf(element))),
  onList(HEAD, (element) => element),
  onList(TAIL, listType),
  measuring(SIZE),
  measuring(EMPTY),
];
