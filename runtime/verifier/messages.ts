import type { Type } from "../core/types/index.js";

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const formatTypeList = (types: readonly Type[]): string => `(${types.join(", ")})`;
