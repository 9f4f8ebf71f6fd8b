// The `{-# ... #-}` section of a file: the data of resources, and entries that other tools have left.
import { blobFromBytes, type Resource, type ResourceBlob, textOfBlob } from "../core/attributes/index.js";
import type { Context } from "../core/ir/context.js";
import { excerpt, isBareIdentifier, type Parser, type Printer, quoteString } from "../core/syntax/index.js";
import { InvalidIRError } from "../core/types/index.js";

export type ResourceValue = boolean | string | ResourceBlob;
export type ResourceEntry = readonly [key: string, value: ResourceValue];

/** What the inputs of one context had under `external_resources`, by owner. It is written back as it is. */
export class ExternalResources {
  readonly byOwner = new Map<string, ResourceEntry[]>();

  add(owner: string, entry: ResourceEntry): void {
    if (!this.byOwner.get(owner)?.push(entry)) this.byOwner.set(owner, [entry]);
  }
}

function parseBlob(parser: Parser): ResourceBlob {
  return parser.nested(() => blobFromBytes(parser.parseHexString()));
}

function parseExternalValue(parser: Parser): ResourceValue {
  const { kind, text, start } = parser.lexer;
  if (kind !== "string literal") return parser.parseKeyword(["true", "false"]) === "true";
  return text.startsWith('"0x', start) ? parseBlob(parser) : parser.parseString();
}

/** Reads `{ owner: { key: value, ... }, ... }`; `parseValue` reads each value. */
function parseSection(parser: Parser, parseValue: (owner: string, key: string) => void): void {
  parser.parseList("{", "}", () => {
    parser.nested(() => {
      const owner = parser.parseKeyword();
      parser.expect(":");
      parser.parseList("{", "}", () => {
        const key = parser.parseKeywordOrString();
        parser.expect(":");
        parseValue(owner, key);
      });
    });
  });
}

export function parseFileMetadata(parser: Parser): void {
  const parseDialectResource = (dialect: string, key: string): void => {
    if (dialect !== "builtin") {
      throw new InvalidIRError(`only the builtin dialect can have resources, and not '${excerpt(dialect)}'`);
    }
    parser.scope.resource(key).blob = parseBlob(parser);
  };
  const parseExternalResource = (owner: string, key: string): void =>
    parser.context.storage(ExternalResources).add(owner, [key, parseExternalValue(parser)]);
  parser.expect("{-#");
  if (parser.accept("#-}")) return;
  parser.parseSeparated(() => {
    const section = parser.parseKeyword(["dialect_resources", "external_resources"]);
    parser.expect(":");
    parseSection(parser, section === "dialect_resources" ? parseDialectResource : parseExternalResource);
  });
  parser.expect("#-}");
}

/** Writes nothing if no resource has data. */
export function printFileMetadata(printer: Printer, context: Context, resources: Iterable<Resource>): void {
  const blobs = [...resources].flatMap(({ name, blob }): ResourceEntry[] => (blob ? [[name, blob]] : []));
  const spell = (value: ResourceValue): string =>
    typeof value === "object"
      ? textOfBlob(printer, value)
      : typeof value === "string"
        ? quoteString(value)
        : `${value}`;
  const external = [...context.storage(ExternalResources).byOwner];
  const group = (indent: string, name: string, members: readonly string[]): string[] =>
    members.length === 0 ? [] : [`${indent}${name}: {\n${members.join(",\n")}\n${indent}}`];
  const owned = (owner: string, entries: readonly ResourceEntry[]): string[] =>
    group(
      "    ",
      owner,
      entries.map(([key, value]) => `      ${isBareIdentifier(key) ? key : quoteString(key)}: ${spell(value)}`),
    );
  const sections = [
    ...group("  ", "dialect_resources", owned("builtin", blobs)),
    ...group(
      "  ",
      "external_resources",
      external.flatMap(([owner, entries]) => owned(owner, entries)),
    ),
  ];
  if (sections.length > 0) printer.write(`\n{-#\n${sections.join(",\n")}\n#-}\n`);
}
