// The graph of the IR at the chosen step, which can be zoomed and dragged.
import type { Answer, Drawing } from "../../protocol.js";
import { button, div, element, fill, setOptions, span, symbolButton } from "../dom.js";
import type { Jobs } from "../jobs.js";
import { renderGraph } from "../sanitize.js";
import type { Store } from "../store.js";
import { emptyState, type View } from "./view.js";

const ZOOM = { least: 0.02, most: 3, step: 1.25, leastReadable: 0.7, mostFitted: 1.15 };

export class GraphView implements View {
  readonly element: HTMLElement;
  readonly followsSteps = true;
  readonly #store: Store;
  readonly #jobs: Jobs;
  readonly #parts = element("select", { ariaLabel: "Part to draw" });
  readonly #canvas = element("div", { className: "canvas", tabIndex: 0, role: "group", ariaLabel: "Graph" });
  #shown: Answer<Drawing> | undefined;
  #svg: SVGSVGElement | undefined;
  #scale = 1;

  constructor(store: Store, jobs: Jobs) {
    this.#store = store;
    this.#jobs = jobs;
    this.#parts.onchange = () => store.update({ part: this.#parts.value });
    const zoom = span(
      "controls",
      symbolButton("−", "Zoom out", () => this.#zoomTo(this.#scale / ZOOM.step)),
      symbolButton("+", "Zoom in", () => this.#zoomTo(this.#scale * ZOOM.step)),
      button("Fit", () => this.#zoomTo(this.#fittingScale())),
    );
    const legend = span("summary", "Solid arrows carry values, and dashed ones control");
    this.element = div("view", div("toolbar", this.#parts, legend, zoom), this.#canvas);
    this.#followPointer();
  }

  async refresh(): Promise<Answer<unknown>> {
    const answer = await this.#jobs.recall("draw", { ...this.#store.program(), part: this.#store.work.part });
    // A drawing cannot be fitted to a canvas that has left the page.
    if (!this.element.isConnected) return answer;
    if (answer !== this.#shown) this.#show(answer);
    return (this.#shown = answer);
  }

  #show({ value: drawing, problems }: Answer<Drawing>): void {
    const reason = problems.length > 0 ? "The message above says why." : "There are no ops at this step.";
    setOptions(this.#parts, drawing?.parts ?? [], drawing?.part ?? "");
    this.#parts.hidden = !drawing;
    this.#svg = drawing && renderGraph(drawing.svg);
    fill(this.#canvas, this.#svg ?? emptyState("Nothing to draw", reason));
    this.#zoomTo(Math.max(this.#fittingScale(), ZOOM.leastReadable));
    // A large graph opens on its topmost node, since its corners are often blank.
    const tops = [...this.#canvas.querySelectorAll(".node")].map((node) => node.getBoundingClientRect());
    const top = tops.sort((a, b) => a.top - b.top).at(0);
    const frame = this.#canvas.getBoundingClientRect();
    if (top) this.#canvas.scrollTo(this.#canvas.scrollLeft + top.left - frame.left - (frame.width - top.width) / 2, 0);
  }

  #fittingScale(): number {
    const { width = 1, height = 1 } = this.#svg?.viewBox.baseVal ?? {};
    return Math.min((this.#canvas.offsetWidth - 2) / width, (this.#canvas.offsetHeight - 2) / height, ZOOM.mostFitted);
  }

  /** What is in the middle stays there. */
  #zoomTo(wanted: number): void {
    const [svg, canvas] = [this.#svg, this.#canvas];
    if (!svg) return;
    const x = (canvas.scrollLeft + canvas.clientWidth / 2) / canvas.scrollWidth;
    const y = (canvas.scrollTop + canvas.clientHeight / 2) / canvas.scrollHeight;
    this.#scale = Math.max(ZOOM.least, Math.min(wanted, ZOOM.most));
    svg.style.width = `${svg.viewBox.baseVal.width * this.#scale}px`;
    canvas.scrollTo(x * canvas.scrollWidth - canvas.clientWidth / 2, y * canvas.scrollHeight - canvas.clientHeight / 2);
  }

  #followPointer(): void {
    const canvas = this.#canvas;
    canvas.onpointermove = ({ buttons, pointerType, movementX, movementY }) => {
      if (buttons === 1 && pointerType === "mouse") canvas.scrollBy(-movementX, -movementY);
    };
    // A pinch on a touchpad comes as the wheel with Ctrl.
    canvas.onwheel = (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.#zoomTo(this.#scale * ZOOM.step ** Math.max(-1, Math.min(-event.deltaY / 25, 1)));
    };
  }
}
