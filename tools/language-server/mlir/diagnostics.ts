// A chunk's errors, less those that its `expected-error` comments ask for, at their ranges in the document.
import * as lsp from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Location } from "../../../runtime/core/attributes/index.js";
import { diagnosedOp } from "../../../runtime/core/ir/diagnosed-ops.js";
import type { Diagnostic, Severity } from "../../../runtime/core/syntax/diagnostic.js";
import { compareWithExpectations } from "../../../runtime/driver/expectations.js";
import type { Chunk } from "./chunk.js";
import { offsetOfColumn } from "./columns.js";

const SEVERITIES: Readonly<Record<Severity, lsp.DiagnosticSeverity>> = {
  error: lsp.DiagnosticSeverity.Error,
  warning: lsp.DiagnosticSeverity.Warning,
  remark: lsp.DiagnosticSeverity.Information,
  note: lsp.DiagnosticSeverity.Hint,
};

const TOKEN = /[%^@#!]?[\w$.-]+|@?"[^"\n]*"|\S/y;
const READING_FLAG = /^(split-input-file|verify-diagnostics|verify-roundtrip|allow-unregistered-dialect|load|mlir-.*)$/;
const HOOK_ADVICE = '\nHooks are loaded from the modules under "load" in ods.config.json, in a trusted workspace.';
const DIALECT_ADVICE = '\nThe editor knows the dialects of the "inputs" of the nearest ods.config.json.';

/** Undefined for a place in another file. */
function rangeOf(location: Location, document: TextDocument, { source }: Chunk): lsp.Range | undefined {
  const place = location.findFileLocation();
  if (place?.file !== source.name) return undefined;
  const line = Math.max(place.line - 1, 0);
  const text = document.getText(lsp.Range.create(line, 0, line + 1, 0));
  const mark = line === 0 && text.startsWith("\uFEFF") ? 1 : 0;
  const before = offsetOfColumn(text.slice(mark), place.column);
  TOKEN.lastIndex = mark + before;
  return lsp.Range.create(line, mark + before, line, mark + before + (TOKEN.exec(text)?.[0].length ?? 0));
}

function convert(diagnostic: Diagnostic, document: TextDocument, chunk: Chunk): lsp.Diagnostic {
  const { severity, message, location, notes } = diagnostic;
  const op = diagnosedOp(diagnostic);
  const { places, forWantOfHooks } = chunk.parsed;
  // An op may state a location elsewhere, and an implied one has no text of its own.
  const place = op && (places.get(op) ?? (op.parentOp && places.get(op.parentOp)));
  const at = (offset: number): lsp.Position => document.positionAt(chunk.start + offset);
  const range = place
    ? { start: at(place.nameStart), end: at(place.nameEnd) }
    : (rangeOf(location, document, chunk) ?? { start: at(0), end: at(0) });
  const lacksHook = forWantOfHooks.has(diagnostic);
  return {
    range,
    severity: SEVERITIES[lacksHook ? "warning" : severity],
    source: "ods",
    message: message + (lacksHook ? HOOK_ADVICE : message.includes("(--load)") ? DIALECT_ADVICE : ""),
    relatedInformation: notes.map((note) => ({
      location: { uri: document.uri, range: rangeOf(note.location, document, chunk) ?? range },
      message: note.message,
    })),
  };
}

export function diagnosticsOf(chunk: Chunk, document: TextDocument, flags: readonly string[]): lsp.Diagnostic[] {
  const { source, parsed } = chunk;
  if (!source.text.includes("expected-")) return parsed.diagnostics.map((each) => convert(each, document, chunk));
  const { unexpected, failures } = compareWithExpectations(source, parsed.diagnostics);
  const surprising = new Set(unexpected);
  // The editor runs no pass, so what a file with passes expects may still come.
  const unmet = flags.every((flag) => READING_FLAG.test(flag)) ? failures : [];
  return [
    ...parsed.diagnostics.filter((each) => surprising.has(each)),
    ...unmet.map((each): Diagnostic => ({ ...each, severity: "warning" })),
  ].map((each) => convert(each, document, chunk));
}
