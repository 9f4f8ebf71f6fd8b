import {
  type Attribute,
  DenseElementsAttr,
  DenseResourceElementsAttr,
  type Location,
  LocationAttr,
  type Resource,
  SparseElementsAttr,
} from "../core/attributes/index.js";
import { type DialectValue, isDialectValue, syntaxInfoOf } from "../core/ir/dialect-values.js";
import type { Operation } from "../core/ir/operation.js";
import { excerpt } from "../core/syntax/index.js";
import type { TypeElision } from "../core/syntax/printer.js";
import { InvalidIRError, Type } from "../core/types/index.js";
import { type Aliases, aliasStem, collectAliases } from "./aliases.js";
import { printFileMetadata } from "./file-metadata.js";
import { OperationPrinter, type PrintJob } from "./operation-printer.js";
import { valueSurvivesRoundTrip } from "./trial-round-trip.js";

const NO_ALIASES: Aliases = new Map();

/** A splat is short however many elements it has. */
function spellsMoreThan(limit: number, attribute: Attribute): attribute is DenseElementsAttr | SparseElementsAttr {
  if (attribute instanceof DenseElementsAttr) return !attribute.isSplat && attribute.elementCount > limit;
  return (
    attribute instanceof SparseElementsAttr &&
    [attribute.indices, attribute.values].some((part) => spellsMoreThan(limit, part))
  );
}

/** The printer whose text is kept. */
class TextPrinter extends OperationPrinter {
  /** Undefined for a trial, which is abandoned as soon as something wants an alias. */
  readonly #aliases: Aliases | undefined;
  readonly #resources = new Set<Resource>();
  readonly #readBack = new Set<DialectValue>();
  readonly #typeTexts = new Map<Type, string>();
  /** Inside a recursive type the text of a part depends on what surrounds it, so only whole types are remembered. */
  #isInsideType: boolean = false;

  constructor(job: PrintJob, aliases: Aliases | undefined) {
    super(job);
    this.#aliases = aliases;
  }

  printFile(root: Operation): string {
    this.#printDefinitions(false);
    this.printOperation(root);
    this.write("\n");
    this.#printDefinitions(true);
    printFileMetadata(this, this.context, this.#resources);
    return this.toString();
  }

  // Every type and attribute passes through here, even where its mnemonic is left out.
  override printAlias(value: Type | Attribute): boolean {
    if (isDialectValue(value)) this.#refuseIfNotReadBack(value);
    if (!this.#aliases) return (this.isAbandoned ||= aliasStem(value, this.context) !== undefined);
    const alias = this.#aliases.get(value);
    if (alias) this.write(alias.text);
    return alias !== undefined;
  }

  override printType(type: Type): void {
    if (!this.#isInsideType) this.write(this.#typeTexts.get(type) ?? this.#spell(type));
    else if (!this.printAlias(type)) type.print(this);
  }

  override printAttribute(attribute: Attribute, elision?: TypeElision): void {
    if (this.printAlias(attribute)) return;
    const limit = this.job.elideElementsIfLarger;
    if (limit !== undefined && spellsMoreThan(limit, attribute)) return this.#printElided(attribute.type, elision);
    if (attribute instanceof DenseResourceElementsAttr) this.#resources.add(attribute.resource);
    super.printAttribute(attribute, elision);
  }

  override printLocation(location: Location): void {
    if (this.#aliases === NO_ALIASES || !this.printAlias(LocationAttr.get(location))) super.printLocation(location);
  }

  override hexDigitsOf(bytes: Uint8Array): string {
    return this.job.standInFor?.(bytes) ?? super.hexDigitsOf(bytes);
  }

  #printElided(type: Type, elision: TypeElision | undefined): void {
    this.write("dense_resource<__elided__>");
    if (elision === "always") return;
    this.write(" : ");
    this.printType(type);
  }

  /** Unlike an op, a type or an attribute has no generic form to fall back on. */
  #refuseIfNotReadBack(value: DialectValue): void {
    const { spec, missingSyntaxHook } = syntaxInfoOf(value, this.context);
    if (!spec.format?.mayNotReadBack || missingSyntaxHook || this.#readBack.has(value)) return;
    if (!valueSurvivesRoundTrip(value, spec.format, this.job)) {
      throw new InvalidIRError(
        `'${excerpt(String(value))}' would not be read back as the same value; change its format`,
      );
    }
    this.#readBack.add(value);
  }

  #spell(type: Type): string {
    this.#isInsideType = true;
    const text = this.capture(() => this.printType(type));
    this.#isInsideType = false;
    this.#typeTexts.set(type, text);
    return text;
  }

  #printDefinitions(deferred: boolean): void {
    for (const [value, { text, isDeferred }] of this.#aliases ?? NO_ALIASES) {
      if (isDeferred !== deferred) continue;
      this.spelledParts = 0;
      this.write(`${text} = `);
      if (value instanceof Type) value.print(this);
      else super.printAttribute(value);
      this.write("\n");
    }
  }
}

/** What `print` writes: no aliases, no metadata and no final line break. */
export function printPart(job: PrintJob, print: (printer: OperationPrinter) => void): string {
  const printer = new TextPrinter(job, NO_ALIASES);
  print(printer);
  return printer.toString();
}

/** The op alone. */
export const printFragment = (op: Operation, job: PrintJob): string =>
  printPart(job, (printer) => printer.printOperation(op));

/** The op with its aliases and metadata. Most IR needs no alias, and is spared the pass that collects them. */
export function printFile(root: Operation, job: PrintJob): string {
  if (!job.debugInfo) {
    const trial = new TextPrinter(job, undefined);
    const text = trial.printFile(root);
    if (!trial.isAbandoned) return text;
  }
  return new TextPrinter(job, collectAliases(root, job)).printFile(root);
}
