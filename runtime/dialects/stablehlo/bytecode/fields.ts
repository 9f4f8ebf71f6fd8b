import { ArrayAttr, type Attribute, type ClassOf, type InstanceOf, InvalidIRError } from "ods-ts";
import type { BytecodeField } from "ods-ts/authoring";

/** Throws unless a stored attribute is of the class that its place needs. */
export function requireClass<Class extends ClassOf<Attribute>>(
  wanted: Class,
  found: Attribute | undefined,
): InstanceOf<Class> {
  if (found && Object.prototype.isPrototypeOf.call(wanted.prototype, found)) return found as InstanceOf<Class>;
  throw new InvalidIRError(`expected a ${wanted.name}, but found ${found ? `a '${found.attrName}'` : "none"}`);
}

/** A list that is stored as an attribute of its own. */
export const arrayOf = <Class extends ClassOf<Attribute>>(
  itemClass: Class,
  array: BytecodeField<ArrayAttr>,
): BytecodeField<readonly InstanceOf<Class>[]> => ({
  read: (reader) => array.read(reader).elements.map((element) => requireClass(itemClass, element)),
  write: (writer, items) => array.write(writer, ArrayAttr.get(items as readonly Attribute[])),
});
