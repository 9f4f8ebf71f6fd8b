// The dag to find, and the constraints on what it binds.
import {
  DiagnosticError,
  type SourceLocation,
  type TdDag,
  type TdDagArgument,
  type TdRecord,
} from "../../tablegen/index.js";
import { recordField, stringField } from "../core/fields.js";
import { MAX_EITHERS } from "../core/limits.js";
import type { OpModel, Property, ValueGroup } from "../ops/op-model.js";
import { ANY_ATTRIBUTE, ANY_SHAPE, ANY_TYPE, BOOL, optionalOf, type ValueType } from "../core/value-type.js";
import { callHook, conditionOf, constantOf, nameOf, testOf } from "./code.js";
import {
  argumentsOf,
  boundName,
  type Draft,
  localNameFor,
  operatorOf,
  resultsOf,
  selectPart,
  splitName,
  asOneEntity,
} from "./draft.js";
import type { Term } from "./pattern-model.js";
import * as t from "./terms.js";

const eitherIn = ({ value }: TdDagArgument): TdDag | undefined =>
  value.kind === "dag" && operatorOf(value).name === "either" ? value : undefined;

const anyAttribute = (term: Term): t.Entity => ({ ...t.attributeEntity(term, ANY_SHAPE), type: ANY_ATTRIBUTE });

/** C++ that negates the attribute itself, and not the result of one of its methods. */
const ASKS_IF_ABSENT = /!\s*\$_self\b(?!\s*(\.|->))/;

export class SourceReader {
  /** The view of each matched op. */
  readonly views: Term[] = [];
  readonly #draft: Draft;
  #eithers = 0;

  constructor(draft: Draft) {
    this.#draft = draft;
  }

  /** Matches the arguments of the op behind `view`. `value` is the operand that led to it. */
  op(dag: TdDag, op: OpModel, view: Term, value?: t.Entity): void {
    this.views.push(view);
    const written = boundName(dag.name);
    if (written !== undefined) {
      const { name, index } = splitName(written);
      const results = resultsOf(view, op);
      const chosen = selectPart(results, index, dag.location);
      const earlier = this.#draft.find(name);
      if (earlier?.view) this.#draft.require(t.support("equal", earlier.view, view));
      else if (earlier)
        this.#requireEqual(asOneEntity(earlier, dag.location), asOneEntity(chosen, dag.location), dag.location);
      else this.#draft.bind(name, results, dag.location);
      if (value && index !== undefined) this.#draft.require(t.support("isAmong", value.term, t.flatList(chosen.parts)));
    }
    const members = argumentsOf(op, dag.args.length + dag.args.filter(eitherIn).length, dag.location);
    let next = 0;
    for (const argument of dag.args) {
      const either = eitherIn(argument);
      const member = members[next++];
      if (either) this.#either(either, view, [member, members[next++]]);
      else this.#argument(argument, t.memberOf(view, member), member.kind === "property" ? member : undefined);
    }
  }

