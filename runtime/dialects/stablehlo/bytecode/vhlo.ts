// Portable artifacts. They are bytecode in the dialect VHLO, which is turned into StableHLO as it is read, and back as
// it is written.
import { type Attribute, InvalidIRError, type Operation } from "ods-ts";
import { builderBefore, type BytecodeEncoding, type StandInOp, type StandInWriter } from "ods-ts/authoring";
import { ModuleOp, UnrealizedConversionCastOp } from "ods-ts/dialects/builtin";
import { FuncOp, ReturnOp as FuncReturnOp } from "ods-ts/dialects/func";
import { ReturnOp } from "../../../../generated/dialects/stablehlo.js";
import { type VersionedOp, versionedOps } from "./vhlo-ops.js";
import { vhloAttr, vhloAttributes, vhloType, vhloTypes } from "./vhlo-values.js";

const PRODUCER = "StableHLO_v";
const NEWEST_VERSION = "1.20.0";
/** It has every type and attribute, so it is written unless an op needs the newest. */
const USUAL_VERSION = "1.17.0";
/** The ops that have changed since, each with the attribute that its second version adds. */
const CHANGED_SINCE: ReadonlyMap<string, string> = new Map([
  ["stablehlo.custom_call", "result_tilings"],
  ["stablehlo.collective_broadcast", "has_dynamic_root"],
]);
const ADDED_SINCE = "stablehlo.collective_reduce";
/** These stand for ops of the dialect `func`. */
const OF_FUNC = ["func", "call"];

let table: ReadonlyMap<string, VersionedOp> | undefined;
const rowOf = (name: string): VersionedOp | undefined => (table ??= versionedOps()).get(name);

const newestVersionOf = ({ versions = 1, members }: VersionedOp): number =>
  Math.max(versions, ...members.flatMap(({ stored }) => Object.values(stored)));

/** In the order in which bytecode has them. */
const propertiesOf = ({ members, dropped = [] }: VersionedOp, version: number): string[] =>
  members
    .flatMap(({ stored }) => Object.keys(stored).filter((name) => stored[name] <= version))
    .concat(version === 1 ? dropped : [])
    .sort();

/** A later patch adds nothing. */
function checkProducer(producer: string): void {
  if (!producer.startsWith(PRODUCER)) return;
  const version = producer.slice(PRODUCER.length, PRODUCER.length + 40);
  const [[major, minor], [newestMajor, newestMinor]] = [version, NEWEST_VERSION].map((text) =>
    text.split(".").map(Number),
  );
  if (major > newestMajor || (major === newestMajor && minor > newestMinor))
    throw new InvalidIRError(
      `this artifact is of StableHLO ${version}, and the newest that can be read is ${NEWEST_VERSION}`,
    );
}

function opNamed(storedName: string): StandInOp | undefined {
  const [, name = "", version = ""] = /^vhlo\.([\w-]+)_v([1-9])$/.exec(storedName) ?? [];
  const row = rowOf(name);
  if (!row || Number(version) > newestVersionOf(row)) return undefined;
  const properties = propertiesOf(row, Number(version));
  return {
    name: `${OF_FUNC.includes(name) ? "func" : "stablehlo"}.${name}`,
    properties,
    convert: (attributes) => {
      const values = row.members.map((member) => member.read(attributes));
      for (const key of properties) attributes.delete(key);
      values.forEach((value, index) => value && attributes.set(row.members[index].name, value));
    },
  };
}

/** What depends on more than one op. */
function upgrade(root: Operation): void {
  root.walk((op) => {
    if (op.is(ReturnOp) && op.parentOp?.is(FuncOp)) {
      const { operation } = FuncReturnOp.create(builderBefore(op), { operands: op.operands });
      for (const [name, value] of op.discardableAttributes) operation.setAttribute(name, value);
      if (!op.hasUses) op.erase();
    } else if (op.is(UnrealizedConversionCastOp) && isIdentity(op)) {
      // It stood between VHLO and an op of another dialect.
      op.replaceAllUsesWith(op.operands);
      op.erase();
    }
  });
}

const isIdentity = ({ operands, results }: Operation): boolean =>
  operands.length === 1 && results.length === 1 && operands[0].type === results[0].type;

function storedForm(op: Operation, isNewest: boolean): ReturnType<StandInWriter["opFor"]> {
  if (op.is(ModuleOp)) return undefined;
  const name = op.name.slice(op.dialectName.length + 1);
  const row =
    op.dialectName === (OF_FUNC.includes(name) ? "func" : "stablehlo") || op.is(FuncReturnOp) ? rowOf(name) : undefined;
  if (!row) throw new InvalidIRError("a portable artifact has no form for it");
  const version = !isNewest && CHANGED_SINCE.has(op.name) ? 1 : newestVersionOf(row);
  const { attributes } = op;
  const stored = new Map<string, Attribute>();
  for (const member of row.members) {
    const values = member.write(attributes.get(member.name), op);
    Object.keys(member.stored).forEach((key, index) => stored.set(key, vhloAttr(values[index])));
    attributes.delete(member.name);
  }
  return {
    name: `vhlo.${name}_v${version}`,
    properties: propertiesOf(row, version).flatMap((key) => stored.get(key) ?? []),
    attributes: new Map([...attributes].map(([key, value]) => [key, vhloAttr(value)])),
  };
}

function writerFor(root: Operation): StandInWriter {
  const needsNewest = (op: Operation): boolean =>
    op.name === ADDED_SINCE ||
    (CHANGED_SINCE.has(op.name) && op.attribute(CHANGED_SINCE.get(op.name) ?? "") !== undefined);
  const isNewest = !root.walk((op) => (needsNewest(op) ? "interrupt" : undefined));
  return {
    producer: PRODUCER + (isNewest ? NEWEST_VERSION : USUAL_VERSION),
    typeFor: vhloType,
    opFor: (op) => storedForm(op, isNewest),
  };
}

export const vhloEncoding: BytecodeEncoding = {
  types: vhloTypes,
  attributes: vhloAttributes,
  upgrade,
  standIn: { checkProducer, opNamed, writerFor },
};
