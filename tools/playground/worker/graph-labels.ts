// What a node of the graph says about its op.
import { type Attribute, DenseElementsAttr, type Operation, symbolName } from "ods-ts";
import { MAX_SHOWN_ELEMENTS } from "../limits.js";
import { childrenOf } from "./graph-parts.js";

const MAX_LINE_LENGTH = 36;
const MAX_SHOWN_LINES = 4;
/** With the terminator. */
const MAX_TINY_BODY_OPS = 3;
/** Attributes that say nothing to a reader. */
const DULL_ATTRIBUTE = /^(operand|result)SegmentSizes = | = (\[\]|none)$/;

/** Graphviz gives a meaning to backslashes and to entities such as `&lt;`. */
export function labelOf(lines: readonly string[]): string {
  const shown = lines.length > MAX_SHOWN_LINES + 1 ? [...lines.slice(0, MAX_SHOWN_LINES), "…"] : lines;
  return shown
    .map((line) => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH - 1)}…` : line))
    .map((line) => line.replace(/[\p{Cc}\p{Surrogate}\uFFFE\uFFFF]/gu, "\uFFFD"))
    .map((line) => line.replaceAll("\\", "\\\\").replaceAll("&", "&amp;"))
    .join("\\n");
}

/** A body such as a reduction's, of a few ops that use nothing from outside, is only named in its op's node. */
export function hasTinyBody(op: Operation): boolean {
  if (op.regions.length !== 1 || op.regions[0].blocks.length !== 1 || symbolName(op) !== undefined) return false;
  const ops = childrenOf(op);
  const isSimple = ({ regions, operands, block }: Operation): boolean =>
    regions.length === 0 && operands.every((operand) => operand.block === block);
  return op.operands.length > 0 && ops.length <= MAX_TINY_BODY_OPS && ops.every(isSimple);
}

function textOf(attribute: Attribute): string {
  // Spelling out a model's weights would take long, only to be clipped.
  if (attribute instanceof DenseElementsAttr && !attribute.isSplat && attribute.elementCount > MAX_SHOWN_ELEMENTS)
    return "dense<…>";
  const text = String(attribute);
  // 64 is easier to read than 6.400000e+01.
  return text.includes('"') ? text : text.replace(/\b\d\.\d{6}e[-+]\d+/g, (number) => String(Number(number)));
}

const isPlain = (value: unknown): boolean => ["string", "number", "bigint", "boolean"].includes(typeof value);

/** As the op's class gives it, so that a predicate is `slt` and not `2 : i64`. */
function plainTextOf(op: Operation, name: string): string | undefined {
  try {
    const value: unknown = Reflect.get(op.view, name);
    if (Array.isArray(value) && value.every(isPlain)) return `[${value.join(", ")}]`;
    return isPlain(value) ? String(value) : undefined;
  } catch {
    // An op that is not valid is drawn too.
    return undefined;
  }
}

export function linesOf(op: Operation): string[] {
  const attributes = [...op.attributes];
  const types = op.resultTypes.map(String);
  if (op.hasTrait("ConstantLike") && attributes.length === 1)
    return [textOf(attributes[0][1]).replace(` : ${types[0]}`, ""), ...types];
  const body = hasTinyBody(op) ? childrenOf(op).filter((each) => !each.hasTrait("IsTerminator")) : [];
  const details = attributes
    .map(([name, value]) => `${name} = ${plainTextOf(op, name) ?? textOf(value)}`)
    // The start of a long structure tells nothing.
    .filter((line) => !DULL_ATTRIBUTE.test(line) && (line.length <= MAX_LINE_LENGTH || !/ = [#[{]/.test(line)));
  return [
    op.name,
    ...types,
    ...(body.length > 0 ? [`{ ${body.map(({ name }) => name).join(", ")} }`] : []),
    ...details,
  ];
}
