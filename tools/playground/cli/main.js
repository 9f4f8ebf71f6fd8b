// `npm run playground`
import console from "node:console";
import { Command, InvalidArgumentError } from "commander";
import { buildSite } from "./build.js";
import { serveSite } from "./serve.js";

const FOLDER = "build/playground";

function readPort(text) {
  if (/^\d+$/.test(text) && +text >= 1 && +text <= 65535) return +text;
  throw new InvalidArgumentError("A port is a number from 1 to 65535.");
}

const command = new Command("npm run playground --")
  .description(`Builds the playground into ${FOLDER}, and serves it on 127.0.0.1.`)
  .option("--port <number>", "the port; by default, a free one from 8000 on", readPort)
  .option("--no-serve", "only build")
  .parse();
const { port, serve } = command.opts();

await buildSite(FOLDER);
console.log(`The site is in ${FOLDER}.`);
if (serve) {
  const { url } = await serveSite(FOLDER, port).catch((error) => command.error(`error: ${error.message}`));
  console.log(`Open ${url} in a browser. Ctrl+C ends the server.`);
}
