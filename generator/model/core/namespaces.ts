// How C++ code finds a name.
import { qualify } from "./fields.js";

export const namespaceOf = (cppName: string): string => cppName.slice(0, Math.max(cppName.lastIndexOf("::"), 0));

/** Tries `name` in `namespace` and each one around it, then in `mlir`, which dialects' sources open. */
export function resolveName<Found>(
  name: string,
  namespace: string,
  find: (cppName: string) => Found | undefined,
): Found | undefined {
  const parts = name.trim().startsWith("::") ? [] : namespace.split("::");
  for (let depth = parts.length; depth >= 0; depth--) {
    const found = find(qualify(parts.slice(0, depth).join("::"), name));
    if (found !== undefined) return found;
  }
  return find(qualify("mlir", name));
}
