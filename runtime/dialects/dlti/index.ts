import {
  attachInterface,
  type Attribute,
  DataLayoutDialectInterface,
  type Dialect,
  type Operation,
  type Type,
} from "ods-ts";
import { DataLayoutSpecAttr, DltiDialect, MapAttr, TargetSystemSpecAttr } from "../../../generated/dialects/dlti.js";
import { layoutMethods, verifySpec } from "./layout.js";
import { isTable, plainKey, tableHooks } from "./tables.js";

export * from "../../../generated/dialects/dlti.js";

/** An op may have each of these, under the name of the attribute's kind. */
const OP_ATTRIBUTES = [DataLayoutSpecAttr, MapAttr, TargetSystemSpecAttr];

function verifyOperationAttribute(op: Operation, name: string, attribute: Attribute): void {
  const kind = OP_ATTRIBUTES.find(({ mnemonic }) => name === `dlti.${mnemonic}`);
  if (!kind) throw op.error(`has the attribute '${name}', which the dlti dialect does not define`);
  if (!(attribute instanceof kind)) throw op.error(`attribute '${name}' must be a #${name}, but is ${attribute}`);
  if (!(attribute instanceof DataLayoutSpecAttr)) return;
  const rival = [...op.discardableAttributes].find(([other, value]) => other !== name && value instanceof kind);
  if (rival) throw op.error(`has two data layouts, '${name}' and '${rival[0]}'`);
  verifySpec(op, attribute);
}

/** Follows the keys down through nested tables, from the nearest op at or around `op` whose tables have them all. */
export function queryTarget(op: Operation, keys: readonly (Type | string)[]): Attribute | undefined {
  const step = (table: Attribute | undefined, wanted: Type | string): Attribute | undefined =>
    isTable(table) ? table.entries.find(({ key }) => plainKey(key) === wanted)?.value : undefined;
  for (let scope: Operation | undefined = op; scope; scope = scope.parentOp) {
    for (const attribute of scope.discardableAttributes.values()) {
      const found = isTable(attribute) && keys.reduce(step, attribute);
      if (found) return found;
    }
  }
  return undefined;
}

export const dlti: Dialect = DltiDialect.withHooks({
  ...tableHooks,
  verifyOperationAttribute,
  attachments: [attachInterface(DataLayoutDialectInterface, "dlti", layoutMethods)],
});
