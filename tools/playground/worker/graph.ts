// The flow of values through some ops, for Graphviz. The page's style sheet gives the colours, by class.
import type { Graph } from "@viz-js/viz";
import { type Block, type Operation, symbolName, type Value } from "ods-ts";
import { hasTinyBody, labelOf, linesOf } from "./graph-labels.js";
import { childrenOf } from "./graph-parts.js";

type Box = Required<Pick<Graph, "nodes" | "subgraphs">>;

/** As many as graph.css has. */
const HUE_COUNT = 6;
/** The page draws with its own font, whose letters are as wide as this one's. */
const FONT = { fontname: "Courier", fontsize: 12 };

/** A constant with more uses is drawn beside each, since its edges would cross the whole graph. */
const MAX_EDGES_OF_CONSTANT = 3;

class GraphBuilder {
  readonly root: Box = { nodes: [], subgraphs: [] };
  readonly edges: NonNullable<Graph["edges"]> = [];
  readonly #names = new Map<Operation | Value, string>();
  readonly #hues = new Map<string, number>();
  readonly #boxes = new Map<Operation, Box>();
  readonly #repeated = new Set<Operation>();
  #nodeCount = 0;
  #boxCount = 0;

  constructor(ops: readonly Operation[]) {
    for (const op of ops) this.#addOp(op, this.root);
    for (const op of ops) op.walk((each) => this.#addEdges(each));
  }

  #addNode(node: Operation | Value, box: Box, lines: readonly string[], kind: string): string {
    const name = `n${this.#nodeCount++}`;
    this.#names.set(node, name);
    box.nodes.push({ name, attributes: { label: labelOf(lines), class: kind } });
    return name;
  }

  #addBox(parent: Box, title: string, kind: string): Box {
    const box: Box = { nodes: [], subgraphs: [] };
    const graphAttributes = {
      ...FONT,
      label: labelOf([title]),
      class: kind,
      labeljust: "l",
      style: "rounded",
      margin: 12,
    };
    parent.subgraphs.push({ name: `cluster_${this.#boxCount++}`, graphAttributes, ...box });
    return box;
  }

  #addOp(op: Operation, parent: Box): void {
    if (op.hasTrait("ConstantLike") && op.results.some(({ uses }) => uses.length > MAX_EDGES_OF_CONSTANT))
      return void this.#repeated.add(op);
    this.#boxes.set(op, parent);
    const symbol = symbolName(op);
    const title = symbol === undefined ? op.name : `${op.name} @${symbol}`;
    const isContainer = childrenOf(op).length > 0 && !hasTinyBody(op);
    const box = isContainer && symbol !== undefined ? this.#addBox(parent, title, "function") : parent;
    // A function is only a box, since no value flows into it or out of it.
    if (box === parent || op.operands.length + op.results.length > 0)
      this.#addNode(op, box, symbol === undefined ? linesOf(op) : [op.name, `@${symbol}`], this.#kindOf(op));
    for (const region of isContainer ? op.regions : []) {
      if (region.isEmpty) continue;
      const suffix = op.regions.length > 1 ? `, region ${region.index}` : "";
      const inner = box === parent || suffix ? this.#addBox(box, title + suffix, "region") : box;
      region.blocks.forEach((block, n, { length }) =>
        this.#addBlock(block, length > 1 ? this.#addBox(inner, `^bb${n}`, "region") : inner),
      );
    }
  }

  #addBlock(block: Block, box: Box): void {
    for (const argument of block.arguments)
      this.#addNode(argument, box, [`argument ${argument.index}`, String(argument.type)], "argument");
    for (const op of block.operations) this.#addOp(op, box);
  }

  #kindOf(op: Operation): string {
    if (op.hasTrait("ConstantLike")) return "constant";
    const hue = this.#hues.get(op.dialectName) ?? this.#hues.size % HUE_COUNT;
    this.#hues.set(op.dialectName, hue);
    return `op hue${hue}`;
  }

  /** A value from another part gets a node where it is first used. */
  #sourceOf(value: Value, user: Operation): string {
    const { definingOp, type } = value;
    if (definingOp && this.#repeated.has(definingOp))
      return this.#addNode(definingOp, this.#boxes.get(user) ?? this.root, linesOf(definingOp), "constant");
    const lines = (): string[] => [definingOp ? `from ${definingOp.name}` : "from an argument", String(type)];
    return this.#names.get(definingOp ?? value) ?? this.#addNode(definingOp ?? value, this.root, lines(), "argument");
  }

  #addEdges(op: Operation): void {
    const name = this.#names.get(op);
    if (name === undefined || this.#repeated.has(op)) return;
    for (const operand of op.operands) this.edges.push({ tail: this.#sourceOf(operand, op), head: name });
    const link = (tail: string | undefined, head: string | undefined): void => {
      if (tail && head) this.edges.push({ tail, head, attributes: { class: "control" } });
    };
    for (const block of op.successors) link(name, this.#startOf(block));
    for (const { first } of op.regions) link(name, first && this.#startOf(first));
  }

  #startOf(block: Block): string | undefined {
    const start = block.arguments.at(0) ?? block.operations.find((op) => !this.#repeated.has(op));
    return start && this.#names.get(start);
  }
}

export function graphOf(ops: readonly Operation[]): Graph {
  const { root, edges } = new GraphBuilder(ops);
  return {
    graphAttributes: {
      ...FONT,
      bgcolor: "transparent",
      ranksep: 0.32,
      nodesep: 0.22,
      pad: 0.2,
      nslimit: 8,
      mclimit: 0.5,
    },
    nodeAttributes: { ...FONT, shape: "box", style: "rounded", margin: "0.14,0.07", height: 0.3 },
    edgeAttributes: { arrowsize: 0.6 },
    ...root,
    edges,
  };
}
