// Follows the C++ body of a builder, and notes what it gives to each member of the op.
import { conditional, convert } from "../cpp/convert.js";
import { attempt, type Expression, giveUp, hooksIn, isAlwaysTrue, variablesIn } from "../cpp/expression.js";
import * as n from "../cpp/nodes.js";
import { getterOf } from "../cpp/subject.js";
import { lastSegment, nameText, type Statement, type Syntax } from "../cpp/syntax.js";
import { Translator } from "../cpp/translator.js";
import { resolveType } from "../cpp/types.js";
import type { CppScope } from "../core/declarations.js";
import { MAX_BUILDER_STEPS } from "../core/limits.js";
import { ANY_ATTRIBUTE, ANY_TYPE, BOOL, STRING, type ValueType } from "../core/value-type.js";
import type { OpMember, OpSignature, Property } from "../ops/op-model.js";
import type { BuilderBody } from "./builder-model.js";
import { type Argument, defaultCalls, distribute, NAMED_ATTRIBUTES } from "./default-builders.js";
import { pass, passToMember, typeOfMember } from "./passing.js";

/** An `OpBuilder` as it is written. */
export interface DeclaredBuilder {
  readonly parameters: readonly {
    readonly name: string;
    readonly type: ValueType;
    readonly default: Syntax | "unreadable" | undefined;
  }[];
  /** Undefined where the body is elsewhere, or outside the C++ that is read. */
  readonly statements: readonly Statement[] | undefined;
}

export interface BuiltOp {
  readonly signature: OpSignature;
  readonly scope: CppScope;
  readonly builders: readonly DeclaredBuilder[];
  readonly hasDefaultBuilders: boolean;
  readonly infersResults: boolean;
}

type Locals = ReadonlyMap<string, Expression>;

/** Stand for `$_state` and for its properties, which a body may fill but not read. */
const STATE: Expression = { kind: "variable", name: "_state", type: { kind: "opaque", cpp: "OperationState" } };
const PROPERTIES: Expression = { ...STATE };

const SEGMENT_SIZES = /^(get|set)?(operand|result)_?segment_?size(s|Attr)?(AttrName)?$/i;
const ADDERS: ReadonlyMap<string, readonly ["operands" | "results" | "successors", ValueType]> = new Map([
  ["addOperands", ["operands", n.VALUE]],
  ["addTypes", ["results", ANY_TYPE]],
  ["addSuccessors", ["successors", n.runtimeType("Block")]],
]);

/** An expression of a builder. It gives up where a hook would be needed. */
export function translate(
  syntax: Syntax,
  expected: ValueType,
  scope: CppScope,
  locals: Locals = new Map(),
): Expression {
  const translator = new Translator({ scope, hookName: "build", variables: [STATE].filter(isVariable) }, expected);
  const builder = n.binding("context", n.runtimeType("Builder"));
  const all = new Map([["odsBuilder", builder], ["odsState", STATE], ...locals]);
  const value = translator.expression(syntax, { locals: all, owner: undefined });
  return hooksIn(value).length > 0 || variablesIn(value).includes("_state") ? giveUp() : value;
}

const isVariable = (node: Expression): node is Expression & { kind: "variable" } => node.kind === "variable";

const isState = (syntax: Syntax): boolean =>
  syntax.kind === "placeholder"
    ? syntax.text === "_state"
    : syntax.kind === "name" && nameText(syntax.name) === "odsState";

/** The name of the function that `syntax` calls, without its class. */
const calledName = (syntax: Syntax): string | undefined =>
  syntax.kind === "call" && syntax.callee.kind === "name" ? lastSegment(syntax.callee.name).name : undefined;

function isProperties(syntax: Syntax, locals: Locals): boolean {
  if (syntax.kind === "name") return locals.get(nameText(syntax.name)) === PROPERTIES;
  if (syntax.kind !== "call" || syntax.callee.kind !== "member") return false;
  return isState(syntax.callee.object) && syntax.callee.member.name === "getOrAddProperties";
}

const returns = (statements: readonly Statement[]): boolean =>
  statements.some((it) => it.kind === "return" || (it.kind === "if" && returns([...it.ifTrue, ...it.ifFalse])));

class BodyReader {
  readonly #op: BuiltOp;
  readonly #members = new Map<OpMember, Expression>();
  readonly #attributes: Expression[] = [];
  readonly #added = { operands: [] as Expression[], results: [] as Expression[], successors: [] as Expression[] };
  /** The builders that are being followed, none of which may be called again. */
  readonly #callers: DeclaredBuilder[] = [];
  /** What must hold for the current statement to run. */
  #condition = n.bool(true);
  #steps = 0;

