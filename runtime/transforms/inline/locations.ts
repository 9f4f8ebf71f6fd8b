import { CallSiteLoc, type Location, type Operation, UnknownLoc } from "ods-ts";

/** A longer chain could not be printed or read. It keeps the op's own place and the outermost calls. */
const MAX_CHAIN_LENGTH = 64;

function withRoomForOneMore(chain: Location): Location {
  let length = 1;
  for (let link = chain; link instanceof CallSiteLoc && length < MAX_CHAIN_LENGTH; link = link.caller) length++;
  return chain instanceof CallSiteLoc && length === MAX_CHAIN_LENGTH ? chain.caller : chain;
}

/** Adds `call` as the outermost caller to each location inside `copy`. */
export function addCallSite(copy: Operation, call: Location): void {
  if (call instanceof UnknownLoc) return;
  // The ops of one earlier call share their chain of callers, which is extended only once.
  const extended = new Map<Location, Location>();
  const extend = (location: Location): Location => {
    const links: Location[] = [];
    let next: Location | undefined = location;
    for (; next && !extended.has(next); next = next instanceof CallSiteLoc ? next.caller : undefined) links.push(next);
    let result = (next && extended.get(next)) ?? call;
    for (const link of links.reverse()) {
      result = new CallSiteLoc(link instanceof CallSiteLoc ? link.callee : link, withRoomForOneMore(result));
      extended.set(link, result);
    }
    return result;
  };
  copy.walk((op) => {
    op.location = extend(op.location);
    for (const region of op.regions) {
      for (const block of region.blocks) {
        for (const argument of block.arguments) argument.location = extend(argument.location);
      }
    }
  });
}
