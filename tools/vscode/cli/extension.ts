import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { type ExtensionContext, workspace } from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

/** The `ods-lsp` that a folder has installed. It matches the project's version of ods-ts, and can load hooks. */
function serverIn(folder: string): string | undefined {
  try {
    const manifest = createRequire(join(folder, "package.json")).resolve("ods-ts/package.json");
    return join(dirname(manifest), JSON.parse(readFileSync(manifest, "utf8")).bin["ods-lsp"]);
  } catch {
    return undefined;
  }
}

async function start(context: ExtensionContext): Promise<void> {
  await client?.stop();
  // The workspace's own server is the workspace's code.
  const folders = workspace.isTrusted ? (workspace.workspaceFolders ?? []) : [];
  const own = folders.map(({ uri }) => serverIn(uri.fsPath)).find(Boolean);
  client = new LanguageClient(
    "ods-ts",
    { module: own ?? context.asAbsolutePath("server.cjs"), transport: TransportKind.stdio },
    {
      documentSelector: [{ language: "mlir" }, { language: "tablegen" }],
      initializationOptions: { trusted: workspace.isTrusted },
    },
  );
  await client.start();
}

export function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(workspace.onDidGrantWorkspaceTrust(() => start(context)));
  return start(context);
}

export const deactivate = (): Promise<void> | undefined => client?.stop();
