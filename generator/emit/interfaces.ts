import { type StatementStructures, StructureKind } from "ts-morph";
import {
  hasVerifier,
  verifiesBeforeRegions,
  type InterfaceModel,
  type InterfaceDeclaration,
  methodsOf,
} from "../model/index.js";
import { emitExpression } from "./expressions/index.js";
import { arrow, methodParts } from "./functions.js";
import type { OutputModule } from "./output-module.js";
import { exportedConstant } from "./statements.js";
import {
  bracketed,
  docs,
  listOrNothing,
  objectLiteral,
  propertyKey,
  stringLiteral,
  trueOrNothing,
  withDeprecation,
} from "./text.js";

const RUNTIME_NAMES = {
  op: { view: "ods.OpView", spec: "ods.OpInterface", context: "view.operation.context" },
  type: { view: "ods.TypeView", spec: "ods.TypeInterface", context: "view.context" },
  attribute: { view: "ods.AttributeView", spec: "ods.AttrInterface", context: "view.context" },
} as const;

/** A TypeScript interface, and a constant of the same name to cast with. */
export function emitInterface(model: InterfaceModel, module: OutputModule): StatementStructures[] {
  const { declaration, methods } = model;
  const name = module.valueName(declaration);
  const { view, spec } = RUNTIME_NAMES[declaration.of];
  // Where two bases disagree about a method, only the first can be extended.
  const agrees = (base: InterfaceDeclaration): boolean =>
    methodsOf([base]).every(({ method }) => methods.some((own) => own.method === method));
  const bases = declaration.bases.filter((base) => base.of === declaration.of && agrees(base));
  const inherited = new Set(methodsOf(bases).map(({ method }) => method));
  const parents = bases.length > 0 ? bases.map((base) => module.typeName(base)) : [view];
  const signatures = methods
    .filter(({ method }) => !inherited.has(method))
    .map(({ method }) => {
      const { parameters, result } = methodParts(method, module);
      return {
        name: propertyKey(method.name),
        docs: docs(method.description),
        parameters: [...parameters],
        returnType: result,
      };
    });
  const common = {
    name,
    isExported: true,
    docs: withDeprecation(docs(declaration.description), declaration.deprecation),
  };
  return [
    signatures.length > 0
      ? { ...common, kind: StructureKind.Interface, extends: parents, methods: signatures }
      : { ...common, kind: StructureKind.TypeAlias, type: parents.join(" & ") },
    exportedConstant(name, `${spec}<${[name, ...methodNameArguments(model)].join(", ")}>`, emitSpec(model, module)),
  ];
}

/** The type arguments that tell `attachInterface` which methods a model may leave out, and which are static. */
function methodNameArguments({ declaration, methods }: InterfaceModel): string[] {
  const optional = methods.filter((each) => each.default !== undefined || each.owner !== declaration);
  const statics = methods.filter(({ method }) => method.isStatic);
  const lists = statics.length > 0 ? [optional, statics] : optional.length > 0 ? [optional] : [];
  return lists.map((list) => list.map(({ method }) => stringLiteral(method.name)).join(" | ") || "never");
}

function emitSpec({ declaration, methods }: InterfaceModel, module: OutputModule): string {
  const { of, cppName } = declaration;
  const names = (list: InterfaceModel["methods"]): string[] => list.map(({ method }) => stringLiteral(method.name));
  const bases = declaration.bases.filter((base) => base.of === of).map((base) => module.valueName(base));
  const defaults = methods.flatMap(({ method, default: body }) => {
    if (!body) return [];
    const { parameters, variables, result } = methodParts(method, module);
    const bindings = {
      variables,
      instance: "view",
      op: of === "op" ? "view.operation" : undefined,
      context: RUNTIME_NAMES[of].context,
    };
    const receiver = method.isStatic ? [] : [{ name: "view", type: module.typeName(declaration) }];
    return `${propertyKey(method.name)}: ${arrow([...receiver, ...parameters], emitExpression(body, module, bindings), result)}`;
  });
  return objectLiteral({
    kind: stringLiteral(of),
    name: stringLiteral(cppName),
    bases: bases.length > 0 ? `() => ${bracketed("[", bases, "]")}` : undefined,
    methods: bracketed("[", names(methods), "]"),
    staticMethods: listOrNothing(names(methods.filter(({ method }) => method.isStatic))),
    defaults: defaults.length > 0 ? bracketed("{", defaults, "}") : undefined,
    verifies: trueOrNothing(hasVerifier(declaration)),
    verifiesBeforeRegions: trueOrNothing(verifiesBeforeRegions(declaration)),
  });
}
