// What each generated file holds.
import { directivesOfSeveralArities } from "../model/format/index.js";
import type { Declaration, DialectModel, Model, OpModel } from "../model/index.js";
import { emitDefinitionClass } from "./definition-class.js";
import { emitDependentDialects } from "./dependent-dialects.js";
import { emitEnum } from "./enums.js";
import { emitHooksType } from "./hooks.js";
import { emitInterface } from "./interfaces.js";
import { baseExportName, dialectExportName, type ExportNames, hooksTypeName } from "./names.js";
import { emitOpClass } from "./op-class.js";
import { OutputModule } from "./output-module.js";
import { exportedConstant, PURE } from "./statements.js";
import { bracketed, objectLiteral, stringLiteral, stringsOrNothing } from "./text.js";

export function dialectModule(dialect: DialectModel, names: ExportNames): OutputModule {
  const module = new OutputModule(`dialects/${dialect.name}`, names);
  module.directivesWithCount = directivesOfSeveralArities(dialect);
  const classes = (declarations: readonly Declaration[]): string | undefined =>
    declarations.length > 0
      ? bracketed(
          "{",
          declarations.map((each) => module.valueName(each)),
          "}",
        )
      : undefined;
  const definitions = dialect.definitions.map(({ declaration }) => declaration);
  const attachedInCpp = [...dialect.attachedInCpp].map(
    ([name, targets]) => `${stringLiteral(name)}: ${bracketed("[", targets.map(stringLiteral), "]")}`,
  );
  const spec = (ops: readonly OpModel[]): string =>
    objectLiteral({
      name: stringLiteral(dialect.name),
      ops: classes(ops.map(({ declaration }) => declaration)),
      types: classes(definitions.filter(({ kind }) => kind === "type")),
      attributes: classes(definitions.filter(({ kind }) => kind === "attribute")),
      dependentDialects: emitDependentDialects(dialect.dependentDialects, module),
      hooks: stringsOrNothing(dialect.hooks),
      undeclared: stringsOrNothing(dialect.undeclared),
      attachedInCpp: attachedInCpp.length > 0 ? bracketed("{", attachedInCpp, "}") : undefined,
      cppOnlyOps: stringsOrNothing(dialect.cppOnlyOps),
    });
  const hooksType = hooksTypeName(dialect.name);
  const sharedHooks = ["Uncapitalize<string>", ...definitions.map((each) => stringLiteral(module.valueName(each)))];
  module.statements.push(
    ...dialect.enums.flatMap((each) => emitEnum(each, module)),
    ...dialect.definitions.map((each) => emitDefinitionClass(each, module)),
    ...dialect.ops.map((each) => emitOpClass(each, module)),
    emitHooksType(dialect, module),
    exportedConstant(
      dialectExportName(dialect.name),
      `ods.DialectDefinition<${hooksType}>`,
      `${PURE} new ods.DialectDefinition(${spec(dialect.ops)})`,
      dialect.summary,
      dialect.description,
    ),
    exportedConstant(
      baseExportName(dialect.name),
      `ods.DialectBase<${hooksType}, ${sharedHooks.join(" | ")}>`,
      `${PURE} new ods.DialectBase(${spec([])})`,
      `The \`${dialect.name}\` dialect less its ops, for a program that loads only some of them.`,
    ),
  );
  return module;
}

/** The interfaces of one .td file, with those of its enums that belong to no dialect. */
export function interfacesModule(path: string, model: Model, names: ExportNames): OutputModule {
  const module = new OutputModule(path, names);
  const isOwn = (declaration: Declaration): boolean => names.moduleOf(declaration) === path;
  module.statements.push(
    ...model.enums.filter(isOwn).flatMap((each) => emitEnum(each, module)),
    ...model.interfaces.filter(({ declaration }) => isOwn(declaration)).flatMap((each) => emitInterface(each, module)),
  );
  return module;
}
