import { findNodeAtLocation, type Node } from "jsonc-parser";
import { dirname, isAbsolute, join } from "pathe";
import * as z from "zod/mini";
import { DiagnosticError, didYouMean, type SourceFile } from "../tablegen/index.js";
import { cppSchema } from "./cpp-schema.js";
import type { FileSystem } from "./file-system.js";
import { parseJsonObject } from "./json.js";
import { readSource } from "./sources.js";

export const CONFIG_FILE = "ods.config.json";

const described = <Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema =>
  schema.check(z.describe(description));

const optional = <Schema extends z.ZodMiniType>(schema: Schema, description: string): z.ZodMiniOptional<Schema> =>
  described(z.optional(schema), description);

const path = z.string("must be a path, as a string").check(z.minLength(1, "must not be empty"));
const paths = z.array(path, "must be a list of paths");
const macro = z.string("must be a string").check(z.regex(/^[A-Za-z_]\w*$/, "must be a name, with no value"));

const exportReference = z.string("must be a string").check(z.regex(/^[^#]+#\w+$/, 'must be written "module#export"'));

const schema = z.strictObject({
  $schema: z.optional(z.string("must be a string")),
  inputs: described(
    paths.check(z.minLength(1, "must name at least one .td file")),
    "The .td files. Each is a TableGen unit of its own.",
  ),
  includes: optional(paths, "Folders in which included files are sought."),
  macros: optional(z.array(macro, "must be a list of names"), "Preprocessor macros to define."),
  output: optional(path, 'The folder for the TypeScript modules. By default, "generated".'),
  docs: optional(path, "The folder for the Markdown reference. By default, none is written."),
  importExtension: optional(
    z.enum([".js", ".ts", ""], 'must be ".js", ".ts" or ""'),
    'What relative imports end in. By default, ".js".',
  ),
  load: optional(
    paths,
    "The modules with hooks that ods-lsp loads in a trusted workspace, as ods-opt --load takes them.",
  ),
  cpp: optional(cppSchema, "Facts about the C++ that the .td files refer to. Each spares a hook."),
  ownRuntime: optional(path, "Only for building ods-ts itself."),
  registry: optional(
    z.strictObject({
      passes: z.record(z.string(), exportReference),
      onDemandPasses: z.record(z.string(), exportReference),
      beyondCore: z.array(exportReference),
      loweringsToLoops: z.array(exportReference),
      loweringsToLLVM: z.array(exportReference),
    }),
    "Only for building ods-ts itself: the exports that implement what it bundles.",
  ),
});

export type Config = z.infer<typeof schema> & {
  readonly output: string;
  /** Stands for the working folder when includes are sought. */
  readonly root: string;
};

export const DEFAULT_OUTPUT = "generated";

export function configJsonSchema(): object {
  const description = "The options of ods-gen. Paths are relative to this file.";
  return { title: CONFIG_FILE, description, ...z.toJSONSchema(schema, { target: "draft-7" }) };
}

function locate(issue: z.core.$ZodIssue, tree: Node, file: SourceFile): DiagnosticError {
  const steps = issue.path.filter((step) => typeof step !== "symbol");
  if (issue.code === "unrecognized_keys") {
    const [key] = issue.keys;
    const offset = findNodeAtLocation(tree, [...steps, key])?.parent?.offset ?? tree.offset;
    const siblings = steps.length === 0 ? schema.shape : steps.join() === "cpp" ? cppSchema.shape : {};
    return new DiagnosticError({ file, offset }, `unknown key "${key}"${didYouMean(key, Object.keys(siblings))}`);
  }
  const node = findNodeAtLocation(tree, steps);
  const key = steps.findLast((step) => typeof step === "string");
  const subject = `${typeof steps.at(-1) === "number" ? "an item of " : ""}"${key}"`;
  const place = node ?? findNodeAtLocation(tree, steps.slice(0, -1)) ?? tree;
  return new DiagnosticError({ file, offset: place.offset }, `${subject} ${node ? issue.message : "is missing"}`);
}

/** Its paths come back relative to the working folder. Throws a FileError or a DiagnosticError. */
export function readConfig(files: FileSystem, configPath: string): Config {
  const file = readSource(files, configPath);
  const tree = parseJsonObject(file);
  const { data, error } = schema.safeParse(JSON.parse(file.text));
  // A misspelt key is the cause of a missing one, so it comes first.
  if (error) throw locate(error.issues.find(({ code }) => code === "unrecognized_keys") ?? error.issues[0], tree, file);

  const root = dirname(configPath);
  // `join` turns backslashes into slashes, so a config that was written on Windows works everywhere.
  const fromRoot = (given: string): string => (isAbsolute(given) ? given : join(root, given));
  return {
    ...data,
    root,
    inputs: data.inputs.map(fromRoot),
    includes: data.includes?.map(fromRoot),
    load: data.load?.map(fromRoot),
    output: fromRoot(data.output ?? DEFAULT_OUTPUT),
    docs: data.docs && fromRoot(data.docs),
  };
}
