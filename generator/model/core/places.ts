// Where in a record's own text a mistake is shown.
import type { SourceLocation, TdRecord } from "../../tablegen/index.js";

/** Equal traits are one record, made where it is first written. That may be in a class, or in an earlier op. */
export function placeIn(owner: TdRecord, ...candidates: readonly (SourceLocation | undefined)[]): SourceLocation {
  const { file, offset } = owner.location;
  return candidates.find((each) => each?.file === file && each.offset > offset) ?? owner.location;
}

export const placeOfTrait = (owner: TdRecord, trait: TdRecord, part?: SourceLocation): SourceLocation =>
  placeIn(owner, part, trait.location, ...trait.instantiatedFrom);
