// IR as text without its large constants. The text can still be read, though not run.
import { type Operation, printOperation } from "ods-ts";
import type { Source } from "../../../runtime/core/syntax/source.js";
import { MAX_CONSTANT_LENGTH, MAX_SHOWN_ELEMENTS } from "../limits.js";

const ELIDED = "dense_resource<__elided__>";
/** What a `Source` has in place of a long hex string. */
const WEIGHT = '"0x..."';

export interface Elided {
  readonly text: string;
  readonly isElided: boolean;
}

/** The data of resources is in a section at the end, and the IR can be read without it. */
const withoutResources = (text: string): string => text.replace(/^\{-#$[^]*?^#-\}$\n?/m, "");

export function printElided(module: Operation): Elided {
  let hasLargeResource = false;
  const standInFor = ({ length }: Uint8Array): string | undefined => {
    if (2 * length <= MAX_CONSTANT_LENGTH) return undefined;
    hasLargeResource = true;
    return "";
  };
  const text = printOperation(module, { elideElementsIfLarger: MAX_SHOWN_ELEMENTS, assumeVerified: true, standInFor });
  return {
    text: (hasLargeResource ? withoutResources(text) : text).trimEnd(),
    isElided: hasLargeResource || text.includes(ELIDED),
  };
}

/** Works on the text, so that comments and line numbers stay, and a file with errors can be shown too. */
export function elideSource(source: Source): Elided {
  const whole = source.text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const text = whole
    .replaceAll(`dense<${WEIGHT}>`, ELIDED)
    .replace(/\bdense<\[[-+\w\s.,()[\]]*>/g, (constant) =>
      constant.length > MAX_CONSTANT_LENGTH ? ELIDED + constant.replace(/[^\n]+/g, "") : constant,
    );
  const hasWeights = text.includes(WEIGHT);
  return { text: hasWeights ? withoutResources(text) : text, isElided: hasWeights || text !== whole };
}
