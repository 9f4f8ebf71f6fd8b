// The answers for one version of a .mlir file.
import * as lsp from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { TdRecord } from "../../../generator/tablegen/index.js";
import type { Operation } from "../../../runtime/core/ir/operation.js";
import { symbolName } from "../../../runtime/core/ir/symbol-table.js";
import { documentationOf } from "../declarations.js";
import type { Environment } from "../dialects.js";
import { codeBlock, type FileServices, markdownHover } from "../language.js";
import { locationAt, nameOfRecord } from "../positions.js";
import { pathOf, type Workspace } from "../workspace.js";
import { Chunk, chunkRanges } from "./chunk.js";
import { coloursOf } from "./colours.js";
import { completionsAt } from "./completion.js";
import { diagnosticsOf } from "./diagnostics.js";
import { ALLOW_UNREGISTERED, flagsOf } from "./flags.js";
import { describe } from "./hover.js";
import { type Meaning, Names } from "./names.js";
import { renamed } from "./rename.js";
import { lastStartingBy, type Token } from "./tokens.js";

/** The token at a position. */
interface Subject {
  readonly chunk: Chunk;
  readonly names: Names;
  readonly token: Token;
  readonly meaning: Meaning | undefined;
}

export class MlirServices implements FileServices {
  readonly #workspace: Workspace;
  /** A copy, since the editor's document changes in place. */
  readonly #document: TextDocument;
  readonly #environment: Environment;
  readonly #flags: readonly string[];
  readonly #chunks: readonly Chunk[];
  readonly #names = new Map<Chunk, Names>();

  constructor(workspace: Workspace, edited: TextDocument, environment: Environment) {
    const text = edited.getText();
    const document = TextDocument.create(edited.uri, edited.languageId, edited.version, text);
    this.#workspace = workspace;
    this.#document = document;
    this.#environment = environment;
    this.#flags = flagsOf(text);
    this.#chunks = chunkRanges(text).map(([start, end]) => {
      const source = {
        name: pathOf(edited.uri),
        text: text.slice(start, end),
        firstLine: document.positionAt(start).line + 1,
      };
      return new Chunk(environment.newContext(this.#flags.includes(ALLOW_UNREGISTERED)), source, start);
    });
  }

  isFor(document: TextDocument, environment: Environment): boolean {
    return this.#environment === environment && this.#document.getText() === document.getText();
  }

  diagnostics(): lsp.Diagnostic[] {
    const own = this.#chunks.flatMap((chunk) => diagnosticsOf(chunk, this.#document, this.#flags));
    const { failure: message } = this.#environment;
    if (message === undefined) return own;
    return [
      { range: lsp.Range.create(0, 0, 0, 0), severity: lsp.DiagnosticSeverity.Warning, source: "ods", message },
      ...own,
    ];
  }

  hover(position: lsp.Position): lsp.Hover | undefined {
    const subject = this.#subjectAt(position);
    if (!subject) return undefined;
    const { chunk, token, meaning } = subject;
    const range = this.#rangeOf(chunk, token);
    if (meaning) return markdownHover(describe(chunk, token, meaning), range);
    const declared = this.#declarationOf(subject);
    return declared && markdownHover([codeBlock("mlir", declared.name), documentationOf(declared.record)], range);
  }

