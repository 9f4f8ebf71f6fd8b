// How bytecode stores sdy's attributes. A portable artifact has them in the same form.
import { StringAttr } from "ods-ts";
import { type BytecodeEncoding, type BytecodeField, encoded, field } from "ods-ts/authoring";
import * as sdy from "../../../generated/dialects/sdy.js";

/** The lowest bit says whether there is one. */
const priority: BytecodeField<bigint | undefined> = {
  read(reader) {
    const stored = reader.readBigVarInt();
    return stored & 1n ? stored >> 1n : undefined;
  },
  write: (writer, value) => writer.writeVarInt(value === undefined ? 0n : (value << 1n) | 1n),
};

/** Unreduced axes came later, and what has any is stored under a code of its own. */
const isReduced = ({ unreduced_axes }: sdy.TensorShardingAttr): boolean => unreduced_axes.length === 0;

export const sdyEncoding: BytecodeEncoding = {
  attributes: () => {
    const { bigSignedVarInt: number, attribute, bool, list, string } = field;
    const [numbers, axes, mappings] = [
      list(number),
      list(attribute(sdy.AxisRefAttr)),
      list(attribute(sdy.TensorMappingAttr)),
    ];
    const sharding = {
      mesh_or_ref: attribute(),
      dim_shardings: list(attribute(sdy.DimensionShardingAttr)),
      replicated_axes: axes,
    };
    const perValue = { shardings: list(attribute(sdy.TensorShardingAttr)) };
    return [
      encoded(0, sdy.ManualAxesAttr, { value: list(attribute(StringAttr)) }),
      encoded(1, sdy.MeshAxisAttr, { name: string, size: number }),
      encoded(2, sdy.MeshAttr, { axes: list(attribute(sdy.MeshAxisAttr)), device_ids: numbers }),
      encoded(3, sdy.SubAxisInfoAttr, { pre_size: number, size: number }),
      encoded(4, sdy.AxisRefAttr, { name: string, sub_axis_info: field.optionalAttribute(sdy.SubAxisInfoAttr) }),
      encoded(5, sdy.DimensionShardingAttr, { axes, is_closed: bool, priority }),
      encoded(6, sdy.TensorShardingAttr, sharding, {
        when: isReduced,
        make: (parameters) => sdy.TensorShardingAttr.get({ ...parameters, unreduced_axes: [] }),
      }),
      encoded(7, sdy.TensorShardingPerValueAttr, perValue, { when: ({ shardings }) => shardings.every(isReduced) }),
      encoded(8, sdy.DimMappingAttr, { factor_indices: numbers }),
      encoded(9, sdy.TensorMappingAttr, { dim_mappings: list(attribute(sdy.DimMappingAttr)) }),
      encoded(10, sdy.OpShardingRuleAttr, {
        factor_sizes: numbers,
        operand_mappings: mappings,
        result_mappings: mappings,
        reduction: numbers,
        need_replication: numbers,
        permutation: numbers,
        blocked_propagation: numbers,
        is_custom_rule: bool,
      }),
      encoded(15, sdy.TensorShardingAttr, { ...sharding, unreduced_axes: axes }),
      encoded(16, sdy.TensorShardingPerValueAttr, perValue),
    ];
  },
};
