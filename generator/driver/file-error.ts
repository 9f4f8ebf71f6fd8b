import { messageOf } from "../../shared/errors.js";

/** A file that cannot be read or written. The message names the file and the cause. */
export class FileError extends Error {
  readonly path: string;

  constructor(action: string, path: string, cause: unknown) {
    const message = messageOf(cause);
    // Node.js puts the system's reason between an error code and the call, as in "ENOENT: no such file, open 'x'".
    super(`cannot ${action} '${path}': ${/^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message}`);
    this.path = path;
  }
}

/** Turns whatever `act` throws into a FileError. */
export function onFile<Result>(action: string, path: string, act: () => Result): Result {
  try {
    return act();
  } catch (error) {
    throw new FileError(action, path, error);
  }
}
