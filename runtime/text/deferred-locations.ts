import { type Location, locationIn } from "../core/attributes/location.js";
import type { Operation } from "../core/ir/operation.js";
import { excerpt, type Parser } from "../core/syntax/index.js";

/** The location of an op or an argument may be an alias that is defined further down. */
export class DeferredLocations {
  readonly #parser: Parser;
  /** By the place of the use, which stands in for the location until the end of the input. */
  readonly #uses = new Map<Location, { readonly name: string; readonly position: number }>();

  constructor(parser: Parser) {
    this.#parser = parser;
  }

  /** Reads what stands inside `loc(...)`. */
  parse(): Location {
    const parser = this.#parser;
    const { lexer, position } = parser;
    const name = lexer.kind === "#id" && lexer.text[lexer.end] !== "<" ? lexer.spelling.slice(1) : undefined;
    if (name === undefined || name.includes(".") || parser.attributeAliases.has(name)) return parser.parseLocation();
    lexer.next();
    const standIn = parser.locationAt(position);
    this.#uses.set(standIn, { name, position });
    return standIn;
  }

  resolveIn(root: Operation): void {
    if (this.#uses.size === 0) return;
    root.walk((op) => {
      op.location = this.#resolve(op.location);
      for (const block of op.regions.flatMap((region) => region.blocks)) {
        for (const argument of block.arguments) argument.location = this.#resolve(argument.location);
      }
    }, "pre");
  }

  #resolve(location: Location): Location {
    const use = this.#uses.get(location);
    if (!use) return location;
    const attribute = this.#parser.attributeAliases.get(use.name);
    const resolved = attribute && locationIn(attribute);
    if (resolved) return resolved;
    const message = attribute
      ? `expected a location, but found '${attribute}'`
      : `the location alias '#${excerpt(use.name)}' is never defined`;
    throw this.#parser.error(message, use.position);
  }
}
