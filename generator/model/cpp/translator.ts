// Walks the syntax of one piece of C++.
import type { EnumModel } from "../core/declarations.js";
import { ANY_TYPE, BOOL, type ValueType } from "../core/value-type.js";
import { castThroughAliases } from "./aliases.js";
import { builtinMethods, TYPE_METHODS } from "./builtin-methods.js";
import { hookNameOf, interfaceCall, methodHook, numericLimit, templatedCall } from "./calls.js";
import { constructorCall, dynamicCast, isa, staticGet } from "./casts.js";
import { castTo, classNamed, declarationNamed } from "./classes.js";
import { asList, convert } from "./convert.js";
import { elementsCall } from "./elements.js";
import { attempt, type Expression, giveUp, hooksIn, sizeOfTree } from "./expression.js";
import { type FactCall, functionFromFacts, methodFromFacts, odsCall } from "./fact-calls.js";
import { BUILDER_METHODS, CONSTANTS, FLAG_FUNCTIONS, FUNCTIONS } from "./functions.js";
import { inlineConstant, inlineMethod } from "./inline-methods.js";
import { MAX_DEPTH, MAX_EXPRESSION_SIZE } from "./limits.js";
import { numberLiteral, stringLiteral } from "./literals.js";
import { LIST_METHODS, OPTIONAL_METHODS, plainMethods, sizeOf } from "./methods.js";
import * as n from "./nodes.js";
import { binary, choose, elementAt, listOfItems, unary } from "./operators.js";
import { applyRule } from "./rules.js";
import * as s from "./subject.js";
import {
  type Lambda,
  lastSegment,
  libraryName,
  type Name,
  nameText,
  qualifierOf,
  type Segment,
  type Statement,
  type Syntax,
  type TypeSyntax,
} from "./syntax.js";
import { resolveType } from "./types.js";

interface Environment {
  readonly locals: ReadonlyMap<string, Expression>;
  /** What `this` points to. */
  readonly owner: Expression | undefined;
}

const COMPARATORS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    equal_to: "==",
    not_equal_to: "!=",
    less: "<",
    less_equal: "<=",
    greater: ">",
    greater_equal: ">=",
  }),
);

/** Each is the other method, followed by a `dyn_cast`. */
const TYPED_GETTERS: ReadonlyMap<string, string> = new Map(Object.entries({ getAttrOfType: "getAttr", getAs: "get" }));

/** The library function that `syntax` calls, with its arguments. */
function callOf(syntax: Syntax): { readonly name: string; readonly args: readonly Syntax[] } | undefined {
  if (syntax.kind !== "call") return undefined;
  const { callee, args } = syntax;
  if (callee.kind === "member") return { name: callee.member.name, args: [callee.object, ...args] };
  return callee.kind === "name" ? { name: libraryName(callee.name), args } : undefined;
}

/** Turns C++ syntax into an `Expression`. A call that it does not know becomes a hook; where none fits, it gives up. */
export class Translator {
  readonly #subject: s.Subject;
  readonly #enums: readonly EnumModel[];
  readonly #top: Environment;
  readonly #work: { depth: number; steps: number };
  readonly #isInFact: boolean;

  /** `caller` is given for the equivalent that a fact has for one of its calls, and shares its limits with it. */
  constructor(subject: s.Subject, expected: ValueType, caller?: Translator) {
    this.#work = caller ? caller.#work : { depth: 0, steps: 0 };
    this.#isInFact = caller !== undefined;
    const properties = subject.op?.properties.map(({ plainType }) => plainType) ?? [];
    this.#subject = subject;
    this.#enums = [expected, subject.self, ...properties].flatMap(s.enumsIn);
    this.#top = { locals: new Map(), owner: s.thisOf(subject) };
  }

  expression(syntax: Syntax, environment = this.#top): Expression {
    return this.#bounded(() => this.#translate(syntax, environment));
  }

