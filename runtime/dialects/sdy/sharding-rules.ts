// The text of a sharding rule, such as `([i, jk])->([j]) {i=2, j=3, k=4} reduction={i, k}`.
import type { Parser, Printer } from "ods-ts";
import {
  DimMappingAttr,
  OpShardingRuleAttr,
  type SdyHooks,
  TensorMappingAttr,
} from "../../../generated/dialects/sdy.js";

/** The names of the first factors. Those after them are `z_1`, `z_2` and so on. */
const LETTERS = "ijklmnopqrstuvwxyz";
const LAST_LETTER = BigInt(LETTERS.length - 1);
const FACTOR = /z_\d{1,9}|[i-z]/g;
const ROLES = ["reduction", "need_replication", "permutation", "blocked_propagation"] as const;

const nameOf = (factor: bigint): string => LETTERS[Number(factor)] ?? `z_${factor - LAST_LETTER}`;

/** Reads names that follow each other without a space. */
function parseFactors(parser: Parser): bigint[] {
  const { position } = parser;
  const word = parser.parseKeyword();
  const names = word.match(FACTOR) ?? [];
  if (names.join("") !== word)
    throw parser.error("expected the names of factors: 'i' to 'z', and then 'z_1' and so on", position);
  return names.map((name) => (name.length > 1 ? BigInt(name.slice(2)) + LAST_LETTER : BigInt(LETTERS.indexOf(name))));
}

const parseDimension = (parser: Parser): DimMappingAttr => DimMappingAttr.get({ factor_indices: parseFactors(parser) });
const parseTensor = (parser: Parser): TensorMappingAttr =>
  TensorMappingAttr.get({ dim_mappings: parser.parseList("[", "]", () => parseDimension(parser)) });

const dimensionText = ({ factor_indices }: DimMappingAttr): string => factor_indices.map(nameOf).join("");
const tensorText = ({ dim_mappings }: TensorMappingAttr): string => `[${dim_mappings.map(dimensionText).join(", ")}]`;

function parseSizes(parser: Parser): bigint[] {
  let next = 0n;
  return parser.parseList("{", "}", () => {
    parser.parseKeyword([nameOf(next++)]);
    parser.expect("=");
    return BigInt(parser.parseInteger());
  });
}

function parseRule(parser: Parser): OpShardingRuleAttr {
  parser.expect("<");
  const operand_mappings = parser.parseList("(", ")", () => parseTensor(parser));
  parser.expect("->");
  const result_mappings = parser.parseList("(", ")", () => parseTensor(parser));
  const factor_sizes = parser.at("{") ? parseSizes(parser) : [];
  const [reduction, need_replication, permutation, blocked_propagation] = ROLES.map((role) => {
    if (!parser.accept(role)) return [];
    parser.expect("=");
    return parser.parseList("{", "}", () => parseFactors(parser)).flat();
  });
  const is_custom_rule = parser.accept(",") && parser.parseKeyword(["custom"]) === "custom";
  parser.expect(">");
  const roles = { reduction, need_replication, permutation, blocked_propagation };
  return OpShardingRuleAttr.get({ factor_sizes, operand_mappings, result_mappings, ...roles, is_custom_rule });
}

function printRule(rule: OpShardingRuleAttr, printer: Printer): void {
  const [operands, results] = [rule.operand_mappings, rule.result_mappings].map((all) =>
    all.map(tensorText).join(", "),
  );
  printer.write(`<(${operands})->(${results})`);
  const sizes = rule.factor_sizes.map((size, n) => `${nameOf(BigInt(n))}=${size}`);
  if (sizes.length > 0) printer.write(` {${sizes.join(", ")}}`);
  for (const role of ROLES) if (rule[role].length > 0) printer.write(` ${role}={${rule[role].map(nameOf).join(", ")}}`);
  printer.write(rule.is_custom_rule ? ", custom>" : ">");
}

export const shardingRuleHooks: Pick<SdyHooks, "DimMappingAttr" | "TensorMappingAttr" | "OpShardingRuleAttr"> = {
  DimMappingAttr: { parse: parseDimension, print: (mapping, printer) => printer.write(` ${dimensionText(mapping)}`) },
  TensorMappingAttr: { parse: parseTensor, print: (mapping, printer) => printer.write(tensorText(mapping)) },
  OpShardingRuleAttr: { parse: parseRule, print: printRule },
};
