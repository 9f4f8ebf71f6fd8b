// A lowered program runs on one device, where advice on how to spread tensors has no meaning.
import { DictionaryAttr, type Operation } from "ods-ts";
import { FuncOp } from "ods-ts/dialects/func";
import { MeshOp, ReshardOp, ShardingConstraintOp, ShardingGroupOp } from "ods-ts/dialects/sdy";
import { type Rule, rule } from "../translator.js";

export const shardingRules: readonly Rule[] = [
  rule(ShardingConstraintOp, ({ input }, translator) => [translator.of(input)]),
  rule(ReshardOp, ({ input }, translator) => [translator.of(input)]),
  rule(ShardingGroupOp, () => []),
];

const withoutShardings = (lists: readonly DictionaryAttr[] | undefined): DictionaryAttr[] | undefined =>
  lists?.map(({ entries }) => DictionaryAttr.get(entries.filter(([name]) => !name.startsWith("sdy."))));

export function dropShardings(root: Operation): void {
  for (const { operation } of root.findAll(MeshOp)) operation.erase();
  for (const func of root.findAll(FuncOp)) {
    func.arg_attrs = withoutShardings(func.arg_attrs);
    func.res_attrs = withoutShardings(func.res_attrs);
  }
}
