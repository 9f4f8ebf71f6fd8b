// A link has the work in its fragment, which a browser sends to no server.
import { MAX_TEXT_LENGTH } from "../limits.js";
import { parseWork, type Work } from "./work.js";

const PREFIX = "#work=";

export const isLink = (fragment: string): boolean => fragment.startsWith(PREFIX);

export async function linkTo(work: Work): Promise<string> {
  const packed = new Blob([JSON.stringify(work)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return new URL(PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""), location.href).href;
}

/** Rejects if the link is damaged, or would unpack to more than the limit. */
export async function workOfLink(fragment: string): Promise<Work> {
  const binary = atob(fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, output) {
      if ((length += piece.length) > MAX_TEXT_LENGTH) throw new RangeError("the link holds too much");
      output.enqueue(piece);
    },
  });
  const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]).stream();
  return parseWork(
    await new Response(packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).text(),
  );
}
