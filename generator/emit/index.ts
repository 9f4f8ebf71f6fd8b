export { emitDocs } from "./docs/index.js";
export { emitFiles, emitIndex, type EmitOptions, type GeneratedFile } from "./files.js";
export { emitManifest } from "./manifest.js";
export { ExportNames } from "./names.js";
export { emitRegistry, type RegistryConfig } from "./registry.js";
