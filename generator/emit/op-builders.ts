// What an op's `builders` become: the overloads of `build`, their description for the runtime, and a hook.
import type { MethodDeclarationStructure } from "ts-morph";
import type { BuilderBody, OpBuilder, OpModel } from "../model/index.js";
import {
  argumentsType,
  emitBodyFunction,
  emitParameters,
  entriesOf,
  type Entry,
  keyOf,
  overloaded,
  type StaticMethod,
} from "./builder-parameters.js";
import { emitValueType } from "./expressions/index.js";
import { emitCreate } from "./op-create.js";
import type { OutputModule } from "./output-module.js";
import {
  arrayLiteral,
  bracketed,
  listOrNothing,
  objectLiteral,
  propertyKey,
  stringLiteral,
  trueOrNothing,
} from "./text.js";

/** The builder's parameters under the names of their members, and the regions. */
function entriesOfCreate({ parameters }: OpBuilder, op: OpModel, module: OutputModule): Entry[] {
  const passed = parameters.flatMap(({ passedTo: member, optional, type }) => {
    if (!member) return [];
    const plain = member.kind === "property" ? member.plainType : type;
    return { name: member.name, optional, type: emitValueType(plain, module, "input") };
  });
  const regions = op.regions.map(({ name }) => ({ name, optional: true, type: "ods.RegionInput" }));
  return [...passed, ...regions.filter((_, index) => op.regions[index].arity === "single")];
}

/** The static methods that make the op. */
export function emitFactories(op: OpModel, module: OutputModule): MethodDeclarationStructure[] {
  const className = module.valueName(op.declaration);
  const create = emitCreate(op, module);
  const method = (name: string, support: string): StaticMethod => ({
    name,
    leading: [{ name: "builder", type: "ods.Builder" }],
    returnType: className,
    statements: `return gen.${support}(builder, ${className}, args);`,
  });
  const builds = op.builders.map((each) => ({ ...each, entries: entriesOf(each.parameters, module) }));
  if (op.hasDefaultBuilders) return [create, ...overloaded(method("build", "callBuilder"), builds)];
  const creates = op.builders
    .filter(({ servesCreate }) => servesCreate)
    .map((each) => ({ ...each, entries: entriesOfCreate(each, op, module) }));
  return [
    ...overloaded(method("create", "createThroughBuilder"), creates),
    ...overloaded(method("build", "callBuilder"), builds),
    {
      ...create,
      name: "assemble",
      docs: [
        "Makes the op without any of its builders. This is for its `build` hook, since the .td skips the default builders.",
      ],
    },
  ];
}

/** An interface's method may have the name already. */
const hookNameOf = ({ implementations }: OpModel): string =>
  implementations.some(({ method }) => method.name === "build") ? "build$" : "build";

/** The one optional hook for all the builders that are not translated. It is given their defaults too. */
export function builderHooks(op: OpModel, module: OutputModule): string[] {
  const forms = op.builders
    .filter(({ body }) => !body)
    .map(({ parameters }) =>
      argumentsType(
        parameters.map(({ name, type }) => ({ name, optional: false, type: emitValueType(type, module, "output") })),
      ),
    );
  if (forms.length === 0) return [];
  const args = [...new Set(forms)].join(" | ");
  return [`${hookNameOf(op)}?(builder: ods.Builder, args: ${args}): ${module.typeName(op.declaration)}`];
}

function emitBody({ members, attributes }: BuilderBody, { parameters }: OpBuilder, module: OutputModule): string {
  return emitBodyFunction(parameters, [...members.values(), ...attributes], module, (codeOf) => {
    const entries = Array.from(members, ([member, value]) => {
      const [key, code] = [propertyKey(keyOf(member)), codeOf(value)];
      return key === code ? key : `${key}: ${code}`;
    });
    if (attributes.length > 0) entries.push(`$attributes: ${arrayLiteral(attributes.map(codeOf))}`);
    return `(${bracketed("{", entries, "}")})`;
  });
}

/** The `builders` of the op's description. */
export function emitBuilderSpecs(op: OpModel, module: OutputModule): string | undefined {
  return listOrNothing(
    op.builders.map((builder) =>
      objectLiteral({
        parameters: emitParameters(builder.parameters, builder.servesCreate, module),
        body: builder.body ? emitBody(builder.body, builder, module) : stringLiteral(hookNameOf(op)),
        servesCreate: trueOrNothing(builder.servesCreate),
      }),
    ),
  );
}
