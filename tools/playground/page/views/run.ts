// Calls a function of the IR at the chosen step, and shows what it prints and gives.
import type { Answer, ShownValue, Signature } from "../../protocol.js";
import { div, element, fill, setOptions, span } from "../dom.js";
import { type Jobs, wasStopped } from "../jobs.js";
import type { Store } from "../store.js";
import { hasSameSources } from "../work.js";
import { emptyState, type View } from "./view.js";

/** It suits every type, since one number fills a whole tensor. */
const DEFAULT_ARGUMENT = "1";

const outputBlock = (label: string, type: string, text: HTMLElement): HTMLElement =>
  div("block", div("label", label, span("tok-typeName", type)), text);

const valueBlock = ({ label, type, text }: ShownValue): HTMLElement =>
  outputBlock(label, type, element("pre", { className: "value" }, text));

export class RunView implements View {
  readonly element: HTMLElement;
  readonly followsSteps = true;
  readonly #store: Store;
  readonly #jobs: Jobs;
  readonly #functions = element("select", { ariaLabel: "Function" });
  readonly #type = span("summary mono");
  readonly #arguments = div("arguments");
  readonly #start = element("button", { className: "primary", title: "Ctrl+Enter" }, "Run function");
  readonly #output = element("div", { className: "output", role: "log", ariaLabel: "Output", tabIndex: 0 });
  #listed: Answer<readonly Signature[]> | undefined;
  #signature: Signature | undefined;
  #isRequested = false;
  #isRunning = false;

  /** `onRequest` is to have `refresh` called, which then runs the function. */
  constructor(store: Store, jobs: Jobs, onRequest: () => void) {
    this.#store = store;
    this.#jobs = jobs;
    this.#functions.onchange = () => store.update({ entry: this.#functions.value.slice(1), args: [] });
    const form = element("form", {}, div("toolbar", this.#functions, this.#type, this.#start), this.#arguments);
    form.onsubmit = (event) => (event.preventDefault(), onRequest());
    this.element = div("view", form, this.#output);
    // Nobody waits for the result of a program that has since been changed.
    store.subscribe((before) => this.#isRunning && !hasSameSources(before, store.work) && jobs.stop());
  }

  /** A request during a run is dropped, or Stop would seem not to work. */
  request(): void {
    this.#isRequested = !this.#isRunning;
  }

  async refresh(): Promise<Answer<unknown>> {
    const isRequested = this.#isRequested;
    this.#isRequested = false;
    const program = this.#store.program();
    const listed = await this.#jobs.recall("listFunctions", program);
    const signature = this.#choose(listed);
    if (!isRequested || !signature) return listed;
    const args = signature.inputs.map((_, n) => this.#store.work.args[n]?.trim() || DEFAULT_ARGUMENT);
    const printed = new Text();
    const block = Object.assign(outputBlock("Printed", "", element("pre", { className: "printed" }, printed)), {
      hidden: true,
    });
    const state = div("state", "Running…");
    fill(this.#output, block, state);
    const print = (text: string): void => (printed.appendData(text), void (block.hidden = false));
    this.#isRunning = true;
    const answer = await this.#jobs.ask("run", { ...program, entry: signature.name, args }, print);
    this.#isRunning = false;
    state.before(...(answer.value ?? []).map(valueBlock));
    state.textContent = `@${signature.name} ${answer.value ? "returned" : wasStopped(answer) ? "was stopped" : "failed"}.`;
    // The line above has said so, and the button starts it again.
    return wasStopped(answer) ? listed : answer;
  }

  #choose(listed: Answer<readonly Signature[]>): Signature | undefined {
    const all = listed.value ?? [];
    const named = (wanted: string): Signature | undefined => all.find(({ name }) => name === wanted);
    const signature = named(this.#store.work.entry) ?? named("main") ?? all.at(0);
    if (listed !== this.#listed || signature !== this.#signature) this.#showForm(all, signature);
    [this.#listed, this.#signature] = [listed, signature];
    return signature;
  }

  #showForm(all: readonly Signature[], signature: Signature | undefined): void {
    const { name = "", inputs = [], results = [] } = signature ?? {};
    setOptions(this.#functions, [...new Set(all.map((each) => `@${each.name}`))], `@${name}`);
    this.#functions.hidden = this.#start.disabled = !signature;
    this.#type.textContent = signature ? `(${inputs.join(", ")}) → (${results.join(", ")})` : "";
    const fields = inputs.map((_, n) =>
      element("input", { value: this.#store.work.args[n] ?? "", placeholder: DEFAULT_ARGUMENT, spellcheck: false }),
    );
    this.#arguments.oninput = () => this.#store.update({ args: fields.map(({ value }) => value) });
    fill(
      this.#arguments,
      ...fields.map((field, n) =>
        element("label", {}, span("", `Argument ${n}`), span("tok-typeName", inputs[n]), field),
      ),
    );
    const advice = inputs.some((type) => type.includes("<"))
      ? "Write lists such as [[1, 2], [3, 4]], or one number for all the elements."
      : "The function is compiled to WebAssembly, and runs in this browser.";
    fill(
      this.#output,
      signature
        ? emptyState("Ready to run", advice)
        : emptyState("Nothing to run", "There is no func.func with a body at this step."),
    );
  }
}
