// The page's end of the language server.
import { LSPClient, serverDiagnostics, type Transport } from "@codemirror/lsp-client";
import type { EditorView } from "@codemirror/view";
import { languageHelp } from "./language-help.js";
import { escapeHtml } from "./sanitize.js";
import { startWorker } from "./start-worker.js";

/** The first request waits for the worker to be fetched. */
const TIMEOUT_MS = 120_000;

/** A server that takes longer to refuse a request is taken to be stuck. */
const PATIENCE_MS = 3000;

export interface LanguageSession {
  readonly client: LSPClient;
  isStuck(): Promise<boolean>;
  end(): void;
}

function transportTo(worker: Worker): Transport {
  const handlers = new Set<(message: string) => void>();
  worker.onmessage = ({ data }) => handlers.forEach((handler) => handler(JSON.stringify(data)));
  return {
    send: (message) => worker.postMessage(JSON.parse(message)),
    subscribe: (handler) => handlers.add(handler),
    unsubscribe: (handler) => handlers.delete(handler),
  };
}

/** `display` shows the file in which a definition is. */
export function startLanguageSession(display: (uri: string) => Promise<EditorView | null>): LanguageSession {
  const worker = startWorker("language-worker");
  const client = new LSPClient({
    timeout: TIMEOUT_MS,
    sanitizeHTML: escapeHtml,
    extensions: [serverDiagnostics(), languageHelp],
  });
  client.workspace.displayFile = display;
  client.connect(transportTo(worker));
  return {
    client,
    isStuck: () =>
      new Promise((resolve) => {
        setTimeout(resolve, PATIENCE_MS, true);
        client.request("playground/ping", {}).catch(() => resolve(false));
      }),
    end() {
      client.disconnect();
      worker.terminate();
    },
  };
}
