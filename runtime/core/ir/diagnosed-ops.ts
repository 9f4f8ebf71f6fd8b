// Which op a diagnostic is about. This is kept apart, so that diagnostics stay plain data.
import { type Diagnostic, DiagnosticError } from "../syntax/diagnostic.js";
import type { Operation } from "./operation.js";

const subjects = /* @__PURE__ */ new WeakMap<Diagnostic, Operation>();

export const diagnosedOp = (diagnostic: Diagnostic): Operation | undefined => subjects.get(diagnostic);

export function errorAbout(op: Operation, message: string, notes?: readonly Diagnostic[]): DiagnosticError {
  const error = DiagnosticError.at(op.location, `'${op.name}' op ${message}`, notes);
  subjects.set(error.diagnostics[0], op);
  return error;
}

/** A copy with one more note, about the same op. */
export function withNote(diagnostic: Diagnostic, added: Diagnostic): Diagnostic {
  const copy = { ...diagnostic, notes: [...diagnostic.notes, added] };
  const op = subjects.get(diagnostic);
  if (op) subjects.set(copy, op);
  return copy;
}
