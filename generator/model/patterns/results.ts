// The dags to build.
import {
  DiagnosticError,
  type SourceLocation,
  type TdDag,
  type TdDagArgument,
  type TdRecord,
} from "../../tablegen/index.js";
import { hooksIn } from "../cpp/index.js";
import { intField, recordsField, stringField } from "../core/fields.js";
import { MAX_CALL_RESULTS } from "../core/limits.js";
import type { OpModel, Property, ValueGroup } from "../ops/op-model.js";
import { ANY_ATTRIBUTE, ANY_SHAPE, ANY_TYPE, listOf, optionalOf, type ValueType } from "../core/value-type.js";
import { buildCall, builderTaking } from "./builder-choice.js";
import { callHook, constantOf, nameOf, translate, type Use } from "./code.js";
import {
  argumentsOf,
  type Binding,
  boundName,
  counted,
  type Draft,
  localNameFor,
  NeedsCpp,
  operatorOf,
  resultsOf,
  selectPart,
  splitName,
  asOneEntity,
} from "./draft.js";
import type { Term } from "./pattern-model.js";
import * as t from "./terms.js";

/** What the place of a dag asks for. */
type Wanted = Property | ValueType;

const VOID: ValueType = { kind: "void" };
const ANYTHING: ValueType = { kind: "opaque", cpp: "auto" };

const indexIn = ({ name }: TdDag): number | undefined => (name === undefined ? undefined : splitName(name).index);

function resultCountOf(call: TdRecord, location: SourceLocation): number {
  const count = intField(call, "numReturns");
  if (count >= 0n && count <= MAX_CALL_RESULTS) return Number(count);
  throw new DiagnosticError(location, `a call gives from 0 to ${MAX_CALL_RESULTS} values`);
}

/** Takes `(returnType ...)` and `(location ...)` off the end of a dag. */
function splitDirectives(dag: TdDag): { args: TdDagArgument[]; directives: Map<string, TdDag> } {
  const args = [...dag.args];
  const directives = new Map<string, TdDag>();
  for (let last = args.at(-1)?.value; last?.kind === "dag"; last = args.at(-1)?.value) {
    const { name } = operatorOf(last);
    if (name !== "returnType" && name !== "location") break;
    if (directives.has(name)) throw new DiagnosticError(last.location, `'${name}' is given twice`);
    directives.set(name, last);
    args.pop();
  }
  return { args, directives };
}

const isRequired = (member: ValueGroup | Property): boolean =>
  member.kind === "property"
    ? !member.optional && !member.default && member.storage.kind !== "unit"
    : member.arity === "single";

const hasBuilders = (op: TdRecord): boolean => recordsField(op, "builders").length > 0;

/** An op's own C++ builders may take other things than its arguments, so a mismatch is then no mistake. */
function unlessBuilderMay(op: OpModel, fit: () => Term[]): Term[] {
  try {
    return fit();
  } catch (error) {
    if (!(error instanceof DiagnosticError && hasBuilders(op.declaration.record))) throw error;
    throw new NeedsCpp(error.diagnostic.location, error.message);
  }
}

export class ResultReader {
  readonly #draft: Draft;

  constructor(draft: Draft) {
    this.#draft = draft;
  }

