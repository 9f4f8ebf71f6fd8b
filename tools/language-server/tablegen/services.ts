// The answers for one version of a .td file.
import * as lsp from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { withAdvice } from "../../../generator/driver/advice.js";
import { type Diagnostic, SourceFile, type SourceLocation } from "../../../generator/tablegen/index.js";
import { documentationOf } from "../declarations.js";
import { codeBlock, type FileServices, markdownHover } from "../language.js";
import { locationAt, offsetIn, rangeAt } from "../positions.js";
import type { Input, Project } from "../project.js";
import { pathOf, type Workspace } from "../workspace.js";
import { completionsAt } from "./completion.js";
import { guessMention } from "./guess.js";
import { recordsIn, type RecordText } from "./layout.js";
import { type Member, memberAt } from "./members.js";
import { mended } from "./mend.js";
import { type Mention, Symbols, type TdSymbol } from "./symbols.js";

const SEVERITIES = {
  error: lsp.DiagnosticSeverity.Error,
  warning: lsp.DiagnosticSeverity.Warning,
  note: lsp.DiagnosticSeverity.Information,
};
const OUTLINE_KINDS: Readonly<Record<string, lsp.SymbolKind>> = {
  class: lsp.SymbolKind.Class,
  multiclass: lsp.SymbolKind.Class,
  def: lsp.SymbolKind.Object,
  defm: lsp.SymbolKind.Object,
};
const MAX_SHOWN_LENGTH = 600;

const indexes = new WeakMap<Input, Symbols>();

function symbolsOf(project: Project, input: Input): Symbols {
  const known = indexes.get(input);
  if (known) return known;
  const { unit } = mended(project, input);
  const symbols = new Symbols(unit?.statements ?? [], unit?.records ?? []);
  indexes.set(input, symbols);
  return symbols;
}

const isSamePlace = (a: SourceLocation, b: SourceLocation): boolean =>
  a.offset === b.offset && a.file.path === b.file.path;

