import type { Printer } from "../syntax/printer.js";
import { canonicalString, compareStrings } from "../syntax/strings.js";
import { InvalidIRError } from "../types/errors.js";
import type { InstanceTest } from "../types/instance-test.js";
import { frozenCopy, Interner, keyOfAll, keyOfString } from "../types/intern.js";
import { Attribute } from "./attribute.js";

export type NamedAttribute = readonly [name: string, value: Attribute];

const arrayAttrs = new Interner<ArrayAttr>();
const dictionaryAttrs = new Interner<DictionaryAttr>();

export class ArrayAttr<A extends Attribute = Attribute> extends Attribute {
  declare static [Symbol.hasInstance]: InstanceTest<ArrayAttr>;
  readonly attrName = "builtin.array";
  readonly elements: readonly A[];

  private constructor(elements: readonly A[]) {
    super();
    this.elements = frozenCopy(elements);
  }

  static get<A extends Attribute>(elements: readonly A[]): ArrayAttr<A> {
    return arrayAttrs.get(keyOfAll(elements), () => new ArrayAttr(elements)) as ArrayAttr<A>;
  }

  print(printer: Printer): void {
    printer.write("[");
    printer.printList(this.elements, (element) => printer.printAttribute(element, "default"));
    printer.write("]");
  }
}

export class DictionaryAttr extends Attribute {
  readonly attrName = "builtin.dictionary";
  /** Sorted by the bytes of the names. */
  readonly entries: readonly NamedAttribute[];
  #byName: ReadonlyMap<string, Attribute> | undefined;

  private constructor(entries: NamedAttribute[]) {
    super();
    entries.forEach(([name], i) => {
      if (name === "") throw new InvalidIRError("an attribute name cannot be empty");
      if (i > 0 && name === entries[i - 1][0]) throw new InvalidIRError(`duplicate key '${name}' in dictionary`);
      Object.freeze(entries[i]);
    });
    this.entries = Object.freeze(entries);
  }

  /** Takes pairs in any order, such as a `Map` or the result of `Object.entries`. */
  static get(entries: Iterable<NamedAttribute> = []): DictionaryAttr {
    const sorted = Array.from(entries, ([name, value]): NamedAttribute => [canonicalString(name), value]);
    sorted.sort((a, b) => compareStrings(a[0], b[0]));
    let key = "";
    for (const [name, value] of sorted) key += `${keyOfString(name)}${value.uniqueId},`;
    return dictionaryAttrs.get(key, () => new DictionaryAttr(sorted));
  }

  get size(): number {
    return this.entries.length;
  }

  get(name: string): Attribute | undefined {
    return (this.#byName ??= new Map(this.entries)).get(name);
  }

  print(printer: Printer): void {
    printer.printAttributeDictionary(this.entries);
  }
}
