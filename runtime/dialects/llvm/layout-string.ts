// The grammar of LLVM's data layout strings, such as "e-m:e-i64:64-n8:16:32:64-S128".

/** What follows the `p` of a pointer's entry: its flags and its address space, and perhaps a name for that. */
export const POINTER_HEAD = /^([ue]*)(\d*)(?:\((?![PGA]\))[A-Za-z_]\w*\))?$/;

/** Tests what follows the letters that open an entry, split at colons. */
type Rule = (fields: readonly string[]) => boolean;

const fits = (text: string, bits: number): boolean => /^\d+$/.test(text) && Number(text) < 2 ** bits;
const isAddressSpace = (text: string): boolean => fits(text, 24);
const isPositive = (text: string): boolean => fits(text, 24) && Number(text) > 0;
const spellsZero = (text: string): boolean => /^0+$/.test(text);

/** In bits, and a power of two of bytes. */
const isAlignment = (text: string): boolean =>
  fits(text, 16) && Number(text) >= 8 && Number.isInteger(Math.log2(Number(text)));

/** A required alignment, and perhaps a preferred one that is no smaller. */
function areAlignments(fields: readonly string[], isRequired: (text: string) => boolean = isAlignment): boolean {
  if (fields.length === 0 || fields.length > 2 || !isRequired(fields[0])) return false;
  return fields.length === 1 || (isAlignment(fields[1]) && Number(fields[1]) >= Number(fields[0]));
}

const single =
  (test: (text: string) => boolean): Rule =>
  (fields) =>
    fields.length === 1 && test(fields[0]);

const isScalarEntry: Rule = ([size, ...alignments]) => isPositive(size) && areAlignments(alignments);

const isPointerEntry: Rule = (fields) => {
  const head = POINTER_HEAD.exec(fields[0]);
  if (!head || fields.length < 3 || fields.length > 5) return false;
  const [, flags, space] = head;
  // The pointers of address space 0 must be plain integers.
  if (!isAddressSpace(space || "0") || (flags !== "" && Number(space) === 0)) return false;
  const [, size, , , indexSize = size] = fields;
  return (
    isPositive(size) && areAlignments(fields.slice(2, 4)) && isPositive(indexSize) && Number(indexSize) <= Number(size)
  );
};

const RULES: readonly (readonly [opening: RegExp, rule: Rule])[] = [
  [/^[eE]/, single((rest) => rest === "")],
  [/^m:/, single((style) => /^[elmoxwa]$/.test(style))],
  [/^p/, isPointerEntry],
  [/^i/, (fields) => isScalarEntry(fields) && (Number(fields[0]) !== 8 || Number(fields[1]) === 8)],
  [/^[fv]/, isScalarEntry],
  [/^a0*:/, (fields) => areAlignments(fields, (text) => spellsZero(text) || isAlignment(text))],
  [/^ni:/, (spaces) => spaces.every(isPositive)],
  [/^n/, (widths) => widths.every(isPositive)],
  [/^(?:S|F[in])/, single(isAlignment)],
  [/^[PAG]/, single(isAddressSpace)],
  // An obsolete entry, which LLVM passes over.
  [/^s/, () => true],
];

function isValidEntry(entry: string): boolean {
  const found = RULES.find(([opening]) => opening.test(entry));
  return found !== undefined && found[1](entry.replace(found[0], "").split(":"));
}

/** The first entry of the layout that LLVM would refuse. */
export const findInvalidEntry = (layout: string): string | undefined =>
  layout === "" ? undefined : layout.split("-").find((entry) => !isValidEntry(entry));
