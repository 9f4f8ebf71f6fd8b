// Puts the page together.
import { button, div, element } from "./dom.js";
import { header } from "./header.js";
import { Jobs } from "./jobs.js";
import { bindKeys } from "./keys.js";
import { noticeArea } from "./notice.js";
import { acceptDrops, openFiles } from "./open-files.js";
import { Results } from "./results.js";
import { backToOwnWork, openStore, replaceWork } from "./session.js";
import { Sources } from "./sources.js";
import { emptyState } from "./views/view.js";

const store = await openStore();
const jobs = new Jobs();
const sources = new Sources(store, jobs);

function stop(): void {
  jobs.stop();
  void sources.stopServerIfStuck();
}

const heldNotice = emptyState("This work came from a link", "Nothing has been run. Read it first, if you like.");
heldNotice.append(
  div(
    "row",
    button("Start working on it", () => replaceWork(store, store.work), { className: "primary" }),
    button("Back to my own work", () => backToOwnWork(store)),
  ),
);

const results = new Results(store, jobs, { reveal: (place) => sources.reveal(place), stop, heldNotice });
const open = (files: readonly File[]): void => void openFiles(files, store, jobs);

document.body.prepend(header(store, open), element("main", {}, sources.element, results.element), noticeArea);
acceptDrops(open);
bindKeys({ run: () => results.run(), stop });
