import { DiagnosticError, didYouMean, type SourceLocation, type TdString } from "../../tablegen/index.js";
import type { CppScope, Definition, Parameter } from "../core/declarations.js";
import type { DefinitionModel } from "../definitions/definition-model.js";
import { bitField, codeField } from "../core/fields.js";
import type { Problems } from "../core/problems.js";
import { checkAmbiguities } from "./ambiguities.js";
import type {
  DefinitionElement,
  DefinitionFormat,
  DefinitionLeaf,
  OptionalGroup,
  ParameterList,
  ParameterVariable,
  Use,
} from "./elements.js";
import { type DirectiveNode, type FormatNode, parseFormat } from "./grammar.js";
import { openingOf, parametersIn } from "./queries.js";
import { argumentsOf, FormatReader, misplaced, startOf } from "./reader.js";
import { parameterCheck, parameterSyntax } from "./value-syntax.js";

type Fields = ParameterList["fields"];

/** As declared: a default that cannot be translated is missing from the model's. */
const isOptional = ({ record }: Parameter): boolean =>
  record !== undefined && (codeField(record, "defaultValue") !== undefined || bitField(record, "isOptional"));

class DefinitionFormatReader extends FormatReader<DefinitionLeaf, Parameter> {
  readonly #definition: Definition;

  constructor(definition: Definition, scope: CppScope) {
    super(scope);
    this.#definition = definition;
  }

  protected leaf(node: FormatNode): DefinitionLeaf {
    const { location } = node;
    if (node.kind === "custom") return this.needDirectiveHook(this.custom(node));
    if (node.kind === "directive" && node.name === "params") {
      return { kind: "params", fields: this.#allFields(location), location };
    }
    if (node.kind === "directive" && node.name === "struct") {
      return { kind: "struct", fields: this.#structFields(node), location };
    }
    const needsCustom = node.kind === "string" || (node.kind === "directive" && node.name === "ref");
    return this.#variable(node, needsCustom ? "outside 'custom'" : "in the format of a type or an attribute");
  }

  protected customVariable(node: FormatNode, use: Use): Parameter {
    const parameter = this.#parameter(
      withoutQualified(node),
      use === "ref" ? "in 'ref'" : "as an argument of 'custom'",
    );
    this.use(use, `$${parameter.name}`, node.location);
    return parameter;
  }

  protected checkGroup({ present, otherwise, anchor }: OptionalGroup<DefinitionLeaf>): void {
    for (const element of [...present, ...otherwise]) {
      if (element.kind === "group") continue;
      const required = parametersIn(element).find((parameter) => !isOptional(parameter));
      if (!required) continue;
      const message = `'${required.name}' must be optional or have a default to be used in an optional group`;
      throw new DiagnosticError(element.location, message);
    }
    if (parametersIn(anchor).length === 0) throw new DiagnosticError(anchor.location, "an anchor needs a parameter");
  }

  #parameter(node: FormatNode, where: string): Parameter {
    if (node.kind !== "variable") throw misplaced(node, where);
    const { parameters, className } = this.#definition;
    const parameter = parameters.find(({ name }) => name === node.text);

    if (parameter) return parameter;
    const names = parameters.map(({ name }) => name);
    throw new DiagnosticError(
      node.location,
      `${className} has no parameter '${node.text}'${didYouMean(node.text, names)}`,
    );
  }

