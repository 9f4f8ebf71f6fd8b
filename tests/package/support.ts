import { expect } from "chai";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** An empty folder outside the package, which is removed after the enclosing suite. */
export function temporaryFolder() {
  const folder = { path: "" };
  before(() => (folder.path = mkdtempSync(join(tmpdir(), "ods-ts user "))));
  after(() => rmSync(folder.path, { recursive: true, force: true }));
  return folder;
}

// `npm run` puts this checkout's tools on the path, where they would stand in for ones that the user lacks.
const PATH = process.env.PATH.split(":")
  .filter((folder) => !folder.endsWith("node_modules/.bin"))
  .join(":");

/** The standard output of a command that must succeed. */
export function run(cwd, command, ...args) {
  const options = { cwd, env: { ...process.env, PATH }, timeout: 900_000, maxBuffer: 1 << 26 };
  const { status, stdout, stderr, error } = spawnSync(command, args, { ...options, encoding: "utf8" });
  expect(status, `${command} ${args.join(" ")}\n${error ?? stdout + stderr}`).to.equal(0);
  return stdout;
}

/** The flags that keep Chromium off the network. */
export const OFFLINE = [
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND",
];
