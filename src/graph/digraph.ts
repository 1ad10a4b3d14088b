// Algorithms on graphs whose nodes are 0 to n - 1. None recurses, so a long chain cannot overflow the stack.

/** Each node's successors. */
export type Digraph = readonly (readonly number[])[];

export interface Arc {
  from: number;
  to: number;
}

export function digraphOf(size: number, arcs: Iterable<Arc>): number[][] {
  const successors = Array.from({ length: size }, (): number[] => []);
  for (const { from, to } of arcs) successors[from]?.push(to);
  return successors;
}

export function reversed(graph: Digraph): number[][] {
  const predecessors = graph.map((): number[] => []);
  for (const [from, targets] of graph.entries()) for (const to of targets) predecessors[to]?.push(from);
  return predecessors;
}

/** The nodes at each distance from the starts, which are level 0. */
export function levelsFrom(graph: Digraph, starts: readonly number[], maxDepth = Infinity): number[][] {
  const seen = new Uint8Array(graph.length);
  const levels: number[][] = [];
  let level = [...new Set(starts)];
  for (const start of level) seen[start] = 1;
  while (level.length > 0 && levels.push(level) <= maxDepth) {
    const next: number[] = [];
    for (const node of level) {
      for (const target of graph[node] ?? []) {
        if (seen[target]) continue;
        seen[target] = 1;
        next.push(target);
      }
    }
    level = next;
  }
  return levels;
}

/** For each node, the one before it on a shortest path from `root`; -1 where there is none within `maxDepth`. */
export function shortestPathTree(graph: Digraph, root: number, maxDepth = Infinity): Int32Array {
  const parents = new Int32Array(graph.length).fill(-1);
  for (let level = [root], depth = 0; level.length > 0 && depth < maxDepth; depth++) {
    const next: number[] = [];
    for (const node of level) {
      for (const target of graph[node] ?? []) {
        if (target === root || parents[target] !== -1) continue;
        parents[target] = node;
        next.push(target);
      }
    }
    level = next;
  }
  return parents;
}

/** The strongly connected groups of two nodes or more, by Tarjan's algorithm, as if `without` were not there. */
export function cyclicGroups(graph: Digraph, without?: Arc): number[][] {
  const FINISHED = graph.length + 1;
  const order = new Int32Array(graph.length);
  const lowest = new Int32Array(graph.length);
  const nextArc = new Int32Array(graph.length);
  const groups: number[][] = [];
  const open: number[] = [];
  const path: number[] = [];
  let visited = 0;
  const enter = (node: number): void => {
    order[node] = lowest[node] = ++visited;
    open.push(node);
    path.push(node);
  };
  const lower = (node: number, to: number | undefined): void => {
    lowest[node] = Math.min(lowest[node] ?? 0, to ?? FINISHED);
  };

  for (let root = 0; root < graph.length; root++) {
    if (order[root] === 0) enter(root);
    for (let node = path.at(-1); node !== undefined; node = path.at(-1)) {
      const position = nextArc[node] ?? 0;
      const target = graph[node]?.[position];
      if (target !== undefined) {
        nextArc[node] = position + 1;
        if (node === without?.from && target === without.to) continue;
        if (order[target] === 0) enter(target);
        else lower(node, order[target]);
        continue;
      }
      path.pop();
      if (lowest[node] === order[node]) {
        const group = open.splice(open.lastIndexOf(node));
        for (const member of group) order[member] = FINISHED;
        if (group.length > 1) groups.push(group);
      } else {
        lower(path.at(-1) ?? node, lowest[node]);
      }
    }
  }
  return groups;
}
