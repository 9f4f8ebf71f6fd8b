import type { SourceLocation } from "../source.js";
import { printValue } from "../values/print.js";
import { RecordDefinition } from "../values/record.js";
import { FieldResolver, mentions } from "../values/resolve.js";
import type { Store } from "../values/store.js";
import { type Operator, sizeOf, type Value } from "../values/values.js";
import { bindings, inherit, resolveRecord, runChecks } from "./records.js";

/** How an argument was written: the parameter's qualified name, and its position unless it was named. */
export interface ArgumentLabel {
  readonly parameter: string;
  readonly position: number | undefined;
}

const counted = (text: string | undefined): string => (text === undefined ? "" : `${text.length}:${text}`);

/** Equal for equal values, wherever they were written. */
function keyOf(value: Value): string {
  switch (value.kind) {
    case "int":
      return `${value.type.name}${value.value}`;
    case "string":
      return `${value.isCode ? "c" : "s"}${counted(value.text)}`;
    case "def":
      return `d${counted(value.record.name)}`;
    case "list":
      return `${value.type.name}[${value.items.map(keyOf).join()}]`;
    case "dag":
      return `(${keyOf(value.operator)}$${counted(value.name)} ${value.args.map((arg) => `${keyOf(arg.value)}$${counted(arg.name)}`).join()})`;
    default:
      return counted(printValue(value));
  }
}

function instantiate(
  store: Store,
  parent: RecordDefinition,
  args: Map<string, Value>,
  at: SourceLocation,
): RecordDefinition {
  const record = new RecordDefinition("anonymous", store.unusedAnonymousName(at), at);
  record.instantiations = store.instantiations;
  record.classArguments = [...args.values()];
  inherit(store, record, parent, bindings(parent, args, undefined), at);
  store.enter("instantiating class", parent, at);
  resolveRecord(record, new FieldResolver(store, record));
  store.add(record);
  runChecks(store, record);
  store.leave();
  return record;
}

const always = (): boolean => true;

/** `Class<args>` as a value: one anonymous record for each set of arguments, made once they are known. */
export function instanceOperator(parent: RecordDefinition, labels: readonly ArgumentLabel[]): Operator {
  const printLabel = ({ parameter, position }: ArgumentLabel): string => `${position ?? `"${parameter}"`}`;
  return {
    name: parent.name,
    passesOperandsOn: true,
    constantTime: true,
    print: (operands) =>
      `${parent.name}<${operands.map((text, index) => `${printLabel(labels[index])}: ${text}`).join(", ")}>`,
    fold({ args, at }, { store }) {
      for (const arg of args) if (mentions(arg, always, store)) return undefined;
      let key = parent.name;
      args.forEach((arg, index) => {
        store.countSteps(sizeOf(arg));
        key += ` ${labels[index].position ?? labels[index].parameter}=${keyOf(arg)}`;
      });
      let record = store.instances.get(key);
      if (!record) {
        record = instantiate(
          store,
          parent,
          new Map(labels.map(({ parameter }, index) => [parameter, args[index]])),
          at,
        );
        store.instances.set(key, record);
      }
      return record.asValue;
    },
  };
}
