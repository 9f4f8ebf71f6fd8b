import { DiagnosticError } from "../diagnostics.js";
import { callOperator } from "../operators/index.js";
import { LISTCONCAT } from "../operators/lists.js";
import { STRCONCAT } from "../operators/strings.js";
import type { SourceLocation } from "../source.js";
import type {
  ClassReference,
  DagItem,
  DagNode,
  Expression,
  ListNode,
  OperatorNode,
  TypeNode,
  Word,
} from "../syntax/ast.js";
import { CAST, coerce, describe } from "../values/convert.js";
import type { RecordDefinition, Template } from "../values/record.js";
import { apply } from "../values/resolve.js";
import type { Store } from "../values/store.js";
import { joinStrings, verbatimString } from "../values/strings.js";
import { BIT, bitsType, commonType, DAG, INT, isConvertible, listType, STRING, type Type } from "../values/types.js";
import {
  bitOf,
  bitsValue,
  checkWidth,
  type DagArgument,
  dagValue,
  intValue,
  isVariable,
  listValue,
  operation,
  UNSET,
  type Value,
  type Variable,
} from "../values/values.js";
import { checkArguments, type CheckedArguments } from "./arguments.js";
import { instanceOperator } from "./instances.js";
import { binaryLiteral, codeLiteral, integerLiteral, stringLiteral } from "./literals.js";
import { Scope } from "./scope.js";
import { applySuffix, type Operands } from "./suffixes.js";

const SCALAR_TYPES = { bit: BIT, int: INT, string: STRING, dag: DAG } as const;

/** Turns the types and values written in one scope into checked ones, folded as far as they are known. */
export class Expressions implements Operands {
  readonly store: Store;
  readonly scope: Scope;
  /** The class or def whose body this is in. */
  readonly record: RecordDefinition | undefined;
  readonly final: boolean = false;
  readonly #bound: readonly string[];

  constructor(store: Store, scope: Scope, record?: RecordDefinition, bound: readonly string[] = []) {
    this.#bound = bound;
    this.store = store;
    this.scope = scope;
    this.record = record;
  }

  /** An evaluator for a scope inside this one. */
  nested(variables: readonly Variable[] = [], bound: readonly string[] = this.#bound): Expressions {
    const scope = new Scope(this.scope);
    for (const variable of variables) scope.locals.set(variable.name, variable);
    return new Expressions(this.store, scope, this.record, bound);
  }

  classNamed({ text, at }: Word): RecordDefinition {
    const found = this.store.classes.get(text);
    if (found) return found;
    if (this.store.defs.has(text)) throw new DiagnosticError(at, `'${text}' is a def, not a class`);
    throw this.store.unknownNameError("class", text, at, this.store.classes.keys());
  }

  arguments(template: Template, reference: ClassReference): CheckedArguments {
    this.store.countSteps((template.parameters.length * (1 + reference.args.length)) >> 6);
    return checkArguments(template, reference, (expression, expected) => this.value(expression, expected));
  }

  type(node: TypeNode): Type {
    switch (node.kind) {
      case "named":
        return this.store.typeAliases.get(node.text) ?? this.classNamed(node).type;
      case "list":
        return listType(this.type(node.element));
      case "bits": {
        const width = integerLiteral(node.width);
        if (width < 0n) throw new DiagnosticError(node.width.at, "the number of bits cannot be negative");
        checkWidth(width, node.width.at);
        this.store.countSteps(Number(width));
        return bitsType(Number(width));
      }
      default:
        return SCALAR_TYPES[node.kind];
    }
  }

  /** `asName` is for the name of a record and the right of a `#`, where a name that is not local stands for itself. */
  value(node: Expression, expected?: Type, asName: boolean = false): Value {
    switch (node.kind) {
      case "name":
        return this.scope.lookup(node.text) ?? (asName ? verbatimString(node.text, node.at) : this.#global(node));
      case "string":
        return node.pieces.length === 1
          ? stringLiteral(node.pieces[0])
          : joinStrings(node.pieces.map(stringLiteral), node.at);
      case "code":
        return codeLiteral(node);
      case "integer":
        return intValue(integerLiteral(node));
      case "binary":
        return binaryLiteral(node);
      case "unset":
        return UNSET;
      case "bits":
        return this.#bits(node.items, node.at);
      case "list":
        return this.#list(node, expected);
      case "dag":
        return this.#dag(node);
      case "instance": {
        const parent = this.classNamed(node.name);
        const { labels, values } = this.arguments(parent, node);
        return apply(instanceOperator(parent, labels), [...values.values()], parent.type, node.at, this);
      }
      case "operator":
        return this.#operator(node, expected);
      case "suffixed":
        return node.suffixes.reduce(
          (base, suffix) => applySuffix(base, suffix, this),
          this.value(node.base, expected, asName),
        );
      case "paste":
        return this.#paste(node.operands, expected, asName);
    }
  }

  #global({ text, at }: Word): Value {
    const { store, record } = this;
    const found = store.global(text);
    if (found) return found;
    // A def may name itself. It is looked up at the end, when its type is known.
    if (record?.role === "def" && record.hasName(text)) return operation(CAST, [record.nameValue], record.type, at);
    if (store.classes.get(text)?.broken === false) {
      throw new DiagnosticError(at, `'${text}' is a class, not a value; '${text}<...>' makes a record of it`);
    }
    throw store.unknownNameError("name", text, at, [
      ...this.scope.names(),
      ...store.globals.keys(),
      ...store.defs.keys(),
    ]);
  }

