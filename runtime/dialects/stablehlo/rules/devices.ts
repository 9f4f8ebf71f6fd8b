// The rules of the ops that involve other devices or the host.
import {
  ArrayAttr,
  type Attribute,
  DenseElementsAttr,
  DYNAMIC,
  i32,
  IntegerAttr,
  IntegerType,
  type Operation,
  SymbolRefAttr,
  type SymbolTableCache,
  TensorType,
  type Type,
} from "ods-ts";
import { equal, formatTypeList, mayAllEqual, typesOf } from "ods-ts/authoring";
import {
  type AllReduceOp,
  FutureType,
  ReplicaGroupMeshAxesAttr,
  type SendOp,
  TokenType,
} from "../../../../generated/dialects/stablehlo.js";
import { argumentTypes, checkDimensions, checkLength, checkShapesAgree, returnedTypes, type Tensor } from "./checks.js";
import { checkReducer } from "./reducers.js";
import { extentsOf, resized, scalarOf, tensorOf } from "./sizes.js";
import type { Rules } from "./types.js";

const givesToken = { inferReturnTypes: (): Type[] => [TokenType.get()] };
const givesId = { inferReturnTypes: (): Type[] => [scalarOf(IntegerType.get(32, "unsigned"))] };

/** The entries of a table of device numbers, which is refused unless it is a matrix. */
function idsIn(op: Operation, name: string, table: DenseElementsAttr): number[] {
  if (table.type.rank !== 2) throw op.error(`needs a matrix for '${name}'`);
  // Two equal entries of a splat show all that more would.
  const count = table.isSplat ? Math.min(table.elementCount, 4) : table.elementCount;
  return Array.from({ length: count }, (_, n) => table.elementAt(n)).map((id) =>
    id instanceof IntegerAttr ? Number(id.value) : -1,
  );
}

function checkDistinct(op: Operation, what: string, ids: readonly number[]): void {
  if (ids.some((id) => id < 0) || new Set(ids).size < ids.length)
    throw op.error(`needs ${what} that are distinct, and not negative`);
}

interface Collective {
  readonly operation: Operation;
  readonly replica_groups: Attribute;
  readonly use_global_device_ids?: boolean;
  readonly channel_handle?: { readonly handle: bigint } | undefined;
}

/** Together the groups hold the devices from 0 to some number, each once. -1 pads a group that `mayBeUneven`. */
function checkGroups(
  op: Collective,
  { mayBeUneven = false, leastChannel = 1n }: { mayBeUneven?: boolean; leastChannel?: bigint } = {},
): void {
  const { operation, replica_groups: groups, use_global_device_ids: isGlobal } = op;
  if (isGlobal && (op.channel_handle?.handle ?? 0n) < leastChannel)
    throw operation.error(`needs a channel of at least ${leastChannel} for global device ids`);
  if (!(groups instanceof DenseElementsAttr)) return;
  const all = idsIn(operation, "replica_groups", groups);
  if (isGlobal && all.length === 0) throw operation.error("needs replica groups for global device ids");
  const ids = mayBeUneven ? all.filter((id) => id !== -1) : all;
  checkDistinct(operation, "replica ids", ids);
  if (ids.some((id) => id >= ids.length)) throw operation.error("leaves a replica out of its groups");
}

export function checkMeshExists({ operation, replica_groups }: Collective, symbols: SymbolTableCache): boolean {
  const mesh = replica_groups instanceof ReplicaGroupMeshAxesAttr ? replica_groups.mesh : undefined;
  if (mesh instanceof SymbolRefAttr && !symbols.lookup(operation, mesh))
    throw operation.error(`refers to the mesh '${mesh}', which does not exist`);
  return true;
}

/** `whole` is some number of `piece`s, joined along `dim`. */
function checkPieces(op: Operation, piece: Tensor, whole: Tensor, dim: number): void {
  checkDimensions(op, "its dimension", [dim], piece.type.rank);
  checkShapesAgree(
    op,
    "the other sizes of operand and result",
    piece.type.shape.toSpliced(dim, 1, 0),
    whole.type.shape.toSpliced(dim, 1, 0),
  );
  checkLength(op, "its result's shape", whole.type.rank, piece.type.rank);
  const [part, all] = [piece.type.shape[dim], whole.type.shape[dim]];
  if (part === 0 || (part !== DYNAMIC && all !== DYNAMIC && all % part !== 0))
    throw op.error(`needs '${whole.type}' to be a whole number of '${piece.type}' along dimension ${dim}`);
}

function inferCombined(op: Collective & Pick<AllReduceOp, "computation">, operands: readonly Tensor[]): Type[] {
  checkGroups(op, { mayBeUneven: true });
  return operands.map(({ type }) => type.withElementType(checkReducer(op.operation, op.computation.entry, [type])[0]));
}

function checkChannel(
  { operation, channel_handle, is_host_transfer }: Pick<SendOp, "operation" | "channel_handle" | "is_host_transfer">,
  hostKind: bigint,
): void {
  const kind = is_host_transfer ? hostKind : 1n;
  if (channel_handle.type !== kind)
    throw operation.error(`needs a channel of type ${kind}, as 'is_host_transfer' is ${is_host_transfer}`);
}

function checkTensorsThenToken(op: Operation): void {
  const types = op.resultTypes;
  if (!(types.at(-1) instanceof TokenType) || !types.slice(0, -1).every((type) => type instanceof TensorType))
    throw op.error(`must give tensors and then a token, but gives ${formatTypeList(types)}`);
}

