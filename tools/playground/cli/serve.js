import { context } from "esbuild";

/** Serves a folder to this machine alone. Without a port, it takes a free one from 8000 on. */
export async function serveSite(folder, port) {
  const server = await context({ logLevel: "silent" });
  try {
    const served = await server.serve({ servedir: folder, host: "127.0.0.1", port });
    return { url: `http://127.0.0.1:${served.port}/`, close: () => server.dispose() };
  } catch (error) {
    await server.dispose();
    throw error;
  }
}
