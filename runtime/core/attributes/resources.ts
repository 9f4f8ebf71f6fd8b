import type { Context } from "../ir/context.js";
import type { Printer } from "../syntax/printer.js";
import { bytesToHex } from "../syntax/strings.js";
import { InvalidIRError } from "../types/errors.js";
import type { InstanceTest } from "../types/instance-test.js";
import { Interner, keyOfAll } from "../types/intern.js";
import type { ShapedType } from "../types/shaped.js";
import { AttributeWithElements } from "./attribute.js";
import { viewOf } from "./bytes.js";

export interface ResourceBlob {
  readonly alignment: number;
  readonly bytes: Uint8Array;
}

const ALIGNMENT_BYTES = 4;
const resourceAttrs = new Interner<DenseResourceElementsAttr>();
let nextId = 0;

/** As in MLIR, 0 passes too. */
function checkAlignment(alignment: number): void {
  if (alignment === alignment >>> 0 && (alignment & (alignment - 1)) === 0) return;
  throw new InvalidIRError(`a resource's alignment must be a power of two below 2^32, but got ${alignment}`);
}

/** Reads a blob as a file's metadata holds it: four bytes of alignment, then the data. */
export function blobFromBytes(bytes: Uint8Array | undefined): ResourceBlob {
  if (bytes === undefined || bytes.length < ALIGNMENT_BYTES) {
    throw new InvalidIRError("a resource must be a string of '0x', four bytes of alignment and the data, all in hex");
  }
  const alignment = viewOf(bytes).getUint32(0, true);
  checkAlignment(alignment);
  return { alignment, bytes: bytes.subarray(ALIGNMENT_BYTES) };
}

/** The blob as a file's metadata holds it, in quotes. */
export function textOfBlob(printer: Printer, { alignment, bytes }: ResourceBlob): string {
  const header = new Uint8Array(ALIGNMENT_BYTES);
  viewOf(header).setUint32(0, alignment, true);
  return `"${bytesToHex(header)}${printer.hexDigitsOf(bytes)}"`;
}

/** The names that the resources of one context have. */
class ResourceNames {
  readonly #taken: Set<string> = new Set();
  readonly #lastSuffixes: Map<string, number> = new Map();

  take(name: string): string {
    let unique = name;
    while (this.#taken.has(unique)) {
      const suffix = (this.#lastSuffixes.get(name) ?? 0) + 1;
      this.#lastSuffixes.set(name, suffix);
      unique = `${name}_${suffix}`;
    }
    this.#taken.add(unique);
    return unique;
  }
}

/** Named data that is kept beside the IR. A file may use the name before it gives the data, or never give it. */
export class Resource {
  /** @internal */
  readonly uniqueId: number = nextId++;
  readonly name: string;
  #blob: ResourceBlob | undefined;

  private constructor(name: string, blob: ResourceBlob | undefined) {
    this.name = name;
    this.blob = blob;
  }

  /** If the context has a resource of this name, the new one gets a number: `name_1`. */
  static create(context: Context, name: string, blob?: ResourceBlob): Resource {
    return new Resource(context.storage(ResourceNames).take(name), blob);
  }

  get blob(): ResourceBlob | undefined {
    return this.#blob;
  }

  set blob(blob: ResourceBlob | undefined) {
    if (blob) checkAlignment(blob.alignment);
    this.#blob = blob;
  }
}

/** The elements of a shaped type, held by a resource. */
export class DenseResourceElementsAttr<T extends ShapedType = ShapedType> extends AttributeWithElements<T> {
  declare static [Symbol.hasInstance]: InstanceTest<DenseResourceElementsAttr>;
  readonly attrName = "builtin.dense_resource_elements";
  readonly resource: Resource;

  private constructor(type: T, resource: Resource) {
    super(type);
    this.resource = resource;
  }

  static get<T extends ShapedType>(type: T, resource: Resource): DenseResourceElementsAttr<T> {
    const make = (): DenseResourceElementsAttr => new DenseResourceElementsAttr(type, resource);
    return resourceAttrs.get(keyOfAll([type, resource]), make) as DenseResourceElementsAttr<T>;
  }

  print(printer: Printer): void {
    printer.write("dense_resource<");
    printer.printKeywordOrString(this.resource.name);
    printer.write(">");
  }
}
