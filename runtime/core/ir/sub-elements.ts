import { Attribute } from "../attributes/index.js";
import { Type } from "../types/index.js";

/** The types and attributes directly inside one. They are read off its fields, so that any dialect's class works. */
export function subElements(owner: Type | Attribute): (Type | Attribute)[] {
  const found: (Type | Attribute)[] = [];
  const collect = (field: unknown): void => {
    if (typeof field !== "object" || field === null) return;
    if (field instanceof Type || field instanceof Attribute) found.push(field);
    else if (Array.isArray(field)) field.forEach(collect);
    else if (Object.getPrototypeOf(field) === Object.prototype) Object.values(field).forEach(collect);
  };
  Object.values(owner).forEach(collect);
  return found;
}
