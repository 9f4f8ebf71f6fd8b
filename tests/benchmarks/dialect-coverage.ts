// Prints what each installed dialect can do without hooks. docs/existing-dialects.md quotes some rows.
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { generate } from "../../generator/index.js";
import { includeFolder, installedDialectFiles } from "../support/installed-dialects.js";
import { root } from "../support/user-project.js";

const include = includeFolder();
const isBundled = (path) => existsSync(join(root, "ods", relative(include, path)));

// MLIR's files for the bundled dialects go apart, so that the other dialects use the bundled ones, as a user's do.
const ops = [true, false].flatMap((bundled) => {
  const inputs = installedDialectFiles().filter((path) => isBundled(path) === bundled);
  const generation = generate({ inputs, includes: [include] });
  if (!generation.ok) throw new Error(generation.messages);
  return generation.ops;
});

const dialectOf = ({ name }) => name.split(".")[0];

function row(title, members) {
  const share = (field) => {
    const count = members.filter((op) => op[field]).length;
    return `${count} (${Math.floor((100 * count) / members.length)}%)`;
  };
  return `| ${title} | ${members.length} | ${share("syntax")} | ${share("constraints")} |`;
}

console.log("| Dialect | Ops | With their syntax | With all declared constraints |\n| --- | ---: | ---: | ---: |");
for (const dialect of [...new Set(ops.map(dialectOf))].sort()) {
  const members = ops.filter((op) => dialectOf(op) === dialect);
  console.log(row(`\`${dialect}\``, members));
}
console.log(row("All", ops));
