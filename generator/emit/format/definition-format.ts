import { variablesIn } from "../../model/cpp/index.js";
import {
  type Custom,
  type DefinitionElement,
  type DefinitionLeaf,
  lookaheadsIn,
  openingOf,
  type OptionalGroup,
  type ParameterList,
  parametersIn,
  type ParameterVariable,
} from "../../model/format/index.js";
import type { DefinitionModel, Parameter } from "../../model/index.js";
import { emitExpression, emitValueType } from "../expressions/index.js";
import { memberName } from "../names.js";
import type { OutputModule } from "../output-module.js";
import {
  access,
  bracketed,
  objectLiteral,
  orUndefined,
  propertyKey,
  stringLiteral,
  stringsOrNothing,
  trueOrNothing,
} from "../text.js";
import { anyOf, type Local, ParseCode, PrintCode } from "./code.js";
import { customPiece, hookPiece, type HookSite, type HookVariable } from "./custom.js";
import { type Field, paramsPiece, structPiece } from "./parameter-lists.js";
import { groupPiece, literalPiece, parseAll, type Piece, printAll, spaced, whitespacePiece } from "./piece.js";
import { checked, parseIfNext, valueCode } from "./values.js";

interface Position {
  /** Whether it is printed only if it has a value, and read only where one must be. */
  readonly isGuarded: boolean;
  readonly opens: boolean;
}

const TOP_LEVEL: Position = { isGuarded: false, opens: false };

class DefinitionPieces {
  readonly #model: DefinitionModel;
  readonly #module: OutputModule;
  readonly #lookaheads: ReadonlyMap<object, readonly string[]>;

  constructor(model: DefinitionModel, module: OutputModule) {
    this.#model = model;
    this.#module = module;
    this.#lookaheads = lookaheadsIn(model.format?.elements ?? []);
  }

