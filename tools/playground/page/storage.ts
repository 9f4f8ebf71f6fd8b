// What the browser keeps between visits. It may refuse to keep anything, and the page works then too.
import type { Original } from "./store.js";
import { parseWork, type Work } from "./work.js";

const NAME = "ods-ts-playground";

type WorkKey = "work" | "earlier";

export function loadText(key: WorkKey | "theme"): string | undefined {
  try {
    return localStorage.getItem(`${NAME}/${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Tells whether it is saved. */
export function saveText(key: WorkKey | "theme", text: string): boolean {
  try {
    localStorage.setItem(`${NAME}/${key}`, text);
    return true;
  } catch {
    return false;
  }
}

export function loadWork(key: WorkKey): Work | undefined {
  try {
    return parseWork(loadText(key) ?? "");
  } catch {
    return undefined;
  }
}

export const saveWork = (key: WorkKey, work: Work): boolean => saveText(key, JSON.stringify(work));

/** A model's weights are too large for `localStorage`. */
function inDatabase<Result>(ask: (files: IDBObjectStore) => IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      const request = ask(transaction.objectStore("files"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

export const loadOriginal = (): Promise<Original | undefined> =>
  inDatabase<Original | undefined>((files) => files.get("original")).catch(() => undefined);

export const saveOriginal = (original: Original): Promise<boolean> =>
  inDatabase((files) => files.put(original, "original")).then(
    () => true,
    () => false,
  );
