import type { Type } from "../core/types/index.js";

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const typeList = (types: readonly Type[]): string => `(${types.join(", ")})`;