  of(element: DefinitionElement, position: Position): Piece {
    switch (element.kind) {
      case "literal":
        return literalPiece(element);
      case "whitespace":
        return whitespacePiece(element, "definition");
      case "group":
        return this.#group(element);
      case "custom":
        return this.#custom(element, position);
      case "parameter":
        return this.#parameter(element, position);
      case "params":
        return paramsPiece(this.#fields(element, position));
      case "struct":
        return structPiece(this.#fields(element, position));
    }
  }

  /** The arguments of `get`, once all is read. */
  arguments(code: ParseCode): string {
    const { declaration, format } = this.#model;
    const written = new Set(format?.elements.flatMap(parametersIn));
    const given = declaration.parameters.filter((parameter) => parameter.isSelfType || written.has(parameter));
    const entries = given.map((parameter) => {
      const local = this.#local(parameter);
      const key = propertyKey(memberName(declaration.kind, parameter.name));
      if (!parameter.isSelfType || (written.has(parameter) && !local.initial)) return `${key}: ${code.read(local)}`;
      const type = checked("selfType", "type", orUndefined(local.type), format?.selfTypeCheck, this.#module);
      if (written.has(parameter)) return `${key}: ${local.name} ?? ${type}`;
      return `${key}: ${local.initial ? type : `gen.required(parser, ${type}, "the attribute's ': type'")`}`;
    });
    return entries.length > 0 ? bracketed("{", entries, "}") : "";
  }

  #local(parameter: Parameter): Local {
    const { declaration, defaults } = this.#model;
    return {
      name: `parameter${declaration.parameters.indexOf(parameter)}`,
      type: emitValueType(parameter.type, this.#module, "output"),
      initial: defaults.has(parameter) ? "undefined" : undefined,
      what: `the parameter '${parameter.name}'`,
    };
  }

  #member({ name }: Parameter): string {
    return access("value", memberName(this.#model.declaration.kind, name));
  }

  /** The parameters that its default is computed from. */
  #inputsOf(parameter: Parameter): Parameter[] {
    const value = this.#model.defaults.get(parameter);
    const names = value ? variablesIn(value) : [];
    return this.#model.declaration.parameters.filter(({ name }) => names.includes(name));
  }

  #default(
    parameter: Parameter,
    context: string,
    read = (input: Parameter): string => this.#member(input),
  ): string | undefined {
    const value = this.#model.defaults.get(parameter);
    const variables = new Map(this.#inputsOf(parameter).map((input) => [input.name, read(input)]));
    return value && emitExpression(value, this.#module, { context, variables });
  }

  /** Its value while the text is being read. A default is known only once its inputs are. */
  #reference(parameter: Parameter, code: ParseCode): string {
    const local = this.#local(parameter);
    const order = this.#model.format?.elements.flatMap(parametersIn) ?? [];
    const before = order.slice(0, order.indexOf(parameter));
    if (!this.#inputsOf(parameter).every((input) => before.includes(input)))
      return `gen.required(parser, ${local.name}, ${stringLiteral(local.what)})`;
    const fallback = this.#default(parameter, "parser.context", (input) => `(${this.#reference(input, code)})`);
    return fallback ? `${local.name} ?? (${fallback})` : code.read(local);
  }

  /** The condition under which the printed value has another than the default. */
  #isSet(parameter: Parameter): string {
    if (!this.#model.defaults.has(parameter)) return "true";
    const member = this.#member(parameter);
    const fallback = this.#default(parameter, "context") ?? "undefined";
    if (fallback === "[]") return `${member}.length > 0`;
    const isPrimitive = /^(undefined|true|false|-?\d+n?|"[^"]*")$/.test(fallback) && parameter.type.kind !== "float";
    return isPrimitive ? `${member} !== ${fallback}` : `!gen.isSameValue(${member}, ${fallback})`;
  }

  #site({ opens }: Position): HookSite {
    return { module: this.#module, dialect: this.#model.declaration.dialect, of: "definition", opens };
  }

  #forHook(parameter: Parameter): HookVariable {
    const local = this.#local(parameter);
    const { type } = local;
    return {
      name: parameter.name,
      parsed: { type: local.initial ? orUndefined(type) : type, store: (code, value) => code.assign(local, value) },
      reference: { type, value: (code) => this.#reference(parameter, code) },
      printed: { type, value: this.#member(parameter) },
    };
  }

  #custom(custom: Custom<Parameter>, position: Position): Piece {
    return customPiece(custom, (parameter) => this.#forHook(parameter), this.#site(position));
  }

  /** Reads and prints the value alone, wherever it is asked to. */
  #value({ parameter, syntax }: ParameterVariable, position: Position): Piece {
    const local = this.#local(parameter);
    const mayBeAbsent = local.initial !== undefined && !position.isGuarded;
    if (syntax.kind === "hook") {
      const { type } = parameter;
      const present = emitValueType(type.kind === "optional" ? type.element : type, this.#module, "output");
      const printed = {
        type: local.initial && !this.#default(parameter, "context") ? present : local.type,
        value: this.#member(parameter),
      };
      const variable = { ...this.#forHook(parameter), name: "value", printed, isBound: true };
      const hook = hookPiece(syntax.name, [variable], this.#site(position));
      const parseIfThere = (code: ParseCode): void => code.branch("gen.atValue(parser)", () => hook.parse(code));
      return mayBeAbsent ? { ...hook, parse: parseIfThere } : hook;
    }
    const value = valueCode(syntax, this.#module);
    // Where absence is the default, the test for that has already ruled it out.
    const isPresent = syntax.kind === "optional" && local.initial && !this.#default(parameter, "context");
    const printed = isPresent ? valueCode(syntax.element, this.#module) : value;
    return {
      parse: (code) => code.assign(local, mayBeAbsent ? parseIfNext(value) : value.parse),
      open(code) {
        const read = code.fresh("read");
        code.line(`const ${read} = ${parseIfNext(value)};`);
        return { condition: `${read} !== undefined`, finish: () => code.assign(local, read) };
      },
      print: (code) => printed.print(code, this.#member(parameter)),
    };
  }

  #parameter(variable: ParameterVariable, position: Position): Piece {
    const piece = spaced(this.#value(variable, position));
    const isSet = this.#isSet(variable.parameter);
    if (position.isGuarded || isSet === "true") return piece;
    return { ...piece, print: (code) => code.branch(isSet, () => piece.print(code)) };
  }

  #fields({ kind, fields }: ParameterList, { isGuarded }: Position): Field[] {
    const isLast = (index: number): boolean =>
      fields.slice(index + 1).every((it) => this.#isSet(it.parameter) !== "true");
    return fields.map(({ parameter, value }, index) => {
      // Without names, only a comma before it promises a value.
      const promised = kind === "struct" || (index > 0 ? isLast(index - 1) : isGuarded && fields.length === 1);
      const position = { isGuarded: promised, opens: false };
      const piece = value.kind === "custom" ? this.#custom(value, position) : spaced(this.#value(value, position));
      return { name: parameter.name, local: this.#local(parameter).name, isSet: this.#isSet(parameter), piece };
    });
  }

  #group(group: OptionalGroup<DefinitionLeaf>): Piece {
    const { present, otherwise, anchor, inverted } = group;
    const first = openingOf(present);
    const pieceOf = (element: DefinitionElement): Piece =>
      this.of(element, { isGuarded: element === anchor, opens: element === first });
    const anchored = anyOf(parametersIn(anchor).map((parameter) => this.#isSet(parameter)));
    const branches = { present: present.map(pieceOf), otherwise: otherwise.map(pieceOf), anchored, inverted };
    return groupPiece({ ...branches, lookahead: this.#lookaheads.get(group) }, "definition");
  }
}

/** An expression for `DefinitionSpec.format`. The type or attribute must have a format. */
export function emitDefinitionFormat(model: DefinitionModel, module: OutputModule): string {
  const { format, declaration } = model;
  if (!format) throw new Error(`'${declaration.cppName}' has no format`);
  const factory = new DefinitionPieces(model, module);
  const pieces = format.elements.map((element) => factory.of(element, TOP_LEVEL));
  const parser = new ParseCode();
  parseAll(pieces, parser);
  parser.line(`return ${module.valueName(declaration)}.get(${factory.arguments(parser)});`);
  const printer = new PrintCode();
  printAll(pieces, printer);

  const { className } = declaration;
  const type = module.typeName(declaration);
  return objectLiteral({
    parse: parser.share(
      module,
      `parse${className}`,
      [
        { name: "parser", type: "ods.Parser" },
        { name: "selfType", type: "ods.Type | undefined" },
      ],
      type,
    ),
    print: printer.share(
      module,
      `print${className}`,
      [
        { name: "printer", type: "ods.Printer" },
        { name: "value", type },
        { name: "context", type: "ods.Context" },
      ],
      "void",
    ),
    hooks: stringsOrNothing(format.hooks),
    mayNotReadBack: trueOrNothing(format.mayNotReadBack),
  });
}
