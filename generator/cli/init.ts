// `ods-gen init NAME`
import { lstatSync, readFileSync, writeFileSync } from "node:fs";
import { applyEdits, findNodeAtLocation, getNodeValue, modify } from "jsonc-parser";
import { CONFIG_FILE } from "../driver/config.js";
import { decodeSource } from "../driver/decode.js";
import { FileError, onFile } from "../driver/file-error.js";
import { parseJsonObject } from "../driver/json.js";
import { emitScaffold } from "../emit/scaffold/index.js";
import { SourceFile } from "../tablegen/index.js";
import { writeAtomically } from "./files.js";
import { installation, readPackageFile } from "./installation.js";

const PACKAGE_FILE = "package.json";
const NEW_PACKAGE = '{\n  "private": true,\n  "type": "module"\n}\n';
/** What `npm init` writes where there is no test. */
const PLACEHOLDER_TEST = 'echo "Error: no test specified" && exit 1';
const TOOLS = ["@types/node", "tsx", "typescript"];

/** A link that leads nowhere takes a name too. */
const isTaken = (path: string): boolean =>
  onFile("read", path, () => lstatSync(path, { throwIfNoEntry: false })) !== undefined;

/** Keeps the byte order mark and the line ends, which are written back. Throws unless the file is UTF-8. */
function readPackageText(): string {
  const bytes = onFile("read", PACKAGE_FILE, () => readFileSync(PACKAGE_FILE));
  decodeSource(PACKAGE_FILE, bytes);
  return bytes.toString();
}

/** The package file with the scripts and tools that it lacks. All else in it stays, its layout too. */
function extendPackage(original: string, scripts: Readonly<Record<string, string>>): { text: string; kept: string[] } {
  const file = new SourceFile(PACKAGE_FILE, original);
  const tree = parseJsonObject(file);
  const valueAt = (...path: string[]): unknown => {
    const node = findNodeAtLocation(tree, path);
    return node && getNodeValue(node);
  };
  const indentation = /^[ \t]+/m.exec(file.text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: indentation.startsWith(" "), tabSize: indentation.length };
  let text = original;
  const set = (path: string[], value: string): void => {
    text = onFile("extend", PACKAGE_FILE, () => applyEdits(text, modify(text, path, value, { formattingOptions })));
  };

  const kept: string[] = [];
  for (const [name, script] of Object.entries(scripts)) {
    const current = valueAt("scripts", name);
    if (current === undefined || current === PLACEHOLDER_TEST) set(["scripts", name], script);
    else if (current !== script) kept.push(`kept the script "${name}"; this dialect's would be: ${script}`);
  }
  const versions = readPackageFile().devDependencies;
  for (const tool of TOOLS) {
    if (!valueAt("dependencies", tool) && !valueAt("devDependencies", tool))
      set(["devDependencies", tool], versions[tool]);
  }
  return { text, kept };
}

/** Writes a dialect into the working folder, and gives the lines that tell the user so. */
export function initialize(name: string): string[] {
  const { dialect, project } = emitScaffold(name, installation.readTemplate);
  const taken = dialect.find(({ path }) => isTaken(path));
  if (taken) throw new FileError("write", taken.path, "it exists already, so nothing was written");
  const hasPackage = isTaken(PACKAGE_FILE);
  const before = hasPackage ? readPackageText() : NEW_PACKAGE;
  const mark = before.startsWith("\uFEFF") ? "\uFEFF" : "";
  const scripts = { gen: "ods-gen", test: `tsc --noEmit && tsx --test ${name}.test.ts` };
  const { text, kept } = extendPackage(before.slice(mark.length), scripts);

  const lines = [...dialect, ...project].map((file) => {
    if (isTaken(file.path))
      return `kept ${file.path}${file.path === CONFIG_FILE ? `; add "${name}.td" to its inputs` : ""}`;
    onFile("write", file.path, () => writeFileSync(file.path, file.text, { flag: "wx" }));
    return `wrote ${file.path}`;
  });
  if (mark + text !== before) {
    writeAtomically(PACKAGE_FILE, mark + text);
    lines.push(hasPackage ? `added the missing scripts and tools to ${PACKAGE_FILE}` : `wrote ${PACKAGE_FILE}`);
  }
  return [
    ...lines,
    ...kept,
    "",
    text.includes('"ods-ts"') ? "Next:" : "Next, add ods-ts to this project's dependencies, and then:",
    "  npm run gen",
    `  npx ods-opt --load ${name}.ts ${name}.mlir --canonicalize`,
    "  npm install && npm test",
  ];
}
