// Where in a record's own text a mistake is shown.
import type { SourceLocation, TdRecord } from "../../tablegen/index.js";

/**
 * The first candidate that lies in the owner's own text, or else the owner's name. TableGen makes one record of equal
 * unnamed ones, so the place of a trait or a constraint may be in a class, or in an earlier op.
 */
export function placeIn(owner: TdRecord, ...candidates: readonly (SourceLocation | undefined)[]): SourceLocation {
  const { file, offset } = owner.location;
  return candidates.find((each) => each?.file === file && each.offset > offset) ?? owner.location;
}

export const placeOfTrait = (owner: TdRecord, trait: TdRecord, part?: SourceLocation): SourceLocation =>
  placeIn(owner, part, trait.location, ...trait.instantiatedFrom);
