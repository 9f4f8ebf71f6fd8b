import { getSystemErrorMap } from "node:util";
import { messageOf } from "../../shared/errors.js";

/** The input has errors, or the program fails. */
export const EXIT_FAILURE = 1;
/** The command line has errors. */
export const EXIT_BAD_USAGE = 2;

/** As in "ENOENT". */
export const errorCodeOf = (error: unknown): unknown =>
  error instanceof Error && "code" in error ? error.code : undefined;

export function fileError(action: "read" | "write", path: string, error: unknown): Error {
  const errno = error instanceof Error && "errno" in error ? Number(error.errno) : 0;
  return new Error(`cannot ${action} '${path}': ${getSystemErrorMap().get(errno)?.[1] ?? messageOf(error)}`);
}