  constructor(op: BuiltOp) {
    this.#op = op;
  }

  follow(builder: DeclaredBuilder, args: readonly Expression[]): void {
    this.#callers.push(builder);
    this.#run(
      builder.statements ?? giveUp(),
      new Map(builder.parameters.map(({ name }, index) => [name, args[index]])),
    );
    this.#callers.pop();
  }

  finish(): BuilderBody {
    const { signature, infersResults } = this.#op;
    const members = this.#members;
    for (const kind of ["operands", "results", "successors"] as const) {
      const groups: readonly OpMember[] = signature[kind];
      if (this.#added[kind].length > 0) {
        if (groups.some((group) => members.has(group))) giveUp();
        for (const [group, value] of distribute(this.#added[kind], groups)) members.set(group, value);
      }
      const isComplete = signature[kind].every((group) => group.arity !== "single" || members.has(group));
      if (!isComplete && !(kind === "results" && infersResults)) giveUp();
    }
    return { members, attributes: this.#attributes };
  }

  #run(statements: readonly Statement[], outer: Locals): void {
    const locals = new Map(outer);
    for (const [index, statement] of statements.entries()) {
      if (++this.#steps > MAX_BUILDER_STEPS) giveUp();
      switch (statement.kind) {
        case "declare":
          locals.set(statement.name, this.#declared(statement, locals));
          break;
        case "evaluate":
          if (statement.assigned) this.#assign(statement.value, statement.assigned, locals);
          else this.#evaluate(statement.value, locals);
          break;
        case "return":
          if (statement.value) this.#evaluate(statement.value, locals);
          return;
        case "if": {
          // What follows a branch that may return belongs to each branch.
          const mayReturn = returns([statement]);
          const rest = mayReturn ? statements.slice(index + 1) : [];
          const test = convert(translate(statement.test, BOOL, this.#op.scope, locals), BOOL);
          this.#runIf(test, [...statement.ifTrue, ...rest], locals);
          this.#runIf(n.not(test), [...statement.ifFalse, ...rest], locals);
          if (mayReturn) return;
        }
      }
    }
  }

  #runIf(test: Expression, statements: readonly Statement[], locals: Locals): void {
    if (test.kind === "literal" && !test.value) return;
    const outer = this.#condition;
    this.#condition = n.logical("and", [outer, test]);
    this.#run(statements, locals);
    this.#condition = outer;
  }

  #declared({ type, value }: Statement & { kind: "declare" }, locals: Locals): Expression {
    if (isProperties(value, locals)) return PROPERTIES;
    const declared = resolveType(type, this.#op.scope);
    const initial = translate(value, declared, this.#op.scope, locals);
    return declared.kind === "opaque" ? initial : pass(initial, declared).value;
  }

  /** `value` where the current statement runs, and `otherwise` where it does not. */
  #guarded(value: Expression, otherwise: Expression = n.nothing()): Expression {
    if (isAlwaysTrue(this.#condition)) return value;
    return conditional(this.#condition, value, otherwise, n.optionalOf(value.type));
  }

  #set(member: OpMember, value: Expression): void {
    this.#members.set(member, this.#guarded(value, this.#members.get(member)));
  }

  #setProperty(property: Property, syntax: Syntax, locals: Locals): void {
    this.#set(
      property,
      passToMember(translate(syntax, typeOfMember(property), this.#op.scope, locals), property).value,
    );
  }

  #assign(target: Syntax, value: Syntax, locals: Locals): void {
    if (target.kind !== "member" || !isProperties(target.object, locals)) giveUp();
    // `create` works out the sizes of the segments.
    if (SEGMENT_SIZES.test(target.member.name)) return;
    const property = this.#op.signature.properties.find(({ name }) => name === target.member.name);
    this.#setProperty(property ?? giveUp(), value, locals);
  }

  #evaluate(syntax: Syntax, locals: Locals): void {
    if (syntax.kind !== "call") giveUp();
    const { callee, args } = syntax;
    // An assertion changes nothing, and a release build of the C++ leaves it out too.
    if (calledName(syntax) === "assert") return;
    if (callee.kind === "member" && isState(callee.object)) return this.#fillState(callee.member.name, args, locals);
    if (callee.kind === "member" && isProperties(callee.object, locals) && args.length === 1) {
      const getter = callee.member.name.replace(/^set/, "get");
      const property = this.#op.signature.properties.find(({ name }) => getterOf(name) === getter);
      return this.#setProperty(property ?? giveUp(), args[0], locals);
    }
    const { className } = this.#op.signature.declaration;
    const isBuild = callee.kind === "name" && ["build", `${className}::build`].includes(nameText(callee.name));
    if (!isBuild || args.length < 2 || !isState(args[1])) giveUp();
    this.#build(args.slice(2).map((arg) => (expected) => translate(arg, expected, this.#op.scope, locals)));
  }

  #fillState(method: string, args: readonly Syntax[], locals: Locals): void {
    const { signature, scope } = this.#op;
    // `create` makes the regions, unless their number is open.
    if (method === "addRegion" && args.length === 0 && signature.regions.every(({ arity }) => arity === "single"))
      return;
    if (method === "addAttribute" && args.length === 2) return this.#addAttribute(args[0], args[1], locals);
    if (args.length !== 1) giveUp();
    if (method === "addAttributes") {
      const { value } = pass(translate(args[0], NAMED_ATTRIBUTES, scope, locals), NAMED_ATTRIBUTES);
      this.#attributes.push(this.#guarded(value));
      return;
    }
    const [kind, item] = ADDERS.get(method) ?? giveUp();
    this.#added[kind].push(this.#guarded(translate(args[0], item, scope, locals)));
  }

  #addAttribute(key: Syntax, syntax: Syntax, locals: Locals): void {
    const { signature, scope } = this.#op;
    const getter = calledName(key);
    if (SEGMENT_SIZES.test(getter ?? (key.kind === "string" ? key.text : ""))) return;
    const named = signature.properties.find(({ name }) => `${getterOf(name)}AttrName` === getter);
    const name = named ? n.text(named.name) : convert(translate(key, STRING, scope, locals), STRING);
    const property = signature.properties.find((each) => name.kind === "literal" && name.value === each.name);
    if (property) return this.#setProperty(property, syntax, locals);
    const { value } = pass(translate(syntax, ANY_ATTRIBUTE, scope, locals), ANY_ATTRIBUTE);
    this.#attributes.push(this.#guarded(n.list([n.list([name, value])])));
  }

  /** Follows the overload that takes the arguments with the fewest conversions. */
  #build(args: readonly Argument[]): void {
    const { signature, builders, hasDefaultBuilders, infersResults } = this.#op;
    const declared = builders
      .filter((builder) => !this.#callers.includes(builder))
      .flatMap((builder) => attempt(() => this.#callOf(builder, args)) ?? []);
    const defaults = (hasDefaultBuilders ? defaultCalls(args, signature, infersResults) : []).map((call) => ({
      conversions: call.conversions,
      run: (): void => {
        for (const [member, value] of call.members) this.#set(member, value);
        this.#attributes.push(...call.attributes.map((list) => this.#guarded(list)));
      },
    }));
    const best = [...declared, ...defaults].sort((a, b) => a.conversions - b.conversions).at(0);
    (best ?? giveUp()).run();
  }

  #callOf(builder: DeclaredBuilder, args: readonly Argument[]): { conversions: number; run: () => void } {
    const [given, rest] = [builder.parameters.slice(0, args.length), builder.parameters.slice(args.length)];
    if (given.length < args.length || rest.some((parameter) => !parameter.default)) giveUp();
    const passed = given.map(({ type }, index) => pass(args[index](type), type));
    return {
      conversions: passed.reduce((sum, { conversions }) => sum + conversions, 0),
      run: (): void => {
        const defaults = rest.map((parameter) => defaultOf(parameter, this.#op.scope) ?? giveUp());
        this.follow(builder, [...passed.map(({ value }) => value), ...defaults]);
      },
    };
  }
}

/** Undefined where the parameter has no default that can be translated. */
export function defaultOf(parameter: DeclaredBuilder["parameters"][number], scope: CppScope): Expression | undefined {
  const { type, default: syntax } = parameter;
  if (syntax === undefined || syntax === "unreadable") return undefined;
  return attempt(() => pass(translate(syntax, type, scope), type).value);
}

/** Undefined where a hook is needed. `args` stand for the builder's parameters. */
export function readBody(builder: DeclaredBuilder, args: readonly Expression[], op: BuiltOp): BuilderBody | undefined {
  return attempt(() => {
    const reader = new BodyReader(op);
    reader.follow(builder, args);
    return reader.finish();
  });
}