  /** One of the pattern's additional constraints. */
  constraint(dag: TdDag): void {
    const record = this.#draft.enter(dag);
    if (!record.isA("Constraint")) throw new DiagnosticError(dag.location, `'${record.name}' is not a constraint`);
    const entity = (name: string, location: SourceLocation): t.Entity =>
      asOneEntity(this.#draft.lookup(name, location), location);
    const self = dag.name === undefined ? undefined : entity(dag.name, dag.location);
    const args = dag.args.map(({ name, value, location }) => {
      if (name !== undefined && value.kind === "unset") return entity(name, location);
      throw new DiagnosticError(location, "a constraint takes only names that the source pattern binds");
    });
    const entities = self ? [self, ...args] : args;
    const isOnOne = ["TypeConstraint", "AttrConstraint", "PropConstraint"].some((kind) => record.isA(kind));
    if (isOnOne && entities.length !== 1)
      throw new DiagnosticError(dag.location, "a constraint on a type, an attribute or a property takes one name");
    if (isOnOne) this.#constrain(record, entities[0], undefined, dag.location);
    else this.#test(record, { self, args, location: dag.location });
  }

  #either(dag: TdDag, view: Term, members: readonly (ValueGroup | Property)[]): void {
    this.#draft.enter(dag);
    if (dag.args.length !== 2 || members.some((member) => member.kind === "property" || member.arity !== "single"))
      throw new DiagnosticError(dag.location, "'either' takes two operands, neither of them optional or variadic");
    if (boundName(dag.name) !== undefined) throw new DiagnosticError(dag.location, "'either' cannot have a name");
    if (++this.#eithers > MAX_EITHERS)
      throw new DiagnosticError(dag.location, `a pattern may use 'either' at most ${MAX_EITHERS} times`);
    const locals = [{ hint: "first" }, { hint: "second" }] as const;
    const term = t.support("bothOrders", ...members.map((member) => t.memberOf(view, member).term));
    this.#draft.steps.push({ kind: "either", locals, term });
    dag.args.forEach((argument, index) => this.#argument(argument, { term: t.local(locals[index]), type: t.VALUE }));
  }

  #argument({ value, name, location }: TdDagArgument, entity: t.Entity, property?: Property): void {
    if (value.kind === "dag") {
      this.#nested(value, entity);
      this.#bind(name, entity, location);
    } else if (value.kind === "def") {
      this.#bind(name, this.#constrain(value.record, entity, property, location), location);
    } else if (value.kind === "unset") {
      this.#bind(name, entity, location);
    } else {
      throw new DiagnosticError(location, "expected a name, a constraint or a dag; a constant is a ConstantAttr");
    }
  }

  #nested(dag: TdDag, entity: t.Entity): void {
    const draft = this.#draft;
    const { location } = dag;
    const operator = draft.enter(dag);
    if (!t.holds(entity, "value"))
      throw new DiagnosticError(location, `a dag matches an operand, but this is ${t.describe(entity)}`);
    if (operator.name === "variadic") {
      if (entity.type.kind === "value") throw new DiagnosticError(location, "this operand is not variadic");
      const values = draft.keep("name", "values", t.flatList([entity]));
      draft.require(t.support("equal", t.field(values, "length"), t.plain(dag.args.length)));
      this.#bind(dag.name, entity, location);
      dag.args.forEach((argument, index) =>
        this.#argument(argument, { term: t.support("valueAt", values, t.plain(index)), type: t.VALUE }),
      );
      return;
    }
    const op = draft.environment.opOf(operator);
    if (!op && !operator.isA("NativeCodeCall"))
      throw new DiagnosticError(location, `'${operator.name}' cannot match an operand here: it is not an op`);
    if (entity.type.kind === "list")
      throw new DiagnosticError(location, "this operand is variadic, so its values are matched with (variadic ...)");
    if (op) {
      const producer = t.support("producer", entity.term, t.classOf(op));
      this.op(dag, op, draft.keep("find", localNameFor(op), producer), entity);
    } else {
      this.#matcher(dag, operator, entity);
    }
  }

