import { relative } from "pathe";
import {
  dialectClassName,
  type Manifest,
  methodSignatures,
  type Model,
  patternKey,
  type SourceFile,
} from "../model/index.js";
import type { GeneratedFile } from "./files.js";
import { layOutJson } from "./layout/json.js";
import type { ExportNames } from "./names.js";

const inputOf = ({ path, includedFrom }: SourceFile): string => (includedFrom ? inputOf(includedFrom.file) : path);

/** Tells later runs of the generator what they can import. */
export function emitManifest(model: Model, names: ExportNames, root: string): GeneratedFile {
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
  const dialects = model.dialects.map(({ name, record, dependentDialects, ops, definitions }) => ({
    name,
    cppName: dialectClassName(record),
    // The import rules allow a bundled dialect these and no others.
    dependentDialects: dependentDialects.map((dependent) => dependent.name),
    inputs: [
      ...new Set(
        [...ops, ...definitions].map(({ declaration }) => relative(root, inputOf(declaration.record.location.file))),
      ),
    ],
  }));
  return { path: "manifest.json", text: layOutJson({ generatedBy: "ods-gen", dialects, declarations, patterns }) };
}
