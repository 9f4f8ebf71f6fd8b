import type { Program } from "../protocol.js";
import type { Work } from "./work.js";

/** A dropped file, and the text that stands for it without its large constants. */
export interface Original {
  readonly file: File;
  readonly text: string;
}

/** The work at hand, which every part of the page shows and changes. */
export class Store {
  work: Work;
  original: Original | undefined;
  /** What an example, a file or a link last took the place of. */
  earlier: Work | undefined;
  /** Work from a link is held until the user asks to run it. No worker sees it before. */
  isHeld: boolean;
  readonly #listeners: ((before: Work) => void)[] = [];

  constructor(work: Work, isHeld: boolean, original: Original | undefined) {
    this.work = work;
    this.isHeld = isHeld;
    this.original = original;
  }

  /** The listener is also called at once. */
  subscribe(listener: (before: Work) => void): void {
    this.#listeners.push(listener);
    listener(this.work);
  }

  update(change: Partial<Work>): void {
    const before = this.work;
    this.work = { ...before, ...change };
    for (const listener of this.#listeners) listener(before);
  }

  /** The dropped file counts for as long as its text is not edited. */
  get originalFile(): File | undefined {
    return this.original?.text === this.work.ir ? this.original.file : undefined;
  }

  /** With the passes up to the chosen step, unless told how many. */
  program(passCount: number = this.work.step): Program {
    const { dialect, ir, passes } = this.work;
    return { dialect, ir, original: this.originalFile, passes: passes.slice(0, passCount) };
  }
}