  definition(position: lsp.Position): lsp.Location | undefined {
    const subject = this.#subjectAt(position);
    if (!subject) return undefined;
    const token = subject.meaning && subject.chunk.tokenAt(subject.meaning.position);
    if (token) return { uri: this.#document.uri, range: this.#rangeOf(subject.chunk, token) };
    const declared = this.#declarationOf(subject);
    return declared && locationAt(this.#workspace, nameOfRecord(declared.record));
  }

  references(position: lsp.Position, includeDeclaration: boolean): lsp.Location[] {
    const subject = this.#subjectAt(position);
    if (!subject) return [];
    const { chunk, names, meaning, token } = subject;
    const { uri } = this.#document;
    if (meaning) {
      const wanted = names.mentionsOf(meaning).filter(({ start }) => includeDeclaration || start !== meaning.position);
      return wanted.map((each) => ({ uri, range: this.#rangeOf(chunk, each) }));
    }
    const name = chunk.opNamedAt(token.start)?.name;
    return this.#chunks.flatMap((each) =>
      each.ops
        .filter(({ op }) => op.name === name)
        .map(({ nameStart, nameEnd }) => ({ uri, range: this.#rangeOf(each, { start: nameStart, end: nameEnd }) })),
    );
  }

  renameRange(position: lsp.Position): lsp.Range | undefined {
    const subject = this.#subjectAt(position);
    return subject?.meaning && this.#rangeOf(subject.chunk, subject.token);
  }

  rename(position: lsp.Position, name: string): lsp.TextEdit[] | undefined {
    const subject = this.#subjectAt(position);
    if (!subject?.meaning) return undefined;
    const { chunk, names, meaning } = subject;
    return renamed(chunk, names, meaning, name).map(([token, newText]) => ({
      range: this.#rangeOf(chunk, token),
      newText,
    }));
  }

  completions(position: lsp.Position): lsp.CompletionItem[] {
    const [chunk, end] = this.#locate(position);
    const { start, items } = completionsAt(chunk, this.#namesOf(chunk), end);
    const range = this.#rangeOf(chunk, { start, end });
    return items.map((item) => ({ ...item, textEdit: { range, newText: item.label } }));
  }

  documentation(label: string): string | undefined {
    const record = this.#environment.declarations.find(label);
    return record && documentationOf(record);
  }

  outline(): lsp.DocumentSymbol[] {
    return this.#chunks.flatMap((chunk) => {
      const top: lsp.DocumentSymbol[] = [];
      const entries = new Map<Operation, lsp.DocumentSymbol[]>();
      for (const place of chunk.ops) {
        const { op } = place;
        const siblings = (op.parentOp && entries.get(op.parentOp)) ?? top;
        const [name, isTable] = [symbolName(op), op.hasTrait("SymbolTable")];
        const children = name === undefined && !isTable ? siblings : [];
        entries.set(op, children);
        if (children === siblings) continue;
        const { Module, Function, Variable } = lsp.SymbolKind;
        siblings.push({
          name: name?.trim() || op.name,
          detail: op.name,
          kind: isTable ? Module : op.regions.length > 0 ? Function : Variable,
          range: this.#rangeOf(chunk, place),
          selectionRange: this.#rangeOf(chunk, { start: place.nameStart, end: Math.min(place.nameEnd, place.end) }),
          children,
        });
      }
      return top;
    });
  }

  colours(): lsp.SemanticTokens {
    const builder = new lsp.SemanticTokensBuilder();
    for (const chunk of this.#chunks) {
      for (const { token, type, modifiers } of coloursOf(chunk, this.#namesOf(chunk))) {
        const { line, character } = this.#document.positionAt(chunk.start + token.start);
        builder.push(line, character, token.text.length, type, modifiers);
      }
    }
    return { data: builder.build().data };
  }

  #namesOf(chunk: Chunk): Names {
    const names = this.#names.get(chunk) ?? new Names(chunk);
    this.#names.set(chunk, names);
    return names;
  }

  #locate(position: lsp.Position): [Chunk, number] {
    const offset = this.#document.offsetAt(position);
    const chunk = this.#chunks[lastStartingBy(this.#chunks, offset)];
    return [chunk, offset - chunk.start];
  }

  #subjectAt(position: lsp.Position): Subject | undefined {
    const [chunk, offset] = this.#locate(position);
    const found = chunk.tokenAt(offset);
    // The `#1` of `%name#1` belongs to the name.
    const token = found && /^#\d/.test(found.text) ? chunk.tokenAt(found.start - 1) : found;
    const names = this.#namesOf(chunk);
    return token && { chunk, names, token, meaning: names.meaningOf(token) };
  }

  #declarationOf({ chunk, token }: Subject): { name: string; record: TdRecord } | undefined {
    const name =
      chunk.opNamedAt(token.start)?.name ?? (token.kind === "type" || token.kind === "attribute" ? token.text : "");
    const record = name === "" ? undefined : this.#environment.declarations.find(name);
    return record && { name, record };
  }

  #rangeOf(chunk: Chunk, { start, end }: { start: number; end: number }): lsp.Range {
    return { start: this.#document.positionAt(chunk.start + start), end: this.#document.positionAt(chunk.start + end) };
  }
}
