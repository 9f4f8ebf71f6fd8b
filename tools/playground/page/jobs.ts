// The page's end of the worker that generates, transforms, draws and runs.
import type { Answer, JobInput, JobMessage, JobName, JobValue } from "../protocol.js";
import { startWorker } from "./start-worker.js";

interface Pending {
  readonly resolve: (answer: Answer<unknown>) => void;
  readonly print: ((text: string) => void) | undefined;
}

const STOPPED: Answer<never> = { problems: [{ severity: "note", message: "Stopped." }] };
const FAILED: Answer<never> = {
  problems: [{ severity: "error", message: "The worker could not be loaded, or ran out of memory." }],
};

export const wasStopped = (answer: Answer<unknown>): boolean => answer === STOPPED;

export class Jobs {
  /** Hears whether any job is unanswered. */
  onBusy: (isBusy: boolean) => void = () => {};
  #worker: Worker | undefined;
  readonly #pending: Pending[] = [];
  readonly #last = new Map<JobName, { readonly key: string; readonly answer: Promise<Answer<unknown>> }>();

  ask<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    print?: Pending["print"],
  ): Promise<Answer<JobValue<Name>>> {
    (this.#worker ??= this.#start()).postMessage({ name, input });
    this.onBusy(true);
    const answer = new Promise<Answer<unknown>>((resolve) => this.#pending.push({ resolve, print }));
    return answer as Promise<Answer<JobValue<Name>>>;
  }

  /** The same, but the last answer serves again for the same input. */
  recall<Name extends JobName>(name: Name, input: JobInput<Name>): Promise<Answer<JobValue<Name>>> {
    const key = JSON.stringify(input, (_, value: unknown) =>
      value instanceof File ? [value.name, value.size, value.lastModified] : value,
    );
    if (this.#last.get(name)?.key !== key) this.#last.set(name, { key, answer: this.ask(name, input) });
    return this.#last.get(name)?.answer as Promise<Answer<JobValue<Name>>>;
  }

  /** The next job gets a new worker. */
  stop(answer: Answer<never> = STOPPED): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#last.clear();
    for (const { resolve } of this.#pending.splice(0)) resolve(answer);
    this.onBusy(false);
  }

  #start(): Worker {
    const worker = startWorker("job-worker");
    worker.onerror = () => this.stop(FAILED);
    worker.onmessage = ({ data }: MessageEvent<JobMessage>) => {
      if (worker !== this.#worker) return;
      if ("printed" in data) return this.#pending.at(0)?.print?.(data.printed);
      this.#pending.shift()?.resolve(data.answer);
      this.onBusy(this.#pending.length > 0);
    };
    return worker;
  }
}
