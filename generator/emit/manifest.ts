import { dialectClassName, type Manifest, methodSignatures, type Model, patternKey } from "../model/index.js";
import type { GeneratedFile } from "./files.js";
import { layOutJson } from "./layout/json.js";
import type { ExportNames } from "./names.js";

/** Tells later runs of the generator what they can import. */
export function emitManifest(model: Model, names: ExportNames): GeneratedFile {
  const declarations: Manifest["declarations"] = model.declarations.map((declaration) => ({
    kind: declaration.kind,
    cppName: declaration.cppName,
    exportName: names.of(declaration),
    dialect: declaration.dialect,
    ...(declaration.kind === "op" && { name: declaration.name }),
    ...(declaration.kind === "interface" && {
      bases: declaration.bases.map(({ cppName }) => cppName),
      methods: methodSignatures(declaration).map((method) => ({ ...method, record: undefined })),
    }),
  }));
  const patterns = model.patternFiles.flatMap((file) => file.patterns.map(({ record }) => patternKey(record)));
  const dialects = model.dialects.map(({ name, record, dependentDialects }) => ({
    name,
    cppName: dialectClassName(record),
    // The import rules allow a bundled dialect these and no others.
    dependentDialects: dependentDialects.map((dependent) => dependent.name),
  }));
  return { path: "manifest.json", text: layOutJson({ generatedBy: "ods-gen", dialects, declarations, patterns }) };
}
