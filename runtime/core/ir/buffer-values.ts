// The values that the methods of `BufferizableOpInterface` exchange.
import type { Attribute } from "../attributes/index.js";
import type { BaseMemRefType, IndexType, MemRefType, RankedTensorType } from "../types/index.js";
import type { Operation } from "./operation.js";
import type { Rewriter } from "./rewriter.js";
import type { Use, Value } from "./value.js";

/** What an op does with the buffer of one tensor operand. `{}` says that it needs only the shape. */
export interface BufferAccess {
  /** Whether it needs the elements. A write that leaves some of them as they are does. */
  readonly reads?: boolean;
  /** If the old tensor is still needed, the op is given another buffer, which is a copy if it also `reads`. */
  readonly writes?: boolean;
  /** The result that this buffer holds afterwards. If several operands name one result, it may be in any of them. */
  readonly result?: Value | undefined;
  /** Whether `result` sees the buffer in another shape, or sees the slice that the op's offsets, sizes and strides pick. */
  readonly isView?: boolean;
  /** The operand that is written over the op's slice of the buffer, or over all of it if the op has no slice. */
  readonly inserted?: Value;
  /** The block argument that stands for the buffer in a region whose runs each insert a part of it. */
  readonly argument?: Value;
  /** Whether the buffer can be reached later other than through a tensor, so that nothing may be written over it. */
  readonly keeps?: boolean;
}

/**
 * Where the buffer of a result comes from.
 * - "new": the op allocates and fills it.
 * - "empty": the op allocates it, and its elements are undefined.
 * - "readOnly": it belongs to something else, as a constant does.
 * - "borrowed": it belongs to something else, which lets it be written.
 */
export type BufferOrigin = "new" | "empty" | "readOnly" | "borrowed";

/** Builds before the op that is being bufferized, and knows the buffer of each tensor. */
export interface BufferRewriter extends Rewriter {
  /**
   * A memref with the tensor's shape and any strided layout. To write, ask for the buffer of the access's `result`,
   * or of the `Use`: that of the old tensor is only for reading.
   */
  bufferOf(tensor: Value<RankedTensorType>): Value<MemRefType>;
  bufferOf(tensor: Value | Use): Value<BaseMemRefType>;
  /** Makes the buffer of a result, from one size for each `?` in its shape. */
  allocate(result: Value, dynamicSizes?: readonly Value<IndexType>[], memorySpace?: Attribute): Value<MemRefType>;
  /** Gives a result its buffer, or if it is no tensor, the value that replaces it. */
  bind(result: Value, value: Value): void;
  /** Makes the same op on buffers and without its tensor results, moves the regions there, and binds its other results. */
  rebuildOnBuffers(): Operation;
}
