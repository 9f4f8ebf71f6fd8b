import * as registry from "ods-ts/driver";

const loadAll = <Loaded>(entries: readonly { load(): Promise<Loaded> }[]) =>
  Promise.all(entries.map((entry) => entry.load()));

export const bundledDialects = await loadAll(registry.bundledDialects);
export const bundledPasses = await loadAll(registry.bundledPasses);
