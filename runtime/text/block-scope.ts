import { Block } from "../core/ir/block.js";
import { excerpt, hint, type Parser } from "../core/syntax/index.js";
import type { Unresolved } from "./value-scope.js";

interface Label {
  readonly block: Block;
  /** Of the definition, or until then of the first use. */
  position: number;
  isDefined: boolean;
}

/** The `^names` of one region. */
export class BlockScope {
  readonly #labels = new Map<string, Label>();

  use(name: string, position: number): Block {
    return this.#label(name, position).block;
  }

  define(parser: Parser, name: string, position: number): Block {
    const label = this.#label(name, position);
    if (label.isDefined) {
      const first = hint(parser.locationAt(label.position), "first defined here");
      throw parser.error(`redefinition of block '${excerpt(name)}'`, position, [first]);
    }
    label.position = position;
    label.isDefined = true;
    return label.block;
  }

  /** Adds the first use of each block that was never defined. */
  reportUnresolved(unresolved: Unresolved[]): void {
    for (const [name, { position, isDefined }] of this.#labels) {
      if (!isDefined) unresolved.push({ message: `reference to an undefined block '${excerpt(name)}'`, position });
    }
  }

  #label(name: string, position: number): Label {
    let label = this.#labels.get(name);
    if (!label) this.#labels.set(name, (label = { block: new Block(), position, isDefined: false }));
    return label;
  }
}
