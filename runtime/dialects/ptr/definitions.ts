// The hooks of the dialect's types and attributes.
import { BaseMemRefType, type Context, InvalidIRError, tryInterface, type Type } from "ods-ts";
import { PtrLikeTypeInterface } from "ods-ts/interfaces";
import type { PtrHooks } from "../../../generated/dialects/ptr.js";
import { pointerLayoutHooks } from "./layout.js";

/** The `index` of a `#ptr.spec` that states none. */
const NO_INDEX_WIDTH = 2 ** 32 - 1;

export const hasMetadata = (type: Type, context: Context): boolean =>
  type instanceof BaseMemRefType || tryInterface(type, PtrLikeTypeInterface, context)?.hasPtrMetadata() === true;

const allowed = (): boolean => true;

export const definitionHooks: Pick<PtrHooks, "PtrType" | "PtrMetadataType" | "GenericSpaceAttr" | "SpecAttr"> = {
  PtrType: { ...pointerLayoutHooks, hasPtrMetadata: () => false },
  PtrMetadataType: {
    verify({ type }, context) {
      if (!hasMetadata(type, context)) throw new InvalidIRError(`'${type}' has no metadata beside its address`);
    },
  },
  GenericSpaceAttr: {
    isValidLoad: allowed,
    isValidStore: allowed,
    isValidAtomicOp: allowed,
    isValidAtomicXchg: allowed,
    isValidAddrSpaceCast: allowed,
    isValidPtrIntCast: allowed,
  },
  SpecAttr: {
    verify({ size, abi, preferred, index }) {
      const widths = { size, abi, preferred, index: index === NO_INDEX_WIDTH ? size : index };
      for (const [name, bits] of Object.entries(widths)) {
        if (bits % 8 !== 0) throw new InvalidIRError(`'${name}' must be a multiple of 8 bits, but is ${bits}`);
      }
      if (preferred < abi) throw new InvalidIRError(`'preferred' (${preferred}) cannot be less than 'abi' (${abi})`);
    },
  },
};
