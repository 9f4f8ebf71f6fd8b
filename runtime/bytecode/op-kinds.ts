// From what a file stores of an op's name, properties and attributes to what an `Operation` holds.
import type { PropertiesEncoding, StandInOp } from "../authoring/bytecode-interface.js";
import { type Attribute, DictionaryAttr, unknownLocation } from "../core/attributes/index.js";
import type { Slots } from "../core/ir/groups.js";
import type { OpInfo } from "../core/ir/op-info.js";
import { OperationState } from "../core/ir/operation-state.js";
import { excerpt } from "../core/syntax/index.js";
import { InvalidIRError } from "../core/types/index.js";
import { addAttributes, addProperties, propertyEntries } from "../text/op-attributes.js";
import { genericOp } from "../text/op-lookup.js";
import type { Range } from "./byte-reader.js";
import { encodingOf } from "./encodings.js";
import type { EntryReader } from "./entry-reader.js";
import { type PropertyPlan, propertyPlanOf } from "./properties.js";
import type { StoredOpName } from "./stored-file.js";

/** Ops of one kind mostly agree in these, and share them. */
export interface OpContents {
  readonly info: OpInfo;
  readonly slots: Slots;
  readonly discardable: ReadonlyMap<string, Attribute>;
}

/** The ops that have one name in a file. */
export class StoredOpKind {
  readonly #reader: EntryReader;
  readonly #stored: StoredOpName;
  readonly #info: OpInfo;
  readonly #custom: PropertiesEncoding | undefined;
  readonly #standIn: StandInOp | undefined;
  #plan: PropertyPlan | undefined = undefined;
  #bare: OpContents | undefined = undefined;
  /** For ops that have no dictionary, and then for each dictionary: by their properties. */
  readonly #plain = new Map<Range | undefined, OpContents>();
  readonly #byDictionary = new Map<Attribute, Map<Range | undefined, OpContents>>();

  constructor(reader: EntryReader, stored: StoredOpName) {
    this.#reader = reader;
    this.#stored = stored;
    reader.spend(stored.name.length);
    const { properties = {}, standIn } = encodingOf(reader.context, stored.dialect) ?? {};
    this.#standIn = standIn?.opNamed(stored.name);
    if (standIn && !this.#standIn) throw new InvalidIRError(`the op '${excerpt(stored.name)}' is not known`);
    this.#info = genericOp(reader.context, this.#standIn?.name ?? stored.name);
    this.#custom = Object.hasOwn(properties, stored.name) ? properties[stored.name] : undefined;
  }

  contentsOf(dictionary: Attribute | undefined, properties: Range | undefined): OpContents {
    if (!dictionary && !properties) return (this.#bare ??= this.#read(undefined, undefined));
    let known = dictionary ? this.#byDictionary.get(dictionary) : this.#plain;
    if (!known) this.#byDictionary.set(dictionary as Attribute, (known = new Map<Range | undefined, OpContents>()));
    let contents = known.get(properties);
    if (!contents) known.set(properties, (contents = this.#read(dictionary, properties)));
    // Each later step goes through the attributes of each op.
    this.#reader.spend(contents.discardable.size);
    return contents;
  }

  #read(dictionary: Attribute | undefined, properties: Range | undefined): OpContents {
    const reader = this.#reader;
    const state = new OperationState(reader.context, this.#info, unknownLocation);
    if (dictionary && !(dictionary instanceof DictionaryAttr))
      throw new InvalidIRError(`an op's attributes must be a dictionary, not a '${dictionary.attrName}'`);
    const readProperties = (read: () => void): void => {
      if (!properties) return;
      reader.spend(properties.end - properties.start);
      reader.within(properties, `set of properties of '${excerpt(this.#stored.name)}'`, read);
    };
    const standIn = this.#standIn;
    if (standIn) {
      const attributes = new Map(dictionary?.entries);
      readProperties(() => standIn.properties.forEach((name) => attributes.set(name, reader.readAttribute())));
      standIn.convert(attributes);
      addAttributes(state, attributes);
    } else {
      addAttributes(state, dictionary?.entries ?? []);
      readProperties(() => this.#readProperties(state));
    }
    const { info, slots, discardableAttributes } = state.create();
    return { info, slots, discardable: discardableAttributes };
  }

  #readProperties(state: OperationState): void {
    const [reader, info] = [this.#reader, this.#info];
    if (!this.#stored.wasRegistered) {
      const attribute = reader.readAttribute();
      if (info.isRegistered) addProperties(state, propertyEntries(info, attribute));
      else state.slots[0] = attribute;
    } else if (!info.isRegistered) {
      throw new InvalidIRError(
        `the properties of '${excerpt(info.name)}' are stored without their names, so its dialect must be loaded (--load)`,
      );
    } else if (this.#custom) addProperties(state, this.#custom.read(reader));
    else {
      for (const { slot, field } of (this.#plan ??= propertyPlanOf(info, reader.bytecodeVersion)))
        state.slots[slot] = field.read(reader) ?? state.slots[slot];
    }
  }
}
