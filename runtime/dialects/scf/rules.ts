import { note, type OpClass, type Operation, type OpView, type Region } from "ods-ts";

/** The op that ends a region of one block, which must be of the given class. */
export function requireTerminator<T extends OpView>(op: Operation, region: Region, kind: OpClass<T>): T {
  const { last } = region.entry;
  const terminator = last?.tryAs(kind);
  if (terminator) return terminator;
  const notes = last ? [note(last.location, `it ends in '${last.name}'`)] : [];
  throw op.error(`needs region #${region.index} to end in '${kind.operationName}'`, notes);
}

export function checkNoArguments(op: Operation, region: Region): void {
  if (region.entry.arguments.length > 0) throw op.error(`allows no arguments in region #${region.index}`);
}
