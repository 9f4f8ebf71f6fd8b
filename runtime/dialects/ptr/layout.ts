// The size and alignment of `!ptr.ptr`, which a data layout states with a `#ptr.spec`.
import { type Attribute, type DataLayout, type DataLayoutDialectMethods, InvalidIRError, type Type } from "ods-ts";
import { checkNestedAlignment } from "ods-ts/authoring";
import { type PtrHooks, PtrType, SpecAttr } from "../../../generated/dialects/ptr.js";

/** In bits. */
type Widths = Pick<SpecAttr, "size" | "abi" | "preferred">;

const DEFAULT_WIDTHS: Widths = { size: 64, abi: 64, preferred: 64 };

function readSpec(key: Type, value: Attribute): SpecAttr {
  if (value instanceof SpecAttr) return value;
  throw new InvalidIRError(`the entry for '${key}' takes a #ptr.spec, but is ${value}`);
}

/** A pointer that has no entry is like those of the default memory space. */
function widthsOf(type: PtrType, layout: DataLayout): Widths {
  const memorySpace = layout.entry("dlti.default_memory_space");
  const value = layout.entry(type) ?? (memorySpace && layout.entry(PtrType.get({ memorySpace })));
  return value ? readSpec(type, value) : DEFAULT_WIDTHS;
}

const inBytes = (bits: number): number => Math.max(1, bits / 8);

export const pointerLayoutHooks: Omit<PtrHooks["PtrType"], "hasPtrMetadata"> = {
  getTypeSizeInBits: (type, layout) => widthsOf(type, layout).size,
  getABIAlignment: (type, layout) => inBytes(widthsOf(type, layout).abi),
  getPreferredAlignment: (type, layout) => inBytes(widthsOf(type, layout).preferred),
};

export const layoutMethods: DataLayoutDialectMethods = {
  verifyEntry(key, value, enclosing) {
    if (!(key instanceof PtrType)) return;
    const inner = readSpec(key, value);
    if (!enclosing.entry(key)) return;
    const outer = widthsOf(key, enclosing);
    if (inner.size !== outer.size)
      throw new InvalidIRError(`'${key}' cannot have ${inner.size} bits inside an op that gives it ${outer.size}`);
    checkNestedAlignment(key, inBytes(inner.abi), inBytes(outer.abi));
  },
};
