import { type PassFactory, unknownLocation } from "ods-ts";
import { StripDebugInfo, type StripDebugInfoOptions } from "../../generated/passes/strip-debuginfo.js";

/** Makes the location of every op and block argument unknown. */
export const stripDebugInfo: PassFactory<StripDebugInfoOptions> = /* @__PURE__ */ StripDebugInfo.implement((root) => {
  root.walk((op) => {
    op.location = unknownLocation;
    for (const region of op.regions) {
      for (const block of region.blocks) for (const argument of block.arguments) argument.location = unknownLocation;
    }
  });
});
