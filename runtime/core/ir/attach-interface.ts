// The typed way to make an attachment. MLIR calls what it takes an external model.
import { Attachment } from "./attachments.js";
import type { DialectInterface } from "./dialect-interface.js";
import { Dialect } from "./dialect.js";

/** Gives a dialect, or the dialect of this name, the methods of a dialect interface. */
export function attachInterface<Methods extends object>(
  dialectInterface: DialectInterface<Methods>,
  dialect: Dialect | string,
  methods: NoInfer<Methods>,
): Attachment {
  const target = dialect instanceof Dialect ? dialect.name : dialect;
  return new Attachment([{ interface: dialectInterface, target, methods, isFallback: false }]);
}
