// What the `builders` of a type or an attribute become: the overloads of `build`.
import type { MethodDeclarationStructure } from "ts-morph";
import type { DefinitionModel } from "../model/index.js";
import { emitBodyFunction, emitParameters, entriesOf, overloaded } from "./builder-parameters.js";
import type { OutputModule } from "./output-module.js";
import { arrayLiteral, objectLiteral, stringLiteral } from "./text.js";

export function emitBuild(
  { declaration, builders }: DefinitionModel,
  module: OutputModule,
): MethodDeclarationStructure[] {
  const className = module.valueName(declaration);
  const specs = builders.map(({ parameters, value }) =>
    objectLiteral({
      parameters: emitParameters(parameters, false, module),
      body: emitBodyFunction(parameters, [value], module, (codeOf) => codeOf(value)),
    }),
  );
  const statements = `return gen.buildValue(${stringLiteral(className)}, args, ${arrayLiteral(specs)});`;
  return overloaded(
    { name: "build", leading: [], returnType: className, statements },
    builders.map(({ parameters, deprecation }) => ({ entries: entriesOf(parameters, module), deprecation })),
  );
}
