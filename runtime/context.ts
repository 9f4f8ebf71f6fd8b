import { builtin } from "./dialects/builtin/index.js";
import { Context as BareContext, type ContextOptions } from "./core/ir/context.js";
import type { Attachment } from "./core/ir/attachments.js";
import type { Dialect } from "./core/ir/dialect.js";
import type { Operation } from "./core/ir/operation.js";
import { areSurelyValid } from "./verifier/single-ops.js";
import type { IRPart } from "./core/ir/ir-text.js";
import { show } from "./text/show.js";

/** The loaded dialects with their hooks, and all that has identity by name. `builtin` is always loaded. */
export type Context = BareContext;

export const Context: new (dialects?: Iterable<Dialect | Attachment>, options?: ContextOptions) => Context =
  class extends BareContext {
    constructor(dialects: Iterable<Dialect | Attachment> = [], options?: ContextOptions) {
      super([builtin, ...dialects], options);
    }

    override areSurelyValid(ops: ReadonlySet<Operation>): boolean {
      return areSurelyValid(ops);
    }

    override textOf(part: IRPart): string {
      return show(part, this);
    }
  };
