import { type Hook, invoke } from "../core/ir/hooks.js";
import type { OpInfo } from "../core/ir/op-info.js";
import { PerKind } from "../core/ir/per-kind.js";
import { compareStrings, isBareIdentifier, quoteString } from "../core/syntax/strings.js";

/** What the parser and the printer need of a kind of op, worked out once. */
export class OpStyle {
  readonly quotedName: string;
  /** The name without its dialect, where the parser could put that back. */
  readonly shortName: string;
  /** The dialect whose prefix the ops in its regions may leave out, or "". */
  readonly defaultDialect: string;
  /** The slots in the order of their names. */
  readonly sortedSlots: readonly number[];
  readonly nameResults: Hook | undefined;
  readonly nameBlocks: Hook | undefined;
  readonly nameBlockArguments: Hook | undefined;

  constructor(info: OpInfo) {
    const { name, dialectName, properties } = info;
    const mnemonic = name.slice(dialectName.length + 1);
    const defaultDialect = info.method("getDefaultDialect");
    this.quotedName = quoteString(name);
    this.shortName = mnemonic.includes(".") || mnemonic === "loc" || !isBareIdentifier(mnemonic) ? name : mnemonic;
    this.defaultDialect = defaultDialect ? invoke<string>(defaultDialect) : "";
    this.sortedSlots = [...properties.keys()].sort((a, b) => compareStrings(properties[a].name, properties[b].name));
    this.nameResults = info.method("getAsmResultNames");
    this.nameBlocks = info.method("getAsmBlockNames");
    this.nameBlockArguments = info.method("getAsmBlockArgumentNames");
  }
}

const styles = new PerKind((info) => new OpStyle(info));

export const styleOf = (info: OpInfo): OpStyle => styles.of(info);
