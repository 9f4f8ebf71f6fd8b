import { basename, dirname, normalize } from "pathe";

/** The files that the generator reads. Paths are the given ones, or are joined from those with `/`. */
export interface FileSystem {
  isFile(path: string): boolean;
  /** Gives the bytes, or text that is decoded already. Throws if the file cannot be read. */
  readFile(path: string): Uint8Array | string;
  /** The names in a folder, or none if it cannot be read. They are used only to suggest a file for a misspelt include. */
  list(folder: string): readonly string[];
}

/** A file system that holds the given files, by their paths. */
export function memoryFileSystem(files: Readonly<Record<string, Uint8Array | string>>): FileSystem {
  const byPath = new Map(Object.entries(files).map(([path, content]) => [normalize(path), content]));
  return {
    isFile: (path) => byPath.has(normalize(path)),
    readFile(path) {
      const content = byPath.get(normalize(path));
      if (content === undefined) throw new Error("no such file");
      return content;
    },
    list: (folder) => [...byPath.keys()].flatMap((path) => (dirname(path) === normalize(folder) ? basename(path) : [])),
  };
}
