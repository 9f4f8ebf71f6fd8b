// Drives ods-lsp over standard input and output, as an editor does.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";

const SERVER = join(import.meta.dirname, "../../dist/tools/language-server/cli/ods-lsp.js");

export async function startEditor(folder, initializationOptions?, script = SERVER, offered = {}) {
  const server = spawn(process.execPath, [script, "--stdio"], { stdio: ["pipe", "pipe", "ignore"] });
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  const waiting = new Set();
  connection.onNotification("textDocument/publishDiagnostics", (published) =>
    waiting.forEach((hear) => hear(published)),
  );
  const registered = [];
  connection.onRequest("client/registerCapability", ({ registrations }) => {
    registered.push(...registrations.map(({ method }) => method));
  });
  connection.listen();
  const { capabilities } = await connection.sendRequest("initialize", {
    processId: null,
    rootUri: null,
    capabilities: offered,
    initializationOptions,
  });
  await connection.sendNotification("initialized", {});

  function open(name, text) {
    const uri = pathToFileURL(join(folder, name)).href;
    const languageId = name.endsWith(".td") ? "tablegen" : "mlir";
    let document = TextDocument.create(uri, languageId, 1, text);
    /** The position of the `|` in a piece of the text, or of its start. */
    const at = (marked) => {
      const found = document.getText().indexOf(marked.replace("|", ""));
      if (found < 0) throw new Error(`no '${marked}' in ${name}`);
      return document.positionAt(found + Math.max(0, marked.indexOf("|")));
    };
    const nextDiagnostics = () =>
      new Promise((resolve) => {
        const hear = (published) => {
          if (published.uri !== uri || published.version !== document.version) return;
          waiting.delete(hear);
          resolve(published.diagnostics);
        };
        waiting.add(hear);
      });
    const ask = (method, marked?, more = {}) =>
      connection.sendRequest(`textDocument/${method}`, {
        textDocument: { uri },
        position: marked && at(marked),
        ...more,
      });
    const file = {
      uri,
      at,
      ask,
      nextDiagnostics,
      diagnostics: nextDiagnostics(),
      /** As in `3:%a`, with lines from 1. */
      show: (range) => `${range.start.line + 1}:${document.getText(range)}`,
      /** Sends only the change, and gives the diagnostics after it. */
      replace(old, text) {
        const start = at(`|${old}`);
        const range = { start, end: document.positionAt(document.offsetAt(start) + old.length) };
        document = TextDocument.update(document, [{ range, text }], document.version + 1);
        void connection.sendNotification("textDocument/didChange", {
          textDocument: { uri, version: document.version },
          contentChanges: [{ range, text }],
        });
        return (file.diagnostics = nextDiagnostics());
      },
      applied: (edit) => TextDocument.applyEdits(document, edit.changes[uri]),
      close: () => connection.sendNotification("textDocument/didClose", { textDocument: { uri } }),
    };
    void connection.sendNotification("textDocument/didOpen", { textDocument: { uri, languageId, version: 1, text } });
    return file;
  }

  async function stop() {
    const exited = new Promise((resolve) => server.once("exit", resolve));
    await connection.sendRequest("shutdown");
    await connection.sendNotification("exit");
    return exited;
  }
  return { capabilities, connection, registered, open, stop, sendRaw: (text) => server.stdin.write(text) };
}
