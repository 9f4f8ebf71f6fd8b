import { type Attribute, type Block, type Operation, OpResult, type PassFactory, type Type, type Value } from "ods-ts";
import { ViewOpGraph, type ViewOpGraphOptions } from "../../generated/passes/view-op-graph.js";

/** Graphviz gives a meaning to backslashes and to entities such as `&lt;`, even in quotes. */
const escape = (text: string): string =>
  text
    .replace(/[\\"]/g, "\\$&")
    .replaceAll("&", "&amp;")
    .replace(/[\p{Cc}\p{Surrogate}]/gu, "\uFFFD");

/** `\l` ends a line that is aligned to the left. */
const label = (lines: readonly string[]): string => `label = "${lines.map((line) => `${escape(line)}\\l`).join("")}"`;

/** Steps of this size round the colour wheel keep any number of hues apart. */
const HUE_STEP = 0.618;

class GraphWriter {
  readonly #options: ViewOpGraphOptions;
  readonly #lines: string[] = [];
  /** They follow all the nodes, since a node belongs to the box in which it is first named. */
  readonly #edges: string[] = [];
  readonly #ids = new Map<Operation | Value, string>();
  readonly #hues = new Map<string, string>();
  readonly #root: Operation;
  #boxCount: number = 0;

  constructor(root: Operation, options: ViewOpGraphOptions) {
    this.#root = root;
    this.#options = options;
  }

  write(): string {
    this.#writeOp(this.#root, "  ");
    return ["digraph G {", "  node [shape = box];", ...this.#lines, ...this.#edges, "}"].join("\n");
  }

  #writeOp(op: Operation, indent: string): void {
    const { printAttrs, printResultTypes, printDataFlowEdges, printControlFlowEdges } = this.#options;
    const lines = [op.name];
    if (printAttrs) for (const [name, value] of op.attributes) lines.push(`${name} = ${this.#clip(value)}`);
    if (printResultTypes) for (const { type } of op.results) lines.push(`-> ${this.#clip(type)}`);
    const node = `${this.#idOf(op)} [${label(lines)}, style = filled, fillcolor = "${this.#hueOf(op)} 0.25 1"];`;
    const blocks = op.regions.flatMap((region) => region.blocks.map((block, index) => ({ region, block, index })));
    if (blocks.length === 0) this.#lines.push(indent + node);
    else {
      this.#writeBox("", indent, (inner) => {
        this.#lines.push(inner + node);
        for (const { region, block, index } of blocks) {
          const title = `${op.regions.length > 1 ? `region ${region.index}: ` : ""}^bb${index}`;
          this.#writeBox(title, inner, (innermost) => this.#writeBlock(block, innermost));
        }
      });
    }
    if (op === this.#root) return;
    if (printDataFlowEdges) this.#addUses(op);
    if (!printControlFlowEdges) return;
    for (const next of [op.next, ...op.successors.map(({ first }) => first)]) {
      if (next) this.#edges.push(`  ${this.#idOf(op)} -> ${this.#idOf(next)} [style = dashed];`);
    }
  }

  #writeBlock(block: Block, indent: string): void {
    for (const argument of block.arguments) {
      const type = this.#options.printResultTypes ? `: ${this.#clip(argument.type)}` : "";
      this.#lines.push(
        `${indent}${this.#idOf(argument)} [${label([`argument ${argument.index}${type}`])}, style = rounded];`,
      );
    }
    for (const op of block.operations) this.#writeOp(op, indent);
  }

  #writeBox(title: string, indent: string, writeContent: (indent: string) => void): void {
    this.#lines.push(`${indent}subgraph cluster_${this.#boxCount++} {`, `${indent}  label = "${title}";`);
    writeContent(`${indent}  `);
    this.#lines.push(`${indent}}`);
  }

  /** The ends of an edge are numbered where there are several results or operands to tell apart. */
  #addUses(user: Operation): void {
    const { operands } = user;
    for (const [index, value] of operands.entries()) {
      const ends: string[] = [];
      if (value instanceof OpResult && value.definingOp.results.length > 1) ends.push(`taillabel = "${value.index}"`);
      if (operands.length > 1) ends.push(`headlabel = "${index}"`);
      const style = ends.length > 0 ? ` [${ends.join(", ")}]` : "";
      this.#edges.push(`  ${this.#idOf(value.definingOp ?? value)} -> ${this.#idOf(user)}${style};`);
    }
  }

  #idOf(node: Operation | Value): string {
    const id = this.#ids.get(node) ?? `n${this.#ids.size}`;
    this.#ids.set(node, id);
    return id;
  }

  #hueOf({ name }: Operation): string {
    const hue = this.#hues.get(name) ?? ((this.#hues.size * HUE_STEP) % 1).toFixed(3);
    this.#hues.set(name, hue);
    return hue;
  }

  #clip(value: Type | Attribute): string {
    const text = value.toString();
    const { maxLabelLen } = this.#options;
    // A character takes at most two units of a string.
    const kept = [...text.slice(0, 2 * maxLabelLen)].slice(0, maxLabelLen).join("");
    return kept.length < text.length ? `${kept}...` : text;
  }
}

/** Logs the IR as a graph in the DOT language. */
export const viewOpGraph: PassFactory<ViewOpGraphOptions> = /* @__PURE__ */ ViewOpGraph.implement(
  (op, options, run) => {
    run.log(new GraphWriter(op, options).write());
    run.markUnchanged();
  },
);
