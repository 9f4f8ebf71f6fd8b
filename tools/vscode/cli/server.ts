// The server inside the extension, for a workspace that is not trusted or has no ods-ts of its own.
import { readdirSync } from "node:fs";
import { dirname, join, normalize } from "pathe";
import { createConnection } from "vscode-languageserver/node";
import { disk } from "../../../generator/cli/files.js";
import { Installation } from "../../../generator/driver/installation.js";
import { portableHost } from "../../language-server/portable-host.js";
import { startServer } from "../../language-server/server.js";

const root = dirname(process.argv[1]);
const listPrelude = (): string[] =>
  readdirSync(join(root, "ods"), { recursive: true, encoding: "utf8" }).map(normalize);

startServer(
  createConnection(process.stdin, process.stdout),
  portableHost(new Installation(disk, root, listPrelude), disk),
);