/** The declaration up to its body or its end, and the comment above it. */
function describe({ at: { file, offset }, kind }: TdSymbol): string[] {
  const lineStart = file.text.lastIndexOf("\n", offset) + 1;
  const rest = file.text.slice(offset, offset + MAX_SHOWN_LENGTH);
  const isRecord = kind === "class" || kind === "multiclass" || kind === "def";
  const head =
    file.text.slice(Math.max(lineStart, offset - MAX_SHOWN_LENGTH), offset) +
    rest.split(isRecord ? /\s\{|;/ : /[;\n]/)[0];
  const above = file.text
    .slice(Math.max(0, lineStart - 4 * MAX_SHOWN_LENGTH), lineStart)
    .split("\n")
    .slice(0, -1);
  const comment = above.slice(above.findLastIndex((line) => !/^\s*\/\/(?!=)/.test(line)) + 1);
  const prose = comment.map((line) => line.replace(/^\s*\/+ ?/, "").replace(/[<[]/g, "\\$&"));
  return [codeBlock("tablegen", head.trim()), kind === "parameter" ? "" : prose.join("\n")];
}

export class TableGenServices implements FileServices {
  readonly #workspace: Workspace;
  readonly #document: TextDocument;
  readonly #file: SourceFile;
  readonly #project: Project;
  readonly #inputs: readonly Input[];

  constructor(workspace: Workspace, document: TextDocument) {
    this.#workspace = workspace;
    this.#document = document;
    this.#file = new SourceFile(pathOf(document.uri), document.getText());
    this.#project = workspace.projectFor(this.#file.path);
    this.#inputs = this.#project.inputs();
  }

  diagnostics(): lsp.Diagnostic[] {
    const found = withAdvice(this.#project.analysis().diagnostics, this.#workspace.installation).flatMap((each) =>
      this.#convert(each),
    );
    const failure =
      this.#workspace.configurationFor(this.#file.path)?.failure ??
      this.#inputs.find((input) => input.failure)?.failure;
    if (failure !== undefined)
      found.unshift({
        range: lsp.Range.create(0, 0, 0, 0),
        severity: SEVERITIES.error,
        source: "ods",
        message: failure,
      });
    // Each input that includes the file reports its mistakes.
    return [...new Map(found.map((each) => [JSON.stringify([each.range, each.message]), each])).values()];
  }

  hover(position: lsp.Position): lsp.Hover | undefined {
    const member = this.#memberAt(position);
    if (member) return markdownHover([codeBlock("tablegen", member.declaration)], rangeAt(this.#workspace, member.at));
    const mention = this.#mentionAt(position);
    if (!mention) return undefined;
    const record = this.#symbols.recordOf(mention.symbol);
    return markdownHover(
      [...describe(mention.symbol), record && documentationOf(record)],
      rangeAt(this.#workspace, mention.at),
    );
  }

  definition(position: lsp.Position): lsp.Location | undefined {
    const target = this.#memberAt(position)?.definition ?? this.#mentionAt(position)?.symbol.at;
    return target ? locationAt(this.#workspace, target) : this.#includedAt(position);
  }

  references(position: lsp.Position, includeDeclaration: boolean): lsp.Location[] {
    const member = this.#memberAt(position);
    if (member) {
      const wanted = member.mentions.filter((at) => includeDeclaration || at !== member.definition);
      return wanted.map((at) => locationAt(this.#workspace, at));
    }
    const target = this.#mentionAt(position)?.symbol;
    if (!target) return [];
    const places = this.#inputs
      .flatMap((input) => symbolsOf(this.#project, input).mentions)
      .filter(
        ({ at, symbol }) =>
          symbol.name === target.name &&
          isSamePlace(symbol.at, target.at) &&
          (includeDeclaration || !isSamePlace(at, target.at)),
      );
    const distinct = new Map(places.map(({ at }) => [`${at.offset} ${at.file.path}`, at]));
    return [...distinct.values()].map((at) => locationAt(this.#workspace, at));
  }

  completions(position: lsp.Position): lsp.CompletionItem[] {
    const offset = offsetIn(this.#file, this.#document, position);
    const { length, items } = completionsAt(this.#file.text, offset, this.#symbols, (folder) =>
      this.#project.listIncludable(folder, this.#file.path),
    );
    const range = rangeAt(this.#workspace, { file: this.#file, offset: offset - length }, length);
    return items.map((item) => ({ ...item, textEdit: { range, newText: item.label } }));
  }

  documentation(label: string): string | undefined {
    const { classes, globals, mentions } = this.#symbols;
    const symbol =
      classes.get(label) ??
      globals.get(label) ??
      mentions.find(({ symbol }) => symbol.kind === "field" && symbol.name === label)?.symbol;
    return symbol && describe(symbol).join("\n\n");
  }

  outline(): lsp.DocumentSymbol[] {
    const range = (offset: number, end: number): lsp.Range =>
      rangeAt(this.#workspace, { file: this.#file, offset }, end - offset);
    const convert = ({ keyword, name, nameStart, start, end, parents, children }: RecordText): lsp.DocumentSymbol => ({
      name: name.trim() || keyword,
      detail: parents.join(", "),
      kind: OUTLINE_KINDS[keyword] ?? lsp.SymbolKind.Variable,
      range: range(start, Math.max(end, nameStart + name.length)),
      selectionRange: range(nameStart, nameStart + name.length),
      children: children.map(convert),
    });
    return recordsIn(this.#file.text).map(convert);
  }

  /** Those of the first input that reaches this file. */
  get #symbols(): Symbols {
    return symbolsOf(this.#project, this.#inputs.find(({ reads }) => reads.has(this.#file.path)) ?? this.#inputs[0]);
  }

  #mentionAt(position: lsp.Position): Mention | undefined {
    const offset = offsetIn(this.#file, this.#document, position);
    const found = this.#symbols.mentions.find(
      ({ at, symbol }) =>
        at.offset <= offset && offset <= at.offset + symbol.name.length && at.file.path === this.#file.path,
    );
    const hasErrors = this.#inputs.some(({ diagnostics }) => diagnostics.some(({ severity }) => severity === "error"));
    return found ?? (hasErrors ? guessMention(this.#file, offset, this.#symbols) : undefined);
  }

  #memberAt(position: lsp.Position): Member | undefined {
    return memberAt(this.#file, offsetIn(this.#file, this.#document, position), this.#symbols);
  }

  #includedAt({ line }: lsp.Position): lsp.Location | undefined {
    const written = /^\s*include\s*"(.*?)"/.exec(this.#file.text.split("\n")[line] ?? "")?.[1];
    const path = written === undefined ? undefined : this.#project.findInclude(written, this.#file.path);
    return path === undefined ? undefined : { uri: this.#workspace.uriOf(path), range: lsp.Range.create(0, 0, 0, 0) };
  }

  /** A mistake in a file that this one includes, or in a class that it uses, is shown where it does so. */
  #convert({ severity, message, location, notes }: Diagnostic): lsp.Diagnostic[] {
    const includes: SourceLocation[] = [];
    for (let from = location.file.includedFrom; from; from = from.file.includedFrom) includes.push(from);
    const candidates = [
      location,
      ...(severity === "error" ? [...notes.flatMap((note) => note.location ?? []), ...includes] : []),
    ];
    const at = candidates.find(({ file }) => file.path === this.#file.path);
    if (!at) return [];
    const related = [...(at === location ? [] : [{ message, location }]), ...notes];
    const unplaced = notes.filter((note) => !note.location).map((note) => `\n${note.message}`);
    return [
      {
        range: rangeAt(this.#workspace, at),
        severity: SEVERITIES[severity],
        source: "ods",
        message: (at === location ? "" : `in ${location.file.name}: `) + message + unplaced.join(""),
        relatedInformation: related.flatMap((note) =>
          note.location ? { message: note.message, location: locationAt(this.#workspace, note.location) } : [],
        ),
      },
    ];
  }
}
