import { getSystemErrorMap } from "node:util";
import { messageOf } from "../../shared/errors.js";

export function fileError(action: "read" | "write", path: string, error: unknown): Error {
  const errno = error instanceof Error && "errno" in error ? Number(error.errno) : 0;
  return new Error(`cannot ${action} '${path}': ${getSystemErrorMap().get(errno)?.[1] ?? messageOf(error)}`);
}
