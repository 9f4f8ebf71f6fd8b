// Where the work comes from, and where it is kept.
import { EXAMPLES } from "../examples/index.js";
import { isLink, linkTo, workOfLink } from "./link.js";
import { notify } from "./notice.js";
import { loadOriginal, loadWork, saveWork } from "./storage.js";
import { Store } from "./store.js";
import { hasSameSources, type Work } from "./work.js";

const SAVE_AFTER_MS = 300;

const ownWork = (): Work => loadWork("work") ?? EXAMPLES[0].work;
const leaveLink = (): void => history.replaceState(null, "", location.pathname + location.search);

async function linkedWork(): Promise<Work | undefined> {
  if (!isLink(location.hash)) return undefined;
  try {
    return await workOfLink(location.hash);
  } catch {
    notify("The link is cut short or damaged, so this is your own work.");
    leaveLink();
    return undefined;
  }
}

/** Held work is kept in the address, so that it never takes the place of the user's own. */
async function save(store: Store): Promise<void> {
  if (!store.isHeld) {
    if (!saveWork("work", store.work)) notify("The browser does not keep this work, so a reload loses it.");
    return;
  }
  const link = await linkTo(store.work);
  if (store.isHeld) history.replaceState(null, "", link);
}

function saveAfterChanges(store: Store): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const flush = (): void => {
    if (timer !== undefined) void save(store);
    clearTimeout(timer);
    timer = undefined;
  };
  store.subscribe((before) => {
    if (before !== store.work) timer ??= setTimeout(flush, SAVE_AFTER_MS);
  });
  addEventListener("pagehide", flush);
}

export async function openStore(): Promise<Store> {
  const [linked, original] = await Promise.all([linkedWork(), loadOriginal()]);
  const store = new Store(linked ?? ownWork(), linked !== undefined, original);
  store.earlier = loadWork("earlier");
  saveAfterChanges(store);
  // A link that is pasted into this page's address changes only the fragment.
  addEventListener("hashchange", () => isLink(location.hash) && location.reload());
  return store;
}

/** Starts on other work. What the user had written can be had back from the list of examples. */
export function replaceWork(store: Store, work: Work): void {
  const own = store.isHeld ? ownWork() : store.work;
  const isWorthKeeping = !hasSameSources(own, work) && !EXAMPLES.some((example) => hasSameSources(example.work, own));
  if (isWorthKeeping) saveWork("earlier", (store.earlier = own));
  store.isHeld = false;
  leaveLink();
  store.update(work);
}

export const backToOwnWork = (store: Store): void => replaceWork(store, ownWork());
