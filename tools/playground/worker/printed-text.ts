import { MAX_PRINTED_LENGTH } from "../limits.js";

/** These are sent at once, since the program may never print again, and no timer fires while it runs. */
const UNBATCHED_PIECES = 500;
const BATCH_MS = 100;

/** Passes on what a program prints, but not so much or so often that the page could no longer stop it. */
export class PrintedText {
  readonly #send: (text: string) => void;
  #room = MAX_PRINTED_LENGTH;
  #batch = "";
  #pieceCount = 0;
  #sentAt = 0;

  constructor(send: (text: string) => void) {
    this.#send = send;
  }

  readonly print = (text: string): void => {
    if (this.#room < 0) return;
    this.#batch += text.length > this.#room ? `${text.slice(0, this.#room)}\n… and more, which is not shown\n` : text;
    this.#room -= text.length;
    const isDue = this.#pieceCount++ < UNBATCHED_PIECES || performance.now() - this.#sentAt > BATCH_MS;
    if (isDue || this.#room < 0) this.flush();
  };

  flush(): void {
    if (this.#batch !== "") this.#send(this.#batch);
    [this.#batch, this.#sentAt] = ["", performance.now()];
  }
}
