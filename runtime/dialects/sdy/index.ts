import {
  attachInterface,
  type Dialect,
  InlinerInterface,
  type Operation,
  ShapedType,
  SymbolRefAttr,
  type SymbolTableCache,
  type Value,
} from "ods-ts";
import { BytecodeInterface, counted } from "ods-ts/authoring";
import {
  MeshAttr,
  MeshOp,
  type ReshardOp,
  SdyDialect,
  type ShardingConstraintOp,
  type TensorShardingAttr,
} from "../../../generated/dialects/sdy.js";
import { sdyEncoding } from "./bytecode.js";
import { shardingRuleHooks } from "./sharding-rules.js";
import { syntaxHooks } from "./syntax.js";

export * from "../../../generated/dialects/sdy.js";

function checkShardings(
  op: Operation,
  shardings: readonly TensorShardingAttr[],
  values: readonly Value[],
  symbols: SymbolTableCache,
): boolean {
  if (shardings.length !== values.length)
    throw op.error(`has ${counted(shardings.length, "sharding")} for ${counted(values.length, "value")}`);
  shardings.forEach(({ mesh_or_ref: name, dim_shardings, replicated_axes, unreduced_axes }, n) => {
    const mesh = name instanceof SymbolRefAttr ? symbols.lookup(op, name)?.tryAs(MeshOp)?.mesh : name;
    if (!(mesh instanceof MeshAttr)) throw op.error(`refers to '${name}', which is not a mesh`);
    const used = [...dim_shardings.flatMap(({ axes }) => axes), ...replicated_axes, ...unreduced_axes];
    const stray = used.find((axis) => !mesh.axes.some((each) => each.name === axis.name));
    if (stray) throw op.error(`uses the axis "${stray.name}", which its mesh lacks`);
    if (new Set(used).size < used.length) throw op.error("uses an axis twice in one sharding");
    const { type } = values[n];
    // A mesh of one chosen device takes any tensor whole.
    const isWhole = mesh.axes.length === 0 && mesh.device_ids.length > 0;
    if (dim_shardings.length !== (type instanceof ShapedType && !isWhole ? type.rank : 0))
      throw op.error(`cannot shard ${counted(dim_shardings.length, "dimension")} of '${type}'`);
  });
  return true;
}

const shardingRules = {
  verifySymbolUses: (
    { operation, sharding, input }: ShardingConstraintOp | ReshardOp,
    symbols: SymbolTableCache,
  ): boolean => checkShardings(operation, [sharding], [input], symbols),
};

export const sdy: Dialect = SdyDialect.withHooks({
  ...syntaxHooks,
  ...shardingRuleHooks,
  attachments: [attachInterface(BytecodeInterface, "sdy", sdyEncoding), attachInterface(InlinerInterface, "sdy", {})],
  ShardingConstraintOp: shardingRules,
  ReshardOp: shardingRules,
  ManualComputationOp: {
    verifySymbolUses: ({ operation, in_shardings, out_shardings, tensors, results }, symbols) =>
      checkShardings(operation, in_shardings.shardings, tensors, symbols) &&
      checkShardings(operation, out_shardings.shardings, results, symbols),
  },
});
