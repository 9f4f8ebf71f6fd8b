export interface Component<Node> {
  readonly nodes: readonly Node[];
  /** Whether its nodes can reach themselves. */
  readonly isCycle: boolean;
}

interface Visit<Node> {
  readonly node: Node;
  readonly successors: readonly Node[];
  /** Its place on the stack of nodes that have no component yet. */
  readonly place: number;
  lowestReached: number;
  next: number;
}

/** The strongly connected components, each after all that it reaches. This is Tarjan's search, without recursion. */
export function findComponents<Node>(
  nodes: Iterable<Node>,
  successorsOf: (node: Node) => readonly Node[],
): Component<Node>[] {
  const components: Component<Node>[] = [];
  const places = new Map<Node, number>();
  const open: Node[] = [];
  const path: Visit<Node>[] = [];
  const enter = (node: Node): void => {
    const place = open.push(node) - 1;
    places.set(node, place);
    path.push({ node, successors: successorsOf(node), place, lowestReached: place, next: 0 });
  };
  for (const start of nodes) {
    if (!places.has(start)) enter(start);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      if (visit.next < visit.successors.length) {
        const successor = visit.successors[visit.next++];
        const place = places.get(successor);
        if (place === undefined) enter(successor);
        else visit.lowestReached = Math.min(visit.lowestReached, place);
        continue;
      }
      path.pop();
      const parent = path.at(-1);
      if (parent) parent.lowestReached = Math.min(parent.lowestReached, visit.lowestReached);
      if (visit.lowestReached < visit.place) continue;
      const members = open.splice(visit.place);
      for (const member of members) places.set(member, Infinity);
      components.push({ nodes: members, isCycle: members.length > 1 || visit.successors.includes(visit.node) });
    }
  }
  return components;
}
