const loaders = new Map<string, string>();

/** A worker from a file would heed only the policy in its server's headers. One from a blob inherits the page's. */
export function startWorker(name: "job-worker" | "language-worker"): Worker {
  const code = `import ${JSON.stringify(new URL(`${name}.js`, document.baseURI).href)};`;
  const url = loaders.get(name) ?? URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  loaders.set(name, url);
  return new Worker(url, { type: "module", name });
}
