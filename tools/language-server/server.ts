// The language server, on any connection.
import {
  type Connection,
  DiagnosticSeverity,
  DidChangeWatchedFilesNotification,
  LSPErrorCodes,
  Range,
  ResponseError,
  type ServerCapabilities,
  TextDocuments,
  TextDocumentSyncKind,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { CONFIG_FILE } from "../../generator/driver/config.js";
import { messageOf } from "../../shared/errors.js";
import { Dialects } from "./dialects.js";
import type { Host } from "./host.js";
import type { FileServices } from "./language.js";
import { COLOUR_LEGEND } from "./mlir/colours.js";
import { MlirServices } from "./mlir/services.js";
import { TableGenServices } from "./tablegen/services.js";
import { pathOf, Workspace } from "./workspace.js";

/** Edits that come closer together than this are checked once. */
const SETTLE_MS = 20;

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  completionProvider: { triggerCharacters: ["%", "^", "@", "!", "#", "$", "."], resolveProvider: true },
  documentSymbolProvider: true,
  semanticTokensProvider: { legend: COLOUR_LEGEND, full: true },
};

const WATCHED = { watchers: [{ globPattern: "**/*.{td,ts}" }, { globPattern: `**/${CONFIG_FILE}` }] };

const isTableGen = ({ uri, languageId }: TextDocument): boolean => languageId === "tablegen" || uri.endsWith(".td");
const isMlir = ({ uri, languageId }: TextDocument): boolean => languageId === "mlir" || uri.endsWith(".mlir");
const nextTurn = (delay: number = 0): Promise<void> => new Promise((resolve) => setTimeout(resolve, delay));

class Server {
  readonly #connection: Connection;
  readonly #documents = new TextDocuments(TextDocument);
  readonly #workspace: Workspace;
  readonly #dialects: Dialects;
  readonly #parsed = new Map<string, MlirServices>();
  /** The files whose diagnostics may be out of date, the last edited first. */
  #stale: string[] = [];
  #isChecking = false;
  /** Loading dialects takes several turns, and two loads of one project must not interleave. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(connection: Connection, host: Host) {
    this.#connection = connection;
    this.#workspace = new Workspace(host, this.#documents);
    this.#dialects = new Dialects(this.#workspace);
  }

  listen(): void {
    const [connection, documents] = [this.#connection, this.#documents];
    let canWatch = false;
    connection.onInitialize(({ initializationOptions, capabilities }) => {
      canWatch = capabilities?.workspace?.didChangeWatchedFiles?.dynamicRegistration === true;
      this.#dialects.isTrusted = initializationOptions?.trusted === true;
      return { capabilities: CAPABILITIES, serverInfo: { name: "ods-lsp" } };
    });
    connection.onInitialized(() => {
      // Without this, a change on the disk is still seen at the next edit.
      if (canWatch) connection.client.register(DidChangeWatchedFilesNotification.type, WATCHED).catch(() => undefined);
    });
    documents.onDidChangeContent(({ document }) => this.#check(document));
    documents.onDidSave(() => this.#check());
    connection.onDidChangeWatchedFiles(() => this.#check());
    documents.onDidClose(({ document }) => {
      this.#parsed.delete(document.uri);
      this.#workspace.forget(pathOf(document.uri));
      void connection.sendDiagnostics({ uri: document.uri, diagnostics: [] });
      if (!isMlir(document)) this.#check();
    });
    this.#answerRequests();
    documents.listen(connection);
    connection.listen();
  }

  #answerRequests(): void {
    const connection = this.#connection;
    const answer =
      <Params extends { textDocument: { uri: string } }, Result>(ask: (file: FileServices, params: Params) => Result) =>
      async (params: Params): Promise<NonNullable<Result> | null> =>
        (await this.#withFile(params.textDocument.uri, (file) => ask(file, params))) ?? null;
    connection.onHover(answer((file, { position }) => file.hover(position)));
    connection.onDefinition(answer((file, { position }) => file.definition(position)));
    connection.onReferences(
      answer((file, { position, context }) => file.references(position, context.includeDeclaration)),
    );
    connection.onDocumentSymbol(answer((file) => file.outline()));
    connection.onPrepareRename(answer((file, { position }) => file.renameRange?.(position)));
    connection.onRenameRequest(
      answer((file, { textDocument, position, newName }) => {
        const edits = file.rename?.(position, newName);
        return edits && { changes: { [textDocument.uri]: edits } };
      }),
    );
    connection.onCompletion(
      answer((file, { textDocument, position }) =>
        file.completions(position).map((item) => ({ ...item, data: textDocument.uri })),
      ),
    );
    connection.onCompletionResolve(async (item) => {
      const value = await this.#withFile(String(item.data), (file) => file.documentation(item.label));
      return value ? { ...item, documentation: { kind: "markdown", value } } : item;
    });
    connection.languages.semanticTokens.on(
      async ({ textDocument }) => (await this.#withFile(textDocument.uri, (file) => file.colours?.())) ?? { data: [] },
    );
  }

  #withFile<Result>(uri: string, ask: (file: FileServices) => Result): Promise<Result | undefined> {
    const result = this.#queue.then(async () => {
      try {
        const file = await this.#servicesFor(uri);
        return file && ask(file);
      } catch (error) {
        throw new ResponseError(LSPErrorCodes.RequestFailed, messageOf(error));
      }
    });
    this.#queue = result.catch(() => undefined);
    return result;
  }

  async #servicesFor(uri: string): Promise<FileServices | undefined> {
    const document = this.#documents.get(uri);
    if (document && isTableGen(document)) return new TableGenServices(this.#workspace, document);
    if (!document || !isMlir(document)) return undefined;
    const environment = await this.#dialects.environmentFor(pathOf(uri));
    const known = this.#parsed.get(uri);
    if (known?.isFor(document, environment)) return known;
    const services = new MlirServices(this.#workspace, document, environment);
    if (this.#documents.get(uri)) this.#parsed.set(uri, services);
    return services;
  }

  /** An edit of IR concerns that file alone, and any other change may concern all. */
  #check(edited?: TextDocument): void {
    const others = edited && isMlir(edited) ? [] : this.#documents.keys();
    this.#stale = [...new Set([...(edited ? [edited.uri] : []), ...this.#stale, ...others])];
    if (!this.#isChecking) void this.#checkStaleFiles();
  }

  async #checkStaleFiles(): Promise<void> {
    this.#isChecking = true;
    await nextTurn(SETTLE_MS);
    for (let uri = this.#stale.shift(); uri !== undefined; uri = this.#stale.shift()) {
      const version = this.#documents.get(uri)?.version;
      const diagnostics = await this.#withFile(uri, (file) => file.diagnostics()).catch((error: unknown) => [
        { range: Range.create(0, 0, 0, 0), severity: DiagnosticSeverity.Error, message: messageOf(error) },
      ]);
      const isCurrent = version !== undefined && this.#documents.get(uri)?.version === version;
      if (diagnostics && isCurrent) void this.#connection.sendDiagnostics({ uri, version, diagnostics });
      await nextTurn();
    }
    this.#isChecking = false;
  }
}

export const startServer = (connection: Connection, host: Host): void => new Server(connection, host).listen();
