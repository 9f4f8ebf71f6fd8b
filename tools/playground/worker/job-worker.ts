// Does the page's jobs, one at a time. Each imports only the code that it needs.
import type { Answer, JobInput, JobMessage, JobName, JobRequest, JobValue } from "../protocol.js";
import { problemsOfError } from "./problems.js";

type Handlers = { readonly [Name in JobName]: (input: JobInput<Name>) => Promise<Answer<JobValue<Name>>> };

const send = (message: JobMessage): void => self.postMessage(message);

const handlers: Handlers = {
  generate: async ({ dialect }) => (await import("./generate.js")).generateFiles(dialect),
  listPasses: async () => ({ value: await (await import("./passes.js")).listPasses(), problems: [] }),
  step: async (program) => ({ value: await (await import("./steps.js")).stepThrough(program), problems: [] }),
  draw: async (input) => (await import("./draw.js")).draw(input, input.part),
  listFunctions: async (program) => (await import("./run.js")).listFunctions(program),
  run: async (input) => (await import("./run.js")).run(input, input, (printed) => send({ printed })),
  openFile: async ({ file, dialect }) => (await import("./open-file.js")).openFile(file, dialect),
  async readBundledFile({ path }) {
    const installation = (await import("../../../generator/driver/bundled-installation.js")).bundledInstallation();
    return { value: installation.read(path.slice(installation.pathOf("").length)), problems: [] };
  },
};

async function answer<Name extends JobName>({ name, input }: JobRequest<Name>): Promise<void> {
  send({ answer: await handlers[name](input).catch((error: unknown) => ({ problems: problemsOfError(error) })) });
}

let queue: Promise<void> = Promise.resolve();
self.addEventListener("message", ({ data }: MessageEvent<JobRequest>) => void (queue = queue.then(() => answer(data))));
