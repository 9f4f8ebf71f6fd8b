// The language server, for a project of one .td file.
import { BrowserMessageReader, BrowserMessageWriter, createConnection } from "vscode-languageserver/browser";
import { bundledInstallation } from "../../../generator/driver/bundled-installation.js";
import { CONFIG_FILE } from "../../../generator/driver/config.js";
import { memoryFileSystem } from "../../../generator/driver/file-system.js";
import { portableHost } from "../../language-server/portable-host.js";
import { startServer } from "../../language-server/server.js";
import { FILE_NAMES, PROJECT_FOLDER } from "../protocol.js";

const files = memoryFileSystem({
  [`${PROJECT_FOLDER}/${CONFIG_FILE}`]: JSON.stringify({ inputs: [FILE_NAMES.dialect] }),
  [`${PROJECT_FOLDER}/${FILE_NAMES.dialect}`]: "",
});

startServer(
  createConnection(new BrowserMessageReader(self), new BrowserMessageWriter(self)),
  portableHost(bundledInstallation(), files),
);
