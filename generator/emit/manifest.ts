import { dialectClassName, type Manifest, methodSignatures, type Model, patternKey } from "../model/index.js";
import type { GeneratedFile } from "./files.js";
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
  const lines = declarations.map((declaration) => JSON.stringify(declaration));
  const patterns = model.patternFiles.flatMap((file) => file.patterns.map(({ record }) => patternKey(record)));
  const dialects = model.dialects.map(({ name, record }) =>
    JSON.stringify({ name, cppName: dialectClassName(record) }),
  );
  const members = `"dialects": [\n${dialects.join(",\n")}\n], "declarations": [\n${lines.join(",\n")}\n], "patterns": ${JSON.stringify(patterns, undefined, 1)}`;
  return { path: "manifest.json", text: `{ "generatedBy": "ods-gen", ${members} }\n` };
}