  /** Builds all the dags, and gives the values of the last ones, which replace the root's results. */
  replacements(dags: readonly TdDag[], root: OpModel): t.Entity[] {
    const counts = dags.map((dag) => this.#valueCount(dag));
    const needed = root.results.length;
    const total = counts.reduce((sum, count) => sum + count, 0);
    const what = `${counted(needed, "result")} of '${root.declaration.name}'`;
    if (total < needed) {
      const location = dags.at(-1)?.location ?? this.#draft.record.location;
      throw new DiagnosticError(location, `the pattern gives ${counted(total, "value")} to replace the ${what}`);
    }
    let position = needed - total;
    return dags.flatMap((dag, index) => {
      const start = position;
      position += counts[index];
      if (start < 0 && position > 0)
        throw new DiagnosticError(dag.location, `only some of these values would replace the ${what}`);
      if (start < 0 || start === position) {
        this.auxiliary(dag);
        return [];
      }
      const replaced = root.results.slice(start, position);
      const { parts } = this.#dag(dag, t.groupType(replaced[0], t.VALUE), replaced);
      const wrong = parts.find((part) => !t.holds(part, "value"));
      if (wrong) throw t.mismatch(dag.location, "a value to replace a result", wrong);
      return parts;
    });
  }

  /** A dag whose values replace nothing. */
  auxiliary(dag: TdDag): void {
    this.#dag(dag, boundName(dag.name) === undefined ? VOID : t.VALUE);
  }

  #valueCount(dag: TdDag): number {
    const operator = operatorOf(dag);
    if (indexIn(dag) !== undefined) return 1;
    if (operator.isA("NativeCodeCall")) return resultCountOf(operator, dag.location);
    return this.#draft.environment.opOf(operator)?.results.length ?? 1;
  }

