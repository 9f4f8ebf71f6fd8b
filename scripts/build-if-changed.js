// Builds dist/, unless it was built from the files as they are now. Installing and each test script ask for a build.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import process from "node:process";

// Bundling alone removes this folder, and the record with it.
const RECORD = "dist/chunks/inputs.sha256";

const folders = [...JSON.parse(readFileSync("tsconfig.json", "utf8")).include, "ods", "scripts"];
const inputs = [
  ...["build.config.js", "package.json", "package-lock.json", "tsconfig.json"].filter(existsSync),
  ...folders.flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name))),
];
const hash = createHash("sha256");
for (const path of inputs.sort()) if (statSync(path).isFile()) hash.update(`\0${path}\0`).update(readFileSync(path));
const digest = hash.digest("hex");

/** Runs a script under Node.js, and gives its exit status. */
const run = async (script) => (await once(spawn(process.execPath, [script], { stdio: "inherit" }), "exit"))[0];

if (!existsSync(RECORD) || readFileSync(RECORD, "utf8") !== digest) {
  rmSync("dist", { recursive: true, force: true });
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const statuses = await Promise.all([run("build.config.js"), run(tsc)]);
  if (statuses.every((status) => status === 0)) writeFileSync(RECORD, digest);
  else process.exitCode = 1;
}