  /** The value that the statements return. Locals are written out where they are used. */
  body(
    statements: readonly Statement[],
    environment = this.#top,
    otherwise = (): Expression => n.nothing(n.VOID),
  ): Expression {
    return this.#bounded(() => {
      const [first] = statements;
      const rest = (inner: Environment): Expression => this.body(statements.slice(1), inner, otherwise);
      if (statements.length === 0) return otherwise();
      if (first.kind === "return") return first.value ? this.expression(first.value, environment) : n.nothing(n.VOID);
      if (first.kind === "evaluate") giveUp();
      if (first.kind === "declare")
        return rest(this.#bind(environment, first.name, first.type, this.expression(first.value, environment)));
      const branch = (inner: readonly Statement[]): Expression =>
        this.body(inner, environment, () => rest(environment));
      return choose(this.expression(first.test, environment), branch(first.ifTrue), branch(first.ifFalse));
    });
  }

  #bounded(translate: () => Expression): Expression {
    if (this.#work.depth >= MAX_DEPTH || ++this.#work.steps > MAX_EXPRESSION_SIZE) giveUp();
    this.#work.depth++;
    try {
      const result = translate();
      return sizeOfTree(result) > MAX_EXPRESSION_SIZE ? giveUp() : result;
    } finally {
      this.#work.depth--;
    }
  }

  #bind(environment: Environment, name: string, type: TypeSyntax, value: Expression): Environment {
    return { ...environment, locals: new Map(environment.locals).set(name, this.#asDeclared(value, type)) };
  }

  /** Numbers and lists keep their representation, whatever C++ declares them as. */
  #asDeclared(value: Expression, declared: TypeSyntax | undefined): Expression {
    const type = declared ? resolveType(declared, this.#subject.scope) : n.UNKNOWN;
    const keeps = n.isInteger(type) ? n.isInteger(value.type) : type.kind === "list" && value.type.kind === "list";
    if (type.kind === "opaque" || keeps) return value;
    const mayBeNull = value.type.kind === "optional" && type.kind !== "bool";
    return convert(value, mayBeNull ? n.optionalOf(type) : type);
  }

  #translate(syntax: Syntax, environment: Environment): Expression {
    const inner = (part: Syntax): Expression => this.expression(part, environment);
    switch (syntax.kind) {
      case "number":
        return numberLiteral(syntax.text);
      case "string":
        return stringLiteral(syntax.text);
      case "placeholder":
        return environment.locals.get(`$${syntax.text}`) ?? s.placeholder(this.#subject, syntax.text);
      case "name":
        return this.#name(syntax.name, environment);
      case "braces":
        return listOfItems(syntax.items.map(inner));
      case "index":
        return elementAt(inner(syntax.object), inner(syntax.index));
      case "unary":
        return unary(syntax.operator, inner(syntax.operand));
      case "binary":
        return (
          this.#adjacentSearch(syntax, environment) ?? binary(syntax.operator, inner(syntax.left), inner(syntax.right))
        );
      case "and":
      case "or":
        return n.logical(
          syntax.kind,
          syntax.operands.map((operand) => convert(inner(operand), BOOL)),
        );
      case "conditional":
        return choose(inner(syntax.test), inner(syntax.ifTrue), inner(syntax.ifFalse));
      case "member": {
        const { op } = this.#subject;
        return op && callOf(syntax.object)?.name === "getProperties"
          ? s.storedProperty(op, syntax.member.name)
          : giveUp();
      }
      case "call":
        return this.#call(syntax.callee, syntax.args, environment);
      case "lambda":
        return giveUp();
    }
  }

  #name(name: Name, { locals, owner }: Environment): Expression {
    const text = nameText(name);
    if (text === "this") return owner ?? giveUp();
    return (
      locals.get(text) ??
      s.variableNamed(this.#subject, text) ??
      CONSTANTS.get(libraryName(name)) ??
      s.enumCase(name, this.#subject.scope, this.#enums) ??
      this.#classConstant(name, owner) ??
      n.hook(
        name.segments
          .slice(-2)
          .map((segment) => segment.name)
          .join("_"),
        [],
      )
    );
  }

  #classConstant(name: Name, owner: Expression | undefined): Expression | undefined {
    const own = (owner && s.definitionOf(owner)) ?? this.#subject.op?.declaration;
    const holder = name.segments.length > 1 ? declarationNamed(qualifierOf(name), this.#subject.scope) : own;
    const found = holder && inlineConstant(holder.record, lastSegment(name).name);
    return (
      found && attempt(() => this.#asDeclared(this.expression(found.value, { locals: new Map(), owner }), found.type))
    );
  }

  /** `adjacent_find(begin(x), end(x)) == end(x)`, the one use of iterators that is common. */
  #adjacentSearch(
    { operator, left, right }: Syntax & { kind: "binary" },
    environment: Environment,
  ): Expression | undefined {
    const search = callOf(left);
    if (search?.name !== "adjacent_find" || search.args.length !== 2 || !/^[=!]=$/.test(operator)) return undefined;
    const bounds = [...search.args, right].map(callOf);
    const ranges = new Set(bounds.map((bound) => JSON.stringify(bound?.args)));
    if (!bounds[0] || ranges.size > 1 || bounds.map((bound) => bound?.name).join() !== "begin,end,end") giveUp();
    const found = n.support("hasEqualNeighbours", BOOL, asList(this.expression(bounds[0].args[0], environment)));
    return operator === "==" ? n.not(found) : found;
  }

  #call(callee: Syntax, written: readonly Syntax[], environment: Environment): Expression {
    const args = (): Expression[] => written.map((arg) => this.expression(arg, environment));
    if (callee.kind === "lambda") return this.#apply(callee, args(), environment);
    if (callee.kind === "member")
      return this.#method(this.expression(callee.object, environment), callee.member, args());
    if (callee.kind === "name") {
      return (
        this.#search(libraryName(callee.name), written, environment) ?? this.#function(callee.name, args(), environment)
      );
    }
    const operator = COMPARATORS.get(callOf(callee)?.name ?? "");
    const [left, right] = args();
    return operator !== undefined && written.length === 2 ? binary(operator, left, right) : giveUp();
  }

  #apply({ parameters, body }: Lambda, args: readonly Expression[], environment: Environment): Expression {
    if (parameters.length !== args.length) giveUp();
    return this.body(
      body,
      parameters.reduce((inner, { name, type }, index) => this.#bind(inner, name, type, args[index]), environment),
    );
  }

  /** `all_of(range, test)` and its kin. */
  #search(name: string, written: readonly Syntax[], environment: Environment): Expression | undefined {
    if (!/^(all_of|any_of|none_of|count_if|map_range|map_to_vector)$/.test(name) || written.length !== 2)
      return undefined;
    const [range, test] = written;
    const items = asList(this.expression(range, environment));
    const apply = (item: Expression): Expression => {
      if (test.kind === "lambda") return this.#apply(test, [item], environment);
      return test.kind === "name" ? this.#function(test.name, [item], environment) : giveUp();
    };
    if (name.startsWith("map_")) return n.mapped(items, apply);
    const each = n.lambda(n.elementOf(items.type), (item) => convert(apply(item), BOOL));
    if (name === "count_if") return sizeOf(n.methodCall("filter", items.type, items, each));
    const found = n.support(name === "all_of" ? "every" : "some", BOOL, items, each);
    return name === "none_of" ? n.not(found) : found;
  }

  #function(name: Name, args: readonly Expression[], { owner }: Environment): Expression {
    const { scope } = this.#subject;
    const last = lastSegment(name);
    const plain = libraryName(name);
    if (this.#isInFact && name.segments.length === 2 && name.segments[0].name === "ods")
      return odsCall(name, args, scope);
    const templated =
      args.length === 1
        ? (templatedCall(plain, last, args[0], scope) ?? castThroughAliases(name, args[0], scope))
        : undefined;
    if (templated) return templated;

    const isBare = name.segments.length === 1 && !name.global;
    const own = isBare && owner ? this.#methodWithoutHook(owner, last, args) : undefined;
    const rule = FUNCTIONS.get(plain) ?? FLAG_FUNCTIONS.get(last.name);
    const translated =
      own ??
      this.#equivalent(functionFromFacts(name, args, scope)) ??
      (rule ? attempt(() => applyRule(rule, args)) : constructorCall(name, args, scope));
    if (translated) return translated;

    const qualifier = qualifierOf(name);
    const declared = declarationNamed(qualifier, scope);
    if (/^numeric_limits::(min|max|infinity)$/.test(plain)) return numericLimit(name, scope);
    if (declared?.kind === "op" && last.name === "getOperationName") return n.text(declared.name);
    if (last.name === "classof" && args.length === 1) return isa([qualifier], args[0], scope);
    const isStatic =
      qualifier.segments.length > 0 &&
      (declared ?? classNamed(qualifier, scope) ?? /^[A-Z].*[a-z]/.test(lastSegment(qualifier).name));
    if (isStatic) return staticGet(qualifier, args, scope, last.name);
    // With nothing else to work on, it must be a method of the subject.
    return isBare && owner && args.length === 0
      ? methodHook(owner, last, args, this.#subject)
      : n.hook(hookNameOf(last), args);
  }

  #equivalent(call: FactCall | undefined): Expression | undefined {
    if (!call) return undefined;
    const translator = new Translator({ ...this.#subject, scope: call.scope, variables: [] }, n.UNKNOWN, this);
    return attempt(() => translator.expression(call.syntax, { locals: call.placeholders, owner: undefined }));
  }

  #method(receiver: Expression, method: Segment, args: readonly Expression[]): Expression {
    const templated = args.length === 0 ? templatedCall(method.name, method, receiver, this.#subject.scope) : undefined;
    return (
      templated ??
      this.#methodWithoutHook(receiver, method, args) ??
      methodHook(n.present(receiver), method, args, this.#subject)
    );
  }

  #methodWithoutHook(receiver: Expression, method: Segment, args: readonly Expression[]): Expression | undefined {
    const { name, templateArguments } = method;
    const { type } = receiver;
    if (name === "getContext") return n.CONTEXT;
    if (n.isRuntime(type, "Builder") && receiver.kind === "binding") {
      if (/^get(Type|Attr)$/.test(name) && templateArguments.length === 1) {
        const { global, segments } = templateArguments[0].name;
        return this.#function(
          { global, segments: [...segments, { name: "get", templateArguments: [] }] },
          args,
          this.#top,
        );
      }
      return attempt(() => applyRule(BUILDER_METHODS.get(name), args));
    }
    if (type.kind === "optional") {
      const rule = OPTIONAL_METHODS.get(name);
      return rule ? applyRule(rule, [receiver, ...args]) : this.#methodWithoutHook(n.present(receiver), method, args);
    }
    if (templateArguments.length > 0) return this.#templateMethod(receiver, method, args);
    if (receiver.kind === "hook" && type === n.UNKNOWN && /^is([A-Z]+\d+|Index|\w+Integer|\w*IntOr\w+)$/.test(name)) {
      return attempt(() => applyRule(TYPE_METHODS.get(name), [convert(receiver, ANY_TYPE), ...args]));
    }
    const declared =
      this.#declaredMethod(receiver, name, args) ??
      this.#equivalent(methodFromFacts(receiver, name, args, this.#subject));
    if (declared) return declared;
    if (type.kind === "view")
      return attempt(() => this.#methodWithoutHook(convert(receiver, n.OPERATION), method, args));
    const tables =
      type.kind === "type" || type.kind === "attribute"
        ? builtinMethods(receiver, type.kind, type.shape)
        : [plainMethods(type)];
    const rule = [...tables, LIST_METHODS].find((table) => table?.has(name))?.get(name);
    const translated = attempt(() => applyRule(rule, [receiver, ...args]));
    if (translated || !s.definitionOf(receiver)?.interfaces.some(({ cppName }) => cppName === "mlir::ShapedType"))
      return translated;
    return this.#methodWithoutHook(castTo(receiver, { kind: "type", shape: n.builtin("ShapedType") }), method, args);
  }

  #templateMethod(receiver: Expression, method: Segment, args: readonly Expression[]): Expression | undefined {
    const untyped = TYPED_GETTERS.get(method.name);
    const found = untyped && this.#methodWithoutHook(receiver, { name: untyped, templateArguments: [] }, args);
    if (!found)
      return (
        this.#inlined(receiver, method, args) ?? attempt(() => elementsCall(receiver, method, this.#subject.scope))
      );
    return attempt(() => dynamicCast(method.templateArguments[0].name, found, this.#subject.scope));
  }

  /** The body of a method in the receiver's `extraClassDeclaration`, if it needs no hook. */
  #inlined(receiver: Expression, method: Segment, args: readonly Expression[]): Expression | undefined {
    const isOp = receiver.kind === "binding" && receiver.name === "op";
    const record = (isOp ? this.#subject.op?.declaration : s.definitionOf(receiver))?.record;
    const inline = record && inlineMethod(record, method, args.length);
    const environment: Environment = { locals: new Map(), owner: receiver };
    const value = inline && attempt(() => this.#asDeclared(this.#apply(inline.code, args, environment), inline.result));
    return value && hooksIn(value).length === 0 ? value : undefined;
  }

  /** A method that a .td file gives the receiver: an accessor, an inline method, or one of an interface. */
  #declaredMethod(receiver: Expression, name: string, args: readonly Expression[]): Expression | undefined {
    const op = receiver.kind === "binding" && receiver.name === "op" ? this.#subject.op : undefined;
    const accessor = args.length > 0 ? undefined : op ? s.opAccessor(op, name) : s.parameterAccessor(receiver, name);
    if (accessor) return accessor;
    const value = this.#inlined(receiver, { name, templateArguments: [] }, args);
    if (value) return value;
    const { type, seenAs } = receiver;
    const isSubject = receiver.kind === "binding" && receiver.name !== "self";
    const owner = type.kind === "view" ? type.of : (seenAs ?? (isSubject ? this.#subject.interface : undefined));
    return typeof owner === "object" && owner.kind === "interface"
      ? attempt(() => interfaceCall(receiver, owner, name, args))
      : undefined;
  }
}
