import { DiagnosticError } from "../diagnostics.js";
import { IF } from "../operators/logic.js";
import { STRCONCAT } from "../operators/strings.js";
import type { SourceLocation } from "../source.js";
import type * as ast from "../syntax/ast.js";
import { describe } from "../values/convert.js";
import { RecordDefinition, type Template } from "../values/record.js";
import { apply, mentions } from "../values/resolve.js";
import { FollowOnError, type Frame, type Store } from "../values/store.js";
import { verbatimString } from "../values/strings.js";
import { INT, STRING, type Type } from "../values/types.js";
import { intValue, listValue, UNSET, type Value, variable, type Variable } from "../values/values.js";
import {
  applyOverrides,
  declareParameters,
  defineVariable,
  evaluateBody,
  evaluateCheck,
  evaluateOverride,
  inside,
} from "./bodies.js";
import { markNamesAsFailed } from "./failed-names.js";
import { complete, type Entry, expand, type OpenDefset, recordsIn } from "./expansion.js";
import { Expressions } from "./expressions.js";
import { bindings, inherit, type Override } from "./records.js";
import { ownName, Scope } from "./scope.js";
import { rangeFrom, ranges } from "./suffixes.js";

interface Multiclass extends Template {
  readonly entries: Entry[];
}

/** What surrounds a statement. */
interface Surroundings {
  readonly expressions: Expressions;
  readonly overrides: readonly Override[];
  readonly defsets: readonly OpenDefset[];
  readonly multiclass?: Multiclass;
  /** The entries of the innermost `foreach` or `if`. */
  readonly loop?: Entry[];
}

function checkPlace({ kind, at }: ast.Statement, { multiclass, loop }: Surroundings): void {
  const defines = kind === "class" || kind === "multiclass";
  if (multiclass && (defines || kind === "defset"))
    throw new DiagnosticError(at, `a ${kind} cannot stand in a multiclass`);
  if (loop && defines) throw new DiagnosticError(at, `a ${kind} cannot stand in a 'foreach' or an 'if'`);
}

function redefinition({ text, at }: ast.Word, what: string, earlier: Template): DiagnosticError {
  const notes = [{ message: "the earlier definition is here", location: earlier.location }];
  return new DiagnosticError(at, `${what} '${text}' is already defined`, notes);
}

/**
 * Carries out statements in order. The body of a loop or a multiclass is checked once, with its variables left open,
 * and is copied for each use.
 */
export class Statements {
  readonly #store: Store;
  readonly #multiclasses: Map<string, Multiclass> = new Map();

  constructor(store: Store) {
    this.#store = store;
  }

  runFile(statements: readonly ast.Statement[]): void {
    this.#runAll(statements, { expressions: new Expressions(this.#store, new Scope()), overrides: [], defsets: [] });
  }

  #runAll(statements: readonly ast.Statement[], around: Surroundings): void {
    const store = this.#store;
    const outer = store.statement;
    for (const statement of statements) {
      const { failures } = store;
      store.statement = statement.at;
      store.attempt(() => this.#run(statement, around));
      if (store.failures > failures) markNamesAsFailed(store, statement);
    }
    store.statement = outer;
  }

