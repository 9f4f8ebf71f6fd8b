import type { PassFactory } from "ods-ts";
import { isPowerOfTwo } from "ods-ts/authoring";
import { BufferizeAndFreePass } from "../../../generated/passes/bufferize-and-free.js";
import {
  OneShotBufferizePass,
  type OneShotBufferizePassOptions,
} from "../../../generated/passes/one-shot-bufferize.js";
import type { LoweringStep } from "ods-ts/to-loops";
import { bufferize } from "./bufferize.js";
import { freeBuffers } from "./freeing/index.js";
import { lowerToMemRef } from "./to-memref.js";

/** Turns tensors into memrefs, and updates those in place wherever the old elements are not needed. */
export const oneShotBufferize: PassFactory<OneShotBufferizePassOptions> =
  /* @__PURE__ */ OneShotBufferizePass.implement((root, options) => {
    const { bufferAlignment, dialectFilter, copyBeforeWrite, noAnalysisFuncFilter } = options;
    if (bufferAlignment !== 0 && !isPowerOfTwo(BigInt(bufferAlignment))) {
      throw root.error(`cannot be bufferized with buffer-alignment=${bufferAlignment}, which is no power of two`);
    }
    const convertsFunctions =
      options.bufferizeFunctionBoundaries && (dialectFilter.length === 0 || dialectFilter.includes("func"));
    if (convertsFunctions && !root.hasTrait("SymbolTable")) {
      throw root.error("is no symbol table, so bufferize-function-boundaries cannot see all the calls");
    }
    bufferize(root, {
      boundaryLayout: convertsFunctions ? options.functionBoundaryTypeConversion : undefined,
      alignment: bufferAlignment,
      assumesIdentity: options.unknownTypeConversion === "identity-layout-map",
      allowsUnknownOps: options.allowUnknownOps,
      dialects: dialectFilter,
      forbidsNewBuffersFromLoops: !options.allowReturnAllocsFromLoops,
      alwaysCopies: (name) => copyBeforeWrite || noAnalysisFuncFilter.some((each) => each === name),
    });
  });

/** Turns all tensors into memrefs, and frees each of those after its last use. It leaves the program's own memrefs alone. */
export const bufferizeAndFree: PassFactory = /* @__PURE__ */ BufferizeAndFreePass.implement((root) => {
  const made = bufferize(root, {
    boundaryLayout: "visible-strides",
    alignment: 64,
    assumesIdentity: true,
    freesAll: true,
  });
  freeBuffers(root, made);
  lowerToMemRef(root);
});

export const bufferizationStep: LoweringStep = {
  isNeeded: (has) => has.tensors || has.dialect("bufferization"),
  passes: () => [bufferizeAndFree()],
};