const MAY_BE_ASYNC = /^stablehlo\.(all_\w+|collective_\w+|reduce_scatter|slice|dynamic_slice|dynamic_update_slice)$/;

/** The tensors that are sent. With `has_dynamic_root`, the last operand names a device for each of them. */
function withoutRoots(op: Operation, operands: readonly Tensor[]): readonly Tensor[] {
  const roots = op.attribute("has_dynamic_root") ? operands.at(-1)?.type : undefined;
  const sent = roots ? operands.slice(0, -1) : operands;
  if (sent.length === 0) throw op.error("needs at least one tensor to send");
  if (roots && (roots.elementType !== i32 || !mayAllEqual(roots.shape, [sent.length])))
    throw op.error(`needs a 'tensor<${sent.length}xi32>' for its roots, not '${roots}'`);
  return sent;
}

export const deviceRules = {
  CreateTokenOp: givesToken,
  AfterAllOp: givesToken,
  OutfeedOp: givesToken,
  ReplicaIdOp: givesId,
  PartitionIdOp: givesId,
  InfeedOp: {
    verify({ operation, layout, results }) {
      checkTensorsThenToken(operation);
      if (!layout) return;
      checkLength(operation, "'layout'", layout.length, results.length - 1);
      if (
        !layout.every((each) => each instanceof ArrayAttr && each.elements.every((dim) => dim instanceof IntegerAttr))
      )
        throw operation.error("needs a list of integers for each entry of 'layout'");
    },
  },
  SendOp: {
    inferReturnTypes(op) {
      checkChannel(op, 2n);
      return [TokenType.get()];
    },
  },
  RecvOp: {
    verify(op) {
      checkChannel(op, 3n);
      checkTensorsThenToken(op.operation);
    },
  },
  AllGatherOp: {
    verify(op) {
      checkGroups(op, { leastChannel: 0n });
      op.operands.forEach((operand, n) => checkPieces(op.operation, operand, op.results[n], Number(op.all_gather_dim)));
    },
  },
  AllReduceOp: { inferReturnTypes: (op) => inferCombined(op, op.operands) },
  CollectiveReduceOp: {
    inferReturnTypes: (op) => inferCombined(op, withoutRoots(op.operation, op.operands)),
  },
  ReduceScatterOp: {
    verifyRegions(op) {
      const { operation, operand, result } = op;
      checkGroups(op);
      const [total] = checkReducer(operation, op.computation.entry, [operand.type]);
      if (result.type.elementType !== total) throw operation.error(`needs a result with the element type '${total}'`);
      if (operand.type.shape[Number(op.scatter_dimension)] === 0) throw operation.error("has nothing to scatter");
      checkPieces(operation, result, operand, Number(op.scatter_dimension));
    },
  },
  AllToAllOp: {
    inferReturnTypes(op) {
      const { operation, replica_groups: groups } = op;
      const [split, concat, count] = [op.split_dimension, op.concat_dimension, op.split_count].map(Number);
      checkGroups(op);
      if (groups instanceof DenseElementsAttr && groups.type.shape[0] > 0)
        checkLength(operation, "each replica group", groups.type.shape[1], count);
      return op.operands.map(({ type }) => {
        checkDimensions(operation, "'split_dimension'", [split], type.rank);
        checkDimensions(operation, "'concat_dimension'", [concat], type.rank);
        if (type.shape[split] !== DYNAMIC && type.shape[split] % count !== 0)
          throw operation.error(`cannot cut ${type.shape[split]} elements into ${count} pieces`);
        const extents = extentsOf(type);
        extents[split] = resized(extents[split], (size) => Math.floor(size / count));
        extents[concat] = resized(extents[concat], (size) => size * count);
        return tensorOf(extents, type.elementType);
      });
    },
  },
  CollectiveBroadcastOp: {
    inferReturnTypes(op) {
      if (op.replica_groups instanceof DenseElementsAttr)
        checkDistinct(op.operation, "replica ids", idsIn(op.operation, "replica_groups", op.replica_groups));
      return withoutRoots(op.operation, op.operands).map(({ type }) => type);
    },
  },
  CollectivePermuteOp: {
    inferReturnTypes({ operation, operand, source_target_pairs }) {
      const ids = idsIn(operation, "source_target_pairs", source_target_pairs);
      checkLength(operation, "each row of 'source_target_pairs'", source_target_pairs.type.shape[1], 2);
      ["sources", "targets"].forEach((what, side) =>
        checkDistinct(
          operation,
          what,
          ids.filter((_, n) => n % 2 === side),
        ),
      );
      return [operand.type];
    },
  },
  AsyncStartOp: {
    inferReturnTypes({ operation, operands, body: { entry } }) {
      if (!equal(argumentTypes(entry), typesOf(operands)))
        throw operation.error(`needs a region that takes ${formatTypeList(typesOf(operands))}`);
      if (entry.operations.length !== 2 || !MAY_BE_ASYNC.test(entry.operations[0].name))
        throw operation.error("needs a region that holds one collective or slice, and a return");
      return [FutureType.get({ types: returnedTypes(entry) })];
    },
  },
  AsyncDoneOp: { inferReturnTypes: ({ operand }) => operand.type.types },
} satisfies Rules;