  /** A `NativeCodeCall` looks at the op that defines an operand, and gives something for each of its arguments. */
  #matcher({ args, name, location }: TdDag, record: TdRecord, operand: t.Entity): void {
    const draft = this.#draft;
    if (boundName(name) !== undefined)
      throw new DiagnosticError(location, "a call in a source pattern cannot have a name; name its arguments");
    if (record.name === "ConstantLikeMatcher") {
      if (args.length !== 1) throw new DiagnosticError(location, "ConstantLikeMatcher takes one argument");
      const constant = draft.keep("find", boundName(args[0].name) ?? "constant", t.support("constantOf", operand.term));
      this.#argument(args[0], anyAttribute(constant));
      return;
    }
    const isAttribute = args.map(({ value }) => value.kind === "def" && value.record.isA("AttrConstraint"));
    const elements = isAttribute.map((is) => (is ? ANY_ATTRIBUTE : t.VALUE));
    const result: ValueType = args.length === 0 ? BOOL : optionalOf({ kind: "tuple", elements });
    const code = stringField(record, "expression");
    const self = { term: draft.keep("find", "definer", t.support("definer", operand.term)), type: t.OPERATION };
    const term = callHook({ name: nameOf(record, code, draft), code, location, self, args: [] }, result, "match");
    const found = draft.keep("find", "found", term);
    args.forEach((argument, index) => {
      const part = draft.keep("name", boundName(argument.name) ?? "part", t.item(found, index));
      this.#argument(argument, isAttribute[index] ? anyAttribute(part) : { term: part, type: t.VALUE });
    });
  }

  /** Gives the entity with all that is known of it once the constraint holds. */
  #constrain(record: TdRecord, entity: t.Entity, property: Property | undefined, location: SourceLocation): t.Entity {
    if (t.holds(entity, "value")) {
      if (!record.isA("TypeConstraint")) throw new DiagnosticError(location, "an operand takes a type constraint");
      this.#constrainTypes(record, entity, location);
      return entity;
    }
    const constant = entity.storage && constantOf(record, property, location, this.#draft);
    if (constant) {
      this.#requireEqual(entity, constant, location);
    } else if (record.isA("PropConstraint") && entity.native) {
      this.#test(record, { self: entity, args: [], location });
    } else if (!record.isA("AttrConstraint") || !entity.storage) {
      throw new DiagnosticError(location, `this is not a constraint for ${t.describe(entity)}`);
    } else {
      return this.#constrainAttribute(record, entity, record === property?.record, location);
    }
    return entity;
  }

  #constrainTypes(record: TdRecord, { term, type }: t.Entity, location: SourceLocation): void {
    const isWrapper = record.isA("Variadic") || record.isA("Optional");
    const base = (isWrapper ? recordField(record, "baseType") : undefined) ?? record;
    const each = { hint: "type" };
    const self = { term: type.kind === "value" ? t.field(term, "type") : t.local(each), type: ANY_TYPE };
    const test = testOf(base, { self, args: [], location }, this.#draft).term;
    if (!test) return;
    const types = t.typesOf({ term, type }).term;
    this.#draft.require(type.kind === "value" ? test : t.support("every", types, t.lambda([each], test)));
  }

  /**
   * An absent attribute meets only a constraint that asks about absence, or does not look at the attribute.
   * `isDeclared` says that the op declares this very constraint, so the verifier has checked a value that is present.
   */
  #constrainAttribute(record: TdRecord, entity: t.Entity, isDeclared: boolean, location: SourceLocation): t.Entity {
    const condition = conditionOf(record);
    if (condition === "true") return entity;
    const { term, type } = t.attributeForm(entity);
    const allowsAbsence = !/\$_self\b/.test(condition) || ASKS_IF_ABSENT.test(condition);
    if (type.kind === "optional" && allowsAbsence) {
      this.#test(record, { self: { term, type: optionalOf(ANY_ATTRIBUTE) }, args: [], location });
      return entity;
    }
    if (isDeclared) {
      if (type.kind === "optional") this.#draft.require(term);
      return entity;
    }
    const present = type.kind === "optional" ? this.#draft.keep("find", "attribute", term) : term;
    const { term: test, shape } = testOf(record, { self: anyAttribute(present), args: [], location }, this.#draft);
    if (test) this.#draft.require(test);
    return entity.type === ANY_ATTRIBUTE && term.kind === "local" ? t.attributeEntity(term, shape) : entity;
  }

  #test(record: TdRecord, entities: Parameters<typeof testOf>[1]): void {
    const { term } = testOf(record, entities, this.#draft);
    if (term) this.#draft.require(term);
  }

  /** A name that is used again asks for the same thing again. */
  #bind(written: string | undefined, entity: t.Entity, location: SourceLocation): void {
    const name = boundName(written);
    if (name === undefined) return;
    if (this.#draft.find(name) || splitName(name).index !== undefined) {
      this.#requireEqual(asOneEntity(this.#draft.lookup(name, location), location), entity, location);
      return;
    }
    const term = entity.term.kind === "local" ? entity.term : this.#draft.keep("name", name, entity.term);
    this.#draft.bind(name, { parts: [{ ...entity, term }] }, location);
  }

  #requireEqual(a: t.Entity, b: t.Entity, location: SourceLocation): void {
    if (Boolean(a.storage) !== Boolean(b.storage)) throw t.mismatch(location, `${t.describe(a)}, as before`, b);
    const isCase = a.type.kind === "enum" && !a.type.definition.bits;
    const sides = [a, b].map((side) => {
      if (!a.storage || !b.storage) return a.type.kind === b.type.kind ? side.term : t.flatList([side]);
      return isCase && t.sameStorage(a.storage, b.storage) ? side.term : t.attributeForm(side).term;
    });
    this.#draft.require(t.support("equal", ...sides));
  }
}
