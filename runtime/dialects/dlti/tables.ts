// The syntax and the rules of the attributes that hold entries.
import { type Attribute, InvalidIRError, type Parser, type Printer, StringAttr, Type } from "ods-ts";
import {
  DataLayoutEntryAttr,
  DataLayoutSpecAttr,
  type DltiHooks,
  MapAttr,
  TargetDeviceSpecAttr,
  TargetSystemSpecAttr,
} from "../../../generated/dialects/dlti.js";

type Key = DataLayoutEntryAttr["key"];
export type Table = DataLayoutSpecAttr | MapAttr | TargetDeviceSpecAttr | TargetSystemSpecAttr;

export const isTable = (attribute: Attribute | undefined): attribute is Table =>
  [DataLayoutSpecAttr, MapAttr, TargetDeviceSpecAttr, TargetSystemSpecAttr].some((kind) => attribute instanceof kind);

/** The key of an entry as `DataLayout.entry` takes it. */
export const plainKey = (key: Key): Type | string => (key instanceof Type ? key : key.value);

function parseOptionalKey(parser: Parser): Key | undefined {
  const name = parser.parseOptionalString();
  return name === undefined ? parser.parseOptionalType() : StringAttr.get(name);
}

function printKey(printer: Printer, key: Key): void {
  if (key instanceof Type) printer.printType(key);
  else printer.printString(key.value);
}

/** Either `key = value`, or a whole `#dlti.dl_entry`. */
function parseEntry(parser: Parser): DataLayoutEntryAttr {
  const start = parser.position;
  const key = parseOptionalKey(parser);
  if (key) {
    parser.expect("=");
    return DataLayoutEntryAttr.get({ key, value: parser.parseAttribute() });
  }
  const entry = parser.parseOptionalAttribute();
  if (entry instanceof DataLayoutEntryAttr) return entry;
  throw parser.error("expected a type or a string as a key, or a #dlti.dl_entry", start);
}

function verifyKeys({ entries }: Table): void {
  const seen = new Set<Type | string>();
  for (const { key } of entries) {
    if (plainKey(key) === "") throw new InvalidIRError("a key cannot be the empty string");
    if (seen.has(plainKey(key))) throw new InvalidIRError(`the key ${key} is repeated`);
    seen.add(plainKey(key));
  }
}

/** For the tables of devices and systems, which name at least one thing. */
function verifyNames(table: Table): void {
  verifyKeys(table);
  if (table.entries.length === 0) throw new InvalidIRError(`a #${table.attrName} needs at least one entry`);
  const typed = table.entries.find(({ key }) => key instanceof Type);
  if (typed) throw new InvalidIRError(`the keys of a #${table.attrName} are strings, but one is '${typed.key}'`);
}

function verifySystem(system: TargetSystemSpecAttr): void {
  verifyNames(system);
  const stray = system.entries.find(({ value }) => !(value instanceof TargetDeviceSpecAttr));
  if (stray)
    throw new InvalidIRError(`the device ${stray.key} needs a #dlti.target_device_spec, but is ${stray.value}`);
}

function tableSyntax<Kind extends Table>(kind: {
  get(parameters: { entries: readonly DataLayoutEntryAttr[] }): Kind;
}): { parse(parser: Parser): Kind; print(table: Kind, printer: Printer): void } {
  return {
    parse: (parser) => kind.get({ entries: parser.parseList("<", ">", () => parseEntry(parser)) }),
    print({ entries }, printer) {
      printer.write("<");
      printer.printList(entries, ({ key, value }) => {
        printKey(printer, key);
        printer.write(" = ");
        printer.printAttribute(value);
      });
      printer.write(">");
    },
  };
}

type Name = "DataLayoutEntryAttr" | "DataLayoutSpecAttr" | "MapAttr" | "TargetDeviceSpecAttr" | "TargetSystemSpecAttr";

export const tableHooks: Pick<DltiHooks, Name> = {
  DataLayoutEntryAttr: {
    parse(parser) {
      parser.expect("<");
      const key = parseOptionalKey(parser);
      if (!key) throw parser.expected("a type or a string");
      parser.expect(",");
      const value = parser.parseAttribute();
      parser.expect(">");
      return DataLayoutEntryAttr.get({ key, value });
    },
    print({ key, value }, printer) {
      printer.write("<");
      printKey(printer, key);
      printer.write(", ");
      printer.printAttribute(value);
      printer.write(">");
    },
  },
  DataLayoutSpecAttr: { ...tableSyntax(DataLayoutSpecAttr), verify: verifyKeys },
  MapAttr: { ...tableSyntax(MapAttr), verify: verifyKeys },
  TargetDeviceSpecAttr: { ...tableSyntax(TargetDeviceSpecAttr), verify: verifyNames },
  TargetSystemSpecAttr: { ...tableSyntax(TargetSystemSpecAttr), verify: verifySystem },
};