  #bits(items: readonly Expression[], at: SourceLocation): Value {
    let width = 0;
    const groups = items.map((item) => {
      const value = this.value(item);
      const spreads = value.kind === "bits" || isVariable(value);
      const count = spreads && value.type.kind === "bits" ? value.type.width : undefined;
      checkWidth((width += count ?? 1), at);
      if (count !== undefined) return Array.from({ length: count }, (_, index) => bitOf(value, index));
      const bit = coerce(value, BIT, item.at);
      if (!bit) throw new DiagnosticError(item.at, `${describe(value)} is not a bit`);
      return [bit];
    });
    this.store.countSteps(width);
    return bitsValue(groups.reverse().flat());
  }

  #list(node: ListNode, expected: Type | undefined): Value {
    if (expected && expected.kind !== "list") {
      throw new DiagnosticError(node.at, `expected a value of type '${expected.name}', found a list`);
    }
    const wanted = expected?.element;
    const items = node.items.map((item) => this.value(item, wanted));
    const written = node.elementType && this.type(node.elementType);
    const required = written ?? wanted;
    const misfit = (type: Type): DiagnosticError => {
      const index = Math.max(
        0,
        items.findIndex((item) => item.type && !isConvertible(item.type, type)),
      );
      return new DiagnosticError(
        node.items[index].at,
        `a list of '${type.name}' cannot hold ${describe(items[index])}`,
      );
    };
    let element: Type | undefined;
    for (const { type } of items) {
      if (!type) continue;
      const common: Type | undefined = element ? commonType(element, type) : type;
      if (!common) throw misfit(required ?? element ?? type);
      element = common;
    }
    if (element && required && !isConvertible(element, required)) throw misfit(required);
    if (written && wanted && !isConvertible(written, wanted)) {
      throw new DiagnosticError(node.at, `expected a list of '${wanted.name}', found a list of '${written.name}'`);
    }
    element = written ?? element ?? wanted;
    if (!element) throw new DiagnosticError(node.at, "the type of this list is not known; write it as in '[]<int>'");
    return listValue(items, element, node.at);
  }

  #dag(node: DagNode): Value {
    const item = ({ value, name, at }: DagItem): DagArgument => ({
      value: value ? this.value(value) : UNSET,
      name,
      location: at,
    });
    const { value: operator, name } = item(node.operator);
    return dagValue({ operator, name, args: node.args.map(item), location: node.at });
  }

  #operator(node: OperatorNode, expected: Type | undefined): Value {
    return callOperator({
      node,
      expected,
      context: this,
      typeArgument: node.typeArgument && this.type(node.typeArgument),
      bound: this.#bound,
      evaluate: (index, type, variables) => {
        if (variables.length === 0) return this.value(node.operands[index], type);
        const bound = [...this.#bound, ...variables.map(({ name }) => name)];
        return this.nested(variables, bound).value(node.operands[index], type);
      },
    });
  }

  /** `#` groups to the right, and what stands on its left decides whether it joins lists or strings. */
  #paste(nodes: readonly Expression[], outerExpected: Type | undefined, outerAsName: boolean): Value {
    const text = (value: Value, at: SourceLocation): Value => {
      if (!value.type) throw new DiagnosticError(at, "'?' cannot be pasted");
      return value.type === STRING ? value : apply(CAST, [value], STRING, at, this);
    };
    let expected = outerExpected;
    let asName = outerAsName;
    const values = nodes.map((node) => {
      const value = this.value(node, expected, asName);
      asName = value.type?.kind !== "list";
      if (asName) expected = undefined;
      return value;
    });
    if (values.length === 1) return asName ? text(values[0], nodes[0].at) : values[0];
    return values.reduceRight((right, left, index) => {
      const { at } = nodes[index];
      if (left.type?.kind === "list") return apply(LISTCONCAT, [left, right], left.type, at, this);
      return apply(STRCONCAT, [text(left, at), text(right, nodes[index + 1].at)], STRING, at, this);
    });
  }
}