  #dag(dag: TdDag, wanted: Wanted, replaced?: readonly ValueGroup[]): Binding {
    const binding = this.#build(dag, wanted, indexIn(dag) === undefined ? replaced : undefined);
    const written = boundName(dag.name);
    if (written !== undefined) this.#draft.bind(splitName(written).name, binding, dag.location);
    return selectPart(binding, indexIn(dag), dag.location);
  }

  #build(dag: TdDag, wanted: Wanted, replaced: readonly ValueGroup[] | undefined): Binding {
    const operator = this.#draft.enter(dag);
    const op = this.#draft.environment.opOf(operator);
    if (op) return this.#op(dag, op, replaced);
    if (operator.isA("NativeCodeCall")) return this.#call(dag, operator, wanted);
    if (operator.name === "replaceWithValue") {
      if (dag.args.length !== 1) throw new DiagnosticError(dag.location, "'replaceWithValue' takes one value");
      const values = this.#values(dag.args[0]);
      if (wanted.kind === "value") this.#requirePresent(dag.args[0], values);
      return { parts: [values] };
    }
    if (operator.name === "variadic")
      return { parts: [{ term: t.flatList(dag.args.map((each) => this.#values(each))), type: listOf(t.VALUE) }] };
    const isDirective = operator.name === "returnType" || operator.name === "location";
    const reason = isDirective ? "must follow all the arguments of an op" : "is neither an op nor a NativeCodeCall";
    throw new DiagnosticError(dag.location, `'${operator.name}' ${reason}`);
  }

  #requirePresent({ name, value }: TdDagArgument, entity: t.Entity): void {
    if (value.kind === "unset") this.#draft.requirePresent(name, entity);
  }

  #values(argument: TdDagArgument): t.Entity {
    const entity = this.#argument(argument, t.VALUE);
    if (t.holds(entity, "value")) return entity;
    throw t.mismatch(argument.location, "a value", entity);
  }

  #argument({ value, name: written, location }: TdDagArgument, wanted: Wanted): t.Entity {
    const draft = this.#draft;
    const name = boundName(written);
    if (value.kind === "dag") {
      const binding = this.#dag(value, wanted);
      if (name !== undefined) draft.bind(name, binding, location);
      return asOneEntity(binding, location);
    }
    const property = wanted.kind === "property" ? wanted : undefined;
    // A name on a constant means nothing, and need not be bound.
    const constant = value.kind === "def" ? constantOf(value.record, property, location, draft) : undefined;
    if (constant) return constant;
    const self = name === undefined ? undefined : asOneEntity(draft.lookup(name, location), location);
    if (value.kind === "def" && value.record.isA("NativeCodeCall"))
      return this.#evaluate(this.#use(value.record, [], location, self), wanted, "result");
    if (self) return self;
    throw new DiagnosticError(location, "expected a bound name, a dag, or a constant such as a ConstantAttr");
  }

  #op(dag: TdDag, op: OpModel, replaced: readonly ValueGroup[] | undefined): Binding {
    const { args, directives } = splitDirectives(dag);
    if (op.successors.length > 0)
      throw new NeedsCpp(dag.location, `'${op.declaration.name}' has successors, so only a hook can build it`);
    const members = argumentsOf(op, args.length, dag.location);
    const entities = members.map((member, index) =>
      this.#argument(args[index], member.kind === "property" ? member : t.groupType(member, t.VALUE)),
    );
    members.forEach((member, index) => {
      if (isRequired(member)) this.#requirePresent(args[index], entities[index]);
    });
    const given = unlessBuilderMay(op, () =>
      members.map((member, index) => t.argumentFor(member, entities[index], args[index].location)),
    );
    const returnType = directives.get("returnType");
    // As in MLIR, an op that is given no types is left to the builder that takes just its arguments.
    const untyped = replaced || returnType ? undefined : builderTaking(op, members);
    const needsTypes = op.results.some((result) => !op.inference.has(result)) && !op.hooks.includes("inferReturnTypes");
    const types =
      untyped !== undefined && !(op.hasDefaultBuilders && needsTypes)
        ? new Map<ValueGroup, Term>()
        : this.#resultTypes(dag, op, entities, returnType, replaced, untyped !== undefined);
    const inputs = new Map(members.map((member, index) => [member, given[index]]));
    const built = buildCall(op, inputs, types, untyped, dag.location);
    const hint = splitName(boundName(dag.name) ?? `new${localNameFor(op)}`).name;
    return resultsOf(this.#draft.keep("make", hint, this.#located(built, directives.get("location"))), op);
  }

  /** The types that are written; else, where the op cannot infer its own, those of the replaced results or a hook's. */
  #resultTypes(
    dag: TdDag,
    { results, inference, hooks, declaration }: OpModel,
    args: readonly t.Entity[],
    directive: TdDag | undefined,
    replaced: readonly ValueGroup[] | undefined,
    hasBuilder: boolean,
  ): Map<ValueGroup, Term> {
    const fitted = (result: ValueGroup, types: readonly t.Entity[]): [ValueGroup, Term] => {
      if (result.arity === "variadic") return [result, t.flatList(types)];
      return [result, types[0].type.kind === "list" ? t.support("atMostOne", types[0].term) : types[0].term];
    };
    if (directive) {
      const types = directive.args.map((argument) => this.#type(argument));
      if (results.length === 1 && results[0].arity === "variadic") return new Map([fitted(results[0], types)]);
      if (types.length === results.length) return new Map(results.map((each, index) => fitted(each, [types[index]])));
      const message = `'${declaration.name}' has ${counted(results.length, "result")}, but this gives ${counted(types.length, "type")}`;
      throw new NeedsCpp(directive.location, message);
    }
    const unknown = results.filter((result) => !inference.has(result));
    if (replaced) {
      const isUnsure = (result: ValueGroup): boolean => {
        const how = inference.get(result);
        const expression = how?.kind === "relation" ? how.transform : how?.type;
        return how?.kind === "default" || (expression !== undefined && hooksIn(expression).length > 0);
      };
      const taken = [...unknown, ...results.filter(isUnsure)];
      return new Map(taken.map((each) => fitted(each, [t.typesOf(t.memberOf(t.ROOT, replaced[each.index]))])));
    }
    if (unknown.length === 0 || hooks.includes("inferReturnTypes")) return new Map();
    if (!hasBuilders(declaration.record)) {
      const message = `the type of '${unknown[0].name}' of '${declaration.name}' cannot be inferred, so a hook must give it; or add (returnType ...)`;
      this.#draft.environment.problems.warning(dag.location, message);
    }
    const code = `${declaration.className}::build(${args.map((_, index) => `$${index}`).join(", ")})`;
    const byHook = (result: ValueGroup): Term => {
      const use = { name: `${declaration.className}_${result.name}_type`, code, location: dag.location, args };
      const call = callHook(use, t.groupType(result, ANY_TYPE), "build");
      return hasBuilder && call.kind === "call" ? { ...call, callee: { ...call.callee, isOptional: true } } : call;
    };
    return new Map(unknown.map((result) => [result, byHook(result)]));
  }

  #type(argument: TdDagArgument): t.Entity {
    const { value, location } = argument;
    if (value.kind === "string") {
      const use = { name: nameOf(undefined, value.text, this.#draft), code: value.text, location, args: [] };
      return this.#evaluate(use, ANY_TYPE, "type");
    }
    const entity = this.#argument(argument, ANY_TYPE);
    if (t.holds(entity, "value")) return t.typesOf(entity);
    if (t.holds(entity, "type")) return entity;
    if (entity.storage?.kind === "type") return { term: entity.term, type: entity.type };
    throw t.mismatch(location, "a type, or a value to take it from", entity);
  }

  #located(term: Term, directive: TdDag | undefined): Term {
    if (!directive) return term;
    const names = directive.args.flatMap(({ value }) => (value.kind === "string" ? t.plain(value.text) : []));
    if (directive.args.length === 0 || names.length > 1)
      throw new DiagnosticError(directive.location, "'location' takes bound names and at most one string");
    const sources = directive.args.flatMap((argument): t.Typed | [] => {
      if (argument.value.kind === "string") return [];
      const { name, value, location } = argument;
      const view = value.kind === "unset" && name !== undefined ? this.#draft.lookup(name, location).view : undefined;
      return view ? { term: view, type: t.OPERATION } : this.#values(argument);
    });
    return t.support("located", t.REWRITER, t.support("locationOf", t.flatList(sources), ...names), t.lambda([], term));
  }

  #call(dag: TdDag, record: TdRecord, wanted: Wanted): Binding {
    const { args, directives } = splitDirectives(dag);
    if (directives.has("returnType")) throw new DiagnosticError(dag.location, "only an op can have a 'returnType'");
    const entities = args.map((argument) => this.#argument(argument, ANYTHING));
    const use = this.#use(record, entities, dag.location);
    const count = resultCountOf(record, dag.location);
    const hint = splitName(boundName(dag.name) ?? (wanted.kind === "property" ? wanted.name : "result")).name;
    if (count === 1) return { parts: [this.#evaluate(use, wanted, hint, directives.get("location"))] };
    const elements = Array.from({ length: count }, () => t.VALUE);
    const { term } = this.#evaluate(
      use,
      count === 0 ? VOID : { kind: "tuple", elements },
      hint,
      directives.get("location"),
    );
    return { parts: elements.map((type, index) => ({ term: t.item(term, index), type })) };
  }

  #use(record: TdRecord, args: readonly t.Entity[], location: SourceLocation, self?: t.Entity): Use {
    const code = stringField(record, "expression");
    return { name: nameOf(record, code, this.#draft), code, location, self, args };
  }

  /** Translated C++ gives an attribute as such, where a hook gives its plain value. */
  #evaluate(use: Use, wanted: Wanted, hint: string, location?: TdDag): t.Entity {
    const draft = this.#draft;
    const kept = (entity: t.Entity): t.Entity => ({ ...entity, term: draft.keep("make", hint, entity.term) });
    const hook = (type: ValueType): t.Typed => ({ term: this.#located(callHook(use, type, "build"), location), type });
    if (wanted.kind !== "property") {
      const found = translate(use, wanted, draft) ?? hook(wanted);
      return kept(found.type.kind === "attribute" ? t.attributeEntity(found.term, found.type.shape) : found);
    }
    const { storage, native, optional } = wanted;
    const attribute = native ? undefined : translate(use, optional ? optionalOf(ANY_ATTRIBUTE) : ANY_ATTRIBUTE, draft);
    if (attribute) return kept({ ...attribute, storage: { kind: "attribute", shape: ANY_SHAPE } });
    const type = t.propertyType(wanted);
    return kept({ ...(translate(use, type, draft) ?? hook(type)), storage, native });
  }
}