  #run(node: ast.Statement, around: Surroundings): void {
    checkPlace(node, around);
    switch (node.kind) {
      case "class":
        return this.#class(node, around);
      case "def":
        return this.#def(node, around);
      case "multiclass":
        return this.#multiclass(node, around);
      case "defm":
        return this.#defm(node, around);
      case "defvar":
        return defineVariable(node, around.expressions);
      case "defset":
        return this.#defset(node, around);
      case "deftype":
        return this.#deftype(node, around);
      case "let":
        return this.#let(node, around);
      case "foreach":
        return this.#foreach(node, around);
      case "if":
        return this.#if(node, around);
      case "assert":
      case "dump":
        return this.#add(evaluateCheck(node, around.expressions), around);
      case "broken":
        // A class that was declared before must not be taken as complete.
        for (const name of node.names) {
          const declared = this.#store.classes.get(name);
          if (declared?.fields.length === 0) declared.broken = true;
        }
        throw new FollowOnError();
    }
  }

  #add(entry: Entry, { loop, multiclass, defsets }: Surroundings): void {
    const store = this.#store;
    if (loop) loop.push(entry);
    else if (!multiclass) store.attempt(() => complete(store, entry, defsets));
    else if (entry.kind !== "loop") multiclass.entries.push(entry);
    else expand([entry], new Map(), { store, final: false, emit: (inner) => multiclass.entries.push(inner) });
  }

  #class(node: ast.Class, around: Surroundings): void {
    const store = this.#store;
    const { text, at } = node.name;
    if (store.typeAliases.has(text)) throw new DiagnosticError(at, `'${text}' is already the name of a type`);
    // A class with nothing in it only declares the name.
    const record = store.classes.get(text) ?? new RecordDefinition("class", verbatimString(text, at), at);
    if (record.fields.length + record.parents.length + record.parameters.length > 0)
      throw redefinition(node.name, "class", record);
    record.location = at;
    store.classes.set(text, record);
    const expressions = inside(record, store, around.expressions.scope);
    record.broken = !store.attempt(() => {
      declareParameters(record, node.parameters, expressions);
      evaluateBody(record, node, around.overrides, expressions);
    });
  }

  /** Undefined for an anonymous record. In a multiclass, a name that does not use `NAME` is put after it. */
  #recordName(node: ast.Expression | undefined, { expressions, multiclass }: Surroundings): Value | undefined {
    const name = node ? expressions.value(node, STRING, true) : UNSET;
    if (!node || name.kind === "unset") return undefined;
    if (name.type !== STRING)
      throw new DiagnosticError(node.at, `the name of a record must be a string, not ${describe(name)}`);
    if (!multiclass) return name;
    const prefix = ownName(multiclass);
    if (mentions(name, (used) => used.name === prefix.name, this.#store)) return name;
    return apply(STRCONCAT, [prefix, name], STRING, node.at, expressions);
  }

  #def(node: ast.Def, around: Surroundings): void {
    const name = this.#recordName(node.name, around);
    const record = name
      ? new RecordDefinition("def", name, node.name?.at ?? node.at)
      : new RecordDefinition("anonymous", this.#store.anonymousName(node.at), node.at);
    evaluateBody(record, node, around.overrides, inside(record, this.#store, around.expressions.scope));
    this.#add(record, around);
  }

  #multiclass(node: ast.Multiclass, around: Surroundings): void {
    const store = this.#store;
    const { text: name, at } = node.name;
    const earlier = this.#multiclasses.get(name);
    if (earlier) throw redefinition(node.name, "multiclass", earlier);
    if (node.body ? node.body.statements.length === 0 : node.parents.length === 0) {
      throw new DiagnosticError(
        at,
        `multiclass '${name}' needs ${node.body ? "a statement in its braces" : "a body or a parent"}`,
      );
    }
    const multiclass: Multiclass = {
      name,
      location: at,
      qualifier: `${name}::`,
      parameters: [],
      entries: [],
      broken: false,
    };
    this.#multiclasses.set(name, multiclass);
    const expressions = new Expressions(store, new Scope(around.expressions.scope, undefined, multiclass));
    const { failures } = store;
    store.attempt(() => {
      declareParameters(multiclass, node.parameters, expressions);
      for (const parent of node.parents) {
        for (const entry of this.#instantiate(parent, ownName(multiclass), expressions, false))
          multiclass.entries.push(entry);
      }
      const alias = node.body?.statements.find(({ kind }) => kind === "deftype");
      if (alias) throw new DiagnosticError(alias.at, "a deftype cannot stand in a multiclass");
      this.#runAll(node.body?.statements ?? [], { ...around, expressions, multiclass });
    });
    multiclass.broken = store.failures > failures;
  }

  #instantiate(reference: ast.ClassReference, name: Value, expressions: Expressions, final: boolean): Entry[] {
    const store = this.#store;
    const { text, at } = reference.name;
    const multiclass = this.#multiclasses.get(text);
    if (!multiclass && store.classes.has(text)) throw new DiagnosticError(at, `'${text}' is a class, not a multiclass`);
    if (!multiclass) throw store.unknownNameError("multiclass", text, at, this.#multiclasses.keys());
    const values = bindings(multiclass, expressions.arguments(multiclass, reference).values, name);
    const entries: Entry[] = [];
    const defm: Frame = { activity: "instantiating multiclass", subject: multiclass, at };
    store.enter(defm.activity, multiclass, at);
    expand(multiclass.entries, values, { store, final, defm, emit: (entry) => entries.push(entry) });
    store.leave();
    return entries;
  }

  #defm(node: ast.Defm, around: Surroundings): void {
    const store = this.#store;
    const { expressions, multiclass, loop } = around;
    let name = this.#recordName(node.name, around);
    if (!name) {
      name = store.anonymousName(node.at);
      if (multiclass) name = apply(STRCONCAT, [ownName(multiclass), name], STRING, node.at, expressions);
    }
    // The multiclasses come first, and then classes for all their records.
    const firstClass = node.parents.findIndex((parent, index) => index > 0 && store.classes.has(parent.name.text));
    const split = firstClass < 0 ? node.parents.length : firstClass;
    const entries = node.parents
      .slice(0, split)
      .flatMap((parent) => this.#instantiate(parent, name, expressions, !multiclass && !loop));
    const records = recordsIn(entries);
    for (const reference of node.parents.slice(split)) {
      const parent = expressions.classNamed(reference.name);
      const { values } = expressions.arguments(parent, reference);
      for (const record of records)
        inherit(store, record, parent, bindings(parent, values, record.nameValue), reference.name.at);
    }
    for (const record of records) applyOverrides(store, record, around.overrides);
    for (const entry of entries) this.#add(entry, around);
  }

  #defset({ name, type: typeNode, body, at }: ast.Defset, around: Surroundings): void {
    const type = around.expressions.type(typeNode);
    if (type.kind !== "list") throw new DiagnosticError(typeNode.at, `a defset needs a list type, not '${type.name}'`);
    if (this.#store.global(name.text)) throw new DiagnosticError(name.at, `'${name.text}' is already defined`);
    const defset: OpenDefset = { element: type.element, at, members: [] };
    this.#runAll(body.statements, { ...around, defsets: [...around.defsets, defset] });
    this.#store.globals.set(name.text, listValue(defset.members, type.element, at));
  }

  #deftype({ name, type: typeNode }: ast.Deftype, { expressions }: Surroundings): void {
    const { typeAliases, classes } = this.#store;
    if (typeAliases.has(name.text) || classes.has(name.text)) {
      throw new DiagnosticError(name.at, `'${name.text}' is already the name of a type`);
    }
    const type = expressions.type(typeNode);
    if (type.kind === "record") throw new DiagnosticError(typeNode.at, "a deftype cannot stand for a class");
    typeAliases.set(name.text, type);
  }

  #let({ assignments, body }: ast.Let, around: Surroundings): void {
    const overrides = [...around.overrides, ...assignments.map((node) => evaluateOverride(node, around.expressions))];
    const expressions = body.braced ? around.expressions.nested() : around.expressions;
    this.#runAll(body.statements, { ...around, expressions, overrides });
  }

  #loop(list: Value, item: Variable | undefined, at: SourceLocation, body: ast.Block, around: Surroundings): void {
    const entries: Entry[] = [];
    const expressions = around.expressions.nested(item && [item]).nested();
    this.#runAll(body.statements, { ...around, expressions, loop: entries });
    this.#add({ kind: "loop", at, variable: item?.name, list, entries }, around);
  }

  #foreach({ name, pieces, bracedRange, body }: ast.Foreach, around: Surroundings): void {
    const { expressions } = around;
    const [piece] = pieces;
    const { at } = piece.from;
    const over = (list: Value, element: Type): void => this.#loop(list, variable(name.text, element), at, body, around);
    const first = bracedRange ? undefined : expressions.value(piece.from);
    if (first?.type?.kind === "list" && !piece.to) return over(first, first.type.element);
    const integers = first ? rangeFrom(first, piece, expressions) : ranges(pieces, expressions);
    over(listValue(integers.map(intValue), INT, at), INT);
  }

  #if({ condition, body, otherwise }: ast.If, around: Surroundings): void {
    const { at } = condition;
    const holds = around.expressions.value(condition);
    const once = listValue([UNSET], INT, at);
    const never = listValue([], INT, at);
    this.#loop(apply(IF, [holds, once, never], once.type, at, around.expressions), undefined, at, body, around);
    if (otherwise)
      this.#loop(apply(IF, [holds, never, once], once.type, at, around.expressions), undefined, at, otherwise, around);
  }
}
