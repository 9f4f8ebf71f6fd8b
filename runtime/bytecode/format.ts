// The constants of MLIR's bytecode.

/** The first version of the format that has each feature. */
export const SINCE = {
  dialectVersions: 1,
  regionSections: 2,
  useListOrders: 3,
  optionalArgumentLocations: 4,
  properties: 5,
  packedSegmentSizes: 6,
} as const;
export const CURRENT_VERSION = 6;

/** In the order of their numbers. */
export const SECTIONS = [
  "string",
  "dialect",
  "entry",
  "entry size",
  "IR",
  "resource",
  "resource size",
  "dialect version",
  "property",
] as const;
export type SectionName = (typeof SECTIONS)[number];
/** Is set in the number of a section that states an alignment. */
export const ALIGNED_SECTION = 0x80;
export const PADDING = 0xcb;

/** The bits that tell which parts an op has. */
export const HAS_ATTRIBUTES = 1;
export const HAS_RESULTS = 2;
export const HAS_OPERANDS = 4;
export const HAS_SUCCESSORS = 8;
export const HAS_REGIONS = 16;
export const HAS_USE_LIST_ORDERS = 32;
export const HAS_PROPERTIES = 64;

/** The dialects that exist only in files, each with the dialect that brings its encoding. */
const CARRIERS: ReadonlyMap<string, string> = new Map([["vhlo", "stablehlo"]]);

/** The dialect that must be loaded to read what a file has under this name. */
export const carrierOf = (dialect: string): string => CARRIERS.get(dialect) ?? dialect;

export const RESOURCE_KINDS = ["blob", "bool", "string"] as const;

/** The producer that our files name. In them, `distinct[N]` means the same in the text of every entry. */
export const OWN_PRODUCER = "ods-ts";

/** The code of `builtin` for a line and column in a file. There are as many of those entries as ops. */
export const FILE_PLACE_CODE = 11;