  #variable(node: FormatNode, where: string): ParameterVariable {
    const inner = withoutQualified(node);
    return this.#bound(
      this.#parameter(inner, inner === node ? where : "in 'qualified'"),
      inner.location,
      inner !== node,
    );
  }

  #bound(parameter: Parameter, location: SourceLocation, qualified: boolean): ParameterVariable {
    this.bind(`$${parameter.name}`, location);
    const syntax = this.needSyntaxHook(parameterSyntax(parameter, this.#definition, qualified, this.scope));
    return { kind: "parameter", parameter, syntax, location };
  }

  #allFields(location: SourceLocation): Fields {
    return this.#definition.parameters
      .filter(({ isSelfType }) => !isSelfType)
      .map((parameter) => ({ parameter, value: this.#bound(parameter, location, false) }));
  }

  #structFields({ arguments: nodes }: DirectiveNode): Fields {
    const [first] = nodes;
    if (nodes.length === 1 && first.kind === "directive" && first.name === "params") {
      return this.#allFields(first.location);
    }
    return nodes.map((node) => {
      const value =
        node.kind === "custom" ? this.needDirectiveHook(this.custom(node)) : this.#variable(node, "in this 'struct'");
      const parameters = parametersIn(value);
      if (parameters.length === 1 && (value.kind === "parameter" || value.arguments.length === 1)) {
        return { parameter: parameters[0], value };
      }
      throw new DiagnosticError(node.location, "in 'struct', 'custom' takes one parameter and nothing else");
    });
  }
}

const withoutQualified = (node: FormatNode): FormatNode =>
  node.kind === "directive" && node.name === "qualified" ? withoutQualified(argumentsOf(node, 1)[0]) : node;

function refuseCommaAfterOpenStruct(elements: readonly DefinitionElement[]): void {
  elements.forEach((element, index) => {
    const before = index > 0 ? elements[index - 1] : undefined;
    if (element.kind !== "literal" || element.text !== "," || before?.kind !== "struct") return;
    if (!before.fields.some(({ parameter }) => isOptional(parameter))) return;
    throw new DiagnosticError(element.location, "a 'struct' with optional parameters would take this ','");
  });
}

/** The parameters that are printed whenever they are set, after a key or a literal that is printed only then. */
function labelledParameters(element: DefinitionElement): readonly Parameter[] {
  if (element.kind === "struct") return parametersIn(element);
  if (element.kind !== "group" || element.inverted) return [];
  const { anchor, present } = element;
  const isLabelled =
    anchor.kind === "struct" || (anchor.kind === "parameter" && openingOf(present)?.kind === "literal");
  return isLabelled ? parametersIn(anchor) : [];
}

/** `code` is undefined where there are no parameters to write. */
export function readDefinitionFormat(
  code: TdString | undefined,
  declaration: Definition,
  defaults: DefinitionModel["defaults"],
  scope: CppScope,
  problems: Problems,
): DefinitionFormat {
  const reader = new DefinitionFormatReader(declaration, scope);
  const elements = code ? reader.sequence(parseFormat(code)) : [];
  for (const parameter of declaration.parameters) {
    const { name, isSelfType, location } = parameter;
    if (isSelfType || reader.isBound(`$${name}`)) continue;
    if (defaults.has(parameter)) {
      problems.warning(
        location,
        `the format loses the parameter '${name}': add $${name}, or a value that sets it cannot be printed`,
      );
      continue;
    }
    const notes = [{ message: "it is declared here", location }];
    const message = `the format lacks the parameter '${name}': add $${name}`;
    throw new DiagnosticError(code ? startOf(code) : location, message, notes);
  }
  refuseCommaAfterOpenStruct(elements);
  const isAmbiguous = checkAmbiguities(elements, "definition", problems);
  const labelled = new Set(elements.flatMap(labelledParameters));
  const hasUnlabelledOption = [...defaults.keys()].some((it) => !it.isSelfType && !labelled.has(it));
  for (const value of defaults.values()) reader.needHooksOf(value);
  const selfType = declaration.parameters.find(({ isSelfType }) => isSelfType);
  const selfTypeCheck = selfType && parameterCheck(selfType, declaration, scope);
  // A directive may give a parameter that is equal to the printed one without being identical.
  const mayNotReadBack = (isAmbiguous || hasUnlabelledOption) && reader.hooks.size === 0;
  return { elements, selfTypeCheck, mayNotReadBack, hooks: [...reader.hooks] };
}
